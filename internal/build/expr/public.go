package expr

import (
	"fmt"
	"reflect"
	"strings"
)

// This file recognizes the types of package tf, which imports this one.

var handleType = reflect.TypeFor[Handle]()

func isOfPackageTF(t reflect.Type) bool { return strings.HasSuffix(t.PkgPath(), "/tfgo/synth/tf") }

// IsValue reports whether t is one of the value types of package tf, or is defined from one.
func IsValue(t reflect.Type) bool {
	if t.Kind() != reflect.Struct || t.Size() != handleType.Size() || t.NumField() != 2 {
		return false
	}
	content := t.Field(1).Type
	return content.Kind() == reflect.Struct && content.ConvertibleTo(handleType)
}

// IsKeyword reports whether t is tf.Keyword.
func IsKeyword(t reflect.Type) bool {
	return t.Kind() == reflect.String && isOfPackageTF(t) && t.Name() == "Keyword"
}

// isBody reports whether t is tf.Body.
func isBody(t reflect.Type) bool {
	return t.Kind() == reflect.Map && isOfPackageTF(t) && t.Name() == "Body"
}

// ValueForm returns the name of a value type without its type argument, such
// as String or List, and the type of its elements if it has any.
func ValueForm(t reflect.Type) (name string, elem reflect.Type) {
	name, _, generic := strings.Cut(t.Name(), "[")
	if generic {
		elem = t.Field(0).Type.Elem().Elem()
	}
	return name, elem
}

// Renamed says why the form of a value type is not known, or returns "". Go keeps
// no trace of which type of package tf another was defined from.
func Renamed(t reflect.Type) string {
	if isOfPackageTF(t) {
		return ""
	}
	return fmt.Sprintf("the Go type %s does not tell which Terraform type it is; declare it as an alias, with =", t)
}
