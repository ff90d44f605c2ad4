package rule_test

import (
	"strings"
	"testing"

	"github.com/tfgo-dev/tfgo/providers/random"
	"github.com/tfgo-dev/tfgo/synth"
	"github.com/tfgo-dev/tfgo/synth/fn"
	"github.com/tfgo-dev/tfgo/synth/rule"
	"github.com/tfgo-dev/tfgo/synth/synthtest"
	"github.com/tfgo-dev/tfgo/synth/tf"
)

func fullGroup(file *synth.File) {
	ports := synth.Variable(file, "ports", synth.VariableArgs[tf.List[tf.Number]]{})
	other := newGroup(file, "other", GroupArgs{Ingress: []Ingress{}})
	newGroup(file, "full", GroupArgs{
		Name:     tf.Sprintf("x-%s", other.ID),
		Password: tf.Plaintext(tf.Str("known")),
		Limits:   Limits{CPU: tf.Num(1)},
		Ingress: []Ingress{
			{Port: tf.Num(1), Extra: tf.Body{"new": true}},
			tf.Dynamic(ports, func(each tf.Each[tf.Number]) Ingress { return Ingress{Port: each.Value} }),
		},
		Logging:      tf.Dynamic(ports, func(tf.Each[tf.Number]) *Logging { return &Logging{Bucket: tf.Str("b")} }),
		DependsOn:    []any{other},
		Lifecycle:    &synth.Lifecycle{IgnoreChanges: synth.All},
		Provisioners: []synth.Provisioner{synth.LocalExec{Command: tf.Str("true")}},
		Extra:        tf.Body{"unknown": tf.Labeled(tf.Body{"a": 1}, "label")},
	})
}

func TestAnEditChangesOnlyWhatItTouches(t *testing.T) {
	stack, file := newStack(".")
	fullGroup(file)
	plain := render(t, "main.tf", stack)

	stack.Use(rule.Edit(func(rule.Block, *GroupArgs) {}), rule.EditAll(func(rule.Block, tf.Body) {}))
	if got := render(t, "main.tf", stack); got != plain {
		t.Errorf("edits that do nothing changed\n%s\ninto\n%s", plain, got)
	}

	stack.Use(rule.Edit(func(b rule.Block, group *GroupArgs) {
		if b.Name != "full" {
			return
		}
		for i := range group.Ingress {
			group.Ingress[i].CIDRs = tf.ListOf(tf.Str("10.0.0.0/8"))
		}
		group.Logging.Bucket = tf.Str("c")
		group.Limits.CPU = tf.Num(2)
		group.Lifecycle.PreventDestroy = tf.True
		group.Provisioners = append(group.Provisioners, synth.LocalExec{Command: tf.Str("false")})
		group.Name = tf.String{}
	}))
	edited := render(t, "main.tf", stack)
	expect(t, edited, "!x-", `dynamic "ingress"`, "ingress.value", `dynamic "logging"`, `bucket = "c"`, "cpu = 2", "new   = true",
		"ignore_changes  = all", "prevent_destroy = true", `command = "true"`, `command = "false"`, `unknown "label"`, "ingress = []")
	if again := render(t, "main.tf", stack); again != edited || strings.Count(edited, "10.0.0.0/8") != 2 {
		t.Errorf("the first synthesis gave\n%s\nand the second\n%s", edited, again)
	}
}

func TestCommentsSurviveAnEdit(t *testing.T) {
	stack, file := newStack(".")
	base := synth.Local(file, "base", tf.StringMap(map[string]string{"a": "b"}))
	random.NewPet(file, "merged", random.PetArgs{
		// above
		Keepers: fn.Merge(
			base, // first
			base, // second
		),
	})
	random.NewShuffle(file, "listed", random.ShuffleArgs{
		Input: tf.ListOf(
			tf.Str("drop"), // dropped
			tf.Str("keep"), // kept
		),
	})
	stack.Use(
		rule.Edit(func(_ rule.Block, pet *random.PetArgs) { pet.Keepers = fn.Merge(base, pet.Keepers) }),
		rule.Edit(func(_ rule.Block, shuffle *random.ShuffleArgs) {
			shuffle.Input = tf.ListOf(tf.Str("keep"), tf.Str("new"), tf.Str("newer"))
		}),
	)
	expect(t, render(t, "main.tf", stack), "# above\n", "local.base, # first\n", "local.base  # second\n", "\"keep\", # kept\n    \"new\",\n", "!dropped")
}

