package lower_test

import (
	"testing"

	"github.com/tfgo-dev/tfgo/providers/random"
	"github.com/tfgo-dev/tfgo/providers/terraform"
	"github.com/tfgo-dev/tfgo/providers/tls"
	"github.com/tfgo-dev/tfgo/synth"
	"github.com/tfgo-dev/tfgo/synth/tf"
)

type greeterOutputs struct {
	Greeting tf.String `tf:"greeting"`
}

// newGreeter returns a module with a required and an optional variable, and one output.
func newGreeter() *synth.Stack {
	module := synth.NewStack("greeter")
	file := module.File("main.tf")
	synth.Variable(file, "loud", synth.VariableArgs[tf.Bool]{Default: tf.False})
	synth.Output(file, "greeting", synth.OutputArgs{Value: variable[tf.String](file, "name")})
	return module
}

type wrongOutputs struct {
	URL tf.String `tf:"url"`
}

func TestModuleInterface(t *testing.T) {
	stack, file := newStack()
	greeter := newGreeter()
	// want: module.missing: the input name is missing, and the module "greeter" has no default for it; set it
	synth.Call[greeterOutputs](file, "missing", greeter, tf.Body{})
	// want: module.unknown: the module "greeter" has no variable colour; remove the input, or declare the variable
	synth.Module(file, "unknown", synth.ModuleArgs{Source: "./greeter", Inputs: tf.Body{"name": "a", "colour": "red"}})
	// want: module.output: the stack "greeter" has no output url; declare it, or remove the field URL from lower_test.wrongOutputs
	synth.Call[wrongOutputs](file, "output", greeter, tf.Body{"name": "a"})
	// want: module.source: its source does not lead to the stack "greeter" that it calls; leave Source out, or set it to "./greeter"
	synth.Call[greeterOutputs](file, "source", greeter, tf.Body{"source": "./other", "name": "a"})
	// want: data.terraform_remote_state.a: the stack "greeter" has no output url; declare it, or remove the field URL from lower_test.wrongOutputs
	synth.RemoteState[wrongOutputs](file, "a", greeter, synth.RemoteStateArgs{})
	expectProblems(t, stack)
}

func TestCycle(t *testing.T) {
	stack, file := newStack()
	// want: random_pet.a: it depends on itself: random_pet.a -> random_pet.b -> local.name -> random_pet.a; remove one of these references
	a := random.NewPet(file, "a", random.PetArgs{DependsOn: []any{tf.Ref[tf.Any]("random_pet.b")}})
	random.NewPet(file, "b", random.PetArgs{Prefix: synth.Local(file, "name", a.ID)})

	// want: tls_private_key.a: it depends on itself: tls_private_key.a -> provider.tls -> tls_private_key.a; remove one of these references
	key := tls.NewPrivateKey(file, "a", tls.PrivateKeyArgs{Algorithm: tf.Str("RSA")})
	tls.NewProvider(file, tls.ProviderArgs{Proxy: []tls.ProviderProxy{{URL: key.ID}}})

	// want: terraform_data.a: it depends on itself: terraform_data.a -> terraform_data.b -> terraform_data.a; remove one of these references
	first := terraform.NewData(file, "a", terraform.DataArgs{
		Provisioners: []synth.Provisioner{synth.LocalExec{Command: tf.Ref[tf.String]("terraform_data.b.id")}},
	})
	terraform.NewData(file, "b", terraform.DataArgs{Input: first.ID})

	// want: local.loop: it depends on itself: local.loop -> local.loop; remove one of these references
	synth.Local(file, "loop", tf.Raw("local.loop + 1"))
	expectProblems(t, stack)
}
