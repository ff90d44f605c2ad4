package rule

import (
	"fmt"
	"reflect"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/gocty"

	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
	"github.com/tfgo-dev/tfgo/internal/analysis/expand"
	"github.com/tfgo-dev/tfgo/internal/build/expr"
)

// Known returns a value as plain Go, and whether all of it is known. T is a
// string, a number, a bool, any, or a pointer, slice, map or struct of them.
//
// A value that is not set, or null, is known, and is T's zero value; make T a
// pointer to tell. Of a value that is partly known, the known parts are there,
// and the others are zero. A part of T that is a type of package tf is left as
// it is, so Known[map[string]tf.String] reads the keys of a map alone.
//
// In a check, a result that is not known leaves the instance undecided. In an
// edit, only literals are known.
func Known[T any](value any) (result T, known bool) {
	n := expr.Of(value)
	if n == nil {
		return result, true
	}
	var r reading
	read := r.value(n)
	known = r.decode(reflect.ValueOf(&result).Elem(), read)
	return result, known
}

// An expanded is the value of an instance's argument, inside a node.
type expanded struct {
	value cty.Value
	trial *trial
}

// hold returns the node for a value that a check gets.
func (t *trial) hold(value cty.Value) *expr.Node {
	const misuse = "a value from rule.Check is used in a declaration; read it with rule.Known, or use rule.Edit"
	return (&expr.Node{Kind: expr.Invalid, Text: misuse}).With(&expr.Detail{Expanded: expanded{value, t}})
}

// A reading is one call of Known.
type reading struct {
	trial *trial // nil in an edit
}

// value returns the value of literals, of what a check gets, and of steps into those.
func (r *reading) value(n *expr.Node) cty.Value {
	if n.Detail != nil && n.Expanded != nil {
		held := n.Expanded.(expanded)
		r.trial = held.trial
		return held.value
	}
	args := make([]cty.Value, len(n.Args))
	for i := 0; i < len(args) && !n.TooLarge(); i++ {
		args[i] = r.value(n.Args[i])
	}
	switch {
	case n.TooLarge():
	case n == expr.Null || n == expr.Unset:
		return null
	case n == expr.True || n == expr.False:
		return cty.BoolVal(n == expr.True)
	case n.Kind == expr.String:
		return cty.StringVal(n.Text)
	case n.Kind == expr.Number:
		return cty.MustParseNumberVal(n.Text)
	case n.Kind == expr.Tuple:
		return cty.TupleVal(args)
	case n.Kind == expr.Object && !n.KeepsOrder:
		entries := map[string]cty.Value{}
		for i := 0; i < len(args); i += 2 {
			entries[n.Args[i].Text] = args[i+1]
		}
		return cty.ObjectVal(entries)
	case n.Kind == expr.Attr:
		return attribute(args[0], n.Text)
	case n.Kind == expr.Index && n.Args[1].Kind == expr.String:
		return attribute(args[0], n.Args[1].Text)
	}
	return eval.Unknown(cty.DynamicPseudoType, "(computed)", "an expression that the rule itself makes")
}

var null = cty.NullVal(cty.DynamicPseudoType)

func isSequence(value cty.Value) bool {
	typ := value.Type()
	return value.IsKnown() && !value.IsNull() && (typ.IsListType() || typ.IsSetType() || typ.IsTupleType())
}

func isMapping(value cty.Value) bool {
	return value.IsKnown() && !value.IsNull() && (value.Type().IsMapType() || value.Type().IsObjectType())
}

// attributes returns the entries of a map or an object, and none for any other value.
func attributes(value cty.Value) map[string]cty.Value {
	if !isMapping(value) {
		return nil
	}
	elements, _ := eval.Elements(value)
	entries := make(map[string]cty.Value, len(elements))
	for _, element := range elements {
		entries[eval.Plain(element.Key).AsString()] = element.Value
	}
	return entries
}

// attribute returns an entry of a map or an object, which is null if it has none.
func attribute(value cty.Value, name string) cty.Value {
	if !value.IsKnown() {
		return eval.Derive(cty.DynamicVal, "[]", value, cty.StringVal(name))
	}
	if entry, found := attributes(value)[name]; found {
		return entry
	}
	return null
}

