package synth_test

import (
	"testing"

	"github.com/tfgo-dev/tfgo/providers/random"
	"github.com/tfgo-dev/tfgo/synth"
	"github.com/tfgo-dev/tfgo/synth/synthtest"
	"github.com/tfgo-dev/tfgo/synth/tf"
)

type health struct {
	Path tf.String `tf:"path"`
}

func (health) Defaults() health { return health{Path: tf.Str("/")} }

type pair struct {
	Name tf.String `tf:"0"`
	Size tf.Number `tf:"1"`
}

type server struct {
	Name tf.String `tf:"name"` // unique

	Zones  tf.List[tf.List[tf.String]] `tf:"zones,optional,list,set"`
	Health health                      `tf:"health"`
	Disk   pair                        `tf:"disk"`
}

func (server) Defaults() server { return server{Health: tf.Empty[health]()} }

func TestVariableTypes(t *testing.T) {
	stack := synth.NewStack(".")
	file := stack.File("main.tf")
	synth.Variable(file, "untyped", synth.VariableArgs[tf.Any]{Type: tf.NoType})
	synth.Variable(file, "any", synth.VariableArgs[tf.Map[tf.Any]]{})
	synth.Variable(file, "set", synth.VariableArgs[tf.List[tf.Bool]]{Type: tf.Set})
	servers := synth.Variable(file, "servers", synth.VariableArgs[tf.Map[*server]]{})
	synth.Local(file, "size", tf.Key(servers, "a").Disk.Size)
	expectFile(t, stack, "main.tf", `
variable "untyped" {}

variable "any" {
  type = map(any)
}

variable "set" {
  type = set(bool)
}

variable "servers" {
  type = map(object({
    name = string # unique

    zones = optional(list(set(string)))
    health = optional(object({
      path = optional(string, "/")
    }), {})
    disk = tuple([string, number])
  }))
}

locals {
  size = var.servers["a"].disk[1]
}
`)
}

type probe struct {
	Port tf.Number `tf:"port"`
	health
}

type readiness struct {
	probe
	Delay tf.Number `tf:"delay"`
}

func (readiness) Defaults() readiness { return readiness{Delay: tf.Num(5)} }

func TestDefaultsOfEmbeddedStructs(t *testing.T) {
	stack := synth.NewStack(".")
	file := stack.File("main.tf")
	synth.Variable(file, "probe", synth.VariableArgs[probe]{})
	synth.Variable(file, "readiness", synth.VariableArgs[readiness]{})
	config := synthtest.New(t, stack, synthtest.Vars{"probe": tf.Object{"port": 80}, "readiness": tf.Object{"port": 81}})
	config.Expect(t, "var.probe", tf.Object{"port": 80, "path": "/"})
	config.Expect(t, "var.readiness", tf.Object{"port": 81, "path": "/", "delay": 5})
}

func TestVariableDefaultAndValidation(t *testing.T) {
	stack := synth.NewStack(".")
	file := stack.File("main.tf")
	synth.Variable(file, "health", synth.VariableArgs[health]{
		Description: "Not ${interpolated}",
		Default:     tf.Null[health](),

		Validations: []synth.Condition{{
			Condition:    tf.NotEq(tf.Self[health]().Path, ""),
			ErrorMessage: tf.Str("The path is empty."),
		}},
	})
	expectFile(t, stack, "main.tf", `
variable "health" {
  type = object({
    path = optional(string, "/")
  })
  description = "Not $${interpolated}"
  default     = null

  validation {
    condition     = var.health.path != ""
    error_message = "The path is empty."
  }
}
`)
}

func TestUnsetDiffersFromZero(t *testing.T) {
	stack := synth.NewStack(".")
	random.NewString(stack.File("main.tf"), "a", random.StringArgs{
		Length:          tf.Num(0),
		Special:         tf.False,
		OverrideSpecial: tf.Str(""),
		Keepers:         tf.Empty[tf.Map[tf.String]](),
		Lower:           tf.Null[tf.Bool](),
		Upper:           tf.Bool{},
	})
	expectFile(t, stack, "main.tf", `
resource "random_string" "a" {
  length           = 0
  special          = false
  override_special = ""
  keepers          = {}
  lower            = null
}
`)
}
