package lower

import (
	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/build/layout"
	"github.com/tfgo-dev/tfgo/internal/build/source"
)

// loop lowers the head of a loop, and calls inside with its variables in scope
// and the layout of its closure.
func (l *lowering) loop(n *expr.Node, lay *source.Node, column int, inside func(closure *source.Node)) hclwrite.Loop {
	closure := lay.Item(1).Value.Resolve()
	loop := hclwrite.Loop{Collection: l.expr(n.Args[0], lay.Item(0).Value, column)}
	key := n.Vars[0]
	value := n.Vars[1]
	valueParam := 0
	if key != nil {
		loop.KeyVar = l.bind(key, variableName(closure, 0, key), key.Text)
		valueParam = 1
		defer l.unbind()
	}
	loop.ValueVar = l.bind(value, variableName(closure, valueParam, value), value.Text)
	if key != nil && loop.KeyVar.Text == loop.ValueVar.Text {
		l.use(key) // the two may not share a name
	}
	inside(closure)
	l.unbind()
	return loop
}

// variableName returns the name for a loop's variable, which is "_" if its
// parameter has none.
func variableName(closure *source.Node, i int, variable *expr.Node) string {
	if closure != nil && i < len(closure.Params) && closure.Params[i] == "" {
		return "_"
	}
	return loopName(closure, i, variable.Text)
}

func (l *lowering) forExpr(n *expr.Node, lay *source.Node, column int) hclwrite.Expr {
	if lay != nil && lay.Name == "ForEach" {
		lay = nil // the loop is over the outputs of a repeated synth.RemoteState, and has no Go of its own
	}
	f := &hclwrite.For{Group: n.Groups}
	value := n.Args[1]
	var condition *expr.Node
	if value.Kind == expr.Where {
		value, condition = value.Args[0], value.Args[1]
	}
	if lay.Is(source.Call, 2) {
		f.Open = lay.Items[0].Before
		f.Result = lay.Items[1].Before
		f.Close = lay.Close
		f.BreakIn = lay.Has(layout.BreakIn)
		f.Colon = operatorPlace(lay.StyleWith(lay.Items[1].Hints), expr.For)
	} else {
		lay = nil
		if column+n.Width() > width {
			f.Open = hclwrite.LineBreak
			f.BeforeIf = hclwrite.LineBreak
			f.Close = hclwrite.LineBreak
		}
	}
	f.Loop = l.loop(n, lay, column, func(closure *source.Node) {
		result := closure.Item(0)
		if len(n.Args) == 3 {
			f.Key = l.expr(n.Args[2], result.Value, indented(column))
			result = closure.Item(1)
			f.BeforeValue = result.Before
		}
		if condition == nil {
			f.Value = l.expr(value, result.Value, indented(column))
			return
		}
		where := result.Value.Resolve()
		if !where.Is(source.Call, 2) {
			where = nil
		} else {
			f.BeforeIf = where.Items[1].Before
		}
		f.Value = l.expr(value, where.Item(0).Value, indented(column))
		f.If = l.expr(condition, where.Item(1).Value, indented(column))
	})
	return f
}
