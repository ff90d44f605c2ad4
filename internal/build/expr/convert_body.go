package expr

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"unsafe"
)

// BodyOf reads a struct of arguments, a pointer to one, or a map.
func BodyOf(args any) *Body {
	v := reflect.Indirect(reflect.ValueOf(args))
	if !v.IsValid() {
		return &Body{}
	}
	if headerOf(v) != nil {
		return invalidBody(notABlock)
	}
	return new(converter).body(v)
}

func (c *converter) body(v reflect.Value) *Body {
	c.depth++
	if c.depth > maxNesting || c.failed != nil {
		return invalidBody(c.node(v))
	}
	defer func() { c.depth-- }()
	switch {
	case v.Kind() == reflect.Map && v.Type().Key().Kind() == reflect.String:
		return &Body{Items: c.entries(nil, nil, v)}
	case v.Kind() != reflect.Struct || IsValue(v.Type()):
		return invalidBody(Errorf("a block needs a struct of arguments or a tf.Body; pass one"))
	}
	s := StructOf(v.Type())
	at := address(v)
	if problem := s.unreadable(at); problem != nil {
		return invalidBody(problem)
	}
	items := make([]Item, 0, 4)
	for _, f := range s.Fields {
		if !f.isValue {
			items = c.appendField(items, f, at)
		} else if h := f.handle(at); h.node != nil {
			items = append(items, Item{Name: f.Name, Field: f, Value: h.Node()})
		}
	}
	return &Body{Struct: s, Items: items}
}

// invalidField marks the item that stands for a body that could not be read.
var invalidField = &Field{}

func invalidBody(problem *Node) *Body {
	return &Body{Items: []Item{{Name: "content", Field: invalidField, Value: problem}}}
}

// Unread reports whether the body holds the reason why its Go value could not be read.
func (b *Body) Unread() bool {
	return slices.ContainsFunc(b.Items, func(item Item) bool { return item.Field == invalidField })
}

func (c *converter) appendField(items []Item, f *Field, at unsafe.Pointer) []Item {
	switch f.Type.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Map, reflect.Interface:
		// Each starts with a word that is nil exactly when it is nil.
		if *(*unsafe.Pointer)(unsafe.Add(at, f.offset)) == nil {
			return items
		}
	}
	v := f.value(at)
	switch {
	case f.Extra && headerOf(v) != nil:
		return append(items, invalidBody(notABlock).Items...)
	case f.Extra:
		return c.entries(items, f, v)
	case f.promoted:
		return append(items, slices.DeleteFunc(c.body(v.Elem()).Items, func(item Item) bool { return StructOf(f.Owner).Field(item.Name) != nil })...)
	case f.Block:
		return c.appendBlocks(items, Item{Name: f.Name, Field: f}, v)
	case v.Kind() == reflect.String && v.Len() == 0:
		return items
	}
	if n := c.field(f, v); n != nil {
		items = append(items, Item{Name: f.Name, Field: f, Value: n})
	}
	return items
}

// entries appends the arguments and blocks of a map, in order of name.
func (c *converter) entries(items []Item, extra *Field, v reflect.Value) []Item {
	for _, key := range sortedKeys(v) {
		item := Item{Name: key.String(), Field: extra}
		value := v.MapIndex(key)
		if value.Kind() == reflect.Interface && !value.IsNil() {
			value = value.Elem()
		}
		switch t := value.Type(); {
		case t == reflect.TypeFor[*Nested]():
		case isBody(t), t.Kind() == reflect.Slice && t.Name() == "" && isBody(t.Elem()):
			items = c.appendBlocks(items, item, value)
		default:
			item.Value = c.node(value)
			if item.Value != nil {
				items = append(items, item)
			}
		}
	}
	return items
}

func sortedKeys(v reflect.Value) []reflect.Value {
	keys := v.MapKeys()
	slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
	return keys
}

func (c *converter) appendBlocks(items []Item, item Item, v reflect.Value) []Item {
	labeled := v.Kind() == reflect.Map && !isBody(v.Type()) && !item.Field.Has("body")
	switch {
	case v.Kind() == reflect.Slice && v.Len() == 0 && item.Field != nil && item.Field.Has("assignable"):
		item.Value = New(Tuple, "")
	case v.Kind() == reflect.Slice:
		for i := range v.Len() {
			c.addBlock(&item, v.Index(i), nil)
		}
	case labeled:
		for _, key := range sortedKeys(v) {
			c.addBlock(&item, v.MapIndex(key), []*Node{New(String, key.String())})
		}
	default:
		c.addBlock(&item, v, nil)
	}
	switch {
	case item.Value != nil && len(item.Nested) > 0:
		item.Value = Errorf("it is both assigned with tf.AsBlocks and given blocks; use one of the two")
		item.Nested = nil
	case item.Value == nil && len(item.Nested) == 0:
		return items
	}
	return append(items, item)
}

func (c *converter) addBlock(item *Item, v reflect.Value, labels []*Node) {
	for v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	if !v.IsValid() || isNil(v) {
		return
	}
	if header := headerOf(v); header != nil {
		nested := *header
		nested.Body = c.body(v)
		item.Nested = append(item.Nested, nested)
		return
	}
	nested := Nested{Labels: labels, Body: c.body(v)}
	if s := nested.Body.Struct; s != nil {
		at := address(v)
		nested.Labels = append(labels, s.labelsOf(v, at)...)
		if s.standsIn(at) {
			item.addStandIn(s.self.handle(at).node, nested)
			return
		}
	}
	item.Nested = append(item.Nested, nested)
}

// addStandIn adds what tf.Dynamic, tf.OneOf or tf.AsBlocks put into a struct.
func (item *Item) addStandIn(n *Node, own Nested) {
	switch {
	case n.Kind == Dynamic:
		own.ForEach = n.Nested[0].ForEach
		own.Iterator = n.Nested[0].Iterator
		item.Nested = append(item.Nested, own)
	case len(own.Body.Items) > 0:
		item.Value = Errorf("the result of tf.OneOf or tf.AsBlocks was changed; change what it is made from")
	case len(n.Args) == 0:
		item.Nested = append(item.Nested, n.Nested...)
	case item.Value != nil || item.Field == nil || !item.Field.Has("assignable"):
		item.Value = Errorf("these blocks cannot be assigned this way; use tf.Dynamic")
	default:
		item.Value = n.Args[0]
	}
}

func (s *Struct) labelsOf(v reflect.Value, at unsafe.Pointer) []*Node {
	var labels []*Node
	for _, f := range s.labels {
		labels = append(labels, New(String, f.value(at).String()))
	}
	if len(labels) > 0 || v.Type().NumMethod() == 0 {
		return labels
	}
	switch typed := v.Interface().(type) {
	case interface{ BackendType() string }:
		return []*Node{New(String, typed.BackendType())}
	case interface{ ProvisionerType() string }:
		return []*Node{New(String, typed.ProvisionerType())}
	}
	return nil
}

// WithHeader returns a copy of an untyped block, after change has set its
// labels or made it dynamic.
func WithHeader(body map[string]any, change func(*Nested)) map[string]any {
	var header Nested
	if known, ok := body[selfKey].(*Nested); ok {
		header = *known
	}
	change(&header)
	copied := map[string]any{}
	maps.Copy(copied, body)
	copied[selfKey] = &header
	return copied
}
