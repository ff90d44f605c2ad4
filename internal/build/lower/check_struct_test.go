package lower_test

import (
	"testing"

	"github.com/tfgo-dev/tfgo/providers/random"
	"github.com/tfgo-dev/tfgo/synth"
	"github.com/tfgo-dev/tfgo/synth/tf"
)

type team struct {
	Name   tf.String
	prefix tf.String
}

func TestUnexportedFields(t *testing.T) {
	stack, file := newStack()
	teams := variable[tf.Any](file, "teams")
	// want: the field prefix of lower_test.team is not exported, so it cannot hold a part of a Terraform value; export it, or tag it `tf:"-"`
	tf.ForEach(teams, func(each tf.Each[team]) *random.Pet {
		return random.NewPet(file, "a", random.PetArgs{Prefix: each.Value.prefix})
	})
	// want: local.value: the field prefix of lower_test.team is not exported, so it would be left out; export it, or tag it `tf:"-"`
	synth.Local(file, "value", tf.Val(team{prefix: tf.Str("a")}))
	type policy struct{ version string }
	// want: local.all: the field version of lower_test.policy is not exported, so it would be left out; export it, or tag it `tf:"-"`
	synth.Local(file, "all", tf.Val(policy{"1"}))
	// want: module.a: content: the field prefix of lower_test.team is not exported, so it would be left out; export it, or tag it `tf:"-"`
	synth.Call[greeterOutputs](file, "a", newGreeter(), team{prefix: tf.Str("a")})
	expectProblems(t, stack)
}

func TestStructWithNoForm(t *testing.T) {
	stack, file := newStack()
	type ports struct {
		From tf.Number `tf:"from"`
		To   tf.Number `tf:"from"`
	}
	// want: local.twice: the fields From and To of lower_test.ports are both named "from"; give one another tag
	synth.Local(file, "twice", tf.Val(ports{tf.Num(1), tf.Num(2)}))
	type arn struct{ tf.String }
	// want: local.wrapped: lower_test.arn embeds tf.String, which has no fields to promote; give the field a name, or use tf.String itself
	synth.Local(file, "wrapped", tf.Val(arn{tf.Str("a")}))
	type open struct {
		Name string
		Rest tf.Object `tf:",extra"`
	}
	// want: local.open: Name is set both by the field Name of lower_test.open and in Rest; keep one
	synth.Local(file, "open", tf.Val(open{"a", tf.Object{"Name": "b"}}))
	type extended struct{ *greeterOutputs }
	// want: var.pointer: lower_test.extended embeds the pointer *lower_test.greeterOutputs, so it cannot stand for a Terraform value; embed the struct itself
	synth.Variable(file, "pointer", synth.VariableArgs[extended]{})
	expectProblems(t, stack)
}

type mutated struct{ Port tf.Number }

func (m *mutated) Defaults() { m.Port = tf.Num(443) }

func TestTypeThatDoesNotTell(t *testing.T) {
	stack, file := newStack()
	// want: var.mutated: type: the method Defaults of lower_test.mutated has to take nothing and return a lower_test.mutated; change it, or give it another name
	synth.Variable(file, "mutated", synth.VariableArgs[mutated]{})
	type zones tf.List[tf.String]
	// want: var.zones: type: the Go type lower_test.zones does not tell which Terraform type it is; declare it as an alias, with =
	synth.Variable(file, "zones", synth.VariableArgs[zones]{})
	// want: local.none: the Go type lower_test.zones does not tell which Terraform type it is; declare it as an alias, with =
	synth.Local(file, "none", tf.Empty[zones]())
	expectProblems(t, stack)
}
