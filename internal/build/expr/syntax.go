package expr

import (
	"reflect"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
)

// NewKeyword returns a bare word.
func NewKeyword(word string) *Node {
	if !language.IsIdentifier(word) {
		return Errorf("the keyword %q is not a name; use tf.Str for text", word)
	}
	return New(Keyword, word)
}

// Decimal returns a number that is spelled as given.
func Decimal(text string) *Node {
	digits := strings.TrimPrefix(text, "-")
	parsed, _ := hclfile.ParseExpression([]byte(digits), "")
	literal, ok := parsed.(*hclsyntax.LiteralValueExpr)
	if !ok || literal.Val.Type() != cty.Number || literal.SrcRange.End.Byte-literal.SrcRange.Start.Byte != len(digits) {
		return Errorf("%q is not a decimal number; write one such as 12, -0.5 or 1e21", text)
	}
	return New(Number, text)
}

// ParseAddress returns the reference that a text such as module.a[0].id spells.
// kind is Address or Provider.
func ParseAddress(kind Kind, text string) *Node {
	traversal, diags := hclsyntax.ParseTraversalAbs([]byte(text), "", hcl.InitialPos)
	if diags.HasErrors() {
		return Errorf("%q is not an address; write one such as aws_vpc.main or module.app[\"a\"].url", text)
	}
	address, steps := splitAddress(traversal)
	n := New(kind, address)
	for _, step := range steps {
		switch step := step.(type) {
		case hcl.TraverseAttr:
			n = New(Attr, step.Name, n)
		case hcl.TraverseIndex:
			if step.Key.Type() == cty.String {
				n = New(Index, "", n, New(String, step.Key.AsString()))
			} else {
				n = New(Index, "", n, New(Number, step.Key.AsBigFloat().Text('f', -1)))
			}
		}
	}
	return n
}

// splitAddress returns the address that a traversal starts with, and its other steps.
func splitAddress(traversal hcl.Traversal) (string, hcl.Traversal) {
	names := []string{traversal.RootName()}
	for len(names) < min(len(traversal), language.AddressLength(names[0])) {
		attr, ok := traversal[len(names)].(hcl.TraverseAttr)
		if !ok {
			break
		}
		names = append(names, attr.Name)
	}
	return strings.Join(names, "."), traversal[len(names):]
}

// asAddress reads a string, or each string of a tuple, as an address.
func asAddress(n *Node) *Node {
	switch n.Kind {
	case String:
		return ParseAddress(Address, n.Text)
	case Tuple:
		elements := make([]*Node, len(n.Args))
		for i, element := range n.Args {
			elements[i] = asAddress(element)
		}
		return New(Tuple, "", elements...)
	}
	return n
}

// NewType returns the type constraint of a Go type, refined by comma-separated words.
func NewType(t reflect.Type, words string) *Node {
	return New(Type, "").With(&Detail{GoType: t, Texts: strings.FieldsFunc(words, func(r rune) bool { return r == ',' })})
}