// decode sets a Go value, and reports whether all of it is known.
func (r *reading) decode(target reflect.Value, value cty.Value) bool {
	t := target.Type()
	switch {
	case value.IsNull():
		return true
	case expr.IsValue(t):
		expr.Expand(target.Addr().Interface(), r.trial.hold(value))
		return true
	case !value.IsKnown():
		r.trial.undecide("it depends on " + eval.Why(value))
		return false
	case t.Kind() == reflect.Pointer:
		target.Set(reflect.New(t.Elem()))
		return r.decode(target.Elem(), value)
	case t.Kind() == reflect.Interface && t.NumMethod() == 0:
		plain := reflect.New(plainType(value)).Elem()
		known := r.decode(plain, value)
		target.Set(plain)
		return known
	case t.Kind() == reflect.Slice && isSequence(value):
		return r.decodeSlice(target, value)
	case t.Kind() == reflect.Map && t.Key().Kind() == reflect.String && isMapping(value):
		return r.decodeMap(target, value)
	case t.Kind() == reflect.Struct && isMapping(value):
		return r.decodeStruct(target, value)
	}
	return r.decodePrimitive(target, value)
}

// plainType returns the Go type that encoding/json would give to a value.
func plainType(value cty.Value) reflect.Type {
	switch {
	case isSequence(value):
		return reflect.TypeFor[[]any]()
	case isMapping(value):
		return reflect.TypeFor[map[string]any]()
	case value.Type() == cty.Number:
		return reflect.TypeFor[float64]()
	case value.Type() == cty.Bool:
		return reflect.TypeFor[bool]()
	}
	return reflect.TypeFor[string]()
}

func (r *reading) decodeSlice(target reflect.Value, value cty.Value) bool {
	elements, _ := eval.Elements(value)
	target.Set(reflect.MakeSlice(target.Type(), len(elements), len(elements)))
	known := true
	for i, element := range elements {
		if expand.IsUnknownBlocks(element.Value) {
			r.trial.undecide("some of its nested blocks depend on " + eval.Why(element.Value))
			known = false
		}
		known = r.decode(target.Index(i), element.Value) && known
	}
	return known
}

func (r *reading) decodeMap(target reflect.Value, value cty.Value) bool {
	t := target.Type()
	target.Set(reflect.MakeMap(t))
	known := true
	elements, _ := eval.Elements(value)
	for _, element := range elements {
		entry := reflect.New(t.Elem()).Elem()
		known = r.decode(entry, element.Value) && known
		target.SetMapIndex(reflect.ValueOf(eval.Plain(element.Key).AsString()).Convert(t.Key()), entry)
	}
	return known
}

func (r *reading) decodeStruct(target reflect.Value, value cty.Value) bool {
	entries := attributes(value)
	known := true
	for _, f := range expr.StructOf(target.Type()).Fields {
		if entry, found := entries[f.Name]; found {
			known = r.decode(target.FieldByName(f.GoName), entry) && known
		}
	}
	return known
}

// decodePrimitive converts as the engines do, so that "22" is a number too.
func (r *reading) decodePrimitive(target reflect.Value, value cty.Value) bool {
	typ := cty.Number
	switch target.Kind() {
	case reflect.String:
		typ = cty.String
	case reflect.Bool:
		typ = cty.Bool
	}
	converted, err := convert.Convert(eval.Plain(value), typ)
	if err == nil && target.Kind() != reflect.Struct {
		err = gocty.FromCtyValue(converted, target.Addr().Interface())
	}
	if err != nil || target.Kind() == reflect.Struct {
		r.trial.undecide(fmt.Sprintf("rule.Known cannot read a %s as a Go %s", value.Type().FriendlyName(), target.Type()))
		return false
	}
	if r.trial != nil && eval.IsSensitive(value) && typ == cty.String && converted.AsString() != "" {
		r.trial.secrets = append(r.trial.secrets, converted.AsString())
	}
	return true
}
