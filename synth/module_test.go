package synth_test

import (
	"testing"

	"github.com/tfgo-dev/tfgo/synth"
	"github.com/tfgo-dev/tfgo/synth/synthtest"
	"github.com/tfgo-dev/tfgo/synth/tf"
)

type networkInputs struct {
	Name      tf.String `tf:"name"`
	DependsOn []any     `tf:"depends_on,last"`
}

type networkOutputs struct {
	ID tf.String `tf:"id"`
}

func newNetwork(dir string) *synth.Stack {
	stack := synth.NewStack(dir)
	file := stack.File("main.tf")
	synth.Output(file, "id", synth.OutputArgs{Value: synth.Variable(file, "name", synth.VariableArgs[tf.String]{})})
	return stack
}

func TestCallModuleInGo(t *testing.T) {
	network, stack := newNetwork("modules/network"), synth.NewStack("envs/prod")
	file := stack.File("main.tf")
	hub := synth.Call[networkOutputs](file, "hub", network, networkInputs{Name: tf.Str("hub")})
	spokes := tf.Count(2, func(i tf.Number) *networkOutputs {
		return synth.Call[networkOutputs](file, "spoke", network, networkInputs{
			Name: tf.Sprintf("%s-%d", hub.ID, i),

			DependsOn: []any{hub},
		})
	})
	synth.Local(file, "first", tf.At(spokes, 0).ID)

	expectFile(t, stack, "envs/prod/main.tf", `
module "hub" {
  source = "../../modules/network"

  name = "hub"
}

module "spoke" {
  count = 2

  source = "../../modules/network"

  name = "${module.hub.id}-${count.index}"

  depends_on = [module.hub]
}

locals {
  first = module.spoke[0].id
}
`)
	expectFile(t, stack, "modules/network/main.tf", `
variable "name" {
  type = string
}

output "id" {
  value = var.name
}
`)
}

func TestInputsEmbedAPointer(t *testing.T) {
	stack := synth.NewStack(".")
	type inputs struct{ *networkInputs }
	synth.Call[networkOutputs](stack.File("main.tf"), "a", newNetwork("network"), inputs{&networkInputs{Name: tf.Str("a")}})
	synthtest.New(t, stack, nil).Expect(t, "module.a.name", "a")
}

func TestModuleWithNoOutputs(t *testing.T) {
	type none struct{}
	module, stack := synth.NewStack("empty"), synth.NewStack(".")
	file := stack.File("main.tf")
	first := synth.Call[none](file, "a", module, nil)
	tf.Count(2, func(tf.Number) *none {
		return synth.Call[none](file, "b", module, networkInputs{DependsOn: []any{first}})
	})
	expectFile(t, stack, "main.tf", `
module "a" {
  source = "./empty"
}

module "b" {
  count = 2

  source = "./empty"

  depends_on = [module.a]
}
`)
}

func TestEmptyStringForARequiredInput(t *testing.T) {
	stack := synth.NewStack(".")
	type inputs struct {
		Name string `tf:"name"`
	}
	synth.Call[networkOutputs](stack.File("main.tf"), "a", newNetwork("network"), inputs{Name: ""})
	synthtest.New(t, stack, nil).Expect(t, "module.a.name", "")
}

func TestRepeatedRemoteState(t *testing.T) {
	network, app := newNetwork("network"), synth.NewStack("app")
	read := func(name string) *networkOutputs {
		return synth.RemoteState[networkOutputs](app.File("main.tf"), name, network, synth.RemoteStateArgs{})
	}
	counted := tf.Count(1, func(tf.Number) *networkOutputs { return read("counted") })
	keyed := tf.ForEach(tf.Object{"a": 1}, func(tf.Each[any]) *networkOutputs { return read("keyed") })
	synth.Local(app.File("locals.tf"), "counted", tf.At(counted, 0).ID)
	synth.Local(app.File("locals.tf"), "keyed", tf.Key(keyed, "a").ID)
	expectFile(t, app, "app/locals.tf", `
locals {
  counted = (data.terraform_remote_state.counted[*].outputs)[0].id
  keyed   = { for key, item in data.terraform_remote_state.keyed : key => item.outputs }["a"].id
}
`)
}

func TestVersionIsNoInput(t *testing.T) {
	type inputs struct {
		Version string  `tf:"version,first"`
		Extra   tf.Body `tf:",extra"`
	}
	module, stack := synth.NewStack("m"), synth.NewStack(".")
	synth.Unchecked(synth.Variable(module.File("main.tf"), "version", synth.VariableArgs[tf.String]{}))
	synth.Call[struct{}](stack.File("main.tf"), "m", module, inputs{Extra: tf.Body{"_": tf.Body{"version": "1"}}})
	expectFile(t, stack, "main.tf", `
module "m" {
  source = "./m"

  _ {
    version = "1"
  }
}
`)
}
