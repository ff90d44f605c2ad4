package model

import (
	"strconv"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
)

// Constraint returns the type expression of a variable or an output, with the old
// spellings that fmt rewrites brought up to date, or nil if it has none.
func (b *Block) Constraint() hclwrite.Expr {
	x := b.Argument("type")
	name := syntax.Word(x)
	elem := "any"
	if text, isQuoted := x.(hclwrite.Text); isQuoted && text != "set" {
		name = string(text)
		elem = "string"
	}
	switch name {
	case "string":
		return &hclwrite.Name{Text: name}
	case "list", "map", "set":
		return &hclwrite.Call{Name: name, List: hclwrite.List{Elements: []hclwrite.Element{{X: &hclwrite.Name{Text: elem}}}}}
	}
	return x
}

var primitives = map[string]*gotype.Type{"string": stringType, "number": numberType, "bool": boolType, "any": anyType}

// ParseType reads a type expression, or returns nil if it is not one. An object
// or a tuple gets a struct with no name; the fields of a tuple are 0, 1 and so on.
func ParseType(x hclwrite.Expr) *gotype.Type {
	call, ok := x.(*hclwrite.Call)
	if !ok || call.Expand || len(call.Elements) != 1 {
		return primitives[syntax.Word(x)]
	}
	inner := call.Elements[0].X
	switch call.Name {
	case "object":
		return parseObjectType(inner)
	case "tuple":
		return parseTupleType(inner)
	}
	elem := ParseType(inner)
	switch {
	case elem == nil:
		return nil
	case call.Name == "list":
		return listOf(elem, gotype.Ordered)
	case call.Name == "set":
		return listOf(elem, gotype.Set)
	case call.Name == "map":
		return mapOf(elem)
	}
	return nil
}

func parseTupleType(x hclwrite.Expr) *gotype.Type {
	elements, ok := syntax.Elements(x)
	if !ok {
		return nil
	}
	if len(elements) == 0 {
		return listOf(nil, gotype.Ordered)
	}
	var fields []*gotype.Field
	for i, element := range elements {
		t := ParseType(element)
		if t == nil {
			return nil
		}
		fields = append(fields, &gotype.Field{Name: strconv.Itoa(i), Type: t})
	}
	return objectOf(fields)
}

func parseObjectType(x hclwrite.Expr) *gotype.Type {
	object, ok := x.(*hclwrite.Object)
	if !ok {
		return nil
	}
	var fields []*gotype.Field
	seen := map[string]bool{}
	for _, entry := range object.Entries {
		constraint, _, isOptional := Optional(entry.Value)
		f := &gotype.Field{Name: syntax.Word(entry.Key), Type: ParseType(constraint), Optional: isOptional}
		if f.Name == "" || f.Type == nil || seen[f.Name] {
			return nil
		}
		seen[f.Name] = true
		fields = append(fields, f)
	}
	return objectOf(fields)
}

// Optional reads the type of an object's attribute. For optional(t, d) it returns
// t and a pointer to d, which is nil if there is no default.
func Optional(x hclwrite.Expr) (constraint hclwrite.Expr, fallback *hclwrite.Expr, isOptional bool) {
	call, ok := x.(*hclwrite.Call)
	if !ok || call.Name != "optional" || call.Expand || len(call.Elements) == 0 || len(call.Elements) > 2 {
		return x, nil, false
	}
	if len(call.Elements) == 2 {
		fallback = &call.Elements[1].X
	}
	return call.Elements[0].X, fallback, true
}

// Defaults returns where a type expression has the defaults of optional attributes.
func Defaults(constraint hclwrite.Expr) []*hclwrite.Expr {
	var found []*hclwrite.Expr
	hclwrite.Walk(constraint, func(x hclwrite.Expr) bool {
		inner, fallback, _ := Optional(x)
		if fallback != nil {
			found = append(append(found, Defaults(inner)...), fallback)
		}
		return fallback == nil
	})
	return found
}
