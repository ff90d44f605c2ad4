package expr

import (
	"slices"

	"github.com/tfgo-dev/tfgo/internal/language"
)

// WithPrefix returns a view of the file, which puts a prefix before the name of
// each block that is declared through it.
func (f *File) WithPrefix(prefix string) *File {
	if f == nil {
		return nil
	}
	return &File{stack: f.stack, name: f.name, behind: f, prefix: prefix}
}

// addPrefix changes the name of a block, if the program chooses it. That of a
// provider block is the provider's.
func (b *Block) addPrefix(prefix string) {
	kind := language.KindOf(b.Type)
	if kind == nil || !kind.HasAddress || b.Type == "provider" || len(b.Labels) == 0 {
		return
	}
	b.Labels = slices.Clone(b.Labels)
	last := len(b.Labels) - 1
	b.Labels[last] = prefix + b.Labels[last]
	if b.Type == language.Local && len(b.Body.Items) == 1 {
		b.Body.Items[0].Name = b.Labels[last]
	}
}
