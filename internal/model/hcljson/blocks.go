package hcljson

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/model/problem"
)

// Arguments returns the schema of a block that belongs to a provider, or nil.
type Arguments func(kind string, labels []string) *gotype.Struct

// A reader converts one Document.
type reader struct {
	filename  string
	arguments Arguments
	problems  problem.List

	kind string   // of the top-level block
	path []string // inside it
}

// A shape is what is known about the content of a block.
type shape struct {
	construct *language.Construct
	schema    *gotype.Struct
	// ofProvider is set where a provider decides what the language does not.
	ofProvider bool
}

func (r *reader) fail(line int, format string, args ...any) {
	r.report(problem.Error, line, format, args...)
}

func (r *reader) report(severity problem.Severity, line int, format string, args ...any) {
	p := problem.New("", fmt.Sprintf(format, args...), problem.Position{File: r.filename, Line: line})
	p.Severity = severity
	r.problems = append(r.problems, p)
}

func (r *reader) where() string { return strings.Join(r.path, ".") }

// Native returns the document in native syntax. Arguments may be nil. A warning
// marks each place where, for lack of a schema, the result is a guess.
func (d *Document) Native(arguments Arguments) (*hclwrite.Body, problem.List) {
	r := &reader{filename: d.filename, arguments: arguments}
	body := &hclwrite.Body{}
	var comments hclwrite.Gap
	for _, property := range r.properties(d.root) {
		r.kind = property.key
		switch kind := language.KindOf(r.kind); {
		case r.kind == "//":
			comments = comments.Then(comment(property))
		case kind == nil || r.kind == language.Local:
			r.fail(property.line, "tfgo does not know how many labels a %s block has; write it in native syntax", r.kind)
		default:
			for _, item := range r.blocks(r.kind, property, kind.Labels, r.shapeOfKind(kind)) {
				item.Before = hclwrite.BlankLine.Then(comments)
				comments = nil
				body.Items = append(body.Items, item)
			}
		}
	}
	if len(body.Items) > 0 {
		// The first comment speaks of the file, whichever block it precedes.
		head := body.Items[0].Before
		body.Items[0].Before = hclwrite.BlankLine
		arrange(body.Items, blockOrder)
		body.Items[0].Before = head.Then(body.Items[0].Before[len(hclwrite.BlankLine):])
	}
	body.Close = hclwrite.BlankLine.Then(comments)
	return body, r.problems
}

