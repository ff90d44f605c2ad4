package review

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfgo-dev/tfgo/internal/build/expr"
)

// A place is an argument of a block, on either side of the comparison.
type place struct {
	dir, address string
	names        string // dotted, with no indexes; empty for the value of a local
}

// allOutputs is the address of a place that every output of a directory flows into.
const allOutputs = "output"

// callees has, by the address of each call of a local module, its directory.
// Terraform and OpenTofu may each have one.
type callees map[string][]string

// sourcesOf returns the places whose values may become part of an expression's,
// given the place that holds it.
func sourcesOf(value hclsyntax.Expression, here place, called callees) []place {
	var conditions []hcl.Range
	var attributes []string // all that the expression reads, of anything
	visit(value, func(node hclsyntax.Node) {
		switch n := node.(type) {
		case *hclsyntax.ConditionalExpr:
			conditions = append(conditions, n.Condition.Range())
		case *hclsyntax.ScopeTraversalExpr:
			attributes = append(attributes, attributesIn(n.Traversal)...)
		case *hclsyntax.RelativeTraversalExpr:
			attributes = append(attributes, attributesIn(n.Traversal)...)
		}
	})
	var sources []place
	for _, reference := range value.Variables() {
		if !slices.ContainsFunc(conditions, reference.SourceRange().Overlaps) {
			sources = append(sources, iterated(reference, here)...)
			sources = append(sources, declared(reference, attributes, here, called)...)
		}
	}
	return sources
}

// iterated returns the for_each arguments that a reference may be an element of.
// The names of iterators are not known here, so it goes by what follows them.
func iterated(reference hcl.Traversal, here place) []place {
	var sources []place
	if reference.RootName() == "each" {
		sources = append(sources, place{here.dir, here.address, "for_each"})
	}
	if first := attributesIn(reference[:min(2, len(reference))]); len(first) == 0 || first[0] == "key" || first[0] == "value" {
		for _, names := range around(here.names) {
			sources = append(sources, place{here.dir, here.address, names + ".for_each"})
		}
	}
	return sources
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

// declared returns the places that a reference names. Where it stops at a block,
// as in a.b[count.index].c, it may be after any of the given attributes.
func declared(reference hcl.Traversal, attributes []string, here place, called callees) []place {
	names := namesIn(reference)
	length := min(len(names), expr.AddressLength(names[0]))
	address := strings.TrimPrefix(strings.Join(names[:length], "."), "resource.")
	switch names[0] {
	case "var":
		return []place{{here.dir, address, "default"}}
	case "local":
		return []place{{here.dir, address, ""}}
	case "self":
		address, length = here.address, 1
	}
	var sources []place
	if length < len(names) {
		attributes = names[length : length+1]
	} else if len(attributes) == length-1 { // they are those of the address, so the block is used whole
		for _, module := range called[address] {
			sources = append(sources, place{module, allOutputs, ""})
		}
	}
	for _, name := range attributes {
		if name == "output" && strings.HasPrefix(address, "terraform_data.") {
			name = "input"
		}
		if names[0] != "module" {
			sources = append(sources, place{here.dir, address, name})
		}
		for _, module := range called[address] {
			sources = append(sources, place{module, "output." + name, "value"})
		}
	}
	return sources
}
