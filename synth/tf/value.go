// Package tf has Terraform's values and operators.
//
// A value is an opaque expression: a literal, a reference or a computation that
// the engine evaluates. Values cannot be compared or printed in Go; use Eq and
// Sprintf. The zero value is unset: as an argument it leaves the argument out,
// and inside an expression it is an error.
//
// Where a parameter has type any, it takes a value of this package or a Go
// string, number, bool, nil, slice, map or struct. A struct's attributes are
// named by their tf, json or yaml tags, or else by their Go names.
package tf

import (
	"fmt"

	"github.com/tfgo-dev/tfgo/internal/build/expr"
)

// String is a Terraform string.
type String struct {
	_    [0]*scalar
	Expr Opaque
}

// Number is a Terraform number.
type Number struct {
	_    [0]*scalar
	Expr Opaque
}

// Bool is a Terraform bool.
type Bool struct {
	_    [0]*scalar
	Expr Opaque
}

// Any is a value whose type only Terraform knows. Go converts between it,
// String, Number and Bool, as in tf.String(x); As converts to other types.
type Any struct {
	_    [0]*scalar
	Expr Opaque
}

// Provider is a reference to one configuration of a provider.
type Provider struct {
	_    [0]*scalar
	Expr Opaque
}

// List is a Terraform list, set or tuple.
type List[T any] struct {
	_    [0]*T
	Expr Opaque
}

// Map is a Terraform map, or an object whose attributes have one type.
type Map[T any] struct {
	_    [0]*T
	Expr Opaque
}

type scalar struct{}

// Opaque is the content of every value, which a program cannot look into. Its
// field is exported only so that fmt and encoders find these two methods.
type Opaque expr.Handle

// Format makes synthesis fail, since Go cannot know the value. Use Sprintf.
func (o Opaque) Format(f fmt.State, verb rune) { expr.Handle(o).Format(f, verb) }

// MarshalText makes synthesis fail, since Go cannot know the value. Use fn.JSONEncode.
func (o Opaque) MarshalText() ([]byte, error) { return expr.Handle(o).MarshalText() }

func hold(n *expr.Node) Opaque { return Opaque(expr.Hold(n)) }

// Value is satisfied by the value types of this package. Go always infers E:
//
//	func Try[T tf.Value[E], E any](first T, rest ...any) T
type Value[E any] interface {
	~struct {
		_    [0]*E
		Expr Opaque
	}
}

// StringLike is a string in Go or in Terraform.
type StringLike interface{ ~string | String | Any }

// NumberLike is a number in Go or in Terraform.
type NumberLike interface{ GoNumber | Number | Any }

// BoolLike is a bool in Go or in Terraform.
type BoolLike interface{ ~bool | Bool | Any }

// GoNumber is any of Go's integer and floating-point types.
type GoNumber interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~float32 | ~float64
}

// Collection is what a loop goes over. For Any, the loop's closure chooses E.
type Collection[E any] interface {
	List[E] | Map[E] | Any | []E | map[string]E
}

// Keyword is a bare word, such as destroy in "when = destroy".
type Keyword string

// Object is an object whose attributes have different types. Use it where any
// value is accepted, or convert it with Val.
type Object = map[string]any

// As returns a value as type T: a type of this package, or a struct of them, or
// a pointer to such a struct. It writes nothing; the engine converts the value
// where it has to.
func As[T any](value any) T { return as[T](expr.Of(value)) }

// Val returns a Go value, or a value of this package, as Any.
func Val(value any) Any { return Any{Expr: hold(expr.Of(value))} }

func as[T any](n *expr.Node) (result T) {
	expr.Expand(&result, n)
	return result
}

func build(kind expr.Kind, text string, args ...any) *expr.Node {
	return expr.New(kind, text, expr.All(args)...)
}
