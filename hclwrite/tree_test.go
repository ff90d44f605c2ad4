package hclwrite_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"pgregory.net/rapid"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/dev/hcltest"
)

// postfix lists the syntax of a body operands first, which makes parentheses vanish.
func postfix(body *hclsyntax.Body) (words []string) {
	steps := func(traversal hcl.Traversal) {
		for _, step := range traversal {
			if index, ok := step.(hcl.TraverseIndex); ok {
				words = append(words, index.Key.GoString(), "*hclsyntax.IndexExpr")
			} else if attribute, ok := step.(hcl.TraverseAttr); ok {
				words = append(words, "."+attribute.Name)
			}
		}
	}
	add := func(details ...any) { words = append(words, fmt.Sprint(details...)) }
	for _, name := range slices.Sorted(maps.Keys(body.Attributes)) {
		_ = hclsyntax.Walk(body.Attributes[name].Expr, onExit(func(node hclsyntax.Node) {
			switch n := node.(type) {
			case *hclsyntax.ParenthesesExpr, hclsyntax.ChildScope:
			case *hclsyntax.ScopeTraversalExpr:
				add(n.Traversal.RootName())
				steps(n.Traversal)
			case *hclsyntax.RelativeTraversalExpr:
				steps(n.Traversal)
			case *hclsyntax.LiteralValueExpr:
				add(n.Val.GoString())
			case *hclsyntax.ObjectConsKeyExpr:
				if word := hcl.ExprAsKeyword(n.Wrapped); word != "" && !n.ForceNonLiteral {
					add(cty.StringVal(word).GoString())
				}
			case *hclsyntax.TemplateExpr:
				if parts := slices.DeleteFunc(slices.Clone(n.Parts), isEmpty); len(parts) > 1 {
					add("join ", len(parts))
				}
			case *hclsyntax.TemplateWrapExpr:
			case *hclsyntax.BinaryOpExpr:
				add(fmt.Sprintf("%p", n.Op))
			case *hclsyntax.UnaryOpExpr:
				add(fmt.Sprintf("%p", n.Op))
			case *hclsyntax.TupleConsExpr:
				add("tuple ", len(n.Exprs))
			case *hclsyntax.ObjectConsExpr:
				add("object ", len(n.Items))
			case *hclsyntax.FunctionCallExpr:
				add(n.Name, len(n.Args), n.ExpandFinal)
			case *hclsyntax.ForExpr:
				add("for ", n.KeyVar, ",", n.ValVar, n.KeyExpr == nil, n.Group, n.CondExpr == nil)
			default:
				add(fmt.Sprintf("%T", n))
			}
		}))
		add(name, " =")
	}
	for _, block := range body.Blocks {
		add(block.Type, block.Labels, postfix(block.Body))
	}
	// Empty text is what a stripped line end leaves behind.
	return slices.DeleteFunc(words, func(word string) bool { return word == `cty.StringVal("")` })
}

func isEmpty(e hclsyntax.Expression) bool {
	literal, ok := e.(*hclsyntax.LiteralValueExpr)
	return ok && literal.Val.RawEquals(cty.StringVal(""))
}

type onExit func(hclsyntax.Node)

func (onExit) Enter(hclsyntax.Node) hcl.Diagnostics { return nil }

func (visit onExit) Exit(node hclsyntax.Node) hcl.Diagnostics {
	visit(node)
	return nil
}

// checkTree fails unless a tree prints as formatted HCL with the syntax of plain, and with all the comments.
func checkTree(t *rapid.T, tree *hclwrite.Body, plain string, comments []string) []byte {
	out := hclwrite.Print(tree)
	reference, diags := hclsyntax.ParseConfig([]byte(plain), "plain.tf", hcl.InitialPos)
	if diags.HasErrors() {
		t.Fatalf("%v\n%s", diags, plain)
	}
	if got, want := postfix(parseFormatted(t, out)), postfix(reference.Body.(*hclsyntax.Body)); !slices.Equal(got, want) {
		t.Fatalf("%s\ndoes not mean\n%s\n got %s\nwant %s", out, plain, got, want)
	}
	if got, want := hcltest.Comments(out), hcltest.Comments([]byte(strings.Join(comments, "\n"))); !slices.Equal(got, want) {
		t.Fatalf("the comments are %q, want %q:\n%s", got, want, out)
	}
	return out
}

func TestAnyTreePrintsAndReadsBack(t *testing.T) {
	hcltest.Check(t, 2000, func(t *rapid.T) {
		g := &generator{T: t}
		body, plain := g.body(2)
		tree := &hclwrite.Body{Items: []hclwrite.Item{{Before: g.gap(), Name: "m", Body: body, Inline: g.flip()}}, Close: g.gap()}
		plain = "m {\n" + plain + "}\n"
		out := checkTree(t, tree, plain, g.comments)

		again, err := hclwrite.Parse(out, "a.tf")
		if err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		t.Logf("read back from\n%s", out)
		checkTree(t, again, plain, g.comments)
	})
}
