// This program describes the infrastructure. `tfgo synth` runs it to write the
// .tf files, and `tfgo apply` applies them.
package main

import (
	"github.com/tfgo-dev/tfgo/providers/random"
	"github.com/tfgo-dev/tfgo/synth"
	"github.com/tfgo-dev/tfgo/synth/tf"
)

var stack = synth.NewStack(".") // a Terraform directory, relative to the output root

var file = stack.File("main.tf")

var words = synth.Variable(file, "words", synth.VariableArgs[tf.Number]{
	Description: "How many words the name has",
	Default:     tf.Num(2),
})

// A name that stays the same from one apply to the next.
var pet = random.NewPet(file, "name", random.PetArgs{
	Length: words,
})

var _ = synth.Output(file, "greeting", synth.OutputArgs{
	Value: tf.Sprintf("Hello, %s!", pet.ID),
})

func main() { synth.Main(stack) }
