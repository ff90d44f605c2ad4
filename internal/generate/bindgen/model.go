package bindgen

import (
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/language/schema"
)

// A model is what the Go types of one package are built from.
type model struct {
	schema *schema.Provider
	target target
	names  names
	known  knowledge
}

// A role is what a struct is for. One body of a schema may give a struct for each.
type role uint8

const (
	arguments role = iota
	references
	object // a value, which serves as argument and as reference
)

// A typePath is the path to a struct from its resource.
type typePath struct {
	stem   string // InstanceRootBlockDevice
	joined string // Instance_RootBlockDevice, for when the stem is contested
	depth  int
}

func (p typePath) child(goName string) typePath {
	return typePath{p.stem + goName, p.joined + "_" + goName, p.depth + 1}
}

// A declaration is a struct, with what is needed to fill and to print it.
type declaration struct {
	*gotype.Struct
	typePath
	shape  shape // of a nested struct
	role   role
	body   schema.Body
	fixed  []fixedField // a struct of references has none, but avoids their names too
	hasRef bool         // ends with the field in which synthesis keeps its data
	hideID bool
}

type alias struct{ name, target string }

type shape struct {
	body schema.BodyID
	role role
}

// A family builds the types of one block, function or provider configuration.
// Equal shapes share a struct within a family, and never between two.
type family struct {
	*model
	declarations []*declaration // breadth first
	aliases      []alias
	claims       []claim

	shapes   map[shape]*gotype.Struct
	named    map[string]string // joined path -> name
	computed map[schema.BodyID]bool
}

func (m *model) family() *family {
	return &family{model: m, shapes: map[shape]*gotype.Struct{}, named: map[string]string{}, computed: map[schema.BodyID]bool{}}
}

func (f *family) config() *gotype.Struct {
	args := f.declare("ProviderArgs", &declaration{
		typePath: typePath{stem: "Provider", joined: "Provider"}, body: f.schema.Bodies[f.schema.Config], fixed: configFields,
	})
	f.fill()
	return args
}

func (f *family) block(index int) *Block {
	in, stem := f.schema.Blocks[index], f.names.Stems[index]
	at, body, fixed := typePath{stem: stem, joined: stem}, f.schema.Bodies[in.Body], fieldsOfBlock(in)
	if in.Kind == schema.Action {
		body = actionBody(in.Body, body)
	}
	block := &Block{Constructor: "New" + stem}
	// The old provider SDK marks every id as optional. A resource refuses it, but
	// many data sources look things up by it.
	block.Args = f.declare(stem+"Args", &declaration{
		typePath: at, body: body, fixed: fixed, hideID: in.Kind == schema.Resource,
	})
	if in.Kind != schema.Action {
		block.Ref = f.declare(stem, &declaration{
			typePath: at, role: references, body: body, fixed: fixed, hasRef: true,
		})
	}
	f.fill()
	return block
}

// actionBody returns the body of an action, whose schema is that of a nested block.
func actionBody(id schema.BodyID, body schema.Body) schema.Body {
	config := schema.Field{Name: "config", Type: schema.Type{Leaf: schema.Object, Body: id}, Flags: schema.Nested | schema.Optional}
	if slices.ContainsFunc(body, func(field schema.Field) bool { return field.Is(schema.Required) }) {
		config.Flags = schema.Nested | schema.Required
		config.Min = 1
	}
	return schema.Body{config}
}

func (f *family) function(index int) *Function {
	in, name := f.schema.Functions[index], f.names.Functions[index]
	function := &Function{GoName: name, Variadic: in.Variadic}
	for i, param := range in.Params {
		kind, primitive := primitives[param.Type.Leaf]
		if !primitive || param.Type.Collections != "" || in.Variadic && i == len(in.Params)-1 {
			kind = gotype.GoAny
		}
		function.Params = append(function.Params, &gotype.Type{Kind: kind})
	}
	at := typePath{stem: name, joined: name}
	if !strings.Contains(name, "_") {
		at.stem = strings.TrimPrefix(name, "Func")
	}
	function.Result = f.valueType(in.Result, object, at.child("Result"))
	f.fill()
	return function
}

func (f *family) declare(name string, d *declaration) *gotype.Struct {
	d.Struct = &gotype.Struct{Package: importPrefix + f.target.Package, Name: name}
	f.declarations = append(f.declarations, d)
	return d.Struct
}

// fill gives the declared structs their fields, which declares more of them.
// Going breadth first names each shape after its shortest path.
func (f *family) fill() {
	for i := 0; i < len(f.declarations); i++ {
		d := f.declarations[i]
		for j, goName := range fieldNames(d.body, d.fixed) {
			if in := d.body[j]; d.has(in) {
				field := &gotype.Field{Name: in.Name, GoName: goName, Doc: fieldDoc(in, d.role)}
				f.fillField(field, in, d)
				d.Fields = append(d.Fields, field)
			}
		}
	}
}

// has reports whether the struct has a Go field for a field of its body.
func (d *declaration) has(in schema.Field) bool {
	switch {
	case in.Name == "" || strings.Contains(in.Name, ","): // a struct tag cannot hold it
		return false
	case d.role == references:
		return !in.Is(schema.WriteOnly)
	case d.role == object:
		return true
	case d.hideID && in.Name == "id" && in.Is(schema.Computed):
		return false
	}
	return in.Is(schema.Required | schema.Optional)
}

