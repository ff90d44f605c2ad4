package importer

import "github.com/tfgo-dev/tfgo/internal/language/gotype"

// While types are inferred, nil stands for a type about which a value says
// nothing, such as that of null or of the elements of [].

var (
	anyType      = &gotype.Type{Kind: gotype.Any}
	stringType   = &gotype.Type{Kind: gotype.String}
	numberType   = &gotype.Type{Kind: gotype.Number}
	boolType     = &gotype.Type{Kind: gotype.Bool}
	providerType = &gotype.Type{Kind: gotype.Provider}
	goAnyType    = &gotype.Type{Kind: gotype.GoAny}
)

func listOf(elem *gotype.Type) *gotype.Type { return &gotype.Type{Kind: gotype.List, Elem: elem} }
func mapOf(elem *gotype.Type) *gotype.Type  { return &gotype.Type{Kind: gotype.Map, Elem: elem} }

func is(t *gotype.Type, kind gotype.Kind) bool { return t != nil && t.Kind == kind }

func isCollection(t *gotype.Type) bool { return is(t, gotype.List) || is(t, gotype.Map) }

// isScalar reports whether Go converts a type to and from tf.Any.
func isScalar(t *gotype.Type) bool { return t.Kind <= gotype.Provider }

// isKnown reports whether a type says anything.
func isKnown(t *gotype.Type) bool { return t != nil && t.Kind != gotype.Any }

// complete fills the holes of an inferred type with tf.Any.
func complete(t *gotype.Type) *gotype.Type {
	if t == nil {
		return anyType
	}
	if isCollection(t) {
		if elem := complete(t.Elem); elem != t.Elem {
			return &gotype.Type{Kind: t.Kind, Elem: elem, Ordering: t.Ordering}
		}
	}
	return t
}

// sameType reports whether two types are the same in Go.
func sameType(a, b *gotype.Type) bool {
	switch {
	case a == nil || b == nil || a == b:
		return a == b
	case a.Kind == gotype.Object && b.Kind == gotype.Object:
		return a.Pointer == b.Pointer && a.Struct.Name == b.Struct.Name && a.Struct.Package == b.Struct.Package
	}
	return a.Kind == b.Kind && sameType(a.Elem, b.Elem)
}

// common returns the type that holds values of both types.
func common(a, b *gotype.Type) *gotype.Type {
	switch {
	case a == nil:
		return b
	case b == nil:
		return a
	case isCollection(a) && a.Kind == b.Kind:
		return &gotype.Type{Kind: a.Kind, Elem: common(a.Elem, b.Elem)}
	case sameType(a, b):
		return a
	}
	return anyType
}

// either returns the type of something that is one of two values, which the
// engine converts to one type. The first decides where it says anything.
func either(a, b *gotype.Type) *gotype.Type {
	switch {
	case isCollection(a) && is(b, a.Kind):
		return &gotype.Type{Kind: a.Kind, Elem: either(a.Elem, b.Elem)}
	case a == nil, a.Kind == gotype.Any && b != nil:
		return b
	}
	return a
}

// asValue returns a type that satisfies tf.Value, which no struct does.
func asValue(t *gotype.Type) *gotype.Type {
	if is(t, gotype.Object) {
		return anyType
	}
	return t
}

// elemOf returns the type of a collection's elements, or tf.Any.
func elemOf(t *gotype.Type) *gotype.Type {
	if isCollection(t) {
		return complete(t.Elem)
	}
	return anyType
}

// keyOf returns the type of the keys in a loop over a collection.
func keyOf(t *gotype.Type) *gotype.Type {
	switch {
	case is(t, gotype.List) && t.Ordering == gotype.Set:
		return elemOf(t)
	case is(t, gotype.List):
		return numberType
	case is(t, gotype.Map), is(t, gotype.Object):
		return stringType
	}
	return anyType
}