// Programs that write JSON sort its keys, so blocks and arguments get the order
// that people use. "" stands for all other names.
var (
	blockOrder    = []string{"terraform", "provider", "variable", "locals", "data", "", "moved", "import", "removed", "check", "output"}
	argumentOrder = map[string][]string{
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

// comment returns a "//" property as comment lines. One that is no string,
// such as CDKTF's metadata, is not for people.
func comment(property *node) hclwrite.Gap {
	text, _ := property.token.(string)
	var lines hclwrite.Gap
	for line := range strings.Lines(text) {
		lines = append(lines, strings.TrimSpace("# "+line), hclwrite.Newline)
	}
	return lines
}

// properties returns those of an object, or of each object of an array.
func (r *reader) properties(v *node) []*node {
	var all []*node
	for _, object := range r.objects(v) {
		all = append(all, object.children...)
	}
	return all
}

func (r *reader) objects(v *node) []*node {
	switch {
	case v.token == nil:
		return nil
	case v.isObject():
		return []*node{v}
	case !v.holdsOnlyObjects():
		r.fail(v.line, "a block has to be an object, or an array of objects; correct the JSON")
		return nil
	}
	return v.children
}

// A shapeFinder returns the shape of a block with some labels.
type shapeFinder func(labels []string) shape

func (r *reader) shapeOfKind(kind *language.Kind) shapeFinder {
	return func(labels []string) shape {
		s := shape{construct: &kind.Construct, ofProvider: kind.HasProvider || kind.Name == "provider"}
		if s.ofProvider && r.arguments != nil {
			s.schema = r.arguments(kind.Name, labels)
		}
		return s
	}
}

func always(s shape) shapeFinder { return func([]string) shape { return s } }

// blocks reads the blocks under one property, through so many levels of labels.
func (r *reader) blocks(name string, v *node, levels int, shapeOf shapeFinder, labels ...string) []hclwrite.Item {
	var items []hclwrite.Item
	if levels > 0 {
		for _, label := range r.properties(v) {
			items = append(items, r.blocks(name, label, levels-1, shapeOf, append(slices.Clip(labels), label.key)...)...)
		}
		return items
	}
	for _, object := range r.objects(v) {
		items = append(items, hclwrite.Item{Name: name, Labels: labels, Body: r.body(object, shapeOf(labels)), File: r.filename, Source: object.line})
	}
	return items
}

func (r *reader) body(object *node, s shape) *hclwrite.Body {
	var arguments, blocks []hclwrite.Item
	var comments hclwrite.Gap
	isSet := map[string]bool{}
	for _, property := range object.children {
		switch {
		case property.key == "//":
			comments = comments.Then(comment(property))
			continue
		case !language.IsIdentifier(property.key):
			r.fail(property.line, "%q cannot be the name of an argument in native syntax; rename it", property.key)
		}
		r.path = append(r.path, property.key)
		if nested, isBlock := r.nested(property, s); isBlock {
			blocks = append(blocks, nested...)
		} else if isSet[property.key] {
			r.fail(property.line, "%s is set twice; remove one of the two", r.where())
		} else {
			isSet[property.key] = true
			arguments = append(arguments, hclwrite.Item{Name: property.key, Value: r.argument(property, s), File: r.filename, Source: property.line})
		}
		r.path = r.path[:len(r.path)-1]
	}
	if len(r.path) == 0 {
		arrange(arguments, argumentOrder[r.kind])
	}
	body := &hclwrite.Body{Items: append(arguments, blocks...)}
	for i := range body.Items {
		body.Items[i].Before = hclwrite.LineBreak
		if i > 0 && (i >= len(arguments) || isRepetition(body.Items[i-1].Name) && len(r.path) == 0 && r.kind != "locals") {
			body.Items[i].Before = hclwrite.BlankLine
		}
	}
	if len(body.Items) > 0 {
		body.Items[0].Before = hclwrite.LineBreak.Then(comments)
		body.Close = hclwrite.LineBreak
	} else if len(comments) > 0 {
		body.Close = hclwrite.LineBreak.Then(comments)
	}
	return body
}

func isRepetition(name string) bool { return name == "count" || name == "for_each" }

// nested reads a property that stands for nested blocks, and reports whether it does.
func (r *reader) nested(property *node, s shape) ([]hclwrite.Item, bool) {
	name := property.key
	construct, field := s.construct.Member(name), s.schema.Field(name)
	switch {
	case r.kind == "check" && name == "data" && len(r.path) == 1:
		return r.blocks(name, property, construct.Labels, r.shapeOfKind(language.KindOf(name))), true
	case name == "_" && construct != nil:
		return r.blocks(name, property, 0, always(shape{schema: s.schema, ofProvider: s.ofProvider})), true
	case construct != nil && construct.IsBlock:
		return r.blocks(name, property, construct.Labels, always(shape{construct: construct})), true
	case construct != nil || !s.ofProvider:
	case name == "dynamic" && field == nil:
		return r.blocks(name, property, 1, func(labels []string) shape { return dynamicShape(s.schema.Field(labels[0])) }), true
	case field != nil && field.Block && !field.Assignable:
		labels := 0
		if field.Type.Kind == gotype.GoMap {
			labels = 1
		}
		return r.blocks(name, property, labels, always(shape{schema: field.Body(nil), ofProvider: true})), true
	case field == nil && !isRepetition(name) && mayBeBlock(property):
		r.report(problem.Warning, property.line, "only a schema can tell whether %s is a nested block or an object; pass the provider's with --schemas", r.where())
	}
	return nil, false
}

func mayBeBlock(v *node) bool { return v.isObject() || v.holdsOnlyObjects() && len(v.children) > 0 }

// dynamicShape returns the shape of a dynamic block that makes the blocks of a field, which may be nil.
func dynamicShape(field *gotype.Field) shape {
	content := &gotype.Field{Name: "content", Block: true, Type: &gotype.Type{Kind: gotype.Object, Struct: field.Body(nil)}}
	return shape{schema: &gotype.Struct{Fields: []*gotype.Field{content}}, ofProvider: true}
}
