package review

import (
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
	"github.com/tfgo-dev/tfgo/internal/model"
)

// allOutputs is the name of a spot that every output of a directory flows into.
const allOutputs = "output"

// A tracer turns the references in one block into spots.
type tracer struct {
	source
	module *model.Module
	block  string
}

// sourcesOf returns the spots whose values may become part of an expression's,
// given the spot that holds it. The test of a conditional is no such part, nor is an index.
func (t tracer) sourcesOf(value hclwrite.Expr, scope *model.Scope, here spot) []spot {
	var sources []spot
	var visit func(x hclwrite.Expr, scope *model.Scope) bool
	visit = func(x hclwrite.Expr, scope *model.Scope) bool {
		if conditional, ok := x.(*hclwrite.Conditional); ok {
			model.Walk(conditional.Then.X, scope, visit)
			model.Walk(conditional.Else.X, scope, visit)
			return false
		}
		r, isReference := t.module.Resolve(x, scope)
		if isReference {
			sources = append(sources, t.spotsOf(r, value, here)...)
		}
		return !isReference
	}
	model.Walk(value, scope, visit)
	return sources
}

// spotsOf returns the spots that a reference reads, given the whole value that it is in.
func (t tracer) spotsOf(r model.Reference, whole hclwrite.Expr, here spot) []spot {
	switch {
	case r.Variable != nil && r.Variable.Role == model.Self:
		return t.attributeSpots(r.Variable.Block, r, whole)
	case r.Variable != nil && r.Variable.Role == model.Each:
		return []spot{{here.dir, here.block, "for_each"}}
	case r.Variable != nil && r.Variable.Role == model.Iterator:
		var spots []spot
		for _, names := range around(here.names) {
			spots = append(spots, spot{here.dir, here.block, names + ".for_each"})
		}
		return spots
	case r.Variable != nil: // the collection of a loop is in the same value
		return nil
	case r.Root() == "var":
		return []spot{{here.dir, r.Address, "default"}}
	case r.Root() == language.Local:
		return []spot{{here.dir, r.Address, ""}}
	case r.Block != nil:
		return t.attributeSpots(r.Block, r, whole)
	}
	return nil
}

// attributeSpots returns the arguments or outputs of a block that a reference reads.
// One that stops at the block, as in a.b[*].c, may be after any attribute that the
// whole value reads.
func (t tracer) attributeSpots(b *model.Block, r model.Reference, whole hclwrite.Expr) []spot {
	var names []string
	for i, step := range r.Steps {
		_, isIndex := step.(*hclwrite.Index)
		isInstanceKey := isIndex && i == 0 && b.Repetition() != nil && r.Variable == nil
		if syntax.StepName(step) != "" && !isInstanceKey {
			names = []string{syntax.StepName(step)}
			break
		}
	}
	if names == nil {
		names = slices.DeleteFunc(attributesIn(whole), func(name string) bool { return name == b.Name() })
	}
	var spots []spot
	for _, module := range t.callees[b.Address] {
		if len(names) == 0 {
			spots = append(spots, spot{module, allOutputs, ""})
		}
		for _, name := range names {
			spots = append(spots, spot{module, "output." + name, "value"})
		}
	}
	for _, name := range names {
		if name == "output" && strings.HasPrefix(b.Address, "terraform_data.") {
			name = "input"
		}
		if b.Kind != "module" {
			spots = append(spots, spot{t.dir, b.Address, name})
		}
	}
	return spots
}

func attributesIn(x hclwrite.Expr) []string {
	var names []string
	hclwrite.Walk(x, func(x hclwrite.Expr) bool {
		if attribute, ok := x.(*hclwrite.Attr); ok {
			names = append(names, attribute.Name)
		}
		return true
	})
	return names
}

// around returns the nested blocks that hold an argument: a and a.b for a.b.c.
func around(names string) []string {
	var blocks []string
	for i, c := range names {
		if c == '.' {
			blocks = append(blocks, names[:i])
		}
	}
	return blocks
}
