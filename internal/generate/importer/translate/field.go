package translate

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/layout"
	"github.com/tfgo-dev/tfgo/internal/generate/gocode"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/language/naming"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
	"github.com/tfgo-dev/tfgo/internal/model"
)

// fits reports whether a field can hold the items of its name.
func (t *translator) fits(group []*member, field *gotype.Field) bool {
	m, top := group[0], len(t.path) == 0
	switch {
	case top && t.decl.kind() == "check" && m.name == "data":
		return t.decl.data != nil
	case top && m.name == "required_providers":
		return len(group) == 1 && m.Body != nil && len(m.Labels) == 0 && every(m.Body.Items, isRequirement)
	case m.Body != nil:
		return t.fitsBlocks(group, field)
	case field.Block:
		return field.Assignable
	case top && t.decl.kind() == "variable" && m.name == "type":
		return t.decl.constraint.Written
	case top && t.decl.kind() == "output" && m.name == "type":
		return model.ParseType(m.Value) != nil
	case top && t.isAddressField(m.name):
		_, isText := syntax.Text(hclwrite.Unwrap(m.Value))
		return !isText
	}
	return fitsValue(hclwrite.Unwrap(m.Value), field.Type) || m.name == "ignore_changes" && syntax.Word(m.Value) == "all"
}

func (t *translator) isAddressField(name string) bool {
	return language.At(t.decl.kind(), name).Read() == language.Endpoint
}

// fitsValue reports whether a plain Go type can hold an expression. The types
// of package tf hold any.
func fitsValue(x hclwrite.Expr, want *gotype.Type) bool {
	switch want.Kind {
	case gotype.GoString:
		text, _ := syntax.Text(x)
		return text != ""
	case gotype.Keyword:
		return syntax.Word(x) != ""
	case gotype.Provider:
		_, quoted := x.(hclwrite.Text) // as before Terraform 0.12
		return quoted || isProviderAddress(x)
	case gotype.GoSlice:
		all, ok := syntax.Elements(x)
		return ok && every(all, func(element hclwrite.Expr) bool { return fitsValue(element, want.Elem) })
	case gotype.GoMap:
		object, ok := x.(*hclwrite.Object)
		return ok && hasDistinctKeys(withAddressKeys(object)) &&
			every(object.Entries, func(entry hclwrite.Entry) bool { return fitsValue(entry.Value, want.Elem) })
	}
	return true
}

// withAddressKeys returns the providers of a module with keys such as aws.west as one name.
func withAddressKeys(x *hclwrite.Object) *hclwrite.Object {
	copied := *x
	copied.Entries = slices.Clone(x.Entries)
	for i, entry := range copied.Entries {
		if address, ok := staticAddress(entry.Key); ok && isProviderAddress(entry.Key) && !strings.Contains(address, "[") {
			copied.Entries[i].Key = &hclwrite.Name{Text: address}
		}
	}
	return &copied
}

// fieldValue writes the items of one typed field.
func (t *translator) fieldValue(group []*member) gocode.Code {
	m, top := group[0], len(t.path) == 0
	defer t.enter(m.Item, m.name)()
	switch {
	case top && t.decl.kind() == "check" && m.name == "data":
		return t.refer(t.decl.data, t.decl.data.Block.Address, anyType)
	case top && m.name == "required_providers":
		return t.requiredProviders(m.Item, m.field)
	case m.Body != nil:
		return t.fieldBlocks(group, m.field)
	}
	t.countArgument(true)
	x := hclwrite.Unwrap(m.Value)
	switch tuple, _ := x.(*hclwrite.Tuple); {
	case m.field.Block && tuple != nil && len(tuple.Elements)+len(tuple.Close) == 0:
		return gocode.Seq{typeCode(m.field.Type), gocode.Text("{}")}
	case m.field.Block:
		return gocode.Call(gocode.Generic(tf("AsBlocks"), m.field.Type.Elem), t.loose(x))
	case top && t.decl.kind() == "variable" && m.name == "type":
		return t.decl.constraint.Form()
	case top && t.decl.kind() == "output" && m.name == "type":
		return t.typeValue(x, t.decl.Block.Item.Labels[0]+"_output")
	case top && t.isAddressField(m.name):
		return t.addressValue(x)
	case t.in("lifecycle", "ignore_changes") && tuple == nil:
		return synth("All")
	case t.in("lifecycle", "ignore_changes"):
		x = fromSelf(tuple)
	}
	if m.field.Type.Kind == gotype.GoAny && syntax.Word(withoutParens(x)) == "null" {
		return t.value(x, anyType) // nil would leave the argument out
	}
	return t.plainValue(x, m.field.Type)
}

