package eval

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// whole stands for any use of an instance other than reading a named attribute.
const whole = ""

// declared returns the address under which a block is declared.
func declared(address string) string { return strings.TrimPrefix(address, "resource.") }

func attributeAt(steps hcl.Traversal, i int) string {
	if i < len(steps) {
		if attribute, ok := steps[i].(hcl.TraverseAttr); ok {
			return attribute.Name
		}
	}
	return whole
}

// attributesRead says what one reference to a block reads from its instances.
func attributesRead(b *block, steps hcl.Traversal, later []string) []string {
	switch {
	case b == nil || b.isValue():
		return nil
	case !b.has("count") && !b.has("for_each"):
		return []string{attributeAt(steps, 0)}
	case len(steps) == 0 && len(later) > 0:
		return later
	default:
		return []string{attributeAt(steps, 1)}
	}
}

// noteLaterAttributes records, by the start of a reference r, the attributes
// that r[key].name, r[*].name or a loop over r read from its elements.
func noteLaterAttributes(node hclsyntax.Node, later map[hcl.Pos][]string) {
	note := func(collection hclsyntax.Expression, name string) {
		if reference, ok := collection.(*hclsyntax.ScopeTraversalExpr); ok {
			start := reference.Traversal.SourceRange().Start
			later[start] = append(later[start], name)
		}
	}
	switch n := node.(type) {
	case *hclsyntax.RelativeTraversalExpr:
		if index, ok := n.Source.(*hclsyntax.IndexExpr); ok {
			note(index.Collection, attributeAt(n.Traversal, 0))
		}
	case *hclsyntax.SplatExpr:
		if each, ok := n.Each.(*hclsyntax.RelativeTraversalExpr); ok && each.Source == hclsyntax.Expression(n.Item) {
			note(n.Source, attributeAt(each.Traversal, 0))
		}
	case *hclsyntax.ForExpr:
		for _, part := range []hclsyntax.Expression{n.KeyExpr, n.ValExpr, n.CondExpr} {
			if part == nil {
				continue
			}
			for _, use := range part.Variables() {
				if use.RootName() == n.ValVar {
					note(n.CollExpr, attributeAt(use, 1))
				}
			}
		}
	}
}
