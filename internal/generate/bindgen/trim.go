package bindgen

import (
	"slices"

	"github.com/tfgo-dev/tfgo/internal/language/schema"
)

// Trimmed returns bindings with only the types that b.Block has been asked for.
// All of a large provider is hundreds of thousands of lines. A small one, which
// fits in one file, is returned whole.
func (r *Resolver) Trimmed(b *Bindings) (*Bindings, error) {
	if b.model.target.count(b.Schema) <= manyBlocks && len(b.Files()) == 1 {
		return b, nil
	}
	t := b.model.target
	t.Resources = nil
	b.used.Range(func(typ, _ any) bool {
		t.Resources = append(t.Resources, typ.(string))
		return true
	})
	if len(t.Resources) == 0 {
		// An empty limit would be none, so a provider that is only configured keeps one type.
		first := slices.MinFunc(b.model.schema.Blocks, func(x, y schema.Block) int { return len(x.Type) - len(y.Type) })
		t.Resources = []string{first.Type}
	}
	slices.Sort(t.Resources)
	return r.bindings(b.model.schema, t, knowledge{})
}
