package review

import (
	"bytes"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfgo-dev/tfgo/internal/analysis/meaning"
)

// masked stands in for a sensitive value.
const masked = "(sensitive)"

// covers reports whether a set has the place of an edit, or one around it.
func covers(set map[place]bool, dir string, change meaning.Change, names []string) bool {
	for _, block := range []*meaning.Block{change.Before, change.After} {
		for n := 0; block != nil && n <= len(names); n++ {
			if set[place{dir, block.Address, strings.Join(names[:n], ".")}] {
				return true
			}
		}
	}
	return false
}

// show returns an edit with its secrets masked. What is secret on one side is
// secret on both.
func (s *secrets) show(dir string, change meaning.Change, edit meaning.Edit) Argument {
	either := func(matches func(hclsyntax.Node) bool) bool {
		return edit.Before != nil && contains(edit.Before.Expr, matches) || edit.After != nil && contains(edit.After.Expr, matches)
	}
	isEntry := edit.Path != edit.Argument
	marked := covers(s.marked, dir, change, edit.Names)
	if marked && isEntry {
		return Argument{Path: edit.Argument, Before: masked, After: masked, Sensitive: true}
	}
	marked = marked || either(isSensitiveCall)
	guessed := covers(s.guessed, dir, change, edit.Names) || either(holdsLikelySecret)
	if isEntry {
		_, known := s.schemas.describe(typeOf(dir, change.Block()), edit.Names)
		guessed = guessed || slices.ContainsFunc(edit.Names[known:], looksSecret)
	}

	argument := Argument{Path: edit.Path}
	text := func(value *meaning.Value) string {
		switch {
		case value == nil:
			return ""
		case marked && contains(value.Expr, isData), guessed && contains(value.Expr, isText), (marked || guessed) && hasComment(value):
			argument.Sensitive = true
			return masked
		default:
			return dedent(value)
		}
	}
	argument.Before, argument.After = text(edit.Before), text(edit.After)
	return argument
}

// hasComment reports whether a value that holds no text has a comment, which may
// be an old secret.
func hasComment(value *meaning.Value) bool {
	text := value.String()
	return strings.Contains(text, "#") || strings.Contains(text, "//") || strings.Contains(text, "/*")
}

// dedent returns the text of a value without the indentation of the line that it starts on.
func dedent(value *meaning.Value) string {
	text := value.String()
	if !strings.Contains(text, "\n") || strings.Contains(text, "<<") { // spaces in a heredoc may be content
		return text
	}
	before := value.Source[:value.Expr.Range().Start.Byte]
	line := before[bytes.LastIndexByte(before, '\n')+1:]
	indent := line[:len(line)-len(bytes.TrimLeft(line, " \t"))]
	return strings.NewReplacer("\r\n"+string(indent), "\n", "\n"+string(indent), "\n").Replace(text)
}
