package bind_test

import (
	"flag"
	"testing"

	"github.com/tfgo-dev/tfgo/synth"
	"github.com/tfgo-dev/tfgo/synth/bind"
	"github.com/tfgo-dev/tfgo/synth/synthtest"
	"github.com/tfgo-dev/tfgo/synth/tf"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// These have the shapes that generated bindings have.
var demo = &bind.Provider{Name: "demo", Source: "example/demo", Version: "1.2.3"}

type args struct {
	Alias    string          `tf:"alias,first"`
	Version  string          `tf:"version,first"`
	Provider tf.Provider     `tf:"provider,first"`
	Name     tf.String       `tf:"name"`
	Disk     *part           `tf:"disk,block,max=1"`
	Rule     []part          `tf:"rule,block,assignable"`
	Zone     map[string]part `tf:"zone,block"`
}

type part struct {
	Size tf.Number `tf:"size"`
	Self tf.Any    `tf:",self"`
}

type thing struct {
	ID    tf.String     `tf:"id"`
	Disks tf.List[part] `tf:"disk"`
}

func TestEachKindOfBlock(t *testing.T) {
	stack := synth.NewStack(".")
	file := stack.File("main.tf")
	var resource, data, ephemeral, module thing
	west := bind.Configure(file, demo, &args{Alias: "west"})
	bind.Resource(file, demo, "demo_thing", "a", &args{Provider: west}, &resource)
	bind.Data(file, demo, "demo_thing", "a", &args{Name: resource.ID}, &data)
	bind.Ephemeral(file, demo, "demo_thing", "a", &args{Name: data.ID}, &ephemeral)
	bind.Module(file, "a", "example/thing/demo", "2.0.0", &args{Name: ephemeral.ID}, &module)
	bind.Module(file, "newer", "example/thing/demo", "2.0.0", &args{Version: "2.1.0"}, new(thing))
	synth.Local(file, "action", bind.Action(file, demo, "demo_run", "a", &args{}))
	synth.Local(file, "call", bind.Function(demo, "parse", tf.At(module.Disks, 0).Size, "b"))
	synthtest.Golden(t, "testdata/kinds", *update, stack)
}

func TestEachFormOfNestedBlock(t *testing.T) {
	stack := synth.NewStack(".")
	file := stack.File("main.tf")
	sizes := synth.Variable(file, "sizes", synth.VariableArgs[tf.List[tf.Number]]{})
	sized := func(disk tf.Each[tf.Number]) *part { return &part{Size: disk.Value} }
	for _, form := range []struct {
		name string
		args args
	}{
		{"unset", args{}},
		{"empty_block", args{Disk: &part{}}},
		{"cleared", args{Rule: []part{}}},
		{"assigned", args{Rule: tf.AsBlocks[part]([]part{{Size: tf.Num(1)}})}},
		{"labeled", args{Zone: map[string]part{"b": {Size: tf.Num(2)}, "a": {}}}},
		{"alternatives", args{Disk: tf.OneOf(tf.Dynamic(sizes, sized), tf.Dynamic(tf.Empty[tf.List[tf.Number]](), sized))}},
	} {
		bind.Resource(file, demo, "demo_thing", form.name, &form.args, new(thing))
	}
	synthtest.Golden(t, "testdata/nested", *update, stack)
}
