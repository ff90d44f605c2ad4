package expr

import (
	"fmt"
	"reflect"
)

// MakeDynamic makes the nested block that target points to a dynamic one.
func MakeDynamic(target any, forEach, iterator *Node) {
	if forEach == nil {
		forEach = Unset
	}
	nested := Errorf("one tf.Dynamic returns the result of another; flatten the two collections into one")
	if body, ok := target.(*Untyped); ok {
		*body = body.WithHeader(func(n *Nested) {
			if n.ForEach != nil {
				forEach = nested
			}
			n.ForEach, n.Iterator = forEach, iterator
		})
		return
	}
	self := standIn(target)
	if self.node != nil {
		forEach = nested
	}
	*self = Hold(New(Blocks, "").With(&Detail{Nested: []Nested{{ForEach: forEach, Iterator: iterator}}}).Flagged())
}

// MakeSeveral makes the nested block that target points to stand for all of a slice.
func MakeSeveral(target, blocks any) {
	var item Item
	c, v := new(converter), reflect.ValueOf(blocks)
	for i := range v.Len() {
		c.addBlock(&item, v.Index(i), nil)
	}
	*standIn(target) = Hold(New(Blocks, "").With(&Detail{Nested: item.Nested}))
}

// MakeAssigned makes the nested block that target points to stand for a value.
func MakeAssigned(target any, value *Node) {
	if value == nil {
		value = Unset
	}
	*standIn(target) = Hold(value)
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
