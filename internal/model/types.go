package model

import (
	"slices"

	"github.com/tfgo-dev/tfgo/internal/language/gotype"
)

// The types of the model are those of package gotype, read as claims that are
// certain:
//
//   - Any claims nothing.
//   - List is a list, a set or a tuple, and Map is a map or an object. All their
//     elements have the type Elem.
//   - Object has just the fields of its Struct. If they are named 0, 1 and so
//     on, it is a tuple.
//   - nil is the type of null, and of the elements of an empty collection.
//
// A value of any type may also be null.
var (
	anyType    = &gotype.Type{Kind: gotype.Any}
	stringType = &gotype.Type{Kind: gotype.String}
	numberType = &gotype.Type{Kind: gotype.Number}
	boolType   = &gotype.Type{Kind: gotype.Bool}
)

func listOf(elem *gotype.Type, ordering gotype.Ordering) *gotype.Type {
	return &gotype.Type{Kind: gotype.List, Elem: elem, Ordering: ordering}
}

func mapOf(elem *gotype.Type) *gotype.Type { return &gotype.Type{Kind: gotype.Map, Elem: elem} }

func objectOf(fields []*gotype.Field) *gotype.Type {
	return &gotype.Type{Kind: gotype.Object, Struct: &gotype.Struct{Fields: fields}}
}

func is(t *gotype.Type, kind gotype.Kind) bool { return t != nil && t.Kind == kind }

// A Shape is a class of types. The engines never convert from one to another.
type Shape uint8

// The shapes.
const (
	UnknownShape Shape = iota
	Primitive          // a string, a number or a bool
	Sequence           // a list, a set or a tuple
	Mapping            // a map or an object
)

// ShapeOf returns the shape of a type, which may be nil.
func ShapeOf(t *gotype.Type) Shape {
	switch {
	case is(t, gotype.String), is(t, gotype.Number), is(t, gotype.Bool):
		return Primitive
	case is(t, gotype.List), is(t, gotype.Object) && isTuple(t.Struct):
		return Sequence
	case is(t, gotype.Map), is(t, gotype.Object):
		return Mapping
	}
	return UnknownShape
}

func isTuple(s *gotype.Struct) bool { return len(s.Fields) > 0 && s.Fields[0].Name == "0" }

// ElemOf returns the type that all the elements of a collection, or all the
// fields of an object, have.
func ElemOf(t *gotype.Type) *gotype.Type {
	switch {
	case t == nil:
		return nil
	case t.Kind == gotype.List, t.Kind == gotype.Map:
		return t.Elem
	case t.Kind == gotype.Object && len(t.Struct.Fields) > 0:
		var elem *gotype.Type
		for _, f := range t.Struct.Fields {
			elem = either(elem, f.Type)
		}
		return elem
	}
	return anyType
}

// keyOf returns the type of the keys in a loop over a collection.
func keyOf(t *gotype.Type) *gotype.Type {
	switch {
	case ShapeOf(t) == Mapping:
		return stringType
	case is(t, gotype.List) && t.Ordering == gotype.Set:
		return t.Elem
	case is(t, gotype.List) && t.Ordering == gotype.Ordered:
		return numberType
	}
	return anyType
}

// either returns the type of a value that is one of two, unconverted.
func either(a, b *gotype.Type) *gotype.Type { return join(a, b, false) }

// unified returns the type of a value that is one of two, which the engines
// convert to one type, as in a conditional.
func unified(a, b *gotype.Type) *gotype.Type { return join(a, b, true) }

func join(a, b *gotype.Type, converts bool) *gotype.Type {
	switch {
	case a == nil:
		return b
	case b == nil, a == b:
		return a
	case converts && a.Kind == gotype.Any:
		return unifiedWithAny(b)
	case converts && b.Kind == gotype.Any:
		return unifiedWithAny(a)
	case ShapeOf(a) != ShapeOf(b):
		return anyType
	}
	if is(a, gotype.Object) && is(b, gotype.Object) {
		if t := joinObjects(a, b, converts); t != nil {
			return t
		}
	}
	switch ShapeOf(a) {
	case Primitive:
		if a.Kind == b.Kind {
			return a
		}
		if converts && (a.Kind == gotype.String || b.Kind == gotype.String) {
			return stringType
		}
	case Sequence:
		ordering := gotype.MaybeSet
		if a.Ordering == b.Ordering {
			ordering = a.Ordering
		}
		return listOf(joinElements(a, b, converts), ordering)
	case Mapping:
		return mapOf(joinElements(a, b, converts))
	}
	return anyType
}

// joinElements claims no conversion where the elements of one side may differ
// among themselves: two tuples or objects are converted member by member.
func joinElements(a, b *gotype.Type, converts bool) *gotype.Type {
	first, second := ElemOf(a), ElemOf(b)
	return join(first, second, converts && !is(first, gotype.Any) && !is(second, gotype.Any))
}

// unifiedWithAny returns what is left of a type when the other side could be anything.
func unifiedWithAny(t *gotype.Type) *gotype.Type {
	switch {
	case t.Kind == gotype.String:
		return t // every primitive converts to a string, and nothing else unifies with one
	case ShapeOf(t) == Sequence:
		return listOf(anyType, gotype.MaybeSet)
	case ShapeOf(t) == Mapping:
		return mapOf(anyType)
	}
	return anyType
}

// joinObjects joins two objects field by field, or returns nil if their fields differ.
func joinObjects(a, b *gotype.Type, converts bool) *gotype.Type {
	if a.Struct == b.Struct {
		return a
	}
	differs := func(f *gotype.Field) bool { return b.Struct.Field(f.Name) == nil }
	if len(a.Struct.Fields) != len(b.Struct.Fields) || slices.ContainsFunc(a.Struct.Fields, differs) {
		return nil
	}
	var fields []*gotype.Field
	for _, f := range a.Struct.Fields {
		fields = append(fields, &gotype.Field{Name: f.Name, Type: join(f.Type, b.Struct.Field(f.Name).Type, converts)})
	}
	return objectOf(fields)
}