func (f *family) fillField(field *gotype.Field, in schema.Field, d *declaration) {
	var at typePath
	if in.Type.Leaf == schema.Object {
		at = d.child(field.GoName)
	}
	switch {
	case d.role == references && in.Is(schema.Nested):
		field.Type = f.valueType(in.Type, references, at)
	case in.Is(schema.Nested):
		f.fillBlocks(field, in, at)
	case d.role == arguments && in.Type == schema.Type{Leaf: schema.Dynamic}:
		field.Type = &gotype.Type{Kind: gotype.GoAny}
	default:
		field.Type = f.valueType(in.Type, object, at)
	}
	if d.role != references {
		field.Required = in.Is(schema.Required) && in.Min == 0
		field.Optional = d.role == object && in.Is(schema.Optional)
		field.Sensitive = in.Is(schema.Sensitive | schema.WriteOnly)
	}
}

func (f *family) fillBlocks(field *gotype.Field, in schema.Field, at typePath) {
	field.Block = true
	field.Assignable = in.Is(schema.Assignable)
	field.Min = in.Min
	field.Max = in.Max
	field.Type = f.structType(shape{in.Type.Body, arguments}, at)
	switch {
	case in.Type.Collections == schema.Map:
		field.Type = &gotype.Type{Kind: gotype.GoMap, Elem: field.Type}
	case in.Type.Collections == "" || in.Max == 1:
		field.Type.Pointer = true
		field.Max = 1
	default:
		field.Type = &gotype.Type{Kind: gotype.GoSlice, Elem: field.Type}
	}
}

var primitives = map[schema.Leaf]gotype.Kind{schema.String: gotype.String, schema.Number: gotype.Number, schema.Bool: gotype.Bool}

// valueType returns the type that holds any expression of a type in the schema.
func (f *family) valueType(in schema.Type, r role, at typePath) *gotype.Type {
	t := &gotype.Type{Kind: gotype.Any}
	if kind, ok := primitives[in.Leaf]; ok {
		t.Kind = kind
	} else if in.Leaf == schema.Object && f.needsStruct(shape{in.Body, r}, at) {
		t = f.structType(shape{in.Body, r}, at)
	}
	for i := len(in.Collections); i > 0; i-- {
		switch in.Collections[i-1 : i] {
		case schema.List:
			t = &gotype.Type{Kind: gotype.List, Elem: t, Ordering: gotype.Ordered}
		case schema.Set:
			t = &gotype.Type{Kind: gotype.List, Elem: t, Ordering: gotype.Set}
		default:
			t = &gotype.Type{Kind: gotype.Map, Elem: t}
		}
	}
	return t
}

// deepestEcho is the depth up to which a reference to a nested block is a struct
// even though it only echoes arguments. Nobody reads back the rules of a
// firewall ten levels down, and their types would be a tenth of the AWS package.
const deepestEcho = 4

func (f *family) needsStruct(s shape, at typePath) bool {
	if s.role == references && at.depth > deepestEcho && !f.computes(s.body) {
		return false
	}
	return slices.ContainsFunc(f.schema.Bodies[s.body], (&declaration{role: s.role}).has)
}

// computes reports whether the provider computes anything in a body, at any depth.
func (f *family) computes(body schema.BodyID) bool {
	result, known := f.computed[body]
	if !known {
		result = slices.ContainsFunc(f.schema.Bodies[body], func(in schema.Field) bool {
			return in.Is(schema.Computed|schema.Assignable) || in.Type.Leaf == schema.Object && f.computes(in.Type.Body)
		})
		f.computed[body] = result
	}
	return result
}

// structType returns the struct for a shape. The first place to use a shape
// declares it, and each later one gets an alias, so that a name survives when
// an upgrade makes two shapes equal or different.
func (f *family) structType(s shape, at typePath) *gotype.Type {
	name, isNew := f.typeName(at, s.role)
	shared := f.shapes[s]
	if shared == nil {
		d := &declaration{typePath: at, shape: s, role: s.role, body: f.schema.Bodies[s.body], hasRef: s.role == arguments}
		if s.role != object {
			d.fixed = nestedFields
		}
		shared = f.declare(name, d)
		f.shapes[s] = shared
	}
	t := &gotype.Type{Kind: gotype.Object, Struct: shared}
	if name != shared.Name {
		t.Alias = name
		if isNew {
			f.aliases = append(f.aliases, alias{name, shared.Name})
		}
	}
	return t
}

// typeName names the type at a place. An object is reached twice: from the
// arguments and from the references.
func (f *family) typeName(at typePath, r role) (name string, isNew bool) {
	wish, joined := claim{at.stem, nestedRank}, at.joined
	if r == references {
		wish = claim{at.stem + "Ref", referenceRank}
		joined = joined + "_ref"
	}
	if name, ok := f.named[joined]; ok {
		return name, false
	}
	f.claims = append(f.claims, wish)
	name = wish.name
	if wish.rank <= f.names.Contested[name] {
		name = joined
	}
	f.named[joined] = name
	return name, true
}
