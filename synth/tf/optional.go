package tf

import "github.com/tfgo-dev/tfgo/internal/build/expr"

// When declares a block that exists only if a condition holds, by giving it
// count = condition ? 1 : 0. It returns the one instance, as in aws_vpc.main[0].
// The engine cannot read an instance that does not exist, so where the condition
// may be false, read it inside fn.Try or through Instances.
func When[C BoolLike, R any](condition C, declare func() R) R {
	return First(Count(If(condition, Num(1), 0), func(Number) R { return declare() }))
}

// Unless is When for count = condition ? 0 : 1.
func Unless[C BoolLike, R any](condition C, declare func() R) R {
	return First(Count(If(condition, Num(0), 1), func(Number) R { return declare() }))
}

// Instances returns the whole block behind the result of When or Unless: a list
// of one instance, or of none.
func Instances[R any](instance R) List[R] {
	n := expr.Of(instance)
	switch {
	case n == nil || n.Kind == expr.Invalid:
		return as[List[R]](n)
	case n.Kind != expr.Index:
		return as[List[R]](expr.Errorf("tf.Instances takes the result of tf.When or tf.Unless; pass that, unchanged"))
	}
	return as[List[R]](n.Args[0])
}

// DynamicIf returns a nested block that exists only if a condition holds: a
// dynamic block with for_each = condition ? [1] : [].
func DynamicIf[C BoolLike, B any](condition C, block B) B {
	return DynamicIfWith(condition, Num(1), func(Number) B { return block })
}

// DynamicIfSet returns a nested block that exists only if a value is not null:
// a dynamic block with for_each = value != null ? [value] : [].
func DynamicIfSet[T, B any](value T, content func(value T) B) B {
	return DynamicIfWith(NotEq(value, nil), value, content)
}

// DynamicIfWith returns a nested block that is made from a value, and exists only
// if a condition holds: a dynamic block with for_each = condition ? [value] : [].
func DynamicIfWith[C BoolLike, T, B any](condition C, value T, content func(value T) B) B {
	return DynamicFor(If(condition, ListOf(value), []any{}), content)
}

// DynamicFor is Dynamic for a block that needs only the elements of the
// collection, and not their keys.
func DynamicFor[C Collection[E], E, B any](collection C, content func(element E) B) B {
	return Dynamic(collection, func(each Each[E]) B { return content(each.Value) })
}

// NullIf returns condition ? null : value. For condition ? value : null, write
// If(condition, value, nil).
func NullIf[T any, C BoolLike](condition C, value T) T {
	return As[T](If(condition, Null[Any](), value))
}

// OrEmpty returns a list or a map, or an empty one in place of null:
// collection != null ? collection : [], with {} for a Map.
func OrEmpty[T Value[E], E any](collection T) T {
	return If(NotEq(collection, nil), collection, Empty[T]())
}

// First returns list[0]. That is how to read a nested block of which there is one.
func First[T any](list List[T]) T { return At(list, 0) }
