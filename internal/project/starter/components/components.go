// Package components is a library for tfgo projects. Its tfgo.hcl lists the
// providers and the types that it needs, and each project supplies them.
package components

import (
	"github.com/tfgo-dev/tfgo/providers/random"
	"github.com/tfgo-dev/tfgo/synth"
	"github.com/tfgo-dev/tfgo/synth/tf"
)

// UniqueName declares a name that starts with prefix, and stays the same from
// one apply to the next.
func UniqueName(file *synth.File, prefix string) tf.String {
	pet := random.NewPet(file, prefix, random.PetArgs{
		Prefix: tf.Str(prefix),
	})
	return pet.ID
}
