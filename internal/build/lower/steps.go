package lower

import (
	"slices"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/build/layout"
	"github.com/tfgo-dev/tfgo/internal/build/source"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
)

// steps lowers an attribute, index or splat. Inside a splat, element is the
// variable from which the steps have to start.
func (l *lowering) steps(n *expr.Node, lay *source.Node, column int, element *expr.Node) hclwrite.Expr {
	isStep := n.Kind == expr.Attr || n.Kind == expr.Index || n.Kind == expr.Splat
	switch {
	case n == element:
		return nil
	case !isStep, element != nil && n.Kind == expr.Index && uses(n.Args[1], element):
		l.fail("the closure of tf.Splat may only take attributes and indexes of its element; use tf.For")
		return syntax.Invalid
	case n.Kind == expr.Attr && n.Args[0].Kind == expr.Self && l.reading() == language.AttributePaths:
		l.checkSelfType(n.Args[0])
		return l.bare(expr.NewKeyword(n.Text), nil, column)
	case lay != nil && lay.Kind != source.Step && (n.Kind != expr.Splat || !lay.Is(source.Call, 2)):
		lay = nil
	}

	var base hclwrite.Expr
	if element == nil {
		base = l.expr(n.Args[0], lay.Item(0).Value, column)
	} else {
		base = l.steps(n.Args[0], lay.Item(0).Value, column, element)
		l.checkStepAfterSplat(n, base)
	}
	switch n.Kind {
	case expr.Splat:
		each := l.steps(n.Args[2], lay.Item(1).Value.Resolve().Item(0).Value, column, n.Args[1])
		return &hclwrite.Splat{X: base, Each: each, Legacy: lay.Has(layout.Dots)}
	case expr.Index:
		return l.index(n, base, lay)
	}
	if !language.IsIdentifier(n.Text) {
		if _, enclosed := base.(*hclwrite.Paren); !enclosed && isSingleResource(n.Args[0]) && !l.reading().IsStatic() {
			base = &hclwrite.Paren{X: base} // or the engines would take the key for that of an instance
		}
		return &hclwrite.Index{X: base, Key: hclwrite.Text(l.text(n.Text))}
	}
	return &hclwrite.Attr{X: base, Name: n.Text}
}

// isSingleResource reports whether an expression is a resource or the like that has no count or for_each.
func isSingleResource(n *expr.Node) bool {
	if n.Kind != expr.Reference || n.AllInstances {
		return false
	}
	kind := language.KindOf(n.Block.Type)
	body := n.Block.Body
	return kind != nil && kind.HasProvider && body.Item("count") == nil && body.Item("for_each") == nil
}

// uses reports whether a variable occurs in an expression.
func uses(n, variable *expr.Node) bool {
	return n == variable || slices.ContainsFunc(n.Args, func(arg *expr.Node) bool { return uses(arg, variable) })
}

func (l *lowering) index(n *expr.Node, base hclwrite.Expr, lay *source.Node) hclwrite.Expr {
	index := &hclwrite.Index{X: base, Open: lay.Item(1).Before, Key: l.expr(n.Args[1], lay.Item(1).Value, 0), Legacy: lay.Has(layout.Dots)}
	if lay != nil {
		index.Close = lay.Close
	}
	return index
}

// checkStepAfterSplat checks a step from the whole result of a splat inside
// another splat. Only an index after the old form can say that.
func (l *lowering) checkStepAfterSplat(step *expr.Node, base hclwrite.Expr) {
	inner, ok := base.(*hclwrite.Splat)
	if !ok {
		return
	}
	inner.Legacy = true
	if step.Kind != expr.Index || !hclwrite.IsLegacySplat(inner) {
		l.fail("the closure of tf.Splat takes a step from the result of another splat; use tf.For")
	}
}
