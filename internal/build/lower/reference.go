package lower

import (
	"reflect"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
	"github.com/tfgo-dev/tfgo/internal/model/check"
)

// dotted returns the traversal that a text such as var.name spells.
func (l *lowering) dotted(address string) hclwrite.Expr {
	first, rest, more := strings.Cut(address, ".")
	l.protect(first, 0)
	var x hclwrite.Expr = &hclwrite.Name{Text: first}
	for more {
		first, rest, more = strings.Cut(rest, ".")
		x = &hclwrite.Attr{X: x, Name: first}
	}
	return x
}

func (l *lowering) reference(n *expr.Node) hclwrite.Expr {
	target := n.Block
	switch {
	case target.File.Stack() != l.stack.Stack:
		l.fail("%s is in another stack, %q; pass it as a module input, or read it with synth.RemoteState", target.Address, target.File.Stack().Dir)
	case target.Repeat != nil && !n.AllInstances:
		l.fail("%s has %s, and this value left its closure; use what tf.Count or tf.ForEach returns, with tf.At or tf.Key", target.Address, target.Repeat.Name)
	case target.Address == "" || target.Type == "output" || target.Type == "check":
		l.fail("%s blocks have no value; refer to what this one is made from", target.Type)
	case target.Type != "provider":
		return l.dotted(target.Address)
	case l.block.Unchecked || l.reading() == language.ProviderAddress || l.reading() == language.ProviderAddresses:
		return l.dotted(strings.Join(l.stack.providerLabels(target), "."))
	default:
		l.fail("%s is not a value; pass it in a Provider field, or in the Providers of a module", target.Address)
	}
	return syntax.Invalid
}

func (l *lowering) variable(n *expr.Node) hclwrite.Expr {
	name := l.use(n)
	if name == nil {
		l.fail("%s", check.OutOfScope(n.Text))
		return syntax.Invalid
	}
	return name
}

func (l *lowering) checkSelfType(n *expr.Node) {
	own := l.block.GoType
	given := n.GoType
	if own == nil || isAny(given) || isAny(own) {
		return
	}
	if own != given && (own.Kind() != reflect.Pointer || own.Elem() != given) {
		l.fail("tf.Self is given the type %s; write tf.Self[%s]", given, own)
	}
}

func isAny(t reflect.Type) bool { return expr.IsValue(t) && t.Name() == "Any" }

func (l *lowering) self(n *expr.Node) hclwrite.Expr {
	l.checkSelfType(n)
	if l.block.Type == "variable" && l.path[0] == "validation" {
		return l.dotted(l.block.Address)
	}
	return l.dotted("self")
}
