package carry

import (
	"bytes"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfgo-dev/tfgo/internal/analysis/meaning"
	"github.com/tfgo-dev/tfgo/internal/generate/carry/patch"
	"github.com/tfgo-dev/tfgo/internal/project/program"
)

// carryLiterals tries an edit of nothing but literals, such as a version bump, with
// no provider's schema, which is slow to get and may be out of reach. It builds
// once, and reports whether that was proved.
func (r *run) carryLiterals(dirs []string) (changes []Change, proved bool, err error) {
	if len(r.bindings.modules) > 0 || !r.editsOnlyLiterals() {
		return nil, false, nil
	}
	untyped := *r
	untyped.bindings = newBindings(&untyped)
	untyped.bindings.withoutSchemas = true
	sketched, err := untyped.sketch(dirs)
	if err != nil {
		return nil, false, nil // the usual way reports it
	}
	s := &search{run: &untyped, sketches: sketched, outcomes: map[string]outcome{}}
	first := s.try(map[patch.Choice]bool{})
	if untyped.needsAll {
		return nil, false, program.ErrNeedsAll
	}
	if first.distance() > 0 {
		return nil, false, nil
	}
	changes, err = untyped.changesFor(first.Files)
	return changes, true, err
}

// editsOnlyLiterals reports whether the edited files keep their blocks and their
// shape, and differ only in strings, numbers, bools and comments.
func (r *run) editsOnlyLiterals() bool {
	for _, name := range r.editedFiles() {
		ours, had := r.ours[name]
		wanted, has := r.wanted[name]
		if !had || !has || ours.link != wanted.link || !slices.EqualFunc(tokensOf(ours), tokensOf(wanted), sameButForLiteral) {
			return false
		}
		changes, err := changesBetween(name, ours, wanted)
		if err != nil || slices.ContainsFunc(changes, func(c meaning.Change) bool { return c.Kind != meaning.Changed }) {
			return false // a label is a string too
		}
	}
	return true
}

func tokensOf(s source) hclsyntax.Tokens {
	tokens, _ := hclsyntax.LexConfig(s.content, "", hcl.InitialPos) // it has parsed
	return tokens
}

func sameButForLiteral(a, b hclsyntax.Token) bool {
	if a.Type != b.Type {
		return false
	}
	switch a.Type {
	case hclsyntax.TokenQuotedLit, hclsyntax.TokenStringLit, hclsyntax.TokenNumberLit, hclsyntax.TokenComment:
		return true
	}
	return bytes.Equal(a.Bytes, b.Bytes) || isBool(a) && isBool(b)
}

func isBool(t hclsyntax.Token) bool { return string(t.Bytes) == "true" || string(t.Bytes) == "false" }
