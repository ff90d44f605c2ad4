// Package forms says which Go struct holds the content of each kind of block: one
// of the library, or one of some bindings.
package forms

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/synth"
	"github.com/tfgo-dev/tfgo/synth/backend"
	"github.com/tfgo-dev/tfgo/synth/tf"
)

// A Form is a Go type that holds the content of a block.
type Form struct {
	Type    *gotype.Type             // nil for tf.Body
	Fields  map[string]*gotype.Field // by name in HCL
	Extra   string                   // the Go name of the field for everything else
	Labels  []string                 // the Go names of the fields for labels
	Dynamic bool                     // tf.Dynamic takes it

	schema *gotype.Struct // once it is asked for
}

// Untyped is the form of tf.Body.
var Untyped = &Form{Dynamic: true}

// A Catalog makes each form once.
type Catalog struct {
	describer expr.Describer
	byStruct  map[*gotype.Struct]*Form
	byType    map[reflect.Type]*Form
	others    map[*gotype.Field]*Form // for a label that is none of a field's Variants
}

// NewCatalog returns an empty catalog.
func NewCatalog() *Catalog {
	return &Catalog{byStruct: map[*gotype.Struct]*Form{}, byType: map[reflect.Type]*Form{}, others: map[*gotype.Field]*Form{}}
}

// libraryArgs has the struct of package synth for each kind of block.
var libraryArgs = map[string]reflect.Type{
	"resource":  reflect.TypeFor[synth.ResourceArgs](),
	"data":      reflect.TypeFor[synth.ResourceArgs](),
	"ephemeral": reflect.TypeFor[synth.ResourceArgs](),
	"action":    reflect.TypeFor[synth.ResourceArgs](),
	"provider":  reflect.TypeFor[synth.ProviderArgs](),
	"variable":  reflect.TypeFor[synth.VariableArgs[tf.Any]](),
	"output":    reflect.TypeFor[synth.OutputArgs](),
	"module":    reflect.TypeFor[synth.ModuleArgs](),
	"terraform": reflect.TypeFor[synth.TerraformArgs](),
	"language":  reflect.TypeFor[synth.LanguageArgs](),
	"check":     reflect.TypeFor[synth.CheckArgs](),
	"moved":     reflect.TypeFor[synth.MovedArgs](),
	"import":    reflect.TypeFor[synth.ImportArgs](),
	"removed":   reflect.TypeFor[synth.RemovedArgs](),
}

// metaArguments lists the fields that the structs of bindings have besides those of a schema.
var metaArguments = map[string][]string{
	"resource":  {"provider", "depends_on", "lifecycle", "connection", "provisioner"},
	"data":      {"provider", "depends_on", "lifecycle"},
	"ephemeral": {"provider", "depends_on", "lifecycle"},
	"action":    {"provider"},
	"provider":  {"alias"},
	"module":    {"source", "version", "providers", "depends_on", "lifecycle"},
}

// TopLevel returns the form of a kind of block. args is the struct that bindings
// have for it, or nil.
func (c *Catalog) TopLevel(kind string, args *gotype.Struct) *Form {
	if libraryArgs[kind] == nil {
		return Untyped
	}
	library := c.describe(libraryArgs[kind])
	if args == nil {
		return library
	}
	if c.byStruct[args] == nil {
		f := newForm(args)
		for _, name := range metaArguments[kind] {
			f.Fields[name] = library.Fields[name]
		}
		c.byStruct[args] = f
	}
	return c.byStruct[args]
}

func newForm(s *gotype.Struct) *Form {
	f := &Form{Type: &gotype.Type{Kind: gotype.Object, Struct: s}, Extra: "Extra", Fields: map[string]*gotype.Field{}}
	for _, field := range s.Fields {
		f.Fields[field.Name] = field
	}
	return f
}

// Schema returns a struct with all the fields of a typed form, as the model's checks take it.
func (f *Form) Schema() *gotype.Struct {
	if f.schema == nil {
		own := f.Type.Struct
		f.schema = &gotype.Struct{Package: own.Package, Name: own.Name}
		for _, name := range slices.Sorted(maps.Keys(f.Fields)) {
			f.schema.Fields = append(f.schema.Fields, f.Fields[name])
		}
	}
	return f.schema
}

// Nested returns the form of the blocks that a field holds, given their labels,
// or nil if the field cannot hold such a block.
func (c *Catalog) Nested(field *gotype.Field, labels []string) *Form {
	if field.Variants != nil {
		if len(labels) != 1 {
			return nil
		}
		return cmp.Or(c.byStruct[field.Variants[labels[0]]], c.others[field])
	}
	t := field.Type
	if t.Kind == gotype.GoSlice {
		t = t.Elem
	}
	if t.Kind != gotype.Object {
		return nil
	}
	if c.byStruct[t.Struct] == nil {
		c.byStruct[t.Struct] = newForm(t.Struct)
		c.byStruct[t.Struct].Dynamic = true
	}
	f := *c.byStruct[t.Struct]
	if len(labels) != len(f.Labels) {
		return nil
	}
	f.Type = &gotype.Type{Kind: gotype.Object, Struct: t.Struct, Alias: t.Alias}
	return &f
}

// describe returns the form of one of the library's structs.
func (c *Catalog) describe(t reflect.Type) *Form {
	if known := c.byType[t]; known != nil {
		return known
	}
	s := c.describer.Struct(t)
	f := newForm(s)
	f.Extra = ""
	c.byType[t] = f
	c.byStruct[s] = f
	for field := range t.Fields() {
		if field.Tag.Get("tf") == ",label" {
			f.Labels = append(f.Labels, field.Name)
		}
	}
	for _, field := range expr.StructOf(t).Fields {
		switch {
		case field.Extra:
			f.Extra = field.GoName
		case field.Block:
			c.describeNested(f.Fields[field.Name], field.Type)
		}
	}
	return f
}

// describeNested makes the forms of the blocks that a field of type t holds. The
// field for a backend or for provisioners gets a struct for each label.
func (c *Catalog) describeNested(field *gotype.Field, t reflect.Type) {
	structOf := func(value any) *gotype.Struct { return c.describe(reflect.TypeOf(value)).Type.Struct }
	switch t {
	case reflect.TypeFor[synth.Backend]():
		field.Variants = map[string]*gotype.Struct{}
		for _, b := range backend.All() {
			field.Variants[b.BackendType()] = structOf(b)
		}
		c.others[field] = c.describe(reflect.TypeFor[synth.OtherBackend]())
	case reflect.TypeFor[[]synth.Provisioner]():
		field.Variants = map[string]*gotype.Struct{}
		for _, p := range []synth.Provisioner{synth.LocalExec{}, synth.RemoteExec{}, synth.FileCopy{}} {
			field.Variants[p.ProvisionerType()] = structOf(p)
		}
		c.others[field] = c.describe(reflect.TypeFor[synth.OtherProvisioner]())
	default:
		c.describe(t.Elem()) // of a pointer, a slice or a map
	}
}
