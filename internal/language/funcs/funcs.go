// Package funcs is the one table of the built-in functions of Terraform and
// OpenTofu. Package synth/fn is generated from it, and the importer reads it to
// know the Go form of a call.
package funcs

import (
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/language/gotype"
)

// A Function is a built-in function and its Go signature.
type Function struct {
	Name   string // in HCL
	GoName string // in package fn
	Doc    string // completes a sentence that starts with GoName
	Params []Param

	// Rest stands for variadic or optional arguments, if there are any. It is
	// always ...any in Go, so its Shape is only a hint.
	Rest *Param

	Result   Shape
	Ordering gotype.Ordering // of a list result; MaybeSet when it depends on the input
	Engines  Engines
}

// A Param is a parameter of a Function.
type Param struct {
	Name  string // in Go
	Shape Shape
}

// A Shape is the Go type of a parameter or a result. T is one type parameter,
// shared by the whole signature.
type Shape uint8

// The shapes. As parameters, String, Number, Bool and Strings each have a type
// parameter of their own, constrained by tf.StringLike, tf.NumberLike,
// tf.BoolLike and fn.StringList.
const (
	String            Shape = iota // tf.String
	Number                         // tf.Number
	Bool                           // tf.Bool
	Untyped                        // any as a parameter, tf.Any as a result
	Same                           // T, constrained by tf.Value[E]: the result has the type of the argument
	Elem                           // T, unconstrained
	ListOfElem                     // tf.List[T]
	MapOfElem                      // tf.Map[T]
	ListOfListsOfElem              // tf.List[tf.List[T]]
	Strings                        // tf.List[tf.String]
	Numbers                        // tf.List[tf.Number], only as a result
	Chosen                         // T, the first type parameter, which the caller names; only as a result
)

// Engines says which engines have a function.
type Engines uint8

// The values of Engines.
const (
	Both Engines = iota
	OnlyTerraform
	OnlyOpenTofu
)

// All returns every function, in order of name. Callers must not change them.
func All() []Function { return table }

// Lookup returns the function with the given HCL name, or nil. It does not
// know the "core::" prefix.
func Lookup(name string) *Function {
	i, found := slices.BinarySearchFunc(table, name, func(f Function, name string) int {
		return strings.Compare(f.Name, name)
	})
	if !found {
		return nil
	}
	return &table[i]
}
