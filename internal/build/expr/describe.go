package expr

import (
	"reflect"

	"github.com/tfgo-dev/tfgo/internal/language/gotype"
)

// A Describer turns Go types into the types of the model, each struct once. The
// zero value is ready to use.
type Describer struct {
	structs map[reflect.Type]*gotype.Struct
}

var valueKinds = map[string]gotype.Kind{
	"String": gotype.String, "Number": gotype.Number, "Bool": gotype.Bool,
	"Provider": gotype.Provider, "List": gotype.List, "Map": gotype.Map,
}

// Type describes a Go type. The words are those of its field's tag, which tell a set from a list.
func (d *Describer) Type(t reflect.Type, words ...string) *gotype.Type {
	if IsValue(t) {
		return d.value(t, FormWords(words))
	}
	switch t.Kind() {
	case reflect.String:
		if IsKeyword(t) {
			return &gotype.Type{Kind: gotype.Keyword}
		}
		return &gotype.Type{Kind: gotype.GoString}
	case reflect.Slice, reflect.Map:
		if t.Name() != "" && !isBody(t) {
			break // a named collection may contain itself
		}
		if t.Kind() == reflect.Slice {
			return &gotype.Type{Kind: gotype.GoSlice, Elem: d.Type(t.Elem())}
		}
		return &gotype.Type{Kind: gotype.GoMap, Elem: d.Type(t.Elem())}
	case reflect.Pointer:
		if t.Elem().Kind() == reflect.Struct {
			inner := *d.Type(t.Elem(), words...)
			inner.Pointer = inner.Kind == gotype.Object
			return &inner
		}
	case reflect.Struct:
		return &gotype.Type{Kind: gotype.Object, Struct: d.Struct(t)}
	case reflect.Interface:
		if t.NumMethod() > 0 {
			return &gotype.Type{Kind: gotype.Object, Struct: &gotype.Struct{Package: t.PkgPath(), Name: t.Name()}}
		}
	}
	return &gotype.Type{Kind: gotype.GoAny}
}

func (d *Describer) value(t reflect.Type, forms []string) *gotype.Type {
	name, elem := ValueForm(t)
	if Renamed(t) != "" {
		return &gotype.Type{Kind: gotype.Any}
	}
	described := &gotype.Type{Kind: valueKinds[name]}
	if described.Kind == gotype.List {
		described.Ordering = gotype.Ordered
		if len(forms) > 0 && forms[0] == "set" {
			described.Ordering = gotype.Set
		}
		forms = forms[min(1, len(forms)):]
	}
	if elem != nil {
		described.Elem = d.Type(elem, forms...)
	}
	return described
}

// Struct describes a Go struct, without the field that takes its extra arguments.
func (d *Describer) Struct(t reflect.Type) *gotype.Struct {
	if known := d.structs[t]; known != nil {
		return known
	}
	if d.structs == nil {
		d.structs = map[reflect.Type]*gotype.Struct{}
	}
	s := &gotype.Struct{Package: t.PkgPath(), Name: t.Name()}
	d.structs[t] = s
	for _, f := range StructOf(t).Fields {
		if f.promoted && f.Type.Elem().Kind() == reflect.Struct {
			s.Fields = append(s.Fields, d.Struct(f.Type.Elem()).Fields...)
		}
		if f.Extra || f.promoted {
			continue
		}
		s.Fields = append(s.Fields, &gotype.Field{
			Name: f.Name, GoName: f.GoName, Type: d.Type(f.Type, f.Words...),
			Block: f.Block, Assignable: f.Has("assignable"), Min: f.Min, Max: f.Max,
			Required: f.Required, Optional: f.Has("optional"), Sensitive: f.Sensitive,
		})
	}
	return s
}

// FormWords returns the words of a tag or a tf.Form that refine a type.
func FormWords(words []string) []string {
	var forms []string
	for _, word := range words {
		if word == "set" || word == "list" || word == "object" || word == "tuple" {
			forms = append(forms, word)
		}
	}
	return forms
}
