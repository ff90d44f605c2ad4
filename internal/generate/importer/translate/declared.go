package translate

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/generate/importer/structs"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
	"github.com/tfgo-dev/tfgo/internal/model"
)

// typeDecls gives each declaration the Go type of its variable. Variables come
// first, so that their structs get the first choice of names.
func (p *Package) typeDecls() {
	for _, d := range p.decls {
		if d.kind() == "variable" {
			p.structs.Reserve(d.Block.Name())
		}
	}
	for _, d := range p.decls {
		if d.kind() == "variable" {
			p.typeDecl(d)
		}
	}
	for _, d := range p.decls {
		p.typeDecl(d)
	}
}

// typeDecl also tells the model the type, so that it infers others from it.
func (p *Package) typeDecl(d *Decl) {
	if d.instance != nil {
		return
	}
	d.instance = anyType // in a cycle, this is what the declaration sees of itself
	b := d.Block
	switch callee := p.Callees[b]; {
	case d.kind() == "variable":
		d.constraint = p.variableConstraint(b)
		d.instance = d.constraint.Type
	case d.kind() == language.Local:
		d.instance = p.localType(b)
	case d.kind() == "provider":
		d.instance = providerType
		return
	case p.Reads[b] != nil:
		d.instance = &gotype.Type{Kind: gotype.Object, Struct: p.Reads[b].Outputs, Pointer: true}
		state := &gotype.Struct{Fields: []*gotype.Field{{Name: "outputs", Type: d.instance}}}
		b.Schema.Value = &gotype.Type{Kind: gotype.Object, Struct: state}
		return
	case callee != nil:
		d.instance = &gotype.Type{Kind: gotype.Object, Struct: callee.Outputs, Pointer: true}
	default:
		d.instance = cmp.Or(b.Schema.Value, anyType)
		return
	}
	for _, m := range p.Model.Modules() {
		if merged := m.Lookup(b.Address); merged != nil && merged.Written() == b {
			merged.Schema.Value = d.instance
		}
	}
}

// variableConstraint returns the type of a variable. One that declares none, or
// one that is malformed, has the Go type of its default.
func (p *Package) variableConstraint(variable *model.Block) *structs.Constraint {
	if c := p.structs.Constraint(variable.Constraint(), variable, variable.Name()); c != nil {
		return c
	}
	c := &structs.Constraint{Type: anyType}
	if value := variable.Argument("default"); value != nil {
		c.Type = p.structs.GoType(p.Model.ModuleOf(variable.File).TypeOf(value, nil))
	}
	return c
}

var tagsName = regexp.MustCompile(`(?i)(^|[_-])(tags|labels)$|^tags_`)

// localType returns the Go type of a local value. Providers take tags as a map of
// strings, so a bool among them is converted once here, and not at each use.
func (p *Package) localType(local *model.Block) *gotype.Type {
	m := p.Model.ModuleOf(local.File)
	m.References(local.Value(), nil, func(r model.Reference) {
		if d := p.declOf(r.Block); d != nil {
			p.typeDecl(d)
		}
	})
	t := m.TypeOf(local.Value(), nil)
	if tagsName.MatchString(local.Name()) && isFlatMap(t) {
		return mapOf(stringType)
	}
	return p.structs.Records(cmp.Or(alikeRecords(m, local.Value()), t), local, local.Name())
}

// isFlatMap reports whether a value is a map or an object, of which nothing is
// known to be a collection or an object.
func isFlatMap(t *gotype.Type) bool {
	isFlat := func(part *gotype.Type) bool { return part == nil || isScalar(part) }
	if is(t, gotype.Map) {
		return isFlat(t.Elem)
	}
	return model.ShapeOf(t) == model.Mapping && every(t.Struct.Fields, func(f *gotype.Field) bool { return isFlat(f.Type) })
}

// alikeRecords returns the type of a literal list or map of objects that have some
// keys in common, but not all: one struct with every key, of which each object
// leaves some unset. For any other expression it returns nil.
func alikeRecords(m *model.Module, x hclwrite.Expr) *gotype.Type {
	records, isList := syntax.Elements(x)
	if object, ok := x.(*hclwrite.Object); ok {
		for _, entry := range object.Entries {
			records = append(records, entry.Value)
		}
	}
	var names []string
	values := map[string][]hclwrite.Element{}
	for _, record := range records {
		object, ok := record.(*hclwrite.Object)
		if !ok || !hasDistinctKeys(object) || !every(object.Entries, func(e hclwrite.Entry) bool { return syntax.Word(e.Key) != "" }) {
			return nil
		}
		for _, entry := range object.Entries {
			name := syntax.Word(entry.Key)
			if values[name] == nil {
				names = append(names, name)
			}
			values[name] = append(values[name], hclwrite.Element{X: entry.Value})
		}
	}
	inAll := func(name string) bool { return len(values[name]) == len(records) }
	if !slices.ContainsFunc(names, inAll) || every(names, inAll) {
		return nil
	}
	union := &gotype.Type{Kind: gotype.Object, Struct: &gotype.Struct{}}
	for _, name := range names {
		all := m.TypeOf(&hclwrite.Tuple{List: hclwrite.List{Elements: values[name]}}, nil)
		union.Struct.Fields = append(union.Struct.Fields, &gotype.Field{Name: name, Type: all.Elem})
	}
	if isList {
		return listOf(union)
	}
	return mapOf(union)
}
