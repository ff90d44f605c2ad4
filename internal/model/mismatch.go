package model

import (
	"fmt"

	"github.com/tfgo-dev/tfgo/internal/language/gotype"
)

// Mismatch says why no value of one type converts to another, or returns "" if
// one may. The subject names the value, and starts the sentence.
func Mismatch(subject string, have, want *gotype.Type) string {
	shape := ShapeOf(have)
	switch {
	case shape == UnknownShape || ShapeOf(want) == UnknownShape:
		return ""
	case shape != ShapeOf(want),
		have.Kind == gotype.Number && want.Kind == gotype.Bool,
		have.Kind == gotype.Bool && want.Kind == gotype.Number:
		return fmt.Sprintf("%s is %s, where %s is needed", subject, Describe(have), Describe(want))
	case shape == Primitive:
		return ""
	case have.Kind == gotype.Object:
		return fieldMismatch(subject, have.Struct, want)
	case want.Kind == gotype.Object:
		return "" // a map has only some of the keys, and a list may have any length
	}
	return Mismatch("each element of "+subject, have.Elem, want.Elem)
}

func fieldMismatch(subject string, have *gotype.Struct, want *gotype.Type) string {
	for _, f := range have.Fields {
		wanted := want.Elem
		if field := want.Struct.Field(f.Name); field != nil {
			wanted = field.Type
		}
		if why := Mismatch(subject+"."+f.Name, f.Type, wanted); why != "" {
			return why
		}
	}
	return ""
}

// Describe returns a type's outermost form in words, such as "a list".
func Describe(t *gotype.Type) string {
	switch {
	case t == nil:
		return "null"
	case t.Kind == gotype.String:
		return "a string"
	case t.Kind == gotype.Number:
		return "a number"
	case t.Kind == gotype.Bool:
		return "a bool"
	case t.Ordering == gotype.Set:
		return "a set"
	case ShapeOf(t) == Sequence:
		return "a list"
	case t.Kind == gotype.Map:
		return "a map"
	case t.Kind == gotype.Object:
		return "an object"
	}
	return "any value"
}
