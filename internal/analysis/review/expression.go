package review

import (
	"cmp"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/internal/analysis/meaning"
)

// argumentIn returns an argument of an added or removed block, or nil.
func argumentIn(block meaning.Change, name string) hclsyntax.Expression {
	for _, edit := range block.Edits {
		if edit.Path == name {
			return cmp.Or(edit.After, edit.Before).Expr
		}
	}
	return nil
}

// entryIn returns the text of one entry of an object, or "".
func entryIn(expr hclsyntax.Expression, name string) string {
	if object, ok := expr.(*hclsyntax.ObjectConsExpr); ok {
		for _, item := range object.Items {
			if keyOf(item) == name {
				return textOf(item.ValueExpr)
			}
		}
	}
	return ""
}

func keyOf(item hclsyntax.ObjectConsItem) string {
	return cmp.Or(hcl.ExprAsKeyword(item.KeyExpr), textOf(item.KeyExpr.(*hclsyntax.ObjectConsKeyExpr).Wrapped))
}

// textOf returns the text of a literal string or of a literal part of one, or "".
func textOf(node hclsyntax.Node) string {
	if template, ok := node.(*hclsyntax.TemplateExpr); ok && template.IsStringLiteral() {
		node = template.Parts[0]
	}
	if literal, ok := node.(*hclsyntax.LiteralValueExpr); ok && literal.Val.Type() == cty.String {
		return literal.Val.AsString()
	}
	return ""
}

// addressIn returns the block that an argument such as "from" names, without instance keys.
func addressIn(block meaning.Change, name string) string {
	expr := argumentIn(block, name)
	if indexed, ok := expr.(*hclsyntax.IndexExpr); ok {
		expr = indexed.Collection
	}
	if reference, ok := expr.(*hclsyntax.ScopeTraversalExpr); ok {
		return strings.Join(namesIn(reference.Traversal), ".")
	}
	return ""
}

// namesIn returns the root and the attributes of a reference.
func namesIn(traversal hcl.Traversal) []string {
	return append([]string{traversal.RootName()}, attributesIn(traversal)...)
}

func attributesIn(traversal hcl.Traversal) []string {
	var names []string
	for _, step := range traversal {
		if attribute, ok := step.(hcl.TraverseAttr); ok {
			names = append(names, attribute.Name)
		}
	}
	return names
}

// visit calls f for a value's expression and all those inside it.
func visit(expr hclsyntax.Expression, f func(hclsyntax.Node)) {
	if expr == nil {
		return
	}
	_ = hclsyntax.VisitAll(expr, func(node hclsyntax.Node) hcl.Diagnostics { // returns only what f reports
		f(node)
		return nil
	})
}

func contains(expr hclsyntax.Expression, matches func(hclsyntax.Node) bool) bool {
	found := false
	visit(expr, func(node hclsyntax.Node) { found = found || matches(node) })
	return found
}

// isData reports whether a node spells out something that could be a secret.
// References, calls and null only say where a value comes from.
func isData(node hclsyntax.Node) bool {
	switch n := node.(type) {
	case *hclsyntax.ObjectConsExpr:
		return len(n.Items) > 0
	case *hclsyntax.LiteralValueExpr:
		return n.Val.Type() == cty.Number || n.Val.Type() == cty.Bool || isText(n)
	}
	return false
}

func isText(node hclsyntax.Node) bool { return textOf(node) != "" }

func isSensitiveCall(node hclsyntax.Node) bool {
	call, ok := node.(*hclsyntax.FunctionCallExpr)
	return ok && strings.TrimPrefix(call.Name, "core::") == "sensitive"
}

// givesDefault reports whether a node is optional(type, default).
func givesDefault(node hclsyntax.Node) bool {
	call, ok := node.(*hclsyntax.FunctionCallExpr)
	return ok && call.Name == "optional" && len(call.Args) > 1
}
