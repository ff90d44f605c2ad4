package tf

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/build/expr"
)

// Sprintf returns a string template. Each %s, %v or %d interpolates an argument,
// and the rest of the format stays text. As in fmt, %[1]s names its argument. Go
// values also take fmt's other verbs; for Terraform values, those need fn.Format.
func Sprintf(format string, args ...any) String {
	texts := []string{""}
	values := []*expr.Node{}
	used := make([]any, 0, len(args))
	next := 0
	inOrder := true
	for {
		text, written, rest := cutVerb(format)
		texts[len(texts)-1] += text
		verb, number := cutArgumentNumber(written)
		if number > 0 {
			next = number - 1
			inOrder = false
		}
		switch {
		case verb == "" && inOrder && next < len(args):
			return failed("tf.Sprintf has more arguments than verbs; add a %%s for each")
		case verb == "":
			return String{Expr: hold(keepPlaintext(template(texts, values, used), values))}
		case verb == "%%":
			texts[len(texts)-1] += "%"
		case next >= len(args) || strings.ContainsAny(verb, "[*"):
			return failed("tf.Sprintf has no argument for %q; give one argument for each verb, in order, and write %%%% for a percent sign", written)
		default:
			texts = append(texts, "")
			values = append(values, interpolated(verb, args[next]))
			used = append(used, args[next])
			next++
		}
		format = rest
	}
}

// cutArgumentNumber splits %[2]s into %s and 2. The number is 0 if there is none.
func cutArgumentNumber(verb string) (plain string, number int) {
	before, rest, _ := strings.Cut(verb, "[")
	digits, letter, _ := strings.Cut(rest, "]")
	if len(letter) != 1 {
		return verb, 0
	}
	if number, err := strconv.Atoi(digits); err == nil && number > 0 {
		return before + letter, number
	}
	return verb, 0
}

// cutVerb splits a format around its first verb.
func cutVerb(format string) (before, verb, after string) {
	start := strings.IndexByte(format, '%')
	if start < 0 {
		return format, "", ""
	}
	end := len(format) - len(strings.TrimLeft(format[start+1:], "+-# 0123456789.[]*"))
	end = min(end+1, len(format))
	return format[:start], format[start:end], format[end:]
}

func interpolated(verb string, arg any) *expr.Node {
	n := expr.Of(arg)
	plain := verb == "%s" || verb == "%v" || verb == "%d"
	if n == nil {
		return expr.Unset
	}
	if formatsInGo(arg, n, plain) {
		if text := fmt.Sprintf(verb, arg); !strings.Contains(text, "%!"+verb[len(verb)-1:]+"(") && !strings.HasPrefix(text, "%!(") {
			return expr.New(expr.String, text)
		}
	}
	if plain {
		return n
	}
	return expr.Errorf("tf.Sprintf cannot apply %s to a %T; use %%s, or fn.Format", verb, arg)
}

// formatsInGo reports whether fmt decides the text of an argument, whose expression is n.
func formatsInGo(arg any, n *expr.Node, plainVerb bool) bool {
	v := reflect.ValueOf(arg)
	if !v.IsValid() || expr.IsValue(reflect.Indirect(v).Type()) {
		return false
	}
	switch arg.(type) {
	case fmt.Stringer, error, []byte:
		return true
	case *expr.Node:
		return false
	}
	_, isText := n.AsText()
	isEnumeration := (v.CanInt() || v.CanUint()) && v.Type().PkgPath() != ""
	return isEnumeration || !plainVerb && (isText || n.Kind == expr.Number)
}

// template returns the simplest string that has the texts with the values between.
func template(texts []string, values []*expr.Node, args []any) *expr.Node {
	pieces := []string{texts[0]}
	computed := []int{}
	for i, value := range values {
		text, ok := value.AsText()
		if !ok {
			computed = append(computed, i)
		}
		pieces = append(pieces, text, texts[i+1])
	}
	switch literal := strings.Join(pieces, ""); {
	case len(computed) == 0:
		return expr.New(expr.String, literal)
	case len(computed) > 1 || literal != "" || values[computed[0]].Kind == expr.Interp || values[computed[0]].HasNoText():
		return expr.New(expr.Template, "", values...).With(&expr.Detail{Texts: texts})
	}
	// A lone "${x}" would keep the type of x.
	lone := values[computed[0]]
	if _, ok := args[computed[0]].(String); ok && !isIteratorKey(lone) {
		return lone
	}
	return expr.New(expr.Call, "tostring", lone)
}

// keepPlaintext allows a string if one of the literals that merge into its text is allowed.
func keepPlaintext(text *expr.Node, values []*expr.Node) *expr.Node {
	merges := func(n *expr.Node) bool { return n.Plaintext && (n.Kind == expr.String || n.Kind == expr.Template) }
	if slices.ContainsFunc(values, merges) {
		text = text.Copy()
		text.Plaintext = true
	}
	return text
}

// isIteratorKey reports whether n is the key in Dynamic, which for a list is a number.
func isIteratorKey(n *expr.Node) bool {
	return n.Kind == expr.Attr && n.Text == "key" && n.Args[0].Kind == expr.Variable && n.Args[0].Text == ""
}

func failed(format string, args ...any) String {
	return String{Expr: hold(expr.Errorf(format, args...))}
}

// Interp returns "${x}", which has the value and type of x. In Sprintf, it
// keeps a literal or a template from being merged into the text around it.
func Interp[T any](x T) T { return as[T](build(expr.Interp, "", x)) }

// TemplateIf returns the string %{if cond}then%{endif}.
func TemplateIf[C BoolLike, S StringLike](cond C, then S) String {
	return String{Expr: hold(build(expr.TemplateIf, "", cond, then))}
}

// TemplateIfElse returns the string %{if cond}then%{else}otherwise%{endif}.
func TemplateIfElse[C BoolLike, A, B StringLike](cond C, then A, otherwise B) String {
	return String{Expr: hold(build(expr.TemplateIf, "", cond, then, otherwise))}
}

// TemplateFor returns the string %{for element in collection}text%{endfor}.
func TemplateFor[C Collection[E], E any](collection C, text func(element E) String) String {
	l := newLoop(false)
	return String{Expr: hold(l.over(expr.TemplateFor, collection, text(as[E](l.value))))}
}

// TemplateFor2 is TemplateFor with the key of each element too.
func TemplateFor2[C Collection[E], K, E any](collection C, text func(key K, element E) String) String {
	l := newLoop(true)
	return String{Expr: hold(l.over(expr.TemplateFor, collection, text(as[K](l.key), as[E](l.value))))}
}
