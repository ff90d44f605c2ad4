package expr

import (
	"fmt"
	"reflect"
	"unsafe"
)

// notABlock is the problem with a block's stand-in where it would lose its meaning.
var notABlock = Errorf("tf.Dynamic, tf.Labeled, tf.OneOf and tf.AsBlocks give nested blocks, which cannot stand here; " +
	"put them in the field of a block or in a tf.Body or []tf.Body under its name, or use tf.For for a value")

// MakeDynamic makes the nested block that target points to a dynamic one. No
// block, which is nil, stays none.
func MakeDynamic(target any, forEach, iterator *Node) {
	if isNil(reflect.ValueOf(target).Elem()) {
		return
	}
	if forEach == nil {
		forEach = Unset
	}
	nested := Errorf("one tf.Dynamic returns the result of another; flatten the two collections into one")
	if body := reflect.ValueOf(target).Elem(); isBody(body.Type()) {
		dynamic := WithHeader(entriesOf(body), func(n *Nested) {
			if n.ForEach != nil {
				forEach = nested
			}
			n.ForEach = forEach
			n.Iterator = iterator
		})
		body.Set(reflect.ValueOf(dynamic))
		return
	}
	self := standIn(target)
	if self.node != nil {
		forEach = nested
	}
	*self = Hold(New(Dynamic, "").With(&Detail{Nested: []Nested{{ForEach: forEach, Iterator: iterator}}}))
}

// MakeSeveral makes the nested block that target points to stand for all of a slice.
func MakeSeveral(target, blocks any) {
	var item Item
	c := new(converter)
	v := reflect.ValueOf(blocks)
	for i := range v.Len() {
		c.addBlock(&item, v.Index(i), nil)
	}
	*standIn(target) = Hold(New(Blocks, "").With(&Detail{Nested: item.Nested}))
}

// MakeAssigned makes the nested block that target points to stand for a value.
func MakeAssigned(target any, value *Node) {
	*standIn(target) = Hold(New(Blocks, "", value))
}

// standIn returns the ref field of a nested block's struct. A struct behind a
// pointer is copied first, since the caller may share it.
func standIn(target any) *Handle {
	v := reflect.ValueOf(target).Elem()
	if v.Kind() == reflect.Pointer {
		copied := reflect.New(v.Type().Elem())
		if !v.IsNil() {
			copied.Elem().Set(v.Elem())
		}
		v.Set(copied)
		v = copied.Elem()
	}
	if v.Kind() != reflect.Struct || StructOf(v.Type()).self == nil {
		Complain(nil, fmt.Sprintf("%s is not a nested block of a provider; use such a block's struct, or a tf.Body", v.Type()))
		return new(Handle)
	}
	return StructOf(v.Type()).self.handle(address(v))
}

func isNil(v reflect.Value) bool {
	return (v.Kind() == reflect.Pointer || v.Kind() == reflect.Map) && v.IsNil()
}

// standsIn reports whether tf.Dynamic, tf.OneOf or tf.AsBlocks made a struct.
func (s *Struct) standsIn(at unsafe.Pointer) bool {
	if s.self == nil {
		return false
	}
	n := s.self.handle(at).node
	return n != nil && (n.Kind == Blocks || n.Kind == Dynamic)
}

// headerOf returns what tf.Dynamic or tf.Labeled put into a tf.Body, or nil.
func headerOf(v reflect.Value) *Nested {
	if !isBody(v.Type()) {
		return nil
	}
	header, _ := entriesOf(v)[selfKey].(*Nested)
	return header
}

// entriesOf returns a tf.Body as the map that it is.
func entriesOf(body reflect.Value) map[string]any {
	return body.Convert(reflect.TypeFor[map[string]any]()).Interface().(map[string]any)
}
