package vet

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
	"github.com/tfgo-dev/tfgo/internal/engine/plugin"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
)

// A spot is something that an instance sets: an argument, a nested block, or
// all the nested blocks of one type. The first spot is the instance itself.
type spot struct {
	path  cty.Path       // with indexes in the order that the blocks are written
	names []string       // of the path
	item  *hclwrite.Item // nil for the instance itself
	value cty.Value

	isArgument bool
	isSecret   bool // the value or a part of it is
}

func (s *spot) String() string { return strings.TrimPrefix(eval.Path(s.path), ".") }

// spots lists the spots of the instance, outer ones first.
func (e *examination) spots() []*spot {
	if e.knownSpots == nil {
		whole := &spot{value: e.instance.Values()}
		e.knownSpots = []*spot{whole}
		e.addSpots(whole, e.instance.Block.Body, &plugin.Field{Body: e.block.Body})
	}
	return e.knownSpots
}

// addSpots adds the spots inside a block. The field that holds it may be nil.
func (e *examination) addSpots(block *spot, body *hclwrite.Body, holder *plugin.Field) {
	content, marks := block.value.Unmark()
	if !isCollection(content) {
		return
	}
	for key, value := range content.Elements() {
		name := key.AsString()
		items := itemsNamed(body, name)
		field := innerField(holder, name)
		s := &spot{path: block.path.GetAttr(name), names: append(slices.Clip(block.names), name), item: block.item, value: value.WithMarks(marks)}
		if field != nil && field.Secret {
			s.value = eval.Sensitive(s.value)
		}
		s.isArgument = len(items) == 0 || items[0].Body == nil
		s.isSecret = s.isArgument && (eval.HoldsSensitive(s.value) || hasSecretField(field))
		if len(items) > 0 {
			s.item = items[0]
		}
		e.knownSpots = append(e.knownSpots, s)
		if !s.isArgument {
			e.addBlockSpots(s, items, field)
		}
	}
}

func (e *examination) addBlockSpots(all *spot, items []*hclwrite.Item, field *plugin.Field) {
	blocks, marks := all.value.Unmark()
	if !isCollection(blocks) {
		return
	}
	for n, value := range blocks.AsValueSlice() {
		item := maker(items, n, blocks.LengthInt())
		block := &spot{path: all.path.IndexInt(n), names: all.names, item: item, value: value.WithMarks(marks)}
		e.knownSpots = append(e.knownSpots, block)
		body := item.Body
		if contents := syntax.Blocks(body, "content"); syntax.IsDynamic(item) && len(contents) > 0 {
			body = contents[0].Body
		}
		e.addSpots(block, body, field)
	}
}

// hasSecretField reports whether the schema marks a part of an attribute. The field may be nil.
func hasSecretField(field *plugin.Field) bool {
	return field != nil && (field.Secret || field.Body != nil && slices.ContainsFunc(field.Body.Fields, hasSecretField))
}

func itemsNamed(body *hclwrite.Body, name string) []*hclwrite.Item {
	var items []*hclwrite.Item
	for n := 0; body != nil && n < len(body.Items); n++ {
		if item := &body.Items[n]; syntax.NameOf(item) == name {
			items = append(items, item)
		}
	}
	return items
}

// maker returns the item that makes the nth of so many blocks. Of several
// dynamic blocks it takes the first, since their counts are not kept.
func maker(items []*hclwrite.Item, n, count int) *hclwrite.Item {
	firstDynamic := slices.IndexFunc(items, syntax.IsDynamic)
	fromEnd := len(items) - (count - n)
	switch {
	case firstDynamic < 0 || n < firstDynamic:
		return items[min(n, len(items)-1)]
	case fromEnd > firstDynamic && !slices.ContainsFunc(items[fromEnd:], syntax.IsDynamic):
		return items[fromEnd]
	}
	return items[firstDynamic]
}

// spotAt returns the spot with a path, or the nearest one around it.
func (e *examination) spotAt(path cty.Path) *spot {
	var nearest *spot
	for _, s := range e.spots() {
		if path.HasPrefix(s.path) {
			nearest = s
		}
	}
	return nearest
}
