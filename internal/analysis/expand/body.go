package expand

import (
	"errors"
	"fmt"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
)

// member evaluates an argument, or all the nested blocks of one type. The field may be nil.
func (at site) member(items []*hclwrite.Item, field *gotype.Field) cty.Value {
	value := at.plainMember(items, field)
	suspect := at.x.options.Suspect
	switch {
	case value.IsNull():
	case field != nil && field.Sensitive:
		return eval.Sensitive(value)
	case field != nil, items[0].Body != nil, value.Type() == cty.Bool:
	case suspect != nil && suspect(at.block, at.path+items[0].Name):
		return eval.Suspected(value)
	}
	return value
}

func (at site) plainMember(items []*hclwrite.Item, field *gotype.Field) cty.Value {
	if argument := items[0]; argument.Body == nil {
		value := eval.Settle(at.eval(argument))
		if field == nil {
			return value
		}
		converted, err := conformField(value, field)
		if err != nil {
			return at.fail(argument, fmt.Errorf("%s has the wrong type: %w", argument.Name, err))
		}
		return converted
	}
	at.path += syntax.NameOf(items[0]) + "."
	var blocks []cty.Value
	for _, item := range items {
		switch {
		case syntax.IsDynamic(item):
			blocks = append(blocks, at.dynamic(item, field.Body(nil))...)
		case item.Body != nil:
			blocks = append(blocks, at.object(item.Body, field.Body(item.Labels)))
		}
	}
	if len(blocks) == 0 {
		return unset
	}
	return cty.TupleVal(blocks)
}

// object evaluates all that a nested block sets. The schema may be nil.
func (at site) object(body *hclwrite.Body, schema *gotype.Struct) cty.Value {
	byName := map[string][]*hclwrite.Item{}
	for _, item := range itemsOf(body) {
		name := syntax.NameOf(item)
		byName[name] = append(byName[name], item)
	}
	values := make(map[string]cty.Value, len(byName))
	for name, items := range byName {
		if value := at.member(items, schema.Field(name)); !value.IsNull() {
			values[name] = value
		}
	}
	return cty.ObjectVal(values)
}

// dynamic returns the blocks that a dynamic block makes.
func (at site) dynamic(item *hclwrite.Item, schema *gotype.Struct) []cty.Value {
	contents := syntax.Blocks(item.Body, "content")
	forEach := syntax.Find(item.Body, "for_each")
	if len(contents) != 1 || forEach == nil {
		return []cty.Value{at.fail(item, errors.New("a dynamic block needs a for_each and one content block; add what it lacks"))}
	}
	collection := eval.Open(at.eval(forEach))
	elements, err := eval.Elements(collection)
	if err == nil && !at.x.admitBlocks(len(elements)) {
		err = fmt.Errorf("there are more than %d dynamic blocks, which is %w", maxBlocks, eval.ErrLimit)
	}
	if err != nil {
		return []cty.Value{at.fail(forEach, fmt.Errorf("the for_each of the dynamic block %s: %w", syntax.NameOf(item), err))}
	}
	inside := at
	inside.certain = at.certain && collection.IsKnown()
	blocks := make([]cty.Value, len(elements))
	for n, element := range elements {
		inside.env = at.env.With(syntax.Iterator(item), iterator(element))
		blocks[n] = inside.object(contents[0].Body, schema)
	}
	if !collection.IsKnown() {
		return []cty.Value{eval.Derive(cty.DynamicVal, "dynamic", collection, blocks[0])}
	}
	return blocks
}

// IsUnknownBlocks reports whether an element of Instance.Values stands for all
// the blocks of a dynamic block whose for_each is not known.
func IsUnknownBlocks(element cty.Value) bool {
	_, ok := UnknownBlocks(element)
	return ok
}

// UnknownBlocks returns what each of the blocks has for which such an element stands.
func UnknownBlocks(element cty.Value) (content cty.Value, ok bool) {
	operation, operands := eval.OperationOf(element)
	if operation != "dynamic" {
		return cty.NilVal, false
	}
	return operands[1], true
}

// maxBlocks is the most nested blocks that the dynamic blocks of one expansion may make.
const maxBlocks = 1_000_000

func (x *Expansion) admitBlocks(count int) bool {
	x.blocks += count
	return x.blocks <= maxBlocks
}
