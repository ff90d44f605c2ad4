package importer

import (
	"slices"
	"strconv"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/build/layout"
	"github.com/tfgo-dev/tfgo/internal/generate/gocode"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
)

// A member is an item of a body, and where Go puts it.
type member struct {
	*hclwrite.Item
	name    string        // of the argument, or of the block that it is or generates
	field   *gotype.Field // nil in the form's extra field
	outside bool          // Go has it outside the literal, as it has count
	inPlace bool          // Go has it where HCL does; otherwise a hint holds its place
}

// body writes the content of a block as a composite literal.
func (t *translator) body(head gocode.Code, block *hclwrite.Item, f *form) *gocode.List {
	out := &gocode.List{Head: head, Brackets: "{}", Close: block.Body.Close}
	members := t.members(block.Body, f)
	t.checkLimits(members, f)
	if len(t.path) == 0 {
		members = t.omitOutside(out, members)
	}
	if block.Inline {
		out.Choose(layout.Inline, true)
	}
	for i, goName := range f.labels {
		out.Items = append(out.Items, leadingField(out, goName, gocode.String(block.Labels[i])))
	}

	choosePlaces(members)
	byName := map[string][]*member{}
	var extras []*member
	for _, m := range members {
		if byName[m.name] = append(byName[m.name], m); m.field == nil && !m.outside {
			extras = append(extras, m)
		}
	}
	moveOpeningComment(out, members)
	wroteExtras := false
	for _, m := range members {
		item := gocode.Item{Before: m.Before}
		switch {
		case !m.inPlace:
			item.Marker, item.Before = m.name, onNewLine(m.Before)
		case m.field != nil && byName[m.name][0] == m:
			item.Code = gocode.Keyed(m.field.GoName, t.fieldValue(byName[m.name]))
		case m.field != nil || wroteExtras:
			continue
		case f.typ == nil:
			out.Items, wroteExtras = append(out.Items, t.extras(extras, byName, f)...), true
			continue
		default:
			literal := &gocode.List{Head: tf("Body"), Brackets: "{}", Items: t.extras(extras, byName, f), Close: hclwrite.LineBreak}
			literal.Items[0].Before = hclwrite.LineBreak
			item.Code, wroteExtras = gocode.Keyed(f.extra, literal), true
		}
		out.Items = append(out.Items, item)
	}
	return out
}

// leadingField returns a field of a literal that is no item in HCL, such as a label.
func leadingField(literal *gocode.List, name string, value gocode.Code) gocode.Item {
	item := gocode.Item{Code: gocode.Keyed(name, value)}
	if literal.Close.Breaks() {
		item.Before = hclwrite.LineBreak
	}
	return item
}

// moveOpeningComment keeps a comment after the opening brace there, ahead of the
// fields that are no items in HCL.
func moveOpeningComment(literal *gocode.List, members []*member) {
	if len(literal.Items) == 0 {
		return
	}
	first := &literal.Close
	if len(members) > 0 {
		moved := *members[0].Item
		members[0].Item, first = &moved, &moved.Before
	}
	var opening hclwrite.Gap
	opening, *first = first.Split()
	literal.Items[0].Before = opening.Then(literal.Items[0].Before)
}

// members decides which field takes each item. All items of one name go together.
func (t *translator) members(body *hclwrite.Body, f *form) []*member {
	members, groups := make([]*member, len(body.Items)), map[string][]*member{}
	for i := range body.Items {
		m := &member{Item: &body.Items[i], name: body.Items[i].Name}
		if isDynamic(m.Item) {
			m.name = m.Labels[0]
		}
		members[i], groups[m.name] = m, append(groups[m.name], m)
	}
	for _, m := range members {
		group := groups[m.name]
		if group[0] != m {
			continue
		}
		if len(group) > 1 && slices.ContainsFunc(group, func(m *member) bool { return m.Body == nil }) {
			t.fail(t.decl.file, group[1].Source, "%s is both an argument and a block; keep one of the two", m.name)
			return nil
		}
		field := f.fields[m.name]
		if field != nil && !t.fits(group, field) {
			field = nil
		}
		for _, same := range group {
			same.field, same.outside = field, len(t.path) == 0 && t.isOutside(same)
		}
	}
	return members
}

func (t *translator) isOutside(m *member) bool {
	if m.Item == t.decl.repetition() {
		return true
	}
	return t.decl.kind == "variable" && m.name == "type" && t.decl.constraint.form() == nil
}

