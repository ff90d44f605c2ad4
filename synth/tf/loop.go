package tf

import "github.com/tfgo-dev/tfgo/internal/build/expr"

// A loop is the variables of a for expression. Its closure runs once, on
// placeholders, to describe what the engine does for each element.
type loop struct{ key, value *expr.Node }

func newLoop(keyed bool) loop {
	l := loop{value: expr.New(expr.Variable, "item")}
	if keyed {
		l.key = expr.New(expr.Variable, "key")
	}
	return l
}

// over returns the loop's expression, given the collection, the value and any key.
func (l loop) over(kind expr.Kind, parts ...any) *expr.Node {
	return build(kind, "", parts...).With(&expr.Detail{Vars: []*expr.Node{l.key, l.value}})
}

// For returns [for element in collection : result]. To leave elements out,
// return Where(result, condition).
func For[C Collection[E], E, R any](collection C, f func(element E) R) List[R] {
	l := newLoop(false)
	return List[R]{Expr: hold(l.over(expr.For, collection, f(as[E](l.value))))}
}

// For2 is For with the key too: a Number for a list, a String for a map, and
// the element itself for a set.
func For2[C Collection[E], K, E, R any](collection C, f func(key K, element E) R) List[R] {
	l := newLoop(true)
	return List[R]{Expr: hold(l.over(expr.For, collection, f(as[K](l.key), as[E](l.value))))}
}

// ForMap returns {for element in collection : key => result}.
func ForMap[C Collection[E], E, R any](collection C, f func(element E) (String, R)) Map[R] {
	l := newLoop(false)
	key, result := f(as[E](l.value))
	return Map[R]{Expr: hold(l.over(expr.For, collection, result, key))}
}

// ForMap2 is ForMap with the key of each element too.
func ForMap2[C Collection[E], K, E, R any](collection C, f func(key K, element E) (String, R)) Map[R] {
	l := newLoop(true)
	key, result := f(as[K](l.key), as[E](l.value))
	return Map[R]{Expr: hold(l.over(expr.For, collection, result, key))}
}

// ForGroups returns {for element in collection : key => result...}, which
// collects the results that have the same key.
func ForGroups[C Collection[E], E, R any](collection C, f func(element E) (String, R)) Map[List[R]] {
	return grouped(ForMap(collection, f))
}

// ForGroups2 is ForGroups with the key of each element too.
func ForGroups2[C Collection[E], K, E, R any](collection C, f func(key K, element E) (String, R)) Map[List[R]] {
	return grouped(ForMap2(collection, f))
}

func grouped[R any](loop Map[R]) Map[List[R]] {
	n := expr.Of(loop).Copy()
	n.Groups = true
	return as[Map[List[R]]](n)
}

// Where keeps a loop's result only if the condition holds. It has to be the
// result that the closure of For, ForMap or ForGroups returns.
func Where[T any, C BoolLike](result T, condition C) T {
	return as[T](build(expr.Where, "", result, condition))
}
