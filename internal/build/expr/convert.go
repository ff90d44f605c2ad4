package expr

import (
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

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
	}
	if n := c.special(v); n != nil {
		return n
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
		if n := emptyOrigin(v); n != nil {
			return n
		}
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
	if headerOf(v) != nil {
		return notABlock
	}
	pairs := make([][2]*Node, 0, v.Len())
	key, value := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
	for entry := v.MapRange(); entry.Next(); {
		key.SetIterKey(entry)
		value.SetIterValue(entry)
		k := keyOf(key)
		if k == nil {
			return Errorf("a Go %s has keys that are not text; use strings, or tf.Pairs for computed keys", v.Type())
		}
		if k.Kind == Invalid {
			return k
		}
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
	s := StructOf(v.Type())
	at := address(v)
	if s.standsIn(at) {
		return notABlock
	}
	if n := s.origin(at); n != nil {
		return n
	}
	if problem := s.unreadable(at); problem != nil {
		return problem
	}
	var args []*Node
	detail := &Detail{GoType: s.Type}
	for _, f := range s.Fields {
		n := c.field(f, f.value(at))
		switch {
		case (f.Extra || f.promoted) && n != nil && n.Kind == Object:
			for i := 0; i < len(n.Args); i += 2 {
				if own := s.Field(n.Args[i].Text); own != nil && f.Extra && c.field(own, own.value(at)) != nil {
					return Errorf("%s is set both by the field %s of %s and in %s; keep one", own.Name, own.GoName, s.Type, f.GoName)
				} else if own == nil || f.Extra {
					args = append(args, n.Args[i], n.Args[i+1])
					detail.Fields = append(detail.Fields, f)
				}
			}
		case (f.Extra || f.promoted) && n != nil && n.Kind == Invalid:
			return n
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
		f.Omits() && v.IsZero(),
		f.omitEmpty && (kind == reflect.Slice || kind == reflect.Map) && v.Len() == 0:
		return nil
	}
	n := c.node(v)
	switch {
	case n == nil, f.isPartOfNothing(n):
		return nil
	case kind == reflect.Struct && !f.isValue && v.IsZero() && isBlank(n) && (f.ownTag || holdsValues(f.Type)):
		return nil
	case f.Has("string") && (n.Kind == Number || n == True || n == False):
		return New(String, n.Text)
	case f.Has("address"):
		return asAddress(n)
	}
	return n
}

// isPartOfNothing reports whether n is what tf.Empty or tf.Null left in this
// field. Once another field of the struct is set, this one counts as unset.
func (f *Field) isPartOfNothing(n *Node) bool {
	if n.Detail != &f.detail {
		return false
	}
	for n.Kind == Attr {
		n = n.Args[0]
	}
	return n == Null || n.Kind == Object && len(n.Args) == 0
}

// isBlank reports whether a struct gave an object or a tuple with nothing set.
func isBlank(n *Node) bool {
	return (n.Kind == Object || n.Kind == Tuple) && !slices.ContainsFunc(n.Args, func(arg *Node) bool { return arg != Unset })
}
