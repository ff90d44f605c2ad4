package importer

import (
	"bytes"
	"errors"
	"maps"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/generate/bindgen"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/model/problem"
)

// bindProviders finds the bindings of each block, and gives the model the schema
// of the Go struct that will hold it.
func (d *directory) bindProviders() {
	if slices.ContainsFunc(d.sources, (*source).isJSON) {
		// In JSON only a schema tells a nested block from an object.
		d.parse(func(m *model.Module, b *model.Block) model.Schema { return schemaIn(d.bindingsOf(m, b), b) })
	}
	if d.Model == nil {
		return
	}
	catalog := d.tree.project.Forms
	for _, f := range d.Model.Files {
		for _, b := range f.Blocks {
			if form := catalog.TopLevel(b.Kind, nil); b.Language() != nil && form.Type != nil && b.Kind != "module" {
				b.Schema.Arguments = form.Schema()
			}
		}
	}
	d.Model.Bind(func(m *model.Module, b *model.Block) model.Schema {
		bindings := d.bindingsOf(m, b)
		for _, part := range append([]*model.Block{b.Written()}, b.Parts...) {
			d.Bindings[part] = bindings
		}
		if bindings == nil {
			d.note(Untyped, b.Address, b.Position(), "there are no bindings for "+b.Labels[0])
			config, _ := b.ProviderConfig()
			d.notes[len(d.notes)-1].followsFromNoSchema = d.Providers[config.Name] == nil
		}
		schema := schemaIn(bindings, b)
		schema.Arguments = catalog.TopLevel(b.Kind, schema.Arguments).Schema()
		return schema
	})
	d.bindFunctions()
}

// schemaIn returns the schema that some bindings, which may be nil, have for a block.
func schemaIn(bindings *bindgen.Bindings, b *model.Block) model.Schema {
	switch {
	case bindings == nil:
		return model.Schema{}
	case b.Kind == "provider":
		return model.Schema{Arguments: bindings.Config}
	}
	binding := bindings.Block(b.Kind, b.Labels[0])
	schema := model.Schema{Arguments: binding.Args}
	if binding.Ref != nil {
		schema.Value = &gotype.Type{Kind: gotype.Object, Struct: binding.Ref, Pointer: true}
	}
	return schema
}

// bindingsOf returns the bindings that have a type for a block, or nil. A provider
// with no schema, such as google-beta, borrows those that the type's prefix names.
func (d *directory) bindingsOf(m *model.Module, b *model.Block) *bindgen.Bindings {
	config, _ := b.ProviderConfig()
	bindings := d.provider(m, config.Name)
	if b.Kind == "provider" {
		if bindings != nil && bindings.Name != config.Name {
			return nil // NewProvider would write another label
		}
		return bindings
	}
	if bindings == nil {
		bindings = d.provider(m, language.ImpliedProvider(b.Labels[0]))
	}
	if bindings == nil || bindings.Block(b.Kind, b.Labels[0]) == nil {
		return nil
	}
	return bindings
}

// bindFunctions finds the bindings of the providers whose functions are called.
func (d *directory) bindFunctions() {
	for _, m := range d.Model.Modules() {
		for _, name := range slices.Sorted(maps.Keys(m.Settings().Requirements)) {
			prefix := []byte("provider::" + name + "::")
			if slices.ContainsFunc(d.sources, func(s *source) bool { return bytes.Contains(s.native, prefix) }) {
				d.provider(m, name)
			}
		}
	}
}

// provider returns the bindings of the provider with a local name, or nil.
func (d *directory) provider(m *model.Module, name string) *bindgen.Bindings {
	if b, known := d.Providers[name]; known {
		return b
	}
	b, err := d.tree.bindingsFor(d.Path, d.diskPath(""), m.Requirement(name))
	d.Providers[name] = b
	switch {
	case errors.Is(err, bindgen.ErrNoSchema):
		d.note(NoSchema, "", problem.Position{File: d.diskPath("")}, err.Error())
	case err != nil:
		d.errs = append(d.errs, err)
	case b != nil && !slices.Contains(d.tree.bindings, b):
		d.tree.bindings = append(d.tree.bindings, b)
		d.tree.project.NameImport(b.ImportPath, b.Package)
	}
	return b
}

// bindingsFor returns the bindings for a requirement of the directory in a folder.
// They are nil if the source is malformed, which the engine will say.
func (t *tree) bindingsFor(dir, folder string, required model.Requirement) (*bindgen.Bindings, error) {
	short, err := bindgen.ShortSource(required.Source)
	if err != nil {
		return nil, nil
	}
	locked, err := bindgen.LockedVersions(folder)
	if err != nil {
		return nil, err
	}
	requirement := bindgen.Requirement{Source: required.Source, Locked: locked[short]}
	if required.Version != "" {
		requirement.Constraints = []string{required.Version}
	}
	return t.resolve(dir, requirement)
}