// omitOutside drops count, for_each or a variable's type from the members where a
// choice of style can say how it stands.
func (t *translator) omitOutside(out *gocode.List, members []*member) []*member {
	if t.decl.kind == "variable" {
		t.strays, out.Hints = t.strays.Then(t.decl.constraint.comments), t.decl.constraint.hints
		if !t.decl.constraint.written {
			out.Items = append(out.Items, leadingField(out, "Type", tf("NoType")))
		}
	}
	i := slices.IndexFunc(members, func(m *member) bool { return m.outside })
	if i < 0 {
		return members
	}
	rest, after := slices.Delete(slices.Clone(members), i, i+1), &out.Close
	if i < len(rest) {
		moved := *rest[i].Item
		rest[i] = &member{Item: &moved, name: rest[i].name, field: rest[i].field}
		after = &moved.Before
	}
	opening, lead := members[i].Before.Split()
	if trailing, _ := after.Split(); len(trailing) > 0 || len(lead) > 1 || i > 0 && len(opening) > 0 {
		return members
	}
	isLast := i == len(rest) || rest[i].Body != nil
	switch {
	case members[i].name != "type" && i > 0:
		return members
	case members[i].name != "type" && i < len(rest):
		blank := len(*after) > 1 && (*after)[1] == hclwrite.Newline
		if out.Choose(layout.Compact, !blank); blank && (len(*after) < 3 || (*after)[2] != hclwrite.Newline) {
			*after = (*after)[1:]
		}
	case members[i].name != "type" || len(rest) == 0:
	case !every(rest[:i], func(m *member) bool { return m.Body == nil && m.field != nil }), i > 1 && !isLast, i == 0 && isLast:
		return members
	case i == 1:
		out.Choose(layout.TypeSecond, true)
	default:
		out.Choose(layout.TypeSecond, false)
		out.Choose(layout.TypeLast, i > 0)
	}
	if *after = opening.Then(*after); len(rest) == 0 && len(*after) == 1 && !after.HasComment() {
		*after = nil
	}
	return rest
}

// choosePlaces finds the members that Go can have in their place: for each field
// the first run of them, and for the extra field the longest.
func choosePlaces(members []*member) {
	var longest []*member
	for start := 0; start < len(members); {
		end := start + 1
		for end < len(members) && members[start].field == nil && !members[start].outside && members[end].field == nil && !members[end].outside {
			end++
		}
		if members[start].field == nil && !members[start].outside && end-start > len(longest) {
			longest = members[start:end]
		}
		start = end
	}
	for _, m := range longest {
		m.inPlace = true
	}
	started := map[string]bool{}
	for i, m := range members {
		continues := i > 0 && members[i-1].name == m.name && members[i-1].inPlace
		m.inPlace = !m.outside && (m.inPlace || m.field != nil) && (continues || !started[m.name])
		started[m.name] = started[m.name] || m.inPlace
	}
}

// extras writes the entries of a tf.Body: those in place, and then those that hints place.
func (t *translator) extras(all []*member, byName map[string][]*member, f *form) []gocode.Item {
	var items []gocode.Item
	written := map[string]bool{}
	for _, inPlace := range []bool{true, false} {
		for _, m := range all {
			if m.inPlace != inPlace || written[m.name] {
				continue
			}
			written[m.name] = true
			item := gocode.Item{Before: hclwrite.LineBreak, Code: gocode.Keyed(strconv.Quote(m.name), t.extraValue(byName[m.name], f))}
			if inPlace {
				item.Before = m.Before
			}
			items = append(items, item)
		}
	}
	return items
}

func (t *translator) extraValue(group []*member, f *form) gocode.Code {
	m := group[0]
	defer t.enter(m.Item, m.name)()
	switch {
	case f.extra != "Extra":
	case t.decl.callee != nil && len(t.path) == 1 && !expr.IsModuleArgument(m.name) && f.fields[m.name] == nil:
		t.mismatch("the module has no variable %s", m.name)
	default:
		t.note(Untyped, "%s has no typed field of this form", dotted(t.path))
	}
	if m.Body != nil {
		return t.blocks(group, gocode.Seq{gocode.Text("[]"), tf("Body")}, len(group) == 1, func(*member) *form { return untypedForm })
	}
	t.countArgument(false)
	x := hclwrite.Unwrap(m.Value)
	if field := f.fields[m.name]; field != nil && field.Sensitive {
		x = t.allowSecrets(x, m.name)
	}
	t.checkLanguage(x)
	return t.loose(x)
}

// countArgument adds to the share of resource arguments that are typed.
func (t *translator) countArgument(typed bool) {
	if len(t.decl.item.Labels) != 2 {
		return
	}
	if t.allArguments++; typed {
		t.typedArguments++
	}
}

// checkLimits reports what a schema demands and the block lacks.
func (t *translator) checkLimits(members []*member, f *form) {
	if t.decl.partial || t.decl.kind == "provider" && len(t.path) == 0 ||
		slices.ContainsFunc(members, func(m *member) bool { return m.name == "_" }) {
		return
	}
	for _, field := range f.order {
		if !field.Required && field.Min == 0 && field.Max == 0 {
			continue
		}
		static, open := 0, false
		for _, m := range members {
			if m.name == field.Name && m.Body != nil && !isDynamic(m.Item) {
				static++
			} else if m.name == field.Name {
				open = true
			}
		}
		switch name := dotted(append(slices.Clip(t.path), field.Name)); {
		case !open && (static < field.Min || field.Required && static == 0):
			t.mismatch("%s is required and missing", name)
		case field.Max > 0 && static > field.Max:
			t.mismatch("%s has %d blocks where the schema allows %d", name, static, field.Max)
		}
	}
}