// plainValue writes an expression that fitsValue has accepted.
func (t *translator) plainValue(x hclwrite.Expr, want *gotype.Type) gocode.Code {
	switch want.Kind {
	case gotype.GoString:
		return t.loose(x)
	case gotype.Keyword:
		known := []string{
			"create", "destroy", "continue", "fail", "halt", "taint",
			"before_create", "after_create", "before_update", "after_update", "before_destroy", "after_destroy",
		}
		if slices.Contains(known, syntax.Word(x)) {
			return synth(naming.Exported(syntax.Word(x)))
		}
		return gocode.String(syntax.Word(x))
	case gotype.Provider:
		if isProviderAddress(x) {
			return t.providerReference(x)
		}
	case gotype.GoSlice:
		return list(typeCode(want), "{}", &x.(*hclwrite.Tuple).List, layout.ListComma, func(_ int, element hclwrite.Expr) gocode.Code {
			return t.plainValue(element, want.Elem)
		})
	case gotype.GoMap:
		return entries(typeCode(want), "{}", withAddressKeys(x.(*hclwrite.Object)), func(entry hclwrite.Entry) gocode.Code {
			key := goKey(entry.Key)
			if text, quoted := entry.Key.(hclwrite.Text); quoted && strconv.CanBackquote(string(text)) {
				key = "`" + string(text) + "`"
			}
			return gocode.Keyed(key, t.plainValue(entry.Value, want.Elem))
		})
	}
	return t.value(x, want)
}

// addressValue writes the from or to of a moved, import or removed block: as
// text, unless it is a resource that is declared here.
func (t *translator) addressValue(x hclwrite.Expr) gocode.Code {
	address, static := staticAddress(x)
	if !static {
		return t.loose(x)
	}
	if r, _ := t.module.Resolve(x, nil); r.Block != nil && r.Block.Kind == "resource" && len(r.Steps) == 0 && t.in("to") {
		return t.loose(x)
	}
	return gocode.String(address)
}

// fromSelf returns the paths of ignore_changes as attributes of self.
func fromSelf(x *hclwrite.Tuple) *hclwrite.Tuple {
	var rebase func(hclwrite.Expr) hclwrite.Expr
	rebase = func(x hclwrite.Expr) hclwrite.Expr {
		switch x := x.(type) {
		case *hclwrite.Name:
			return &hclwrite.Attr{X: &hclwrite.Name{Text: "self"}, Name: x.Text}
		case *hclwrite.Attr:
			return &hclwrite.Attr{X: rebase(x.X), Name: x.Name}
		case *hclwrite.Index:
			copied := *x
			copied.X = rebase(x.X)
			return &copied
		}
		return x
	}
	copied := *x
	copied.Elements = slices.Clone(x.Elements)
	for i := range copied.Elements {
		copied.Elements[i].X = rebase(copied.Elements[i].X)
	}
	return &copied
}

// isRequirement reports whether synth.Requirement can hold an entry of required_providers.
func isRequirement(item hclwrite.Item) bool {
	object, ok := item.Value.(*hclwrite.Object)
	return ok && len(object.Entries) > 0 && hasDistinctKeys(object) && every(object.Entries, func(entry hclwrite.Entry) bool {
		if key := syntax.Word(entry.Key); key != "configuration_aliases" {
			text, _ := entry.Value.(hclwrite.Text)
			return (key == "source" || key == "version") && text != ""
		}
		aliases, _ := syntax.Elements(entry.Value)
		return len(aliases) > 0 && every(aliases, func(alias hclwrite.Expr) bool {
			_, static := staticAddress(alias)
			return static
		})
	})
}

func (t *translator) requiredProviders(block *hclwrite.Item, field *gotype.Field) gocode.Code {
	out := &gocode.List{Head: typeCode(field.Type), Brackets: "{}", Close: block.Body.Close}
	for _, item := range block.Body.Items {
		leave := t.enterKey(hclwrite.Text(item.Name))
		requirement := entries(gocode.Text(""), "{}", item.Value.(*hclwrite.Object), func(entry hclwrite.Entry) gocode.Code {
			name := naming.Exported(syntax.Word(entry.Key))
			if aliases, ok := entry.Value.(*hclwrite.Tuple); ok {
				return gocode.Keyed(name, list(gocode.Text("[]string"), "{}", &aliases.List, layout.ListComma, func(_ int, alias hclwrite.Expr) gocode.Code {
					address, _ := staticAddress(alias)
					return gocode.String(address)
				}))
			}
			defer t.enterKey(entry.Key)()
			return gocode.Keyed(name, t.loose(entry.Value))
		})
		leave()
		out.Items = append(out.Items, gocode.Item{Before: item.Before, Code: gocode.Keyed(strconv.Quote(item.Name), requirement)})
	}
	out.Choose(layout.Inline, block.Inline)
	return out
}
