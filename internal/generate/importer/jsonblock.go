package importer

import (
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/model"
)

// A jsonReader turns a file in JSON syntax into the document tree of a native
// one. In JSON only a schema tells a nested block from an object.
type jsonReader struct {
	*directory
	file *file
	kind string   // of the top-level block
	path []string // inside it
}

func (d *directory) convertJSON() {
	for _, f := range d.files {
		if f.json != nil {
			d.checkHiding(f)
			f.body = d.jsonBody(f, "")
			f.text = hclwrite.Print(f.body)
		}
	}
}

// checkHiding refuses a JSON file whose new name would make OpenTofu skip a
// file: x.tofu hides x.tf, but no file hides one of the other syntax.
func (d *directory) checkHiding(f *file) {
	for _, other := range d.files {
		if other.json == nil && stem(other.name) == stem(f.output) {
			d.fail(f, 0, "it would become %s, and OpenTofu would load only one of that and %s; rename one of the two", f.output, other.name)
		}
	}
}

// jsonBody converts the top-level blocks of one type, or all if only is "".
func (d *directory) jsonBody(f *file, only string) *hclwrite.Body {
	r, body := &jsonReader{directory: d, file: f}, &hclwrite.Body{}
	var comments hclwrite.Gap
	for _, property := range r.properties(f.json) {
		labels, known := model.TopLevelLabels[property.key]
		switch r.kind = property.key; {
		case r.kind == "//":
			comments = comments.Then(jsonComment(property))
		case only != "" && r.kind != only:
		case !known:
			d.fail(f, property.line, "tfgo does not know how many labels a %s block has; write it in native syntax", r.kind)
		default:
			for _, item := range r.blocks(r.kind, property, labels, r.topLevelForm) {
				item.Before, comments = hclwrite.BlankLine.Then(comments), nil
				body.Items = append(body.Items, item)
			}
		}
	}
	if len(body.Items) > 0 {
		// The first comment speaks of the file, whichever block it precedes.
		head := body.Items[0].Before
		body.Items[0].Before = hclwrite.BlankLine
		arrange(body.Items, jsonBlockOrder)
		body.Items[0].Before = head.Then(body.Items[0].Before[len(hclwrite.BlankLine):])
	}
	body.Close = hclwrite.BlankLine.Then(comments)
	return body
}

// Programs that write JSON sort its keys, so blocks and arguments get the order
// that people use. "" stands for all other names.
var (
	jsonBlockOrder    = []string{"terraform", "provider", "variable", "locals", "data", "", "moved", "import", "removed", "check", "output"}
	jsonArgumentOrder = map[string][]string{
		"resource": resourceOrder, "data": resourceOrder, "ephemeral": resourceOrder, "action": resourceOrder,
		"provider": {"alias", "for_each", ""},
		"module":   {"source", "version", "count", "for_each", "", "providers", "depends_on"},
		"variable": {"type", "description", "default", ""},
		"output":   {"description", "value", ""},
	}
	resourceOrder = []string{"count", "for_each", "provider", "", "depends_on"}
)

func arrange(items []hclwrite.Item, order []string) {
	rank := func(item hclwrite.Item) int {
		if i := slices.Index(order, item.Name); i >= 0 {
			return i
		}
		return slices.Index(order, "")
	}
	slices.SortStableFunc(items, func(a, b hclwrite.Item) int { return rank(a) - rank(b) })
}

// jsonComment returns a "//" property as comment lines. One that is no string,
// such as CDKTF's metadata, is not for people.
func jsonComment(property *jsonValue) hclwrite.Gap {
	text, _ := property.token.(string)
	var lines hclwrite.Gap
	for line := range strings.Lines(text) {
		lines = append(lines, strings.TrimSpace("# "+line), hclwrite.Newline)
	}
	return lines
}

// properties returns those of an object, or of each object of an array.
func (r *jsonReader) properties(v *jsonValue) []*jsonValue {
	var all []*jsonValue
	for _, object := range r.objects(v) {
		all = append(all, object.children...)
	}
	return all
}

func (r *jsonReader) objects(v *jsonValue) []*jsonValue {
	switch {
	case v.token == nil:
		return nil
	case v.isObject():
		return []*jsonValue{v}
	case !v.isArray() || !every(v.children, (*jsonValue).isObject):
		r.fail(r.file, v.line, "a block has to be an object, or an array of objects; correct the JSON")
		return nil
	}
	return v.children
}

// A formFinder returns the form of a block, or nil if its content is not known.
type formFinder func(labels []string, body *jsonValue) *form

func (r *jsonReader) topLevelForm(labels []string, body *jsonValue) *form {
	switch r.kind {
	case "provider":
		return r.tree.forms.topLevel(r.kind, r.provider(labels[0]), nil)
	case "resource", "data", "ephemeral", "action":
		return r.resourceForm(r.kind, labels, body)
	}
	return r.tree.forms.topLevel(r.kind, nil, nil)
}

func (r *jsonReader) resourceForm(kind string, labels []string, body *jsonValue) *form {
	name := ""
	for _, property := range body.children {
		if address, ok := property.token.(string); ok && property.key == "provider" {
			name, _, _ = strings.Cut(address, ".")
		}
	}
	bindings, binding := r.resourceBinding(kind, labels[0], name)
	return r.tree.forms.topLevel(kind, bindings, binding)
}

