package structs

import (
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/model"
)

// The model gives an object literal a struct with no name, and nil to what has no
// type, such as null. This file chooses the Go types that hold those values.

var anyType = &gotype.Type{Kind: gotype.Any}

// GoType returns the Go type for a type of the model, and declares none. An object
// is a map if its values have one type, a record if the package has declared one
// for it, and otherwise tf.Any.
func (p *Package) GoType(t *gotype.Type) *gotype.Type { return p.choose(t, nil, "") }

// Records is GoType for the value of a local. An object whose values differ in
// type gets a struct, a record, which is named after name and belongs to the block.
func (p *Package) Records(t *gotype.Type, owner *model.Block, name string) *gotype.Type {
	return p.choose(t, owner, name)
}

func (p *Package) choose(t *gotype.Type, owner *model.Block, name string) *gotype.Type {
	switch {
	case t == nil:
		return anyType
	case t.Kind == gotype.List, t.Kind == gotype.Map:
		return &gotype.Type{Kind: t.Kind, Elem: p.choose(t.Elem, owner, singular(name)), Ordering: t.Ordering}
	case t.Kind != gotype.Object, t.Struct.Name != "":
		return t
	}
	elem := model.ElemOf(t)
	switch {
	case model.ShapeOf(t) == model.Sequence:
		return &gotype.Type{Kind: gotype.List, Elem: p.choose(elem, owner, singular(name))}
	case elem == nil || isSpecific(elem):
		return &gotype.Type{Kind: gotype.Map, Elem: p.choose(elem, owner, singular(name))}
	}
	return p.record(t.Struct, owner, name)
}

// isSpecific reports whether a type has no tf.Any in place of itself or of its elements.
func isSpecific(t *gotype.Type) bool {
	for t.Elem != nil {
		t = t.Elem
	}
	return t.Kind != gotype.Any
}

// record returns the struct with the fields of an object. With no owner, it declares none.
func (p *Package) record(object *gotype.Struct, owner *model.Block, name string) *gotype.Type {
	var fields []*gotype.Field
	for _, f := range object.Fields {
		fields = append(fields, &gotype.Field{Name: f.Name, Type: p.choose(f.Type, owner, name+"_"+f.Name)})
	}
	if !slices.ContainsFunc(fields, func(f *gotype.Field) bool { return f.Type.Kind != gotype.Any }) {
		return anyType
	}
	signature := signatureOf(fields)
	if known := p.records[signature]; known != nil {
		return known
	}
	if owner == nil {
		return anyType
	}
	portable := !slices.ContainsFunc(fields, func(f *gotype.Field) bool { return !p.project.isPortable(f.Type) })
	d, isNew := p.declare(name+" "+signature, portable, owner, name)
	if isNew {
		p.NameFields(fields)
		d.Fields = fields
	}
	p.records[signature] = d.asType()
	return d.asType()
}

// signatureOf returns a text that two lists of fields share if they differ only in order.
func signatureOf(fields []*gotype.Field) string {
	keys := make([]string, len(fields))
	for i, f := range fields {
		keys[i] = f.Name + " " + f.Type.Go(func(importPath string) string { return importPath })
	}
	slices.Sort(keys)
	return strings.Join(keys, ";")
}
