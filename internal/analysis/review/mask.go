package review

import (
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/analysis/meaning"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
	"github.com/tfgo-dev/tfgo/internal/model"
)

// masked stands in for a sensitive value.
const masked = "(sensitive)"

// A secrecy says how much of a value has to be hidden.
type secrecy int

const (
	public  secrecy = iota
	guessed         // any text in it
	marked          // any data in it, keys of objects too
)

// covers reports whether a set has a spot, or one around it.
func covers(set map[spot]bool, at spot) bool {
	for _, names := range append(around(at.names), at.names, "") {
		if set[spot{at.dir, at.block, names}] {
			return true
		}
	}
	return false
}

// secrecyAt returns the secrecy of an argument, or of what some keys select inside it.
func (s *secrets) secrecyAt(item *hclwrite.Item, keys []string) secrecy {
	a := s.arguments[item]
	isDescription := len(keys) > 0 && slices.Contains(describesSecret, keys[0])
	_, known := s.schemas.describe(a.typ, slices.Concat(a.path, keys))
	unknownKeys := keys[max(0, known-len(a.path)):]
	switch {
	case covers(s.marked, a.spot), s.manifests[a.spot] && !isDescription:
		return marked
	case covers(s.guessed, a.spot), slices.ContainsFunc(unknownKeys, looksSecret):
		return guessed
	}
	return public
}

// secrecyOf returns the secrecy that an expression has wherever it stands.
func secrecyOf(x hclwrite.Expr) secrecy {
	switch {
	case contains(x, isSensitiveCall):
		return marked
	case contains(x, holdsLikelySecret):
		return guessed
	}
	return public
}

// hides reports whether an expression of some secrecy has anything to hide.
// References, calls and null only say where a value comes from, and a comment may be an old secret.
func (level secrecy) hides(x hclwrite.Expr) bool {
	switch {
	case level == public || x == nil:
		return false
	case hasText(x), level == marked && spellsOut(x, isData):
		return true
	}
	text := syntax.Print(x)
	return strings.Contains(text, "#") || strings.Contains(text, "//") || strings.Contains(text, "/*")
}

// show returns an edit with its secrets masked. What is secret on one side is
// secret on both.
func (s *secrets) show(edit meaning.Edit) Argument {
	ofPlace, ofValue := public, public
	for _, value := range []*meaning.Value{edit.Before, edit.After} {
		if value != nil && value.Item != nil {
			ofPlace = max(ofPlace, s.secrecyAt(value.Item, edit.Keys))
			ofValue = max(ofValue, secrecyOf(value.Expr))
		}
	}
	if ofPlace == marked && len(edit.Keys) > 0 { // the keys are secret too
		return Argument{Path: edit.Argument, Before: masked, After: masked, Sensitive: true}
	}
	argument := Argument{Path: edit.Path}
	text := func(value *meaning.Value) string {
		switch {
		case value == nil:
			return ""
		case max(ofPlace, ofValue).hides(value.Expr):
			argument.Sensitive = true
			return masked
		}
		return value.String()
	}
	argument.Before = text(edit.Before)
	argument.After = text(edit.After)
	return argument
}

func contains(x hclwrite.Expr, matches func(hclwrite.Expr) bool) bool {
	found := false
	hclwrite.Walk(x, func(x hclwrite.Expr) bool {
		found = found || matches(x)
		return !found
	})
	return found
}

// textsOf returns the text of a string, or the literal parts of a template.
func textsOf(x hclwrite.Expr) []string {
	switch x := x.(type) {
	case hclwrite.Text:
		return textsIn([]hclwrite.Part{x})
	case *hclwrite.Template:
		return textsIn(x.Parts)
	}
	return nil
}

func textsIn(parts []hclwrite.Part) []string {
	var texts []string
	for _, part := range parts {
		switch part := part.(type) {
		case hclwrite.Text:
			if part != "" {
				texts = append(texts, string(part))
			}
		case *hclwrite.IfDirective:
			texts = slices.Concat(texts, textsIn(part.Then), textsIn(part.Else))
		case *hclwrite.ForDirective:
			texts = append(texts, textsIn(part.Body)...)
		}
	}
	return texts
}

// hasText reports whether an expression holds a string, other than the key of a reference.
func hasText(x hclwrite.Expr) bool {
	return spellsOut(x, func(x hclwrite.Expr) bool { return len(textsOf(x)) > 0 })
}

// isData reports whether an expression spells out a number, a bool or the keys of an object.
func isData(x hclwrite.Expr) bool {
	switch x := x.(type) {
	case *hclwrite.Object:
		return len(x.Entries) > 0
	case *hclwrite.Number:
		return true
	}
	return syntax.Word(x) == "true" || syntax.Word(x) == "false"
}

// spellsOut is contains, but passes over references such as a.b["c"][0].
func spellsOut(x hclwrite.Expr, matches func(hclwrite.Expr) bool) bool {
	found := false
	hclwrite.Walk(x, func(x hclwrite.Expr) bool {
		if _, isIndex := x.(*hclwrite.Index); isIndex {
			if _, isReference := syntax.Traversal(x); isReference {
				return false
			}
		}
		found = found || matches(x)
		return !found
	})
	return found
}

func isSensitiveCall(x hclwrite.Expr) bool {
	call, ok := x.(*hclwrite.Call)
	return ok && model.FunctionName(call) == "sensitive"
}