// blocks reads the blocks under one property, through so many levels of labels.
func (r *jsonReader) blocks(name string, v *jsonValue, levels int, formOf formFinder, labels ...string) []hclwrite.Item {
	var items []hclwrite.Item
	if levels > 0 {
		for _, label := range r.properties(v) {
			items = append(items, r.blocks(name, label, levels-1, formOf, append(slices.Clip(labels), label.key)...)...)
		}
		return items
	}
	for _, object := range r.objects(v) {
		items = append(items, hclwrite.Item{Name: name, Labels: labels, Body: r.body(object, formOf(labels, object)), Source: object.line})
	}
	return items
}

func (r *jsonReader) body(object *jsonValue, f *form) *hclwrite.Body {
	var arguments, blocks []hclwrite.Item
	var comments hclwrite.Gap
	isSet := map[string]bool{}
	for _, property := range object.children {
		switch {
		case property.key == "//":
			comments = comments.Then(jsonComment(property))
			continue
		case !expr.IsIdentifier(property.key):
			r.fail(r.file, property.line, "%q cannot be the name of an argument in native syntax; rename it", property.key)
		}
		r.path = append(r.path, property.key)
		if nested, isBlock := r.nested(property, f); isBlock {
			blocks = append(blocks, nested...)
		} else if isSet[property.key] {
			r.fail(r.file, property.line, "%s is set twice; remove one of the two", dotted(r.path))
		} else {
			isSet[property.key] = true
			arguments = append(arguments, hclwrite.Item{Name: property.key, Value: r.argument(property), Source: property.line})
		}
		r.path = r.path[:len(r.path)-1]
	}
	if len(r.path) == 0 {
		arrange(arguments, jsonArgumentOrder[r.kind])
	}
	body := &hclwrite.Body{Items: append(arguments, blocks...)}
	for i := range body.Items {
		body.Items[i].Before = hclwrite.LineBreak
		if i > 0 && (i >= len(arguments) || isRepetition(body.Items[i-1].Name) && len(r.path) == 0 && r.kind != "locals") {
			body.Items[i].Before = hclwrite.BlankLine
		}
	}
	if len(body.Items) > 0 {
		body.Items[0].Before, body.Close = hclwrite.LineBreak.Then(comments), hclwrite.LineBreak
	} else if len(comments) > 0 {
		body.Close = hclwrite.LineBreak.Then(comments)
	}
	return body
}

func isRepetition(name string) bool { return name == "count" || name == "for_each" }

// nested reads a property that stands for nested blocks, and reports whether it does.
func (r *jsonReader) nested(property *jsonValue, f *form) ([]hclwrite.Item, bool) {
	name, field := property.key, f.fields[property.key]
	hasSchema := model.TopLevelLabels[r.kind] == 2 || r.kind == "provider" || r.kind == "check" && r.path[0] == "data"
	switch {
	case r.kind == "check" && name == "data" && len(r.path) == 1:
		return r.blocks(name, property, 2, func(labels []string, body *jsonValue) *form { return r.resourceForm(name, labels, body) }), true
	case name == "dynamic" && field == nil && hasSchema:
		return r.blocks(name, property, 1, func(labels []string, _ *jsonValue) *form { return r.dynamicForm(f, labels[0]) }), true
	case name == "_" && field == nil && r.kind != "locals":
		return r.blocks(name, property, 0, func([]string, *jsonValue) *form { return f }), true
	case field != nil && field.Block && !field.Assignable:
		return r.blocks(name, property, r.labelCount(field), func(labels []string, _ *jsonValue) *form { return r.nestedForm(field, labels) }), true
	case field == nil && hasSchema && !isRepetition(name) && mayBeBlock(property):
		r.fail(r.file, property.line, "only a schema can tell whether %s is a nested block or an object; pass the provider's with --schemas", dotted(r.path))
	}
	return nil, false
}

func mayBeBlock(v *jsonValue) bool {
	return v.isObject() || v.isArray() && len(v.children) > 0 && every(v.children, (*jsonValue).isObject)
}

func (r *jsonReader) labelCount(field *gotype.Field) int {
	for n := range 3 {
		if r.tree.forms.nested(field, make([]string, n)) != nil {
			return n
		}
	}
	if field.Name == "required_providers" {
		return 0
	}
	return 1 // a provider's blocks by label
}

func (r *jsonReader) nestedForm(field *gotype.Field, labels []string) *form {
	if f := r.tree.forms.nested(field, labels); f != nil {
		return f
	}
	if field.Type.Kind == gotype.GoMap && field.Name != "required_providers" {
		return r.tree.forms.generated(field.Type.Elem.Struct, nil)
	}
	return untypedForm
}

// dynamicForm returns the form of a dynamic block that generates one of outer's.
func (r *jsonReader) dynamicForm(outer *form, name string) *form {
	f := newForm(&gotype.Struct{}, "")
	if field := outer.fields[name]; field != nil && field.Block {
		t := field.Type
		if t.Kind != gotype.Object {
			t = t.Elem
		}
		f.add(&gotype.Field{Name: "content", Type: t, Block: true})
	}
	return f
}
