package lower

import (
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/build/layout"
	"github.com/tfgo-dev/tfgo/internal/build/source"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/model/secret"
)

// list lowers the elements of a tuple or the arguments of a call.
func (l *lowering) list(n *expr.Node, lay *source.Node, column int, comma layout.Style) hclwrite.List {
	if !lay.Is(source.Call, len(n.Args)) && !lay.Is(source.Literal, len(n.Args)) {
		lay = nil
		hugged := len(n.Args) == 1 && len(n.Args[0].Args) > 0 // as in jsonencode({
		if len(n.Args) > 0 && !hugged && (column+n.Width() > width || slices.ContainsFunc(n.Args, isTall)) {
			lay = broken(len(n.Args))
		}
	}
	list := hclwrite.List{Elements: make([]hclwrite.Element, len(n.Args))}
	for i, arg := range n.Args {
		item := lay.Item(i)
		list.Elements[i] = hclwrite.Element{Before: item.Before, X: l.expr(arg, item.Value, indented(column))}
	}
	if lay != nil {
		list.Close = lay.Close
		list.Comma = endsInComma(lay, lay.Close, comma)
	}
	return list
}

// isTall reports whether the default layout gives an object a line for each entry.
func isTall(n *expr.Node) bool { return n.Kind == expr.Object && len(n.Args) > 2 }

func endsInComma(lay *source.Node, closing hclwrite.Gap, ifBroken layout.Style) bool {
	if closing.Breaks() {
		return lay.Has(ifBroken)
	}
	return lay.Has(layout.EndComma)
}

func (l *lowering) object(n *expr.Node, lay *source.Node, column int) hclwrite.Expr {
	size := len(n.Args) / 2
	order := sequence{places: l.stack.run.spare.take()}
	switch {
	case n.KeepsOrder && lay.Is(source.Call, size):
		for i, pair := range lay.Items {
			order.add(pair.Before, itemPlace{index: i, lay: pair.Value.Resolve(), hints: pair.Hints})
		}
		order.close = order.end(lay.Close)
	case !n.KeepsOrder && lay != nil && lay.Kind == source.Literal:
		if n.Detail == nil {
			lay = lay.AsMap()
		}
		order = keyedSequence(order.places, lay, size, n.Detail != nil, func(i int) string {
			if n.Detail != nil {
				return n.Fields[i].GoName
			}
			return n.Args[2*i].Text
		})
	default:
		lay = nil
		if isTall(n) || size > 0 && column+n.Width() > width {
			order.close = hclwrite.LineBreak
		}
		for i := range size {
			order.places = append(order.places, itemPlace{index: i, lead: order.close})
		}
	}

	object := newObject(&order, lay)
	for i, p := range order.places {
		var keyLayout *source.Node
		valueLayout := p.lay
		if n.KeepsOrder {
			keyLayout, valueLayout = p.lay.Item(0).Value, p.lay.Item(1).Value
		}
		key := n.Args[2*p.index]
		value := n.Args[2*p.index+1]
		if n.Detail != nil && n.Fields[p.index].Sensitive {
			l.noteSecret(key.Text, &object.Entries[i].Value)
		}
		object.Entries[i].Key = l.key(key, keyLayout, p.quoted)
		object.Entries[i].Value = l.expr(value, valueLayout, indented(column)+key.Width())
	}
	l.stack.run.spare.giveBack(order.places)
	return object
}

// newObject returns an object with the gaps of a sequence, and no keys or values yet.
func newObject(order *sequence, lay *source.Node) *hclwrite.Object {
	object := &hclwrite.Object{Entries: make([]hclwrite.Entry, len(order.places)), Close: order.before(len(order.places))}
	object.Comma = endsInComma(lay, object.Close, layout.ObjectComma)
	for i := range object.Entries {
		style := lay.StyleWith(order.places[i].hints)
		object.Entries[i] = hclwrite.Entry{Before: order.before(i), Comma: style.Has(layout.Commas), Colon: style.Has(layout.Colons)}
	}
	return object
}

func (l *lowering) key(n *expr.Node, lay *source.Node, quoted bool) hclwrite.Expr {
	if n.Kind == expr.String && (lay == nil || len(lay.Parens) == 0) {
		name, alias, _ := strings.Cut(n.Text, ".")
		switch {
		case quoted || lay != nil && lay.Quoted:
		case language.IsIdentifier(n.Text):
			return &hclwrite.Name{Text: n.Text}
		case l.reading() == language.ProviderAddresses && language.IsIdentifier(name) && language.IsIdentifier(alias):
			return l.dotted(n.Text)
		}
		return hclwrite.Text(l.text(n.Text))
	}
	switch x := l.expr(n, lay, 0).(type) {
	case *hclwrite.Paren, *hclwrite.Template, *hclwrite.Call, *hclwrite.Number, hclwrite.Text:
		return x
	default:
		return &hclwrite.Paren{X: x} // a bare name would be a string
	}
}

// noteSecret marks a part of a value as sensitive, for the check of secrets.
func (l *lowering) noteSecret(name string, slot *hclwrite.Expr) {
	place := secret.Place{Item: &hclwrite.Item{File: l.file, Source: l.line}, Slot: slot, Name: name}
	l.stack.tagged = append(l.stack.tagged, taggedSecret{Place: place, owner: l.block})
}
