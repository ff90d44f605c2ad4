// Package bindgen turns provider schemas into Go bindings.
//
// A Resolver finds a provider's schema and returns Bindings: the generated
// source, and the model of Go types that it was printed from.
package bindgen

import (
	"runtime"
	"slices"
	"sync"

	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/language/schema"
)

const (
	// Format is the version of the contract between bindings and package bind.
	Format = 1

	importPrefix = "github.com/tfgo-dev/tfgo/providers/"
)

// Bindings are the Go package for one provider. They are safe for concurrent use.
type Bindings struct {
	Package    string // aws
	ImportPath string
	Name       string   // aws
	Source     string   // hashicorp/aws
	Version    string   // 6.46.0, or "" if the schema came without one
	Resources  []string // the types that the package is limited to, or nil
	Schema     *schema.Provider

	// Config is the struct ProviderArgs. Like all Args in the model, it has only
	// the fields of the schema; the code adds those of the language.
	Config *gotype.Struct
	// Files returns the source by name: FileName, and any that match PartPattern.
	Files func() map[string][]byte

	blocks    map[blockKey]func() *Block
	functions map[string]func() *Function

	model *model
	used  sync.Map // the types that Block has returned
}

type blockKey struct{ kind, typ string }

// A Block is a type of resource, data source, ephemeral resource or action.
type Block struct {
	Constructor string // NewVPC, NewDataAMI
	Args        *gotype.Struct
	Ref         *gotype.Struct // nil for an action
}

// A Function is a function that a provider defines.
type Function struct {
	GoName   string
	Params   []*gotype.Type // String, Number and Bool stand for tf.StringLike and so on
	Variadic bool           // the last of Params
	Result   *gotype.Type
}

// Block returns the block of a kind ("resource", "data", "ephemeral" or
// "action") and type, or nil if the package has none.
func (b *Bindings) Block(kind, typ string) *Block {
	if build := b.blocks[blockKey{kind, typ}]; build != nil {
		b.used.Store(typ, true)
		return build()
	}
	return nil
}

// Function returns the function with the given name in HCL, or nil.
func (b *Bindings) Function(name string) *Function {
	if build := b.functions[name]; build != nil {
		return build()
	}
	return nil
}

// A target says which package to make from a schema.
type target struct {
	Package   string
	Address   schema.Address
	Version   string
	Resources []string
}

// collect calls work with each index below count, on all cores, and joins the
// results in order.
func collect[T any](count int, work func(i int) []T) []T {
	results := make([][]T, count)
	cores := runtime.GOMAXPROCS(0)
	var group sync.WaitGroup
	for core := range cores {
		group.Go(func() {
			for i := core; i < len(results); i += cores {
				results[i] = work(i)
			}
		})
	}
	group.Wait()
	return slices.Concat(results...)
}

// newBindings leaves the model of each block to be built on first use: a
// configuration uses a few of a provider's thousands.
func newBindings(m *model, files func() map[string][]byte) *Bindings {
	s := m.schema
	t := m.target
	b := &Bindings{
		Package: t.Package, ImportPath: importPrefix + t.Package,
		Name: t.Address.Name, Source: t.Address.String(), Version: t.Version, Resources: t.Resources, Schema: s,
		Config: m.family().config(), Files: files,
		blocks:    make(map[blockKey]func() *Block, len(s.Blocks)),
		functions: map[string]func() *Function{},
		model:     m,
	}
	for i, block := range s.Blocks {
		if t.includes(block) {
			b.blocks[blockKey{block.Kind, block.Type}] = sync.OnceValue(func() *Block { return m.family().block(i) })
		}
	}
	for i, function := range s.Functions {
		b.functions[function.Name] = sync.OnceValue(func() *Function { return m.family().function(i) })
	}
	return b
}
