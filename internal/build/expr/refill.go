package expr

import (
	"reflect"
	"slices"
	"strconv"
)

// Refill is the reverse of BodyOf: it sets the struct or tf.Body that target
// points to from a body, and shares no slice, map or pointer with anything else.
// What a Go field cannot hold is left out.
func Refill(target any, b *Body) { refillBody(reflect.ValueOf(target).Elem(), b) }

func refillBody(v reflect.Value, b *Body) {
	if isBody(v.Type()) {
		for _, item := range b.Items {
			addUntyped(v, item)
		}
		if v.IsNil() {
			v.Set(reflect.MakeMap(v.Type()))
		}
		return
	}
	s := StructOf(v.Type())
	at := address(v)
	for _, item := range b.Items {
		f := s.Field(item.Name)
		if item.Field != nil && item.Field.Owner == s.Type && !item.Field.Extra {
			f = item.Field // a provider's argument may have the name of one of the language
		}
		switch {
		case f == nil || f.Block != (item.Value == nil) && !f.Has("assignable"):
			if extra := s.ExtraField(); extra != nil && isBody(extra.Type) {
				addUntyped(extra.value(at), item)
			}
		case f.Block:
			refillBlocks(f.value(at), item)
		default:
			refillValue(f.value(at), item.Value)
		}
	}
}

// ExtraField returns the field that takes the arguments that have none of their own, or nil.
func (s *Struct) ExtraField() *Field {
	for i := len(s.Fields) - 1; i >= 0; i-- {
		if s.Fields[i].Extra {
			return s.Fields[i]
		}
	}
	return nil
}

func addUntyped(body reflect.Value, item Item) {
	if body.IsNil() {
		body.Set(reflect.MakeMap(body.Type()))
	}
	entries := entriesOf(body)
	if item.Value != nil {
		entries[item.Name] = item.Value
		return
	}
	blocks := reflect.MakeSlice(reflect.SliceOf(body.Type()), len(item.Nested), len(item.Nested))
	for i, nested := range item.Nested {
		refillBlock(blocks.Index(i), nested)
	}
	entries[item.Name] = blocks.Interface()
}

// refillBlocks sets the field that holds the nested blocks of one type.
func refillBlocks(v reflect.Value, item Item) {
	t := v.Type()
	switch {
	case item.Value != nil && t.Kind() == reflect.Slice:
		if item.Value.Kind == Tuple && len(item.Value.Args) == 0 {
			v.Set(reflect.MakeSlice(t, 0, 0))
			return
		}
		v.Set(reflect.MakeSlice(t, 1, 1))
		MakeAssigned(v.Index(0).Addr().Interface(), item.Value)
	case item.Value != nil:
		MakeAssigned(v.Addr().Interface(), item.Value)
	case t.Kind() == reflect.Slice:
		v.Set(reflect.MakeSlice(t, len(item.Nested), len(item.Nested)))
		for i, nested := range item.Nested {
			refillBlock(v.Index(i), nested)
		}
	case t.Kind() == reflect.Map && !isBody(t):
		v.Set(reflect.MakeMap(t))
		for _, nested := range item.Nested {
			if len(nested.Labels) == 1 && nested.ForEach == nil {
				block := reflect.New(t.Elem()).Elem()
				refillBlock(block, Nested{Body: nested.Body})
				v.SetMapIndex(reflect.ValueOf(nested.Labels[0].Text), block)
			}
		}
	case len(item.Nested) == 1:
		refillBlock(v, item.Nested[0])
	case t.Kind() == reflect.Pointer && len(item.Nested) > 1:
		*standIn(v.Addr().Interface()) = Hold(New(Blocks, "").With(&Detail{Nested: item.Nested}))
	}
}

