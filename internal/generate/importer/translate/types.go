package translate

import (
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/model"
)

var (
	anyType      = &gotype.Type{Kind: gotype.Any}
	stringType   = &gotype.Type{Kind: gotype.String}
	numberType   = &gotype.Type{Kind: gotype.Number}
	boolType     = &gotype.Type{Kind: gotype.Bool}
	providerType = &gotype.Type{Kind: gotype.Provider}
	goStringType = &gotype.Type{Kind: gotype.GoString}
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
		return t.Elem
	}
	return anyType
}

// isTuple reports whether a struct stands for a tuple.
func isTuple(t *gotype.Type) bool {
	return t.Kind == gotype.Object && model.ShapeOf(t) == model.Sequence
}
