package expr

import (
	"slices"
)

// selfKey is where a tf.Body keeps what a struct keeps in its ref field. It
// is not a name, so no argument has it.
const selfKey = ""

// A Body is the content of a block.
type Body struct {
	Struct *Struct // nil if the Go value was a map
	Items  []Item
}

// An Item is an argument (Value is set) or all the nested blocks of one type.
type Item struct {
	Name   string
	Field  *Field // that gave it: its own, an Extra field, or nil
	Value  *Node
	Nested []Nested
}

var firstField = &Field{First: true}

// First returns a string argument that is written before the others.
func First(name, text string) Item { return FirstValue(name, New(String, text)) }

// FirstValue is First for any expression.
func FirstValue(name string, value *Node) Item {
	return Item{Name: name, Field: firstField, Value: value}
}

// A Nested is one nested block.
type Nested struct {
	Labels []*Node
	Body   *Body

	// A dynamic block has a collection and a Variable for its iterator.
	ForEach, Iterator *Node

	// Block is set instead of all else for a data source inside a check.
	Block *Block
}

// Item returns the item of a name, or nil.
func (b *Body) Item(name string) *Item {
	for i := range b.Items {
		if b.Items[i].Name == name {
			return &b.Items[i]
		}
	}
	return nil
}

// Value returns the value of an argument, or nil.
func (b *Body) Value(name string) *Node {
	if item := b.Item(name); item != nil {
		return item.Value
	}
	return nil
}

// Text returns the value of an argument if it is a literal string, or "".
func (b *Body) Text(name string) string {
	if n := b.Value(name); n != nil && n.Kind == String {
		return n.Text
	}
	return ""
}

// Blocks returns the nested blocks of a type.
func (b *Body) Blocks(name string) []Nested {
	if item := b.Item(name); item != nil {
		return item.Nested
	}
	return nil
}

// Values calls visit for each expression in the body, at any depth of blocks.
func (b *Body) Values(visit func(*Node)) {
	for _, item := range b.Items {
		if item.Value != nil {
			visit(item.Value)
		}
		for _, nested := range item.Nested {
			if nested.ForEach != nil {
				visit(nested.ForEach)
			}
			if nested.Body != nil {
				nested.Body.Values(visit)
			}
		}
	}
}

// With returns a copy of the body that has an item, in place of any of that name.
func (b *Body) With(item Item) *Body {
	copied := &Body{Struct: b.Struct, Items: slices.Clone(b.Items)}
	if old := copied.Item(item.Name); old != nil {
		*old = item
	} else {
		copied.Items = slices.Insert(copied.Items, 0, item)
	}
	return copied
}
