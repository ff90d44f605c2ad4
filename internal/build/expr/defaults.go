package expr

import (
	"fmt"
	"reflect"
)

// Defaults returns the fields that the Defaults methods of a struct, and of
// those that it embeds, set. An outer method has the last word.
func (s *Struct) Defaults() (map[*Field]*Node, error) {
	byOffset := map[uintptr]*Node{}
	err := addDefaults(byOffset, s.Type, 0)
	defaults := map[*Field]*Node{}
	for _, f := range s.Fields {
		defaults[f] = byOffset[f.offset]
	}
	return defaults, err
}

func addDefaults(byOffset map[uintptr]*Node, t reflect.Type, base uintptr) error {
	method := reflect.New(t).MethodByName("Defaults")
	own := method.IsValid() && returnsOnly(method.Type(), t)
	promoted := false
	for field := range t.Fields() {
		if field.Type.Kind() != reflect.Struct {
			continue
		}
		if inner := reflect.New(field.Type).MethodByName("Defaults"); field.Anonymous && method.IsValid() && inner.IsValid() {
			promoted = promoted || inner.Type() == method.Type()
		}
		if !newField(field, t, 0).inline {
			continue
		}
		if err := addDefaults(byOffset, field.Type, base+field.Offset); err != nil {
			return err
		}
	}
	switch {
	case !method.IsValid(), promoted && !own:
		return nil
	case !own:
		return fmt.Errorf("the method Defaults of %s has to take nothing and return a %[1]s; change it, or give it another name", t)
	}
	switch n := Of(method.Call(nil)[0].Interface()); {
	case n == nil:
	case n.Kind == Invalid:
		return fmt.Errorf("the defaults of %s: %s", t, n.Text)
	case n.Kind == Object && n.Detail != nil:
		for i, f := range n.Fields {
			byOffset[base+f.offset] = n.Args[2*i+1]
		}
	}
	return nil
}

// returnsOnly reports whether a function takes nothing and returns t or a pointer to it.
func returnsOnly(function, t reflect.Type) bool {
	return function.NumIn() == 0 && function.NumOut() == 1 && (function.Out(0) == t || function.Out(0) == reflect.PointerTo(t))
}
