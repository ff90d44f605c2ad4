package synth_test

import (
	"strings"
	"testing"

	"github.com/tfgo-dev/tfgo/providers/random"
	"github.com/tfgo-dev/tfgo/synth"
	"github.com/tfgo-dev/tfgo/synth/tf"
)

type petInputs struct {
	Prefix tf.String          `tf:"prefix" description:"Starts the name."`
	Length tf.Number          `tf:"length"`
	Zones  tf.List[tf.String] `tf:"zones,set,optional"`
	Token  tf.String          `tf:"token,sensitive,optional"`

	DependsOn []any `tf:"depends_on,last"`
}

func (petInputs) Defaults() petInputs { return petInputs{Length: tf.Num(2)} }

type petOutputs struct {
	Name  tf.String `tf:"name" description:"The name."`
	Token tf.String `tf:"token,sensitive"`
}

func TestOneStructDeclaresAndTypes(t *testing.T) {
	module := synth.NewStack("pet")
	// This comment is about the Go, and goes nowhere.
	in := synth.Variables[petInputs](module.File("variables.tf"))
	pet := random.NewPet(module.File("main.tf"), "this", random.PetArgs{Prefix: in.Prefix, Length: in.Length})
	synth.Outputs(module.File("outputs.tf"), petOutputs{
		Name:  pet.ID, // nor does this one
		Token: in.Token,
	})

	root := synth.NewStack(".")
	file := root.File("main.tf")
	out := synth.Call[petOutputs](file, "pet", module, petInputs{Prefix: tf.Str("a")})
	synth.Output(file, "name", synth.OutputArgs{Value: out.Name})

	expectFile(t, root, "pet/variables.tf", `
variable "prefix" {
  type        = string
  description = "Starts the name."
}

variable "length" {
  type    = number
  default = 2
}

variable "zones" {
  type    = set(string)
  default = null
}

variable "token" {
  type      = string
  default   = null
  sensitive = true
}
`)
	expectFile(t, root, "pet/outputs.tf", `
output "name" {
  description = "The name."
  value       = random_pet.this.id
}

output "token" {
  value     = var.token
  sensitive = true
}
`)
}

func TestMistakesInDeclaringStructs(t *testing.T) {
	stack := synth.NewStack(".")
	file := stack.File("main.tf")
	synth.Variables[tf.String](file)
	synth.Variables[struct{ *petOutputs }](file)
	synth.Outputs(file, petOutputs{Name: tf.Str("a")})
	_, err := synth.Render(stack)
	for _, want := range []string{"takes a struct, and not a tf.String", "embed a struct without a pointer", "the output token has no value"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("no %q in %v", want, err)
		}
	}
}

func TestWithPrefix(t *testing.T) {
	component := func(file *synth.File) {
		size := synth.Local(file, "size", tf.Num(2))
		random.NewPet(file, "name", random.PetArgs{Length: size})
	}
	stack := synth.NewStack(".")
	web := stack.File("main.tf").WithPrefix("web_")
	component(web)
	component(web.WithPrefix("blue_"))
	random.NewProvider(web, random.ProviderArgs{})

	expectFile(t, stack, "main.tf", `
locals {
  web_size = 2
}

resource "random_pet" "web_name" {
  length = local.web_size
}

locals {
  web_blue_size = 2
}

resource "random_pet" "web_blue_name" {
  length = local.web_blue_size
}

provider "random" {}
`)
}
