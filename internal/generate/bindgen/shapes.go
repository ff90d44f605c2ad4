package bindgen

import (
	"errors"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/language/schema"
	configuration "github.com/tfgo-dev/tfgo/internal/model"
)

// Shapes gives the blocks of a configuration their schemas, without the work of
// naming and printing bindings. It is not safe for concurrent use.
type Shapes struct {
	// Find returns the schema of a provider, or nil. Resolver.AtHand is one such function.
	Find func(schema.Address) (*schema.Provider, error)

	models map[string]*model // by source; nil where there is no schema
	blocks map[shapeKey]configuration.Schema
	errs   []error
}

type shapeKey struct {
	source string
	blockKey
}

// Of is the Schemas of a load.Loader.
func (s *Shapes) Of(m *configuration.Module, b *configuration.Block) configuration.Schema {
	required, ok := m.ProviderOf(b)
	if !ok {
		return configuration.Schema{}
	}
	if s.blocks == nil {
		s.blocks = map[shapeKey]configuration.Schema{}
		s.models = map[string]*model{}
	}
	key := shapeKey{required.Source, blockKey{b.Kind, b.Labels[0]}}
	if _, made := s.blocks[key]; !made {
		s.blocks[key] = s.model(required.Source).shape(key.blockKey)
	}
	return s.blocks[key]
}

// Err returns the errors of Find.
func (s *Shapes) Err() error { return errors.Join(s.errs...) }

// Missing returns the sources of the providers for which Find had no schema.
func (s *Shapes) Missing() []string {
	var sources []string
	for source, m := range s.models {
		if m == nil {
			sources = append(sources, source)
		}
	}
	slices.Sort(sources)
	return sources
}

func (s *Shapes) model(source string) *model {
	if m, sought := s.models[source]; sought {
		return m
	}
	s.models[source] = nil
	address, err := schema.ParseAddress(source)
	if err != nil || len(s.errs) > 0 { // a bad source is the engine's to report
		return nil
	}
	provider, err := s.Find(address)
	if err != nil {
		s.errs = append(s.errs, err)
	} else if provider != nil {
		s.models[source] = &model{schema: provider, names: names{Stems: make([]string, len(provider.Blocks))}}
	}
	return s.models[source]
}

// shape returns the schema of a type of block. The model may be nil.
func (m *model) shape(key blockKey) configuration.Schema {
	if m == nil {
		return configuration.Schema{}
	}
	f := m.family()
	defer f.markFields()
	if key.kind == "provider" {
		return configuration.Schema{Arguments: f.config()}
	}
	index := slices.IndexFunc(m.schema.Blocks, func(b schema.Block) bool { return b.Type == key.typ && b.Kind == key.kind })
	if index < 0 {
		return configuration.Schema{}
	}
	block := f.block(index)
	if block.Ref == nil {
		return configuration.Schema{Arguments: block.Args}
	}
	return configuration.Schema{Arguments: block.Args, Value: &gotype.Type{Kind: gotype.Object, Struct: block.Ref}}
}

// markFields adds what bindings do not tell: which attributes are computed, and
// which of those that are only read are sensitive.
func (f *family) markFields() {
	for _, d := range f.declarations {
		for _, in := range d.body {
			if field := d.Field(in.Name); field != nil {
				field.Computed = in.Is(schema.Computed)
				field.Sensitive = in.Is(schema.Sensitive | schema.WriteOnly)
			}
		}
	}
}
