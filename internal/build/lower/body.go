package lower

import (
	"cmp"
	"slices"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/build/source"
	"github.com/tfgo-dev/tfgo/internal/language"
)

// body lowers the content of a block. The header, if any, is its count or
// for_each, which is lowered already because it cannot use its own variable.
func (l *lowering) body(b *expr.Body, lay *source.Node, header []hclwrite.Item) *hclwrite.Body {
	l.checkBody(b)
	items := b.Items
	if len(header) > 0 {
		items = append(slices.Clip(items), expr.Item{Name: header[0].Name, Value: expr.Null})
	}
	order := arrange(l.stack.run.spare.take(), items, lay, b.Struct != nil)

	out := &hclwrite.Body{Items: make([]hclwrite.Item, len(order.places)), Close: order.before(len(order.places))}
	outerLine := l.line
	used := make([]int, len(items))
	for i, p := range order.places {
		item := &items[p.index]
		lowered := &out.Items[i]
		l.line = cmp.Or(p.line, outerLine)
		switch {
		case p.index == len(b.Items):
			*lowered = header[0]
		case item.Value != nil:
			lowered.Name = item.Name
			lowered.Value = l.argument(item, p.lay)
		default:
			nested := &item.Nested[used[p.index]]
			l.stack.run.noteVariant(b, item, nested)
			*lowered = l.nested(item.Name, nested, p.lay)
			used[p.index]++
		}
		lowered.Before = order.before(i)
		if lowered.File == "" { // the data source of a check has its own
			lowered.File = l.file
			lowered.Source = l.line
		}
	}
	l.line = outerLine
	l.stack.run.spare.giveBack(order.places)
	return out
}

// checkBody checks the names that a map or an Extra field gives a body.
func (l *lowering) checkBody(b *expr.Body) {
	for i, item := range b.Items {
		if item.Field != nil && !item.Field.Extra {
			continue
		}
		if !language.IsIdentifier(item.Name) {
			l.fail("%q is not a valid name for an argument or block; %s", item.Name, language.NameRule)
		}
		if item.Field != nil && b.Struct.Field(item.Name) != nil && b.Item(item.Name) != &b.Items[i] {
			l.fail("%s is set both by its field and in %s; keep one", item.Name, item.Field.GoName)
		}
	}
}
