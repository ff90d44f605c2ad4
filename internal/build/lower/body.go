package lower

import (
	"cmp"
	"slices"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/build/source"
)

// body lowers the content of a block. The header, if any, is its count or
// for_each, which is lowered already because it cannot use its own variable.
func (l *lowering) body(b *expr.Body, lay *source.Node, header []hclwrite.Item) *hclwrite.Body {
	l.checkBody(b)
	items := b.Items
	if len(header) > 0 {
		items = append(slices.Clip(items), expr.Item{Name: header[0].Name, Value: expr.Null})
	}
	order := arrange(items, lay, b.Struct != nil)

	out := &hclwrite.Body{Items: make([]hclwrite.Item, len(order.places)), Close: order.before(len(order.places))}
	outerLine, used := l.line, make([]int, len(items))
	for i, p := range order.places {
		item, lowered := &items[p.index], &out.Items[i]
		l.line = cmp.Or(p.line, outerLine)
		switch {
		case p.index == len(b.Items):
			*lowered = header[0]
		case item.Value != nil:
			l.checkSecret(b, item)
			lowered.Name, lowered.Value = item.Name, l.argument(item, p.lay)
		default:
			*lowered = l.nested(item.Name, &item.Nested[used[p.index]], p.lay)
			used[p.index]++
		}
		lowered.Before, lowered.Source = order.before(i), p.line
	}
	l.line = outerLine
	return out
}

// checkBody checks the names in a body, and that it has what the schema demands.
func (l *lowering) checkBody(b *expr.Body) {
	for i, item := range b.Items {
		if item.Field != nil && !item.Field.Extra {
			continue
		}
		if !expr.IsIdentifier(item.Name) {
			l.fail("%q is not a valid name for an argument or block; %s", item.Name, nameRule)
		}
		if item.Field != nil && b.Struct.Field(item.Name) != nil && b.Item(item.Name) != &b.Items[i] {
			l.fail("%s is set both by its field and in %s; keep one", item.Name, item.Field.GoName)
		}
	}
	// A provider's arguments may come from the environment or a calling module,
	// and any argument from the escape block "_".
	if b.Struct == nil || l.block.partial || l.block.Type == "provider" && len(l.path) == 0 || b.Item("_") != nil {
		return
	}
	for _, f := range b.Struct.Limits {
		l.checkLimits(f, b.Item(f.Name))
	}
}

func (l *lowering) checkLimits(f *expr.Field, item *expr.Item) {
	static, open := 0, item != nil && item.Value != nil
	if item != nil {
		for _, nested := range item.Nested {
			if nested.ForEach == nil {
				static++
			} else {
				open = true
			}
		}
	}
	switch least := f.Min; {
	case !f.Block && item == nil:
		l.lint("the required argument %s is missing; set %s", f.Name, f.GoName)
	case !f.Block:
	case !open && (static < least || f.Required && static == 0):
		l.lint("it needs at least %d of the block %s, and has %d; add to %s", max(least, 1), f.Name, static, f.GoName)
	case f.Max > 0 && static > f.Max:
		l.lint("it may have at most %d of the block %s, and has %d; remove some from %s", f.Max, f.Name, static, f.GoName)
	}
}
