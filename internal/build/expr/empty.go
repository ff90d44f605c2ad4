package expr

import (
	"reflect"
	"sync"
	"unsafe"
)

// A struct with no fields, such as the outputs of a module that has none, has
// nowhere to keep what it stands for. A pointer to one gets an address of its
// own, and emptyStructs maps that to the node.
var emptyStructs sync.Map

// allocate returns the address of a new t that is to stand for a node.
func allocate(t reflect.Type, n *Node) unsafe.Pointer {
	if t.Size() > 0 {
		return reflect.New(t).UnsafePointer()
	}
	unique := unsafe.Pointer(new(Handle))
	emptyStructs.Store(unique, n)
	return unique
}

// emptyOrigin returns the node that a pointer to an empty struct stands for, or nil.
func emptyOrigin(pointer reflect.Value) *Node {
	if pointer.Kind() != reflect.Pointer || pointer.Type().Elem().Size() > 0 {
		return nil
	}
	known, _ := emptyStructs.Load(pointer.UnsafePointer())
	n, _ := known.(*Node)
	return n
}
