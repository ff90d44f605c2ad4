package translate

import (
	"slices"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/layout"
	"github.com/tfgo-dev/tfgo/internal/generate/gocode"
	"github.com/tfgo-dev/tfgo/internal/generate/importer/forms"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
)

// isDynamic reports whether an item is a well-formed dynamic block.
func isDynamic(item *hclwrite.Item) bool {
	if item.Name != "dynamic" || len(item.Labels) != 1 || !language.IsIdentifier(item.Labels[0]) || syntax.Find(item.Body, "for_each") == nil {
		return false
	}
	contents := 0
	return every(item.Body.Items, func(part hclwrite.Item) bool {
		switch labels, _ := syntax.Elements(part.Value); {
		case part.Name == "content" && part.Body != nil:
			contents++
			return len(part.Labels) == 0
		case part.Name == "iterator":
			return syntax.Word(part.Value) != ""
		case part.Name == "labels":
			return len(labels) > 0
		}
		return part.Name == "for_each" && part.Body == nil
	}) && contents == 1
}

// fitsBlocks reports whether a field can hold a group of nested blocks.
func (t *translator) fitsBlocks(group []*member, field *gotype.Field) bool {
	return field.Block && every(group, func(m *member) bool {
		if isDynamic(m.Item) {
			f := t.forms.Nested(field, nil)
			return f != nil && f.Dynamic && syntax.Find(m.Body, "labels") == nil
		}
		f := t.forms.Nested(field, m.Labels)
		return f != nil && (len(group) == 1 || f.Dynamic || field.Type.Kind == gotype.GoSlice)
	})
}

// fieldBlocks writes the nested blocks of a typed field.
func (t *translator) fieldBlocks(group []*member, field *gotype.Field) gocode.Code {
	formOf := func(m *member) *forms.Form {
		if isDynamic(m.Item) {
			return withPointer(t.forms.Nested(field, nil), field)
		}
		return withPointer(t.forms.Nested(field, m.Labels), field)
	}
	if field.Type.Kind != gotype.GoSlice {
		return t.blocks(group, tf("OneOf"), len(group) == 1, formOf)
	}
	slice := t.blocks(group, typeCode(field.Type), false, formOf).(*gocode.List)
	if field.Variants == nil {
		for _, item := range slice.Items {
			elideType(item.Code, field.Type.Elem)
		}
		if len(group) == 1 && !isDynamic(group[0].Item) {
			slice.Items[0].Before, slice.Close = nil, nil
		}
	}
	return slice
}

func withPointer(f *forms.Form, field *gotype.Field) *forms.Form {
	if !field.Type.Pointer {
		return f
	}
	pointer := *f
	pointer.Type = field.Type
	return &pointer
}

// blocks writes one nested block alone, or several in a slice or in tf.OneOf.
func (t *translator) blocks(group []*member, head gocode.Code, alone bool, formOf func(*member) *forms.Form) gocode.Code {
	if alone {
		return t.nestedBlock(group[0], formOf(group[0]))
	}
	out := &gocode.List{Head: head, Brackets: "{}", Close: hclwrite.LineBreak}
	if head == tf("OneOf") {
		out.Brackets = "()"
	}
	placed := slices.DeleteFunc(slices.Clone(group), func(m *member) bool { return !m.inPlace })
	for i, m := range group {
		item := gocode.Item{Before: hclwrite.LineBreak, Code: t.nestedBlock(m, formOf(m))}
		if i > 0 && i < len(placed) {
			item.Before = placed[i].Before
		}
		out.Items = append(out.Items, item)
	}
	return out
}

// literalHead returns what starts a composite literal of a form.
func literalHead(f *forms.Form) gocode.Code {
	if f.Type == nil || !f.Type.Pointer {
		return formCode(f)
	}
	plain := *f.Type
	plain.Pointer = false
	return gocode.Seq{gocode.Text("&"), typeCode(&plain)}
}

