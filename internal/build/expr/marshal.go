package expr

import (
	"bytes"
	"encoding"
	"encoding/json"
	"math/big"
	"reflect"
	"strconv"
)

// special converts the types whose Go kind does not tell their meaning, and
// returns nil for the others.
func (c *converter) special(v reflect.Value) *Node {
	switch t := v.Type(); {
	case IsKeyword(t):
		return NewKeyword(v.String())
	case t == reflect.TypeFor[json.Number]():
		return Decimal(v.String())
	case t == reflect.TypeFor[*Node]():
		return v.Interface().(*Node)
	case t.Kind() == reflect.Pointer, t.Kind() == reflect.Interface, t.Kind() != reflect.Struct && t.PkgPath() == "",
		reflect.PointerTo(t).NumMethod() == 0:
		return nil
	}
	switch pointer := reflect.NewAt(v.Type(), address(v)).Interface().(type) {
	case *big.Float:
		return Decimal(pointer.Text('f', -1))
	case json.Marshaler:
		return c.marshaled(pointer, v.Type())
	case encoding.TextMarshaler:
		return textOf(pointer, v.Type())
	}
	return nil
}

// marshaled returns the value that a type's own JSON stands for.
func (c *converter) marshaled(m json.Marshaler, t reflect.Type) *Node {
	var value any
	text, err := m.MarshalJSON()
	if err == nil {
		err = json.Unmarshal(text, new(json.RawMessage)) // a decoder would ignore what follows the value
	}
	if err == nil {
		decoder := json.NewDecoder(bytes.NewReader(text))
		decoder.UseNumber()
		err = decoder.Decode(&value)
	}
	if err != nil {
		return Errorf("a Go %s cannot be written as JSON: %v", t, err)
	}
	return c.node(reflect.ValueOf(&value).Elem())
}

func textOf(m encoding.TextMarshaler, t reflect.Type) *Node {
	text, err := m.MarshalText()
	if err != nil {
		return Errorf("a Go %s cannot be written as text: %v", t, err)
	}
	return New(String, string(text))
}

// keyOf returns the key of a Go map as encoding/json spells it, or nil if it is no text.
func keyOf(v reflect.Value) *Node {
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	switch {
	case v.Kind() == reflect.String:
		return New(String, v.String())
	case !v.IsValid(), v.Kind() == reflect.Pointer && v.IsNil():
		return nil
	}
	if m, ok := v.Interface().(encoding.TextMarshaler); ok {
		return textOf(m, v.Type())
	}
	switch {
	case v.CanInt():
		return New(String, strconv.FormatInt(v.Int(), 10))
	case v.CanUint():
		return New(String, strconv.FormatUint(v.Uint(), 10))
	}
	return nil
}
