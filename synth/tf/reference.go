package tf

import (
	"reflect"

	"github.com/tfgo-dev/tfgo/internal/build/expr"
)

// The values that the engine provides.
var (
	PathModule = Ref[String]("path.module")
	PathRoot   = Ref[String]("path.root")
	PathCwd    = Ref[String]("path.cwd")
	Workspace  = Ref[String]("terraform.workspace")
	Applying   = Ref[Bool]("terraform.applying")
)

// Ref returns a reference by address, such as "var.region" or, for Provider,
// "aws.west". It reaches what a hand-written .tf file in the same directory
// declares, and breaks cycles that Terraform allows and Go does not. Synthesis
// checks that the address is declared.
func Ref[T any](address string) T {
	if reflect.TypeFor[T]() == reflect.TypeFor[Provider]() {
		return as[T](expr.ParseAddress(expr.Provider, address))
	}
	return as[T](expr.ParseAddress(expr.Address, address))
}

// Self returns the block that is being declared: the resource in a provisioner,
// a connection, a postcondition or ignore_changes, and the variable in its
// validation. T is the block's Go type, such as *aws.Instance, or Any.
func Self[T any]() T {
	return as[T](expr.New(expr.Self, "self").With(&expr.Detail{GoType: reflect.TypeFor[T]()}))
}

// Caller returns, in the configuration of an action, the resource that triggers
// it. T is that resource's Go type, or Any. It needs Terraform 1.16.
func Caller[T any]() T { return Ref[T]("caller") }

// At returns list[index].
func At[T any, N NumberLike](list List[T], index N) T {
	return as[T](build(expr.Index, "", list, index))
}

// Key returns m[key].
func Key[T any, K StringLike](m Map[T], key K) T { return as[T](build(expr.Index, "", m, key)) }

// Get takes steps into a value of any type. A Go string is an attribute and
// anything else an index: Get[String](x, "rules", 0, key) is x.rules[0][key].
func Get[T any](value any, steps ...any) T {
	n := expr.Of(value)
	for _, step := range steps {
		if name, ok := step.(string); ok {
			n = expr.New(expr.Attr, name, n)
		} else {
			n = expr.New(expr.Index, "", n, expr.Of(step))
		}
	}
	return as[T](n)
}

// Splat returns list[*].steps, where pick takes the steps from one element.
// Anything but attributes, indexes and splats needs For.
func Splat[C List[E] | Any, E, R any](list C, pick func(E) R) List[R] {
	element := expr.New(expr.Variable, "")
	return List[R]{Expr: hold(build(expr.Splat, "", list, element, pick(as[E](element))))}
}
