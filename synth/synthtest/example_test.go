package synthtest_test

import (
	"fmt"
	"log"

	"github.com/tfgo-dev/tfgo/providers/local"
	"github.com/tfgo-dev/tfgo/synth"
	"github.com/tfgo-dev/tfgo/synth/fn"
	"github.com/tfgo-dev/tfgo/synth/synthtest"
	"github.com/tfgo-dev/tfgo/synth/tf"
)

var stack = synth.NewStack("network")

var file = stack.File("main.tf")

var cidr = synth.Variable(file, "cidr", synth.VariableArgs[tf.String]{Default: tf.Str("10.0.0.0/16")})

var zones = synth.Variable(file, "zones", synth.VariableArgs[tf.Map[tf.Number]]{})

var subnets = tf.ForEach(zones, func(each tf.Each[tf.Number]) *local.File {
	return local.NewFile(file, "subnet", local.FileArgs{
		Filename: tf.Sprintf("%s.txt", each.Key),
		Content:  fn.CIDRSubnet(cidr, 8, each.Value),
	})
})

var _ = synth.Output(file, "ids", synth.OutputArgs{
	Value: tf.For(subnets, func(subnet *local.File) tf.String { return subnet.ID }),
})

func Example() {
	config, err := synthtest.Evaluate(stack, synthtest.Vars{"zones": map[string]int{"a": 1, "b": 2}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(config.Resources())
	fmt.Println(synthtest.Value[string](config, `local_file.subnet["b"].content`))

	_, err = synthtest.Value[string](config, "output.ids[0]")
	fmt.Println(err)
	// Output:
	// [local_file.subnet["a"] local_file.subnet["b"]] <nil>
	// 10.0.2.0/24 <nil>
	// output.ids[0] is not known without an engine: it depends on local_file.subnet["a"].id, which is known only after apply
}
