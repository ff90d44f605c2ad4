package translate

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/layout"
	"github.com/tfgo-dev/tfgo/internal/generate/gocode"
	"github.com/tfgo-dev/tfgo/internal/generate/importer/forms"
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

func (m *member) isExtra() bool { return m.field == nil && !m.outside }

// body writes the content of a block as a composite literal.
func (t *translator) body(head gocode.Code, block *hclwrite.Item, f *forms.Form) *gocode.List {
	out := &gocode.List{Head: head, Brackets: "{}", Close: block.Body.Close}
	members := t.members(block.Body, f)
	if len(t.path) == 0 {
		members = t.omitOutside(out, members)
		members = t.omitSource(out, members)
	}
	if t.project.Restyle {
		members = regroup(out, members)
	}
	if block.Inline {
		out.Choose(layout.Inline, true)
	}
	for i, goName := range f.Labels {
		out.Items = append(out.Items, leadingField(out, goName, gocode.String(block.Labels[i])))
	}

	choosePlaces(members)
	byName := map[string][]*member{}
	var extras []*member
	for _, m := range members {
		byName[m.name] = append(byName[m.name], m)
		if m.isExtra() {
			extras = append(extras, m)
		}
	}
	moveOpeningComment(out, members)
	wroteExtras := false
	for _, m := range members {
		item := gocode.Item{Before: m.Before}
		switch {
		case !m.inPlace:
			item.Marker = m.name
			item.Before = gocode.OnNewLine(m.Before)
		case m.field != nil && byName[m.name][0] == m:
			item.Code = gocode.Keyed(m.field.GoName, t.fieldValue(byName[m.name]))
		case m.field != nil || wroteExtras:
			continue
		case f.Type == nil:
			out.Items = append(out.Items, t.extras(extras, byName, f)...)
			wroteExtras = true
			continue
		default:
			literal := &gocode.List{Head: tf("Body"), Brackets: "{}", Items: t.extras(extras, byName, f), Close: hclwrite.LineBreak}
			literal.Items[0].Before = hclwrite.LineBreak
			item.Code = gocode.Keyed(f.Extra, literal)
			wroteExtras = true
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

// members decides which field takes each item. All items of one name go together.
func (t *translator) members(body *hclwrite.Body, f *forms.Form) []*member {
	members, groups := make([]*member, len(body.Items)), map[string][]*member{}
	for i := range body.Items {
		m := &member{Item: &body.Items[i], name: body.Items[i].Name}
		if isDynamic(m.Item) {
			m.name = m.Labels[0]
		}
		members[i] = m
		groups[m.name] = append(groups[m.name], m)
	}
	for _, m := range members {
		group := groups[m.name]
		if group[0] != m {
			continue
		}
		if len(group) > 1 && slices.ContainsFunc(group, func(m *member) bool { return m.Body == nil }) {
			t.fail(group[1].Source, "%s is both an argument and a block; keep one of the two", m.name)
			return nil
		}
		field := f.Fields[m.name]
		if field != nil && !t.fits(group, field) {
			field = nil
		}
		for _, same := range group {
			same.field = field
			same.outside = len(t.path) == 0 && t.isOutside(same)
		}
	}
	return members
}

// extras writes the entries of a tf.Body: those in place, and then those that hints place.
func (t *translator) extras(all []*member, byName map[string][]*member, f *forms.Form) []gocode.Item {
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

func (t *translator) extraValue(group []*member, f *forms.Form) gocode.Code {
	m := group[0]
	defer t.enter(m.Item, m.name)()
	if f.Extra == "Extra" {
		t.noteUntyped("%s has no typed field of this form", strings.Join(t.path, "."))
	}
	if m.Body != nil {
		return t.blocks(group, gocode.Seq{gocode.Text("[]"), tf("Body")}, len(group) == 1, func(*member) *forms.Form { return forms.Untyped })
	}
	t.countArgument(false)
	return t.loose(hclwrite.Unwrap(m.Value))
}

// countArgument adds to the share of resource arguments that are typed.
func (t *translator) countArgument(typed bool) {
	if len(t.decl.Block.Item.Labels) != 2 {
		return
	}
	t.Arguments++
	if typed {
		t.TypedArguments++
	}
}
