// This program synthesizes large configurations that only a Go loop would make.
// Its argument names one, and the variable SIZE says how large.
package main

import (
	"fmt"
	"log"
	"os"
	"strconv"

	"github.com/tfgo-dev/tfgo/synth"
	"github.com/tfgo-dev/tfgo/synth/fn"
	"github.com/tfgo-dev/tfgo/synth/tf"
)

func main() {
	size, err := strconv.Atoi(os.Getenv("SIZE"))
	if err != nil {
		log.Fatal(err)
	}
	stack := synth.NewStack(".")
	file := stack.File("main.tf")
	name := synth.Variable(file, "name", synth.VariableArgs[tf.String]{})

	switch os.Args[1] {
	case "map":
		entries := map[string]tf.String{}
		for i := range size {
			entries[fmt.Sprintf("key_%d", i)] = tf.Sprintf("%s-%d", name, i)
		}
		synth.Local(file, "entries", tf.MapOf(entries))
	case "chain":
		for i := range size {
			name = synth.Local(file, fmt.Sprintf("link_%d", i), fn.Lower(name))
		}
	case "reuse":
		shared := tf.If(tf.Eq(name, ""), tf.Str("none"), fn.Lower(tf.Sprintf("%s-%s", name, fn.Upper(name))))
		for i := range size {
			synth.Output(file, fmt.Sprintf("use_%d", i), synth.OutputArgs{Value: shared})
		}
	case "files":
		for i := range size {
			synth.Output(stack.File(fmt.Sprintf("file_%d.tf", i)), fmt.Sprintf("use_%d", i), synth.OutputArgs{Value: name})
		}
	}
	synth.Main(stack)
}
