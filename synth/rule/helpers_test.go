package rule_test

import (
	"strings"
	"testing"

	"github.com/tfgo-dev/tfgo/synth"
	"github.com/tfgo-dev/tfgo/synth/bind"
	"github.com/tfgo-dev/tfgo/synth/tf"
)

// These types are bindings of a made-up provider, as the generator would write them.

var cloud = &bind.Provider{Name: "cloud", Source: "example/cloud", Version: "1.0.0"}

type GroupArgs struct {
	Name     tf.String         `tf:"name"`
	Password tf.String         `tf:"password,sensitive"`
	Tags     tf.Map[tf.String] `tf:"tags"`
	Labels   tf.Map[tf.String] `tf:"labels"`
	Limits   Limits            `tf:"limits"`
	Ingress  []Ingress         `tf:"ingress,block,assignable"`
	Logging  *Logging          `tf:"logging,block,max=1"`

	DependsOn    []any               `tf:"depends_on,last"`
	Lifecycle    *synth.Lifecycle    `tf:"lifecycle,block,last"`
	Provisioners []synth.Provisioner `tf:"provisioner,block"`
	Extra        tf.Body             `tf:",extra,resource=cloud_group"`
}

type Limits struct {
	CPU    tf.Number `tf:"cpu"`
	Memory tf.Number `tf:"memory"`
}

type Ingress struct {
	Port  tf.Number          `tf:"port"`
	CIDRs tf.List[tf.String] `tf:"cidrs,set"`

	Extra tf.Body `tf:",extra"`
	ref   tf.Any  //nolint:unused // synthesis keeps its data there
}

type Logging struct {
	Bucket tf.String `tf:"bucket"`

	Extra tf.Body `tf:",extra"`
	ref   tf.Any  //nolint:unused // synthesis keeps its data there
}

type FleetArgs struct {
	Tag []Tag `tf:"tag,block"`

	Extra tf.Body `tf:",extra,resource=cloud_fleet"`
}

type Tag struct {
	Key   tf.String `tf:"key,required"`
	Value tf.String `tf:"value,required"`

	Extra tf.Body `tf:",extra"`
	ref   tf.Any  //nolint:unused // synthesis keeps its data there
}

type Result struct {
	ID tf.String `tf:"id"`

	ref tf.Any //nolint:unused // synthesis keeps its data there
}

func newFleet(file *synth.File, name string, args FleetArgs) *Result {
	ref := new(Result)
	bind.Resource(file, cloud, "cloud_fleet", name, &args, ref)
	return ref
}

func newGroup(file *synth.File, name string, args GroupArgs) *Result {
	ref := new(Result)
	bind.Resource(file, cloud, "cloud_group", name, &args, ref)
	return ref
}

func newStack(dir string) (*synth.Stack, *synth.File) {
	stack := synth.NewStack(dir)
	return stack, stack.File("main.tf")
}

func render(t *testing.T, name string, stacks ...*synth.Stack) string {
	t.Helper()
	files, err := synth.Render(stacks...)
	if err != nil {
		t.Fatal(err)
	}
	return string(files[name])
}

func failures(stacks ...*synth.Stack) string {
	if _, err := synth.Render(stacks...); err != nil {
		return err.Error()
	}
	return ""
}

func expect(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if unwanted, negated := strings.CutPrefix(part, "!"); strings.Contains(text, unwanted) == negated {
			t.Errorf("want %q in:\n%s", part, text)
		}
	}
}
