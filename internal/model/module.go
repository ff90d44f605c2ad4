package model

import (
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
)

// A Module is a directory as one engine sees it.
type Module struct {
	Directory *Directory
	Engine    Engine

	// Blocks is in the order of the files. An override is merged into the block
	// that it changes; those of terraform blocks come last, as blocks of their own.
	Blocks []*Block
	// Duplicates has the blocks whose address an earlier block has. They are not in Blocks.
	Duplicates []*Block
	// Strays has the overrides that have no block to change. They are not in Blocks.
	Strays []*Block

	indexes  map[string]int // into Blocks, by address
	settings *Settings
	types    map[*Block]*gotype.Type
}

func newModule(d *Directory, engine Engine) *Module {
	size := 0
	for _, f := range d.Files {
		size += len(f.Blocks)
	}
	m := &Module{
		Directory: d, Engine: engine, Blocks: make([]*Block, 0, size),
		indexes: make(map[string]int, size), types: map[*Block]*gotype.Type{},
	}
	var overrides []*Block
	for _, f := range d.Files {
		switch {
		case !d.Loads(engine, f):
		case f.IsOverride():
			overrides = append(overrides, f.Blocks...)
		default:
			for _, b := range f.Blocks {
				m.add(b)
			}
		}
	}
	for _, b := range overrides {
		m.override(b)
	}
	return m
}

func (m *Module) add(b *Block) {
	if m.Lookup(b.Address) != nil {
		m.Duplicates = append(m.Duplicates, b)
		return
	}
	if b.Address != "" {
		m.indexes[b.Address] = len(m.Blocks)
	}
	m.Blocks = append(m.Blocks, b)
}

func (m *Module) override(b *Block) {
	i, found := m.indexes[b.Address]
	isDefaultProvider := b.Kind == "provider" && b.Address == language.AddressOf(b.Kind, b.Labels)
	switch {
	case found:
		m.Blocks[i] = merge(m.Blocks[i], b)
	case b.Address == "", isDefaultProvider: // a provider with no alias is there unasked
		m.add(b)
	default:
		m.Strays = append(m.Strays, b)
	}
}

// Lookup returns the block with an address, or nil.
func (m *Module) Lookup(address string) *Block {
	if i, found := m.indexes[address]; found {
		return m.Blocks[i]
	}
	return nil
}

// OfKind returns the well-formed blocks of a kind, such as "variable".
func (m *Module) OfKind(kind string) []*Block {
	var found []*Block
	for _, b := range m.Blocks {
		if b.Kind == kind && b.Language() != nil {
			found = append(found, b)
		}
	}
	return found
}

// Callee returns the module that a block calls, or nil if it is not at hand.
func (m *Module) Callee(call *Block) *Module {
	if call.Kind != "module" || m.Directory.Callee == nil {
		return nil
	}
	if d := m.Directory.Callee(m, call); d != nil {
		return d.For(m.Engine)
	}
	return nil
}
