package plugin

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// A Body is the content of a block, or of an object of nested attributes. Equal
// bodies of one [Block] are one Body.
type Body struct {
	Fields []*Field // in order of name
	Type   cty.Type // an object with an attribute for each field

	dynamic bool // some field, at any depth, takes any type
}

// A Field is an attribute or a type of nested block.
type Field struct {
	Name string
	Type cty.Type // it may have optional attributes

	// Body is nil for an ordinary attribute.
	Body    *Body
	Nesting Nesting
	IsBlock bool
	// Min and Max limit the number of blocks. Zero is no limit.
	Min, Max int

	Required, Optional, Computed bool // of an attribute
	Secret                       bool // sensitive or write-only
}

// Nesting says how many of its Body a Field holds.
type Nesting int

// The nestings, by their numbers in the protocol. A Group is one block that is
// never null.
const (
	Single Nesting = iota + 1
	List
	Set
	Map
	Group
)

// Field returns the field with a name, or nil.
func (b *Body) Field(name string) *Field {
	i, found := slices.BinarySearchFunc(b.Fields, name, func(f *Field, name string) int { return strings.Compare(f.Name, name) })
	if !found {
		return nil
	}
	return b.Fields[i]
}

// Object returns a value of the body, in which all but the given fields are unset.
func (b *Body) Object(given map[string]cty.Value) cty.Value {
	all := make(map[string]cty.Value, len(b.Fields))
	for _, f := range b.Fields {
		value, isGiven := given[f.Name]
		switch {
		case isGiven:
			all[f.Name] = value
		case f.IsBlock:
			all[f.Name] = f.Sequence(nil)
		default:
			all[f.Name] = cty.NullVal(b.Type.AttributeType(f.Name))
		}
	}
	return cty.ObjectVal(all)
}

// Sequence returns the value of a field that holds these values of its Body. A
// Map, whose elements need labels, can only be empty.
func (f *Field) Sequence(objects []cty.Value) cty.Value {
	switch {
	case f.Nesting == Map && f.Type == cty.DynamicPseudoType:
		return cty.EmptyObjectVal
	case f.Nesting == Map:
		return cty.MapValEmpty(f.Body.Type)
	case f.Nesting == List && f.Type == cty.DynamicPseudoType:
		return cty.TupleVal(objects)
	case f.Nesting == List && len(objects) == 0:
		return cty.ListValEmpty(f.Body.Type)
	case f.Nesting == List:
		return cty.ListVal(objects)
	case f.Nesting == Set && len(objects) == 0:
		return cty.SetValEmpty(f.Body.Type)
	case f.Nesting == Set:
		return cty.SetVal(objects)
	case len(objects) > 0:
		return objects[0]
	case f.Nesting == Group:
		return f.Body.Object(nil)
	}
	return cty.NullVal(f.Body.Type)
}