func (t *translator) nestedBlock(m *member, f *forms.Form) gocode.Code {
	line := t.line
	t.line = m.Source
	defer func() { t.line = line }()
	if isDynamic(m.Item) {
		return t.dynamic(m, f)
	}
	code := gocode.Code(t.body(literalHead(f), m.Item, f))
	if f.Type == nil && len(m.Labels) > 0 {
		labeled := gocode.Call(tf("Labeled"), code)
		for _, label := range m.Labels {
			labeled.Items = append(labeled.Items, gocode.Item{Code: gocode.String(label)})
		}
		return labeled
	}
	return code
}

// dynamic writes a dynamic block, in the shortest form that says it.
func (t *translator) dynamic(m *member, f *forms.Form) gocode.Code {
	at := slices.IndexFunc(m.Body.Items, func(item hclwrite.Item) bool { return item.Body != nil })
	name := syntax.Iterator(m.Item)
	named := syntax.Find(m.Body, "iterator") != nil
	forEach := syntax.Argument(m.Body, "for_each")
	inScope := &hclwrite.Body{Items: slices.DeleteFunc(slices.Clone(m.Body.Items), func(item hclwrite.Item) bool {
		return item.Name == "for_each" || item.Name == "iterator"
	})}

	// withIterator ends a call with the closure that returns the content.
	withIterator := func(call *gocode.List, elem *gotype.Type, valueOnly bool) *gocode.List {
		iterator := t.bind(t.scope.InDynamic(m.Item), paramName(name), elem)
		iterator.valueOnly = valueOnly
		closure := &gocode.Func{Result: formCode(f), Returns: []gocode.Item{{Code: t.dynamicContent(m, at, f)}}}
		paramType := eachType(elem)
		if valueOnly {
			paramType = typeCode(elem)
		}
		closure.Params = []gocode.Code{t.unbind(paramType, named || iterator.used)}
		call.Items = append(call.Items, gocode.Item{Code: closure})
		return call
	}
	var call *gocode.List
	switch {
	case !named && isSwitch(forEach) && usesOnly(inScope, name, ""):
		call = gocode.Call(tf("DynamicIf"), t.condition(compactConditional(forEach)), t.dynamicContent(m, at, f))
	case usesOnly(inScope, name, "value"):
		head, elem := t.dynamicHead(forEach)
		call = withIterator(head, elem, true)
	default:
		collection, elem := t.collection(forEach)
		call = withIterator(gocode.Call(tf("Dynamic"), collection), elem, false)
	}

	if named {
		call.Choose(layout.IteratorFirst, m.Body.Items[0].Name == "iterator")
	}
	if name == m.name {
		call.Choose(layout.Iterator, named)
	}
	t.dynamicGaps(call, m.Body, at)
	return call
}

// dynamicContent writes the block that a dynamic one generates, given the
// position of its content block.
func (t *translator) dynamicContent(m *member, at int, f *forms.Form) gocode.Code {
	content := t.body(literalHead(f), &m.Body.Items[at], f)
	labels, ok := syntax.Argument(m.Body, "labels").(*hclwrite.Tuple)
	if !ok {
		return content
	}
	labeled := t.slice(labels)
	labeled.Head, labeled.Brackets = tf("Labeled"), "()"
	labeled.Items = slices.Insert(labeled.Items, 0, gocode.Item{Code: content})
	return labeled
}

// dynamicGaps gives the call of tf.Dynamic the gaps that its style cannot say:
// before the first argument, before content, and at the end.
func (t *translator) dynamicGaps(call *gocode.List, body *hclwrite.Body, content int) {
	for i, item := range body.Items {
		switch g := item.Before; {
		case i == content && (slices.Equal(g, hclwrite.LineBreak) || slices.Equal(g, hclwrite.BlankLine)):
			call.Choose(layout.Compact, len(g) == 1)
		case i == content:
			call.Items[len(call.Items)-1].Before = g
		case i == 0 && (len(g) > 1 || g.HasComment()):
			call.Items[0].Before = g
		default:
			t.strays = t.strays.Then(gocode.CommentLines(g))
		}
	}
	if len(body.Close) > 1 {
		call.Close = body.Close
	}
}
