package expr

import "reflect"

// Secrets remembers the sensitive fields of each struct.
type Secrets map[*Struct][]string

// Of lists the paths of the sensitive fields in and below a struct.
func (memo Secrets) Of(s *Struct) []string {
	paths, known := memo[s]
	if known || s == nil {
		return paths
	}
	memo[s] = nil // a type may contain itself
	for _, f := range s.Fields {
		if f.Sensitive {
			paths = append(paths, f.Name)
		} else if inner := innermostStruct(f.Type); inner != nil {
			for _, path := range memo.Of(StructOf(inner)) {
				paths = append(paths, f.Name+"."+path)
			}
		}
	}
	memo[s] = paths
	return paths
}

func innermostStruct(t reflect.Type) reflect.Type {
	for t != nil {
		switch kind := t.Kind(); {
		case IsValue(t):
			_, t = ValueForm(t)
		case kind == reflect.Struct:
			return t
		case kind == reflect.Pointer, kind == reflect.Slice, kind == reflect.Map:
			t = t.Elem()
		default:
			return nil
		}
	}
	return nil
}
