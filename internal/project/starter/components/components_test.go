package components

import (
	"testing"

	"github.com/tfgo-dev/tfgo/synth"
	"github.com/tfgo-dev/tfgo/synth/synthtest"
)

func TestUniqueName(t *testing.T) {
	stack := synth.NewStack(".")
	UniqueName(stack.File("main.tf"), "web")

	config := synthtest.New(t, stack, nil)
	config.Expect(t, "random_pet.web.prefix", "web")
}
