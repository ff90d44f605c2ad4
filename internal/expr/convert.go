package expr

import (
	"encoding"
	"encoding/json"
	"math"
	"math/big"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Word is the type behind tf.Keyword.
type Word string

// maxNesting bounds how deep Go values are read, since one may contain itself.
const maxNesting = 2000

// Of returns the expression for any Go value, or nil if the value is unset.
func Of(v any) *Node {
	switch v := v.(type) {
	case nil:
		return Null
	case string:
		return New(String, v)
	}
	return new(converter).node(reflect.ValueOf(v))
}

// All returns the expressions for some Go values.
func All[T any](values []T) []*Node {
	nodes := make([]*Node, len(values))
	for i, v := range values {
		nodes[i] = Of(v)
	}
	return nodes
}

type converter struct {
	depth  int
	failed *Node
}

func (c *converter) node(v reflect.Value) *Node {
	if c.depth > maxNesting {
		c.failed = Errorf("a Go value contains itself, or nests more than %d deep; break the loop", maxNesting)
	}
	if c.failed != nil {
		return c.failed
	}
	c.depth++
	n := c.convert(v)
	c.depth--
	return n
}

func (c *converter) convert(v reflect.Value) *Node {
	t := v.Type()
	switch {
	case IsValue(t):
		return (*Handle)(address(v)).Node()
	case t.Kind() == reflect.Interface && v.IsNil():
		return Null
	case t.Kind() == reflect.Pointer && v.IsNil():
		return nil
	case t.Kind() != reflect.Interface && (t.NumMethod() > 0 || t == reflect.TypeFor[Word]()):
		if n := special(v.Interface()); n != nil {
			return n
		}
	}
	switch {
	case v.CanInt():
		return New(Number, strconv.FormatInt(v.Int(), 10))
	case v.CanUint():
		return New(Number, strconv.FormatUint(v.Uint(), 10))
	case v.CanFloat():
		return Float(v.Float(), t.Bits())
	}
	switch t.Kind() {
	case reflect.String:
		return New(String, v.String())
	case reflect.Bool:
		return Boolean(v.Bool())
	case reflect.Pointer, reflect.Interface:
		return c.node(v.Elem())
	case reflect.Slice, reflect.Array:
		return c.tuple(v)
	case reflect.Map:
		return c.mapping(v)
	case reflect.Struct:
		return c.structure(v)
	}
	return Errorf("a Go %s has no form in Terraform; use a string, number, bool, slice, map or struct", t)
}

// special converts the types whose Go kind does not tell their meaning.
func special(v any) *Node {
	switch v := v.(type) {
	case *Node:
		return v
	case Word:
		return NewKeyword(string(v))
	case json.Number:
		return Decimal(string(v))
	case *big.Int:
		return Decimal(v.String())
	case *big.Float:
		return Decimal(v.Text('f', -1))
	case encoding.TextMarshaler:
		text, err := v.MarshalText()
		if err != nil {
			return Errorf("a Go %T cannot be written as text: %v", v, err)
		}
		return New(String, string(text))
	case json.Marshaler:
		return Errorf("a Go %T makes its own JSON, which tfgo does not read; pass a plain struct or map", v)
	}
	return nil
}

// Boolean returns true or false.
func Boolean(b bool) *Node {
	if b {
		return True
	}
	return False
}

// Float returns the shortest number that reads back as f.
func Float(f float64, bits int) *Node {
	if math.IsNaN(f) || math.IsInf(f, 0) {
		return Errorf("Terraform has no number %v; use a finite one", f)
	}
	if size := math.Abs(f); size != 0 && (size < 1e-9 || size >= 1e21) {
		return New(Number, strconv.FormatFloat(f, 'e', -1, bits))
	}
	return New(Number, strconv.FormatFloat(f, 'f', -1, bits))
}

func (c *converter) tuple(v reflect.Value) *Node {
	if v.Type().Elem() == reflect.TypeFor[byte]() {
		return Errorf("a Go %s is neither text nor a list of numbers in Terraform; convert it to a string", v.Type())
	}
	elements := make([]*Node, v.Len())
	for i := range elements {
		elements[i] = c.node(v.Index(i))
	}
	return New(Tuple, "", elements...)
}

func (c *converter) mapping(v reflect.Value) *Node {
	pairs := make([][2]*Node, 0, v.Len())
	key, value := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
	for entry := v.MapRange(); entry.Next(); {
		key.SetIterKey(entry)
		value.SetIterValue(entry)
		k := c.node(key)
		if c.failed != nil {
			return c.failed
		}
		if k == nil || k.Kind != String && k.Kind != Number {
			return Errorf("a Go %s has keys that are not text; use strings, or tf.Pairs for computed keys", v.Type())
		}
		k.Kind = String
		pairs = append(pairs, [2]*Node{k, c.node(value)})
	}
	return SortedObject(pairs)
}

// SortedObject returns the object of some distinct literal keys and their values.
func SortedObject(pairs [][2]*Node) *Node {
	slices.SortFunc(pairs, func(a, b [2]*Node) int { return strings.Compare(a[0].Text, b[0].Text) })
	args := make([]*Node, 0, 2*len(pairs))
	for _, pair := range pairs {
		args = append(args, pair[0], pair[1])
	}
	return New(Object, "", args...)
}

func (c *converter) structure(v reflect.Value) *Node {
	s, at := StructOf(v.Type()), address(v)
	if n := s.origin(at); n != nil {
		return n
	}
	var args []*Node
	detail := &Detail{GoType: s.Type}
	for _, f := range s.Fields {
		n := c.field(f, f.value(at))
		switch {
		case (f.Extra || f.promoted) && n != nil && n.Kind == Object:
			for i := 0; i < len(n.Args); i += 2 {
				if f.Extra || s.Field(n.Args[i].Text) == nil {
					args, detail.Fields = append(args, n.Args[i], n.Args[i+1]), append(detail.Fields, f)
				}
			}
		case f.promoted && n != nil:
			return Errorf("the embedded %s of a %s is a reference, whose attributes cannot be promoted; give the field a name", f.Type, s.Type)
		case s.Tuple:
			args = append(args, n)
		case n != nil:
			args = append(args, New(String, f.Name), n)
			detail.Fields = append(detail.Fields, f)
		}
	}
	if s.Tuple {
		return New(Tuple, "", args...)
	}
	return New(Object, "", args...).With(detail)
}

// field returns the expression for a field of a struct, or nil if it is unset.
func (c *converter) field(f *Field, v reflect.Value) *Node {
	kind := v.Kind()
	switch {
	case kind == reflect.Interface && v.IsNil(),
		f.omitEmpty && (v.IsZero() || (kind == reflect.Slice || kind == reflect.Map) && v.Len() == 0):
		return nil
	}
	n := c.node(v)
	switch {
	case n == nil:
		return nil
	case kind == reflect.Struct && !f.isValue && v.IsZero() && n.Kind != String && !slices.ContainsFunc(n.Args, isSet):
		return nil
	case f.Has("string") && (n.Kind == Number || n == True || n == False):
		return New(String, n.Text)
	case f.Has("address"):
		return asAddress(n)
	}
	return n
}

func isSet(n *Node) bool { return n != Unset }