func TestEditsFindBlocksWithoutBindings(t *testing.T) {
	stack, file := newStack(".")
	synth.Resource(file, "cloud_group", "untyped", synth.ResourceArgs{Args: tf.Body{"name": "a", "ingress": tf.Body{"port": 1}}})
	stack.Use(
		rule.Edit(func(_ rule.Block, group *GroupArgs) {
			name, _ := rule.Known[string](group.Name)
			group.Name = tf.Str(name + "b")
			group.Ingress[0].Port = tf.Add(group.Ingress[0].Port, 1)
		}),
		rule.EditAll(func(b rule.Block, args tf.Body) { args["kind"] = b.Type }),
	)
	expect(t, render(t, "main.tf", stack), `name = "ab"`, "port = 1 + 1", `kind = "cloud_group"`)
}

func TestAnEditLosesNothingThatItCannotSee(t *testing.T) {
	stack, file := newStack(".")
	others := synth.Local(file, "others", tf.Strings())
	synth.Resource(file, "cloud_group", "a", synth.ResourceArgs{Args: tf.Body{"depends_on": others}})
	stack.Use(rule.Edit(func(_ rule.Block, group *GroupArgs) { group.DependsOn = append(group.DependsOn, others) }))
	expect(t, failures(stack), "depends_on: an edit changes it, but the edit's Go type cannot hold what was there")
}

func TestTags(t *testing.T) {
	stack, file := newStack(".")
	given := synth.Variable(file, "tags", synth.VariableArgs[tf.Map[tf.String]]{})
	newGroup(file, "none", GroupArgs{})
	newGroup(file, "literal", GroupArgs{Tags: tf.StringMap(map[string]string{"Owner": "me", "Name": "n"})})
	newGroup(file, "computed", GroupArgs{Tags: given})
	rule.Except(newGroup(file, "free", GroupArgs{}), "tags", "it is\nshared")
	newFleet(file, "static", FleetArgs{Tag: []Tag{{Key: tf.Str("Owner"), Value: tf.Str("me")}}})
	newFleet(file, "dynamic", FleetArgs{Tag: []Tag{
		tf.Dynamic(given, func(each tf.Each[tf.String]) Tag { return Tag{Key: each.Key, Value: each.Value} }),
	}})
	stack.Use(rule.Tags(map[string]string{"Owner": "platform", "Stage": "prod"}))
	expect(t, render(t, "main.tf", stack), "!labels", "\n\n# Exception to the rule tags: it is shared\nresource \"cloud_group\" \"free\" {}")

	config := synthtest.New(t, stack, synthtest.Vars{"tags": map[string]string{"Owner": "me"}})
	config.Expect(t, "cloud_group.none.tags", map[string]string{"Owner": "platform", "Stage": "prod"})
	config.Expect(t, "cloud_group.literal.tags", map[string]string{"Owner": "me", "Name": "n", "Stage": "prod"})
	config.Expect(t, "cloud_group.computed.tags", map[string]string{"Owner": "me", "Stage": "prod"})
	blocks := []map[string]string{{"key": "Owner", "value": "me"}, {"key": "Stage", "value": "prod"}}
	config.Expect(t, "cloud_fleet.static.tag", blocks)
	config.Expect(t, "cloud_fleet.dynamic.tag", blocks)
}

func TestAnOverrideGainsNothing(t *testing.T) {
	stack, file := newStack(".")
	newGroup(file, "a", GroupArgs{Tags: tf.StringMap(map[string]string{"Name": "a"})})
	newGroup(stack.File("override.tf"), "a", GroupArgs{Name: tf.Str("b")})
	stack.Use(rule.Tags(map[string]string{"Owner": "platform"}))
	synthtest.New(t, stack, nil).Expect(t, "cloud_group.a.tags", map[string]string{"Name": "a", "Owner": "platform"})
}

func TestAModuleIsEditedAlikeByAllItsCallers(t *testing.T) {
	module, file := newStack("module")
	newGroup(file, "a", GroupArgs{})
	caller := func(dir, owner string) *synth.Stack {
		stack, file := newStack(dir)
		synth.Call[struct{}](file, "m", module, struct{}{})
		stack.Use(rule.Tags(map[string]string{"Owner": owner}))
		return stack
	}
	expect(t, render(t, "module/main.tf", caller("dev", "x"), caller("prod", "x")), `Owner = "x"`)
	expect(t, failures(caller("dev", "x"), caller("prod", "y")), `its calls module.m in "dev" and module.m in "prod" would edit it differently`)
}

