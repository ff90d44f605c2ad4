package lower

import (
	"slices"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/build/layout"
	"github.com/tfgo-dev/tfgo/internal/build/source"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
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
		return null
	case n.Kind == expr.Attr && n.Args[0].Kind == expr.Self && l.in("lifecycle", "ignore_changes"):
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
	if !expr.IsIdentifier(n.Text) {
		return &hclwrite.Index{X: base, Key: hclwrite.Text(l.text(n.Text))}
	}
	return &hclwrite.Attr{X: base, Name: n.Text}
}

// uses reports whether a variable occurs in an expression.
func uses(n, variable *expr.Node) bool {
	return n == variable || slices.ContainsFunc(n.Args, func(arg *expr.Node) bool { return uses(arg, variable) })
}

func (l *lowering) index(n *expr.Node, base hclwrite.Expr, lay *source.Node) hclwrite.Expr {
	if !l.guarded && l.stack.orderingOf(n.Args[0]) == gotype.Set {
		l.lint("a set has no order, so it cannot be indexed; use fn.One for its only element, fn.ToList, or tf.For")
	}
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
	if inner.Legacy = true; step.Kind != expr.Index || !hclwrite.IsLegacySplat(inner) {
		l.fail("the closure of tf.Splat takes a step from the result of another splat; use tf.For")
	}
}
