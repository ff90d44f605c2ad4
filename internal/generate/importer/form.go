package importer

import (
	"reflect"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	library "github.com/tfgo-dev/tfgo/synth"
	"github.com/tfgo-dev/tfgo/synth/backend"
)

// A form is a Go type that holds the content of a block.
type form struct {
	typ     *gotype.Type // nil for tf.Body
	fields  map[string]*gotype.Field
	order   []*gotype.Field
	extra   string   // the Go name of the field for everything else
	labels  []string // the Go names of the fields for labels
	dynamic bool     // tf.Dynamic takes it
}

// untypedForm is that of tf.Body.
var untypedForm = &form{dynamic: true}

// forms makes each form once.
type forms struct {
	byStruct map[*gotype.Struct]*form
	byType   map[reflect.Type]*form
	choices  map[*gotype.Field]func(label string) *form // for fields of an interface type
}

func newForms() forms {
	return forms{byStruct: map[*gotype.Struct]*form{}, byType: map[reflect.Type]*form{}, choices: map[*gotype.Field]func(string) *form{}}
}

func newForm(s *gotype.Struct, extra string) *form {
	f := &form{typ: &gotype.Type{Kind: gotype.Object, Struct: s}, extra: extra, fields: map[string]*gotype.Field{}}
	f.add(s.Fields...)
	return f
}

func (f *form) add(fields ...*gotype.Field) {
	for _, field := range fields {
		f.fields[field.Name], f.order = field, append(f.order, field)
	}
}

// generated returns the form of a struct of some bindings, which also has the
// named fields of one of the library's forms.
func (fs *forms) generated(s *gotype.Struct, like *form, names ...string) *form {
	if fs.byStruct[s] == nil {
		f := newForm(s, "Extra")
		for _, name := range names {
			f.add(like.fields[name])
		}
		f.dynamic, fs.byStruct[s] = like == nil, f
	}
	return fs.byStruct[s]
}

// nested returns the form of the blocks that a field holds, given their labels,
// or nil if the field cannot hold such a block.
func (fs *forms) nested(field *gotype.Field, labels []string) *form {
	if choose := fs.choices[field]; choose != nil {
		if len(labels) != 1 {
			return nil
		}
		return choose(labels[0])
	}
	t := field.Type
	if t.Kind == gotype.GoSlice {
		t = t.Elem
	}
	if t.Kind != gotype.Object {
		return nil
	}
	f := *fs.generated(t.Struct, nil)
	if len(labels) != len(f.labels) {
		return nil
	}
	f.typ = &gotype.Type{Kind: gotype.Object, Struct: t.Struct, Alias: t.Alias}
	return &f
}

// formOf returns the form of one of the library's structs.
func formOf[T any](fs *forms) *form { return fs.describe(reflect.TypeFor[T]()) }

func (fs *forms) describe(t reflect.Type) *form {
	if known := fs.byType[t]; known != nil {
		return known
	}
	s := &gotype.Struct{Package: t.PkgPath(), Name: t.Name()}
	f := newForm(s, "")
	fs.byType[t], fs.byStruct[s] = f, f
	for field := range t.Fields() {
		if field.Tag.Get("tf") == ",label" {
			f.labels = append(f.labels, field.Name)
		}
	}
	for _, field := range expr.StructOf(t).Fields {
		if field.Extra {
			f.extra = field.GoName
			continue
		}
		described := &gotype.Field{
			Name: field.Name, GoName: field.GoName, Type: fs.describeType(field.Type), Block: field.Block,
			Required: field.Required, Sensitive: field.Sensitive, Min: field.Min, Max: field.Max,
		}
		s.Fields = append(s.Fields, described)
		f.add(described)
		switch field.Type {
		case reflect.TypeFor[library.Backend]():
			fs.choices[described] = fs.backend
		case reflect.TypeFor[[]library.Provisioner]():
			fs.choices[described] = fs.provisioner
		}
	}
	return f
}

func (fs *forms) describeType(t reflect.Type) *gotype.Type {
	if expr.IsValue(t) {
		name, elem := expr.ValueForm(t)
		kinds := map[string]gotype.Kind{
			"String": gotype.String, "Number": gotype.Number, "Bool": gotype.Bool,
			"Provider": gotype.Provider, "List": gotype.List, "Map": gotype.Map,
		}
		if elem != nil {
			return &gotype.Type{Kind: kinds[name], Elem: fs.describeType(elem)}
		}
		return &gotype.Type{Kind: kinds[name]}
	}
	switch t.Kind() {
	case reflect.String:
		if expr.IsKeyword(t) {
			return &gotype.Type{Kind: gotype.Keyword}
		}
		return &gotype.Type{Kind: gotype.GoString}
	case reflect.Slice:
		return &gotype.Type{Kind: gotype.GoSlice, Elem: fs.describeType(t.Elem())}
	case reflect.Map:
		return &gotype.Type{Kind: gotype.GoMap, Elem: fs.describeType(t.Elem())}
	case reflect.Pointer:
		return &gotype.Type{Kind: gotype.Object, Struct: fs.describe(t.Elem()).typ.Struct, Pointer: true}
	case reflect.Struct:
		return fs.describe(t).typ
	}
	if t.NumMethod() > 0 {
		return &gotype.Type{Kind: gotype.Object, Struct: &gotype.Struct{Package: t.PkgPath(), Name: t.Name()}}
	}
	return goAnyType
}

func (fs *forms) backend(label string) *form {
	for _, b := range backend.All() {
		if b.BackendType() == label {
			return fs.describe(reflect.TypeOf(b))
		}
	}
	return formOf[library.OtherBackend](fs)
}

func (fs *forms) provisioner(label string) *form {
	known := []library.Provisioner{library.LocalExec{}, library.RemoteExec{}, library.FileCopy{}}
	if i := slices.IndexFunc(known, func(p library.Provisioner) bool { return p.ProvisionerType() == label }); i >= 0 {
		return fs.describe(reflect.TypeOf(known[i]))
	}
	return formOf[library.OtherProvisioner](fs)
}