// nestedModules returns a root that calls a module both directly and through another one.
func nestedModules() []*synth.Stack {
	inner, innerFile := newStack("inner")
	tags := synth.Variable(innerFile, "tags", synth.VariableArgs[tf.Map[tf.String]]{Default: tf.Empty[tf.Map[tf.String]]()})
	newGroup(innerFile, "a", GroupArgs{Name: tf.Str("a"), Tags: tags})
	outer, outerFile := newStack("outer")
	synth.Call[struct{}](outerFile, "inner", inner, struct{}{})
	root, file := newStack("root")
	synth.Call[struct{}](file, "inner", inner, struct{}{})
	synth.Call[struct{}](file, "outer", outer, struct{}{})
	return []*synth.Stack{root, outer, inner}
}

func TestARuleForAllStacksRunsOnceInAModule(t *testing.T) {
	suffix := func() rule.Rule {
		return rule.Edit(func(_ rule.Block, args *GroupArgs) { args.Name = tf.Sprintf("%s-x", args.Name) })
	}
	stacks := nestedModules()
	shared := suffix()
	for _, stack := range stacks {
		stack.Use(shared, rule.Tags(map[string]string{"Owner": "platform"}))
		stack.Use(rule.Edit(func(_ rule.Block, args *GroupArgs) { args.Limits.CPU = tf.Num(2) }))
	}
	expect(t, render(t, "inner/main.tf", stacks...), `= "a-x"`, "cpu = 2", `= merge({ Owner = "platform" }, var.tags)`)

	stacks = nestedModules()
	for _, stack := range stacks {
		stack.Use(suffix())
	}
	failure := failures(stacks...)
	expect(t, failure, `made anew for the module "inner" and for its caller, so it would change cloud_group.a twice`, "!differently")
	if strings.Count(failure, "anew") != 1 {
		t.Errorf("want one problem:\n%s", failure)
	}

	stacks = nestedModules()
	stacks[0].Use(rule.Tags(map[string]string{"Owner": "root", "Stage": "prod"}))
	stacks[2].Use(rule.Tags(map[string]string{"Owner": "inner"}))
	synthtest.New(t, stacks[0], nil).Expect(t, "module.inner.cloud_group.a.tags", map[string]string{"Owner": "inner", "Stage": "prod"})
}

func TestTagsFollowAPathAndTellWhatTheyMiss(t *testing.T) {
	byPath, inside := newStack("by-path")
	newGroup(inside, "a", GroupArgs{})
	computed, inside := newStack("computed")
	newGroup(inside, "b", GroupArgs{})

	stack, file := newStack("root")
	synth.Module(file, "by_path", synth.ModuleArgs{Source: "../by-path"})
	stack.Use(rule.Strict(rule.Tags(map[string]string{"Owner": "x"})))
	expect(t, render(t, "by-path/main.tf", stack, byPath), `Owner = "x"`)

	synth.Block(file, "module", []string{"computed"}, tf.Body{"source": synth.Local(file, "source", tf.Str("../computed"))})
	synth.Resource(file, "other_thing", "bare", synth.ResourceArgs{})
	synth.Resource(file, "other_thing", "tagged", synth.ResourceArgs{Args: tf.Body{"labels": tf.Object{"Owner": "me"}}})
	expect(t, failures(stack, byPath, computed), "!cloud_group.a", "!tagged",
		"module.computed.cloud_group.b in root: it is out of the reach of rule.Tags", "other_thing.bare in root: it is out of the reach")
}

func TestMistakesInRules(t *testing.T) {
	stack, file := newStack(".")
	rule.Except(newGroup(file, "a", GroupArgs{}), "x", " ")
	stack.Use(nil,
		rule.Edit(func(rule.Block, *string) {}),
		rule.Check("a b", func(rule.Instance, *GroupArgs) error { return nil }),
		rule.Check("x", func(rule.Instance, *Ingress) error { return nil }),
	)
	expect(t, failures(stack), "has no reason", "a rule is nil", "use rule.EditAll", "a check needs a name", "rule_test.Ingress is neither", "!rule.go")
}
