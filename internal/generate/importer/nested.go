package importer

import (
	"slices"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/build/layout"
	"github.com/tfgo-dev/tfgo/internal/generate/gocode"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
)

// isDynamic reports whether an item is a well-formed dynamic block.
func isDynamic(item *hclwrite.Item) bool {
	if item.Name != "dynamic" || len(item.Labels) != 1 || !expr.IsIdentifier(item.Labels[0]) || find(item.Body, "for_each") == nil {
		return false
	}
	contents := 0
	return every(item.Body.Items, func(part hclwrite.Item) bool {
		switch labels, _ := elements(part.Value); {
		case part.Name == "content" && part.Body != nil:
			contents++
			return len(part.Labels) == 0
		case part.Name == "iterator":
			return word(part.Value) != ""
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
			f := t.tree.forms.nested(field, nil)
			return f != nil && f.dynamic && find(m.Body, "labels") == nil
		}
		f := t.tree.forms.nested(field, m.Labels)
		return f != nil && (len(group) == 1 || f.dynamic || field.Type.Kind == gotype.GoSlice)
	})
}

// fieldBlocks writes the nested blocks of a typed field.
func (t *translator) fieldBlocks(group []*member, field *gotype.Field) gocode.Code {
	formOf := func(m *member) *form {
		if isDynamic(m.Item) {
			return withPointer(t.tree.forms.nested(field, nil), field)
		}
		return withPointer(t.tree.forms.nested(field, m.Labels), field)
	}
	if field.Type.Kind != gotype.GoSlice {
		return t.blocks(group, tf("OneOf"), len(group) == 1, formOf)
	}
	slice := t.blocks(group, typeCode(field.Type), false, formOf).(*gocode.List)
	if t.tree.forms.choices[field] == nil {
		for _, item := range slice.Items {
			elideType(item.Code, field.Type.Elem)
		}
		if len(group) == 1 && !isDynamic(group[0].Item) {
			slice.Items[0].Before, slice.Close = nil, nil
		}
	}
	return slice
}

func withPointer(f *form, field *gotype.Field) *form {
	if !field.Type.Pointer {
		return f
	}
	pointer := *f
	pointer.typ = field.Type
	return &pointer
}

// blocks writes one nested block alone, or several in a slice or in tf.OneOf.
func (t *translator) blocks(group []*member, head gocode.Code, alone bool, formOf func(*member) *form) gocode.Code {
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
func literalHead(f *form) gocode.Code {
	if f.typ == nil || !f.typ.Pointer {
		return f.code()
	}
	plain := *f.typ
	plain.Pointer = false
	return gocode.Seq{gocode.Text("&"), typeCode(&plain)}
}

func (t *translator) nestedBlock(m *member, f *form) gocode.Code {
	line := t.line
	t.line = m.Source
	defer func() { t.line = line }()
	if isDynamic(m.Item) {
		return t.dynamic(m, f)
	}
	if t.in("provisioner") && len(t.path) == 1 && (len(m.Labels) != 1 || !expr.IsProvisioner(m.Labels[0])) {
		t.mismatch("neither engine has this provisioner")
	}
	code := gocode.Code(t.body(literalHead(f), m.Item, f))
	if f.typ == nil && len(m.Labels) > 0 {
		labeled := gocode.Call(tf("Labeled"), code)
		for _, label := range m.Labels {
			labeled.Items = append(labeled.Items, gocode.Item{Code: gocode.String(label)})
		}
		return labeled
	}
	return code
}

// dynamic writes a dynamic block, in the shortest form that says it.
func (t *translator) dynamic(m *member, f *form) gocode.Code {
	at := slices.IndexFunc(m.Body.Items, func(item hclwrite.Item) bool { return item.Body != nil })
	name, named := m.name, find(m.Body, "iterator") != nil
	if named {
		name = word(argument(m.Body, "iterator"))
	}
	forEach := argument(m.Body, "for_each")
	inScope := &hclwrite.Body{Items: slices.DeleteFunc(slices.Clone(m.Body.Items), func(item hclwrite.Item) bool {
		return item.Name == "for_each" || item.Name == "iterator"
	})}

	// withIterator ends a call with the closure that returns the content.
	withIterator := func(call *gocode.List, iterator *scope, paramType gocode.Code) *gocode.List {
		t.bind(iterator, paramName(name))
		closure := &gocode.Func{Result: f.code(), Returns: []gocode.Item{{Code: t.dynamicContent(m, at, f)}}}
		closure.Params = []gocode.Code{t.unbind(paramType, named || t.scope.used)}
		call.Items = append(call.Items, gocode.Item{Code: closure})
		return call
	}
	var call *gocode.List
	switch {
	case !named && isSwitch(forEach) && usesOnly(inScope, name, ""):
		call = gocode.Call(tf("DynamicIf"), t.condition(compactConditional(forEach)), t.dynamicContent(m, at, f))
	case usesOnly(inScope, name, "value"):
		head, elem := t.dynamicHead(forEach)
		call = withIterator(head, &scope{name: name, role: elementVariable, typ: elem}, typeCode(elem))
	default:
		collection, elem := t.collection(forEach)
		call = withIterator(gocode.Call(tf("Dynamic"), collection), &scope{name: name, role: eachVariable, typ: elem}, eachType(elem))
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
func (t *translator) dynamicContent(m *member, at int, f *form) gocode.Code {
	content := t.body(literalHead(f), &m.Body.Items[at], f)
	labels, ok := argument(m.Body, "labels").(*hclwrite.Tuple)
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
			t.strays = t.strays.Then(commentLines(g))
		}
	}
	if len(body.Close) > 1 {
		call.Close = body.Close
	}
}
