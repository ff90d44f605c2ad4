package expr

import (
	"fmt"
	"reflect"
	"slices"
	"unsafe"
)

// Expand makes the Go value that target points to stand for a node. A struct
// gets a reference to one attribute of the node in each field.
func Expand(target any, n *Node) {
	if n == nil {
		return
	}
	pointer := reflect.ValueOf(target)
	expand(pointer.Type().Elem(), pointer.UnsafePointer(), n, nil)
}

// Fields are reached by offset: a resource has up to hundreds, some are not
// exported, and reflection on each would be most of the time of synthesis.
func expand(t reflect.Type, at unsafe.Pointer, n *Node, pointers []reflect.Type) {
	switch {
	case IsValue(t):
		*(*Handle)(at) = Hold(n)
	case slices.Contains(pointers, t):
		Complain(n, fmt.Sprintf("%s contains itself, so it cannot stand for a Terraform value; use tf.Any for the inner part", t))
	case t.Kind() == reflect.Pointer:
		fresh := allocate(t.Elem(), n)
		expand(t.Elem(), fresh, n, append(pointers, t))
		*(*unsafe.Pointer)(at) = fresh
	case t.Kind() == reflect.Struct:
		StructOf(t).expand(at, n, pointers)
	case t.Kind() == reflect.Interface && t.NumMethod() == 0:
		reflect.NewAt(t, at).Elem().Set(reflect.ValueOf(n))
	default:
		Complain(n, fmt.Sprintf("a Go %s cannot hold a value that only Terraform knows; use a type of package tf, such as tf.String and tf.Str(\"text\")", t))
	}
}

func (s *Struct) expand(at unsafe.Pointer, n *Node, pointers []reflect.Type) {
	if why := s.unfillable(); why != "" {
		Complain(n, why)
	}
	for _, f := range s.Fields {
		if f.isValue {
			*f.handle(at) = Handle{node: n, field: f}
			continue
		}
		if f.promoted {
			Complain(n, fmt.Sprintf("%s embeds the pointer %s, so it cannot stand for a Terraform value; embed the struct itself", s.Type, f.Type))
		}
		expand(f.Type, unsafe.Add(at, f.offset), f.of(n), pointers)
	}
	if s.self != nil {
		*s.self.handle(at) = Hold(n)
	}
}

func (f *Field) handle(structAt unsafe.Pointer) *Handle {
	return (*Handle)(unsafe.Add(structAt, f.offset))
}

func (f *Field) value(structAt unsafe.Pointer) reflect.Value {
	return reflect.NewAt(f.Type, unsafe.Add(structAt, f.offset)).Elem()
}

// address returns where a struct is, or where a copy of it is.
func address(v reflect.Value) unsafe.Pointer {
	if !v.CanAddr() {
		copied := reflect.New(v.Type())
		copied.Elem().Set(v)
		return copied.UnsafePointer()
	}
	return unsafe.Pointer(v.UnsafeAddr())
}

// origin returns the node that a struct was expanded from, or nil if it was not
// or if a field has changed since.
func (s *Struct) origin(at unsafe.Pointer) *Node {
	var base *Node
	if s.self != nil {
		base = s.self.handle(at).node
		if base == nil {
			return nil
		}
	}
	for _, f := range s.Fields {
		from := f.origin(at)
		if from == nil || base != nil && from != base {
			return nil
		}
		base = from
	}
	return base
}

// origin returns the node whose attribute this field holds, or nil.
func (f *Field) origin(structAt unsafe.Pointer) *Node {
	if f.isValue {
		if h := f.handle(structAt); h.field == f {
			return h.node
		}
		return nil
	}
	v := reflect.Indirect(f.value(structAt))
	if v.Kind() != reflect.Struct || v.Type() == f.Owner {
		return nil
	}
	if n := StructOf(v.Type()).origin(address(v)); n != nil && n.Detail == &f.detail {
		return n.Args[0]
	}
	return nil
}
