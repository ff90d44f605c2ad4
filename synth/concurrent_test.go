package synth_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/tfgo-dev/tfgo/providers/random"
	"github.com/tfgo-dev/tfgo/synth"
	"github.com/tfgo-dev/tfgo/synth/tf"
)

func TestGoroutinesGiveOneOrder(t *testing.T) {
	const workers = 20
	stack := synth.NewStack(".")
	size := synth.Variable(stack.File("variables.tf"), "size", synth.VariableArgs[tf.Number]{})
	var group sync.WaitGroup
	for i := range workers {
		group.Go(func() {
			name := fmt.Sprintf("p%02d", workers-1-i)
			tf.Count(size, func(index tf.Number) *random.Pet {
				return random.NewPet(stack.File("main.tf"), name, random.PetArgs{Length: index})
			})
			synth.Moved(stack.File("moved.tf"), synth.MovedArgs{From: "random_pet.old_" + name, To: "random_pet." + name})
		})
	}
	random.NewPet(stack.File("main.tf"), "z", random.PetArgs{})
	group.Wait()

	var pets, moved strings.Builder
	for i := range workers {
		fmt.Fprintf(&pets, "\nresource \"random_pet\" \"p%02d\" {\n  count = var.size\n\n  length = count.index\n}\n", i)
		fmt.Fprintf(&moved, "\nmoved {\n  from = random_pet.old_p%02d\n  to   = random_pet.p%02[1]d\n}\n", i)
	}
	t.Run("main", func(t *testing.T) {
		t.Parallel()
		expectFile(t, stack, "main.tf", "\nresource \"random_pet\" \"z\" {}\n"+pets.String())
	})
	t.Run("moved", func(t *testing.T) {
		t.Parallel()
		expectFile(t, stack, "moved.tf", moved.String())
	})
}
