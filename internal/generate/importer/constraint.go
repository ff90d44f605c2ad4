package importer

import (
	"slices"
	"strconv"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/layout"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
)

// A constraint is a Terraform type as a Go type and the words that refine it.
type constraint struct {
	typ      *gotype.Type
	words    []string
	hints    []string     // for the line breaks in its calls, outside any object
	written  bool         // the Go type stands for what the HCL says
	comments hclwrite.Gap // from places that the Go type has no like of
}

// variableType returns the type of a variable. One that declares none, or one
// that is malformed, takes what it can from its default.
func (d *directory) variableType(dl *decl) *constraint {
	if x := argument(dl.item.Body, "type"); x != nil {
		if c := d.constraintOf(modernType(x), dl, dl.item.Labels[0]); c != nil {
			return c
		}
	}
	c := &constraint{typ: anyType}
	if value := argument(dl.item.Body, "default"); value != nil {
		c.typ = complete(d.typeOf(value, nil))
	}
	return c
}

// modernType rewrites the old spellings that fmt rewrites.
func modernType(x hclwrite.Expr) hclwrite.Expr {
	name, elem := word(x), "any"
	if text, ok := x.(hclwrite.Text); ok && text != "set" {
		name, elem = string(text), "string"
	}
	switch name {
	case "string":
		return &hclwrite.Name{Text: name}
	case "list", "map", "set":
		return &hclwrite.Call{Name: name, List: hclwrite.List{Elements: []hclwrite.Element{{X: &hclwrite.Name{Text: elem}}}}}
	}
	return x
}

// constraintOf reads a type expression, or returns nil if it is not one.
func (d *directory) constraintOf(x hclwrite.Expr, owner *decl, name string) *constraint {
	if !isType(x) {
		return nil
	}
	c := &constraint{written: true}
	c.typ, c.words = d.readType(x, c, owner, name)
	return c
}

var primitives = map[string]*gotype.Type{"string": stringType, "number": numberType, "bool": boolType, "any": anyType}

func isType(x hclwrite.Expr) bool {
	call, ok := x.(*hclwrite.Call)
	if !ok || call.Expand || len(call.Elements) != 1 {
		return primitives[word(x)] != nil
	}
	inner := call.Elements[0].X
	switch call.Name {
	case "list", "set", "map":
		return isType(inner)
	case "tuple":
		all, ok := elements(inner)
		return ok && every(all, isType)
	case "object":
		object, ok := inner.(*hclwrite.Object)
		return ok && hasDistinctKeys(object) && every(object.Entries, func(entry hclwrite.Entry) bool {
			if optional := optionalCall(entry.Value); optional != nil {
				entry.Value = optional.Elements[0].X
			}
			return word(entry.Key) != "" && isType(entry.Value)
		})
	}
	return false
}

func optionalCall(x hclwrite.Expr) *hclwrite.Call {
	if call, ok := x.(*hclwrite.Call); ok && call.Name == "optional" && !call.Expand && (len(call.Elements) == 1 || len(call.Elements) == 2) {
		return call
	}
	return nil
}

// keep saves the comments and line breaks of a call whose gaps the Go type does not have.
func (c *constraint) keep(name string, list *hclwrite.List) {
	gap := func(g hclwrite.Gap, punctuation byte) {
		c.comments = c.comments.Then(commentLines(g))
		if hint := layout.TypeBreak(name, punctuation); g.Breaks() && name != "" && !slices.Contains(c.hints, hint) {
			c.hints = append(c.hints, hint)
		}
	}
	for i, element := range list.Elements {
		gap(element.Before, "(,"[min(i, 1)])
	}
	gap(list.Close, ')')
}

// commentLines returns the comments of a gap, each followed by a line end.
func commentLines(g hclwrite.Gap) hclwrite.Gap {
	var lines hclwrite.Gap
	for _, s := range g {
		if s != hclwrite.Newline {
			lines = append(lines, s, hclwrite.Newline)
		}
	}
	return lines
}

func (d *directory) readType(x hclwrite.Expr, c *constraint, owner *decl, name string) (*gotype.Type, []string) {
	call, ok := x.(*hclwrite.Call)
	if !ok {
		return primitives[word(x)], nil
	}
	c.keep(call.Name, &call.List)
	switch inner := call.Elements[0].X; call.Name {
	case "tuple":
		return d.readTuple(inner.(*hclwrite.Tuple), c, owner, name)
	case "object":
		return d.readObject(inner.(*hclwrite.Object), c, owner, name)
	}
	elem, words := d.readType(call.Elements[0].X, c, owner, singular(name))
	switch {
	case call.Name == "map":
		return mapOf(elem), words
	case call.Name == "set":
		return &gotype.Type{Kind: gotype.List, Elem: elem, Ordering: gotype.Set}, slices.Insert(words, 0, "set")
	case len(words) > 0:
		words = slices.Insert(words, 0, "list")
	}
	return &gotype.Type{Kind: gotype.List, Elem: elem, Ordering: gotype.Ordered}, words
}

func (d *directory) readTuple(x *hclwrite.Tuple, c *constraint, owner *decl, name string) (*gotype.Type, []string) {
	if c.keep("", &x.List); len(x.Elements) == 0 {
		return anyType, []string{"tuple"}
	}
	s := d.newStruct(owner, name)
	for i, element := range x.Elements {
		t, words := d.readType(element.X, c, owner, name+"_"+strconv.Itoa(i))
		s.Fields, s.words = append(s.Fields, &gotype.Field{Name: strconv.Itoa(i), Type: t}), append(s.words, words)
	}
	nameFields(s.Fields)
	return s.asType(), nil
}

func (d *directory) readObject(x *hclwrite.Object, c *constraint, owner *decl, name string) (*gotype.Type, []string) {
	if len(x.Entries) == 0 {
		c.comments = c.comments.Then(commentLines(x.Close))
		return anyType, []string{"object"}
	}
	s := d.newStruct(owner, name)
	s.layout, s.defaults = x, make([]hclwrite.Expr, len(x.Entries))
	outerHints := c.hints
	for i, entry := range x.Entries {
		c.hints = nil
		f, fieldType := &gotype.Field{Name: word(entry.Key)}, entry.Value
		if optional := optionalCall(entry.Value); optional != nil {
			c.keep(optional.Name, &optional.List)
			f.Optional, fieldType = true, optional.Elements[0].X
			if len(optional.Elements) == 2 {
				s.defaults[i] = optional.Elements[1].X
			}
		}
		var words []string
		if f.Type, words = d.readType(fieldType, c, owner, name+"_"+f.Name); f.Optional {
			words = slices.Insert(words, 0, "optional")
		}
		s.Fields, s.words = append(s.Fields, f), append(s.words, words)
		s.hints = append(s.hints, c.hints)
	}
	c.hints = outerHints
	nameFields(s.Fields, "Defaults")
	return s.asType(), nil
}
