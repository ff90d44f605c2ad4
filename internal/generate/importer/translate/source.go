package translate

import (
	"slices"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/generate/gocode"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
)

// omitSource drops the source and version of a call whose module is known, if
// synthesis writes them as they stand: first, and then a blank line.
func (t *translator) omitSource(literal *gocode.List, members []*member) []*member {
	implied := t.impliedArguments()
	for i, argument := range implied {
		at := slices.IndexFunc(members, func(m *member) bool { return m.name == argument.name })
		if at < 0 || members[at].Value != hclwrite.Text(argument.value) || hasComments(literal, members, at) {
			return members
		}
		if !t.project.Restyle && (at != i || !slices.Equal(members[at].Before, hclwrite.LineBreak)) {
			return members
		}
	}
	if next := len(implied); next == 0 || !t.project.Restyle && !takesBlankLine(members[next:]) {
		return members
	}
	for _, argument := range implied {
		members = without(literal, members, slices.IndexFunc(members, func(m *member) bool { return m.name == argument.name }))
	}
	dropBlankLine(literal, members, 0)
	return members
}

// takesBlankLine reports whether what follows a source has the blank line that synthesis would add.
func takesBlankLine(rest []*member) bool {
	return len(rest) == 0 || startsWithBlankLine(rest[0].Before) && rest[0].name != "version"
}

type impliedArgument struct{ name, value string }

// impliedArguments returns what the Call function of a module fills in.
func (t *translator) impliedArguments() []impliedArgument {
	callee := t.Callees[t.decl.Block]
	if callee == nil || callee.Source == "" || t.decl.isPartial() {
		return nil
	}
	source := callee.Source
	if dir, isLocal := language.LocalSource(source); isLocal {
		source = language.RelativeSource(t.Path, dir)
	}
	implied := []impliedArgument{{"source", source}}
	if callee.Version != "" {
		implied = append(implied, impliedArgument{"version", callee.Version})
	}
	if callee.Version == "" && syntax.Find(t.decl.Block.Body, "version") != nil {
		return nil
	}
	return implied
}
