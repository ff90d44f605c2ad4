package expr

import (
	"reflect"
	"runtime"
	"sync"
	"unsafe"
	"weak"
)

// A struct with no fields, such as the outputs of a module that has none, has
// nowhere to keep what it stands for. So a pointer to one really points to a
// Handle, and handles says which addresses are such. An entry lasts as long as
// the program holds the pointer.
var handles sync.Map // uintptr -> weak.Pointer[Handle]

// allocate returns the address of a new t that is to stand for a node.
func allocate(t reflect.Type, n *Node) unsafe.Pointer {
	if t.Size() > 0 {
		return reflect.New(t).UnsafePointer()
	}
	handle := new(Hold(n))
	key := uintptr(unsafe.Pointer(handle))
	entry := weak.Make(handle)
	handles.Store(key, entry)
	runtime.AddCleanup(handle, func(key uintptr) { handles.CompareAndDelete(key, entry) }, key)
	return unsafe.Pointer(handle)
}

// emptyOrigin returns the node that a pointer to an empty struct stands for, or nil.
func emptyOrigin(pointer reflect.Value) *Node {
	if pointer.Kind() != reflect.Pointer || pointer.Type().Elem().Size() > 0 {
		return nil
	}
	entry, found := handles.Load(pointer.Pointer())
	if !found {
		return nil
	}
	if handle := entry.(weak.Pointer[Handle]).Value(); handle != nil {
		return handle.node
	}
	return nil
}