// refillBlock sets a struct, a pointer to one, an interface or a tf.Body from one nested block.
func refillBlock(v reflect.Value, nested Nested) {
	switch t := v.Type(); {
	case nested.Body == nil:
	case t.Kind() == reflect.Pointer:
		v.Set(reflect.New(t.Elem()))
		refillBlock(v.Elem(), nested)
	case t.Kind() == reflect.Interface:
		if s := nested.Body.Struct; s != nil && s.Type.AssignableTo(t) {
			block := reflect.New(s.Type).Elem()
			refillBlock(block, nested)
			v.Set(block)
		}
	case isBody(t):
		refillBody(v, nested.Body)
		if nested.ForEach != nil || nested.Labels != nil {
			v.Set(reflect.ValueOf(WithHeader(entriesOf(v), func(n *Nested) { *n = nested })))
		}
	case t.Kind() == reflect.Struct:
		refillBody(v, nested.Body)
		s := StructOf(t)
		for i := range min(len(s.labels), len(nested.Labels)) {
			s.labels[i].value(address(v)).SetString(nested.Labels[i].Text)
		}
		if nested.ForEach != nil && s.self != nil {
			MakeDynamic(v.Addr().Interface(), nested.ForEach, nested.Iterator)
		}
	}
}

// refillValue sets the field of an argument.
func refillValue(v reflect.Value, n *Node) {
	t := v.Type()
	switch kind := t.Kind(); {
	case n == Unset:
	case IsValue(t), kind == reflect.Interface && t.NumMethod() == 0:
		Expand(v.Addr().Interface(), n)
	case kind == reflect.Pointer:
		v.Set(reflect.New(t.Elem()))
		refillValue(v.Elem(), n)
	case kind == reflect.Struct:
		refillObject(v, n)
	case kind == reflect.Slice && n.Kind == Tuple:
		v.Set(reflect.MakeSlice(t, len(n.Args), len(n.Args)))
		for i, element := range n.Args {
			refillValue(v.Index(i), element)
		}
	case kind == reflect.Map && t.Key().Kind() == reflect.String && n.Kind == Object && !n.KeepsOrder:
		v.Set(reflect.MakeMap(t))
		for i := 0; i < len(n.Args); i += 2 {
			element := reflect.New(t.Elem()).Elem()
			refillValue(element, n.Args[i+1])
			v.SetMapIndex(reflect.ValueOf(n.Args[i].Text).Convert(t.Key()), element)
		}
	default:
		refillLiteral(v, n)
	}
}

// refillObject sets a struct from an object that was written out, or else makes it stand for the value.
func refillObject(v reflect.Value, n *Node) {
	s := StructOf(v.Type())
	at := address(v)
	if n.Kind == Object && n.Detail != nil && n.GoType == s.Type {
		body := &Body{}
		for i := 0; i < len(n.Args); i += 2 {
			body.Items = append(body.Items, Item{Name: n.Args[i].Text, Value: n.Args[i+1]})
		}
		refillBody(v, body)
	} else if canStandFor(s.Type) {
		s.expand(at, n, nil)
	}
}

// canStandFor reports whether Expand can make a Go type stand for a value.
func canStandFor(t reflect.Type, enclosing ...reflect.Type) bool {
	switch {
	case IsValue(t):
		return true
	case slices.Contains(enclosing, t):
		return false
	case t.Kind() == reflect.Pointer:
		return canStandFor(t.Elem(), append(enclosing, t)...)
	case t.Kind() == reflect.Struct:
		s := StructOf(t)
		isUnfit := func(f *Field) bool { return f.promoted || !canStandFor(f.Type, append(enclosing, t)...) }
		return s.unfillable() == "" && !slices.ContainsFunc(s.Fields, isUnfit)
	}
	return t.Kind() == reflect.Interface && t.NumMethod() == 0
}

func refillLiteral(v reflect.Value, n *Node) {
	switch {
	case v.Kind() == reflect.String && (n.Kind == String || n.Kind == Keyword):
		v.SetString(n.Text)
	case v.Kind() == reflect.Bool:
		v.SetBool(n == True)
	case n.Kind != Number:
	case v.CanInt():
		number, _ := strconv.ParseInt(n.Text, 10, 64)
		v.SetInt(number)
	case v.CanUint():
		number, _ := strconv.ParseUint(n.Text, 10, 64)
		v.SetUint(number)
	case v.CanFloat():
		number, _ := strconv.ParseFloat(n.Text, 64)
		v.SetFloat(number)
	}
}
