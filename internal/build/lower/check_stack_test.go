package lower_test

import (
	"testing"

	"github.com/tfgo-dev/tfgo/providers/random"
	"github.com/tfgo-dev/tfgo/providers/terraform"
	"github.com/tfgo-dev/tfgo/providers/tls"
	"github.com/tfgo-dev/tfgo/synth"
	"github.com/tfgo-dev/tfgo/synth/backend"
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
	// want: module.missing: the input name is missing, and the module "./greeter" has no default for it; set it
	synth.Call[greeterOutputs](file, "missing", greeter, tf.Body{})
	// want: module.unknown: the module "./greeter" has no variable colour; remove the input, or declare the variable
	synth.Module(file, "unknown", synth.ModuleArgs{Source: "./greeter", Inputs: tf.Body{"name": "a", "colour": "red"}})
	// want: module.output: the stack "greeter" has no output url; declare it, or remove the field URL from lower_test.wrongOutputs
	synth.Call[wrongOutputs](file, "output", greeter, tf.Body{"name": "a"})
	// want: module.source: its source does not lead to the stack "greeter" that it calls; leave Source out, or set it to "./greeter"
	synth.Call[greeterOutputs](file, "source", greeter, tf.Body{"source": "./other", "name": "a"})
	// want: data.terraform_remote_state.a: the stack "greeter" has no output url; declare it, or remove the field URL from lower_test.wrongOutputs
	synth.RemoteState[wrongOutputs](file, "a", greeter, synth.RemoteStateArgs{})
	expectProblems(t, stack)
}

func TestPlainGoInputs(t *testing.T) {
	stack, file := newStack()
	module := synth.NewStack("service")
	synth.Variable(module.File("main.tf"), "suffix", synth.VariableArgs[tf.String]{Default: tf.Str("-prod")})
	synth.Variable(module.File("main.tf"), "replicas", synth.VariableArgs[tf.Number]{Default: tf.Num(3)})
	synth.Variable(module.File("main.tf"), "public", synth.VariableArgs[tf.Bool]{Default: tf.False})
	synth.Variable(module.File("main.tf"), "port", synth.VariableArgs[tf.Number]{Default: tf.Num(443)})
	type inputs struct {
		Suffix   string `tf:"suffix"`
		Replicas int    `tf:"replicas"`
		Public   bool   `tf:"public"`
		Port     int    `tf:"port,omitempty"`
	}
	// want: module.a: the field Replicas is the zero int, which may mean that value or the default of var.replicas; make it a type of package tf, or a pointer
	// want: module.a: the field Suffix is the zero string, which may mean that value or the default of var.suffix; make it a type of package tf, or a pointer
	synth.Call[tf.Any](file, "a", module, inputs{Suffix: ""})
	synth.Call[tf.Any](file, "b", module, inputs{Suffix: "-dev", Replicas: 1})
	expectProblems(t, stack)
}

func TestSecretInput(t *testing.T) {
	stack, file := newStack()
	module := synth.NewStack("database")
	synth.Variable(module.File("main.tf"), "password", synth.VariableArgs[tf.String]{Sensitive: tf.True})
	// want: module.a: password is sensitive, and a literal in it would be committed for all to read; pass it in through a variable, or wrap it in tf.Plaintext
	synth.Call[tf.Any](file, "a", module, tf.Body{"password": "hunter2"})
	synth.Call[tf.Any](file, "b", module, tf.Body{"password": tf.Plaintext("none")})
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

func TestSharedState(t *testing.T) {
	environment := func(dir string, key tf.String, inWorkspace bool) *synth.Stack {
		stack := synth.NewStack(dir)
		state := backend.S3{Bucket: tf.Str("state"), Key: key}
		// want: the stacks "dev" and "prod" get the same state, so an apply of one would destroy the other's resources; give each its own key, or wrap the call in synth.Unchecked if workspaces keep them apart
		settings := synth.Terraform(stack.File("main.tf"), synth.TerraformArgs{Backend: state})
		if inWorkspace {
			synth.Unchecked(settings)
		}
		return stack
	}
	var atInit tf.String
	stacks := []*synth.Stack{
		environment("dev", tf.Str("web"), false), environment("prod", tf.Str("web"), false),
		environment("own", tf.Str("own"), false), environment("workspace", tf.Str("web"), true),
		environment("partial", atInit, false), environment("partial-too", atInit, false),
	}
	expectProblems(t, stacks...)
}
