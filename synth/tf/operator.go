package tf

import "github.com/tfgo-dev/tfgo/internal/build/expr"

func operation(op string, a, b any, more []any) Opaque {
	return hold(build(expr.Operation, op, append([]any{a, b}, more...)...))
}

// If returns cond ? then : otherwise, which has the Go type of then.
func If[T Value[E], C BoolLike, E any](cond C, then T, otherwise any) T {
	return as[T](build(expr.Conditional, "", cond, then, otherwise))
}

// Not returns !x.
func Not[B BoolLike](x B) Bool { return Bool{Expr: hold(build(expr.Operation, "!", x))} }

// And returns a && b && more.
func And[A, B BoolLike](a A, b B, more ...any) Bool { return Bool{Expr: operation("&&", a, b, more)} }

// Or returns a || b || more.
func Or[A, B BoolLike](a A, b B, more ...any) Bool { return Bool{Expr: operation("||", a, b, more)} }

// Eq returns a == b.
func Eq(a, b any) Bool { return Bool{Expr: operation("==", a, b, nil)} }

// NotEq returns a != b.
func NotEq(a, b any) Bool { return Bool{Expr: operation("!=", a, b, nil)} }

// Lt returns a < b.
func Lt[A, B NumberLike](a A, b B) Bool { return Bool{Expr: operation("<", a, b, nil)} }

// Le returns a <= b.
func Le[A, B NumberLike](a A, b B) Bool { return Bool{Expr: operation("<=", a, b, nil)} }

// Gt returns a > b.
func Gt[A, B NumberLike](a A, b B) Bool { return Bool{Expr: operation(">", a, b, nil)} }

// Ge returns a >= b.
func Ge[A, B NumberLike](a A, b B) Bool { return Bool{Expr: operation(">=", a, b, nil)} }

// Neg returns -x.
func Neg[N NumberLike](x N) Number { return Number{Expr: hold(build(expr.Operation, "-", x))} }

// Add returns a + b + more.
func Add[A, B NumberLike](a A, b B, more ...any) Number {
	return Number{Expr: operation("+", a, b, more)}
}

// Sub returns a - b - more.
func Sub[A, B NumberLike](a A, b B, more ...any) Number {
	return Number{Expr: operation("-", a, b, more)}
}

// Mul returns a * b * more.
func Mul[A, B NumberLike](a A, b B, more ...any) Number {
	return Number{Expr: operation("*", a, b, more)}
}

// Div returns a / b.
func Div[A, B NumberLike](a A, b B) Number { return Number{Expr: operation("/", a, b, nil)} }

// Mod returns a % b.
func Mod[A, B NumberLike](a A, b B) Number { return Number{Expr: operation("%", a, b, nil)} }

// Paren returns x, and has it written in parentheses with the line breaks of
// this call. Parentheses that the meaning needs are always written.
func Paren[T any](x T) T { return x }

// Call returns a call of any function, for one that package fn lacks.
func Call[T any](name string, args ...any) T { return as[T](build(expr.Call, name, args...)) }

// Spread passes the elements of a list as the last arguments of a function:
// fn.Merge(tf.Spread(maps)) is merge(maps...).
func Spread[T any](list List[T]) T { return as[T](build(expr.Spread, "", list)) }
