package rule_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/tfgo-dev/tfgo/synth"
	"github.com/tfgo-dev/tfgo/synth/rule"
	"github.com/tfgo-dev/tfgo/synth/tf"
)

var closed = rule.Check("closed", func(_ rule.Instance, group *GroupArgs) error {
	for _, in := range group.Ingress {
		if cidrs, _ := rule.Known[[]string](in.CIDRs); slices.Contains(cidrs, "0.0.0.0/0") {
			return errors.New("open to the world")
		}
	}
	return nil
})

func TestChecksSeeEveryInstance(t *testing.T) {
	type inputs struct {
		CIDR tf.String `tf:"cidr"`
	}
	module, inside := newStack("module")
	cidr := synth.Variable(inside, "cidr", synth.VariableArgs[tf.String]{})
	newGroup(inside, "inner", GroupArgs{Ingress: []Ingress{{CIDRs: tf.ListOf(cidr)}}})

	stack, file := newStack(".")
	tf.ForEach(tf.StringMap(map[string]string{"good": "10.0.0.0/8", "bad": "0.0.0.0/0"}), func(each tf.Each[tf.String]) *struct{} {
		return synth.Call[struct{}](file, "m", module, inputs{each.Value})
	})
	rule.Except(synth.Call[struct{}](file, "excepted", module, inputs{tf.Str("0.0.0.0/0")}), "closed", "it is public")
	first := newGroup(file, "assigned", GroupArgs{Ingress: tf.AsBlocks[Ingress]([]tf.Object{{"cidrs": []string{"0.0.0.0/0"}}})})
	newGroup(file, "beside", GroupArgs{Ingress: []Ingress{
		tf.Dynamic(tf.Get[tf.List[tf.String]](tf.Val(first), "peers"), func(each tf.Each[tf.String]) Ingress { return Ingress{} }),
		{CIDRs: tf.ListOf(first.ID, tf.Str("0.0.0.0/0"))},
	}})
	newGroup(file, "perhaps", GroupArgs{Ingress: []Ingress{
		tf.Dynamic(tf.Get[tf.List[tf.Number]](tf.Val(first), "ports"), func(each tf.Each[tf.Number]) Ingress {
			return Ingress{Port: each.Value, CIDRs: tf.Strings("0.0.0.0/0")}
		}),
	}})
	stack.Use(closed)
	expect(t, failures(stack), "cloud_group.perhaps: it breaks",
		`module.m["bad"].cloud_group.inner: it breaks the rule closed: open to the world`, "called from check_test.go:29\n  called from check_test.go:33",
		"cloud_group.assigned: it breaks", "cloud_group.beside: it breaks", `!"good"`, "!excepted")
}

func TestUnknownsLeaveACheckUndecided(t *testing.T) {
	stack, file := newStack("dev")
	open := synth.Variable(file, "open", synth.VariableArgs[tf.List[tf.String]]{})
	newGroup(file, "value", GroupArgs{Ingress: []Ingress{{CIDRs: open}}})
	newGroup(file, "unread", GroupArgs{Name: tf.At(open, 0)})
	newGroup(file, "blocks", GroupArgs{Logging: tf.Dynamic(open, func(tf.Each[tf.String]) *Logging { return &Logging{} })})
	synth.Module(file, "remote", synth.ModuleArgs{Source: "example/remote/cloud"})
	stack.Use(closed)
	expect(t, failures(stack), "!closed")

	stack.Use(rule.Strict(closed))
	expect(t, failures(stack), "!unread",
		"cloud_group.value in dev: it is undecided by the rule closed, which is strict: it depends on var.open, which has no value",
		"cloud_group.blocks in dev", "module.remote in dev: it is undecided by the rule closed, which is strict: the module is not at hand")
}

func TestKnown(t *testing.T) {
	stack, file := newStack(".")
	other := newFleet(file, "other", FleetArgs{})
	newGroup(file, "a", GroupArgs{
		Password:     tf.Plaintext(tf.Str("hunter2")),
		Tags:         tf.MapOf(map[string]tf.String{"Port": tf.Str("22"), "Peer": other.ID}),
		Limits:       Limits{CPU: tf.Num(2)},
		Lifecycle:    &synth.Lifecycle{PreventDestroy: tf.True},
		Provisioners: []synth.Provisioner{synth.LocalExec{Command: tf.Str("ls")}},
		Extra:        tf.Body{"more": []any{1, "x"}},
	})
	stack.Use(rule.Check("show", func(_ rule.Instance, group *GroupArgs) error {
		keys, known := rule.Known[map[string]tf.String](group.Tags)
		return errors.New(fmt.Sprintln(len(keys), known,
			fmt.Sprint(rule.Known[map[string]string](group.Tags)),
			fmt.Sprint(rule.Known[int](keys["Port"])),
			fmt.Sprint(rule.Known[*string](group.Name)),
			fmt.Sprint(rule.Known[float64](group.Limits.CPU)),
			fmt.Sprint(rule.Known[float64](group.Limits.Memory)),
			fmt.Sprint(rule.Known[bool](group.Lifecycle.PreventDestroy)),
			fmt.Sprint(rule.Known[string](group.Provisioners[0].(synth.LocalExec).Command)),
			fmt.Sprint(rule.Known[any](group.Extra["more"])),
			fmt.Sprint(rule.Known[bool](group.Tags)),
			fmt.Sprint(rule.Known[string](group.Password))))
	}), rule.CheckAll("all", func(i rule.Instance, args tf.Body) error {
		cpu, _ := rule.Known[int](tf.Get[tf.Number](args["limits"], "cpu"))
		return fmt.Errorf("%s %t %d", i.Type, i.Has("tags"), cpu)
	}))
	expect(t, failures(stack),
		"2 true map[Peer: Port:22] false 22 true <nil> true 2 true 0 true true true lstrue [1 x] true false false (sensitive)true",
		"cloud_fleet false 0", "cloud_group true 2")
}
