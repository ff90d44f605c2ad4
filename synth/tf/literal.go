package tf

import (
	"reflect"

	"github.com/tfgo-dev/tfgo/internal/build/expr"
)

// True and False are the literal bools.
var (
	True  = Bool{Expr: hold(expr.True)}
	False = Bool{Expr: hold(expr.False)}
)

// BoolOf returns True or False.
func BoolOf(b bool) Bool { return Bool{Expr: hold(expr.Boolean(b))} }

// Str returns a literal string. Nothing in it is special: "${x}" stays text.
func Str(text string) String { return String{Expr: hold(expr.New(expr.String, text))} }

// Num returns a literal number.
func Num[N GoNumber](n N) Number { return Number{Expr: hold(expr.Of(n))} }

// Decimal returns a literal number with every digit as given, for numbers that
// Go's types cannot hold.
func Decimal(digits string) Number { return Number{Expr: hold(expr.Decimal(digits))} }

// Null returns null, which differs from an unset value in that it is written.
func Null[T any]() T { return as[T](expr.Null) }

// Empty returns [] for a List, and {} for a Map or a struct.
func Empty[T any]() T {
	if t := reflect.TypeFor[T](); expr.IsValue(t) {
		if why := expr.Renamed(t); why != "" {
			return as[T](expr.Errorf("%s", why))
		}
		if form, _ := expr.ValueForm(t); form == "List" {
			return as[T](expr.New(expr.Tuple, ""))
		}
	}
	return as[T](expr.New(expr.Object, ""))
}

// Plaintext allows a literal string, or all those in a template or a call, to reach a
// sensitive or write-only argument. That is otherwise refused, because the
// literal would be committed for all to read.
func Plaintext[S StringLike](text S) String {
	n := expr.Of(text)
	if n != nil && holdsText(n) {
		n = n.Copy()
		n.Plaintext = true
	}
	return String{Expr: hold(n)}
}

// holdsText reports whether an expression can have a literal in or behind it.
// The others are known by their identity, which a copy would lose.
func holdsText(n *expr.Node) bool { return n.Kind != expr.Variable && n.Kind != expr.Keyword }

// ListOf returns the list of some elements.
func ListOf[T any](elements ...T) List[T] {
	return List[T]{Expr: hold(expr.New(expr.Tuple, "", expr.All(elements)...))}
}

// Strs returns the list of some literal strings.
func Strs(texts ...string) List[String] {
	return List[String]{Expr: ListOf(texts...).Expr}
}

// MapOf returns the map of some entries. The keys keep the order of the Go
// literal, or are sorted if there is none.
func MapOf[T any](entries map[string]T) Map[T] { return Map[T]{Expr: hold(expr.Of(entries))} }

// An Entry is one key and value for Pairs.
type Entry struct{ key, value *expr.Node }

// Pair returns an entry whose key may be computed.
func Pair(key, value any) Entry { return Entry{expr.Of(key), expr.Of(value)} }

// Pairs returns a map whose keys are computed or repeated. They keep their
// order, since a later key replaces an equal one.
func Pairs[T any](entries ...Entry) Map[T] {
	args := make([]*expr.Node, 0, 2*len(entries))
	for _, entry := range entries {
		args = append(args, entry.key, entry.value)
	}
	object := expr.New(expr.Object, "", args...)
	object.KeepsOrder = true
	return Map[T]{Expr: hold(object)}
}

// A Form refines the Terraform type that a Go type stands for. Its words are
// those of a tf struct tag: "set" or "list" for each List in the type,
// outermost first, and "object" or "tuple" to make Any the empty one of these.
type Form string

// The usual forms.
const (
	Set    Form = "set"  // the outermost List is a set
	NoType Form = "none" // a variable declares no type
)

// TypeOf returns the type constraint that T stands for, as an output's type or
// the second argument of convert needs it.
func TypeOf[T any](form ...Form) Any {
	words := ""
	for _, f := range form {
		words += string(f) + ","
	}
	return Any{Expr: hold(expr.NewType(reflect.TypeFor[T](), words))}
}
