package lower_test

import (
	"testing"

	"github.com/tfgo-dev/tfgo/providers/local"
	"github.com/tfgo-dev/tfgo/providers/random"
	"github.com/tfgo-dev/tfgo/synth"
	"github.com/tfgo-dev/tfgo/synth/fn"
	"github.com/tfgo-dev/tfgo/synth/tf"
)

func TestConstants(t *testing.T) {
	stack, file := newStack()
	// want: var.a: default: a default cannot call the function lower; make the default null, and choose the value in a local
	synth.Variable(file, "a", synth.VariableArgs[tf.String]{Default: fn.Lower("A")})
	// want: var.b: default: a default cannot refer to path.module; make the default null, and choose the value in a local
	synth.Variable(file, "b", synth.VariableArgs[tf.String]{Default: tf.PathModule})
	// want: var.c: type: a default cannot call the function upper; make the default null, and choose the value in a local
	synth.Variable(file, "c", synth.VariableArgs[computedDefault]{})
	on := variable[tf.Bool](file, "on")
	// want: random_pet.a: lifecycle.create_before_destroy: it cannot refer to var.on; write the value itself
	random.NewPet(file, "a", random.PetArgs{Lifecycle: &synth.Lifecycle{CreateBeforeDestroy: on}})
	// want: output.a: sensitive: it cannot refer to var.on; write the value itself
	synth.Output(file, "a", synth.OutputArgs{Value: 1, Sensitive: on})
	synth.Variable(file, "loop", synth.VariableArgs[names]{Default: tf.For(tf.Strs("a"), func(s tf.String) tf.String { return s })})
	expectProblems(t, stack)
}

type computedDefault struct {
	Name tf.String `tf:"name"`
}

func (computedDefault) Defaults() computedDefault { return computedDefault{Name: fn.Upper("a")} }

func TestComputedKeys(t *testing.T) {
	stack, file := newStack()
	key, self := variable[tf.String](file, "key"), tf.Self[*random.Pet]()
	pets := tf.ForEach(fn.ToSet(tf.Strs("a")), func(tf.Each[tf.String]) *random.Pet { return random.NewPet(file, "all", random.PetArgs{}) })
	// want: random_pet.a: depends_on: the engines do not compute a key here; depend on the whole block, with all its instances
	random.NewPet(file, "a", random.PetArgs{DependsOn: []any{tf.Key(pets, key)}})
	// want: random_pet.b: lifecycle.ignore_changes: the engines do not compute a key here; use a literal key, or ignore the whole attribute
	random.NewPet(file, "b", random.PetArgs{Lifecycle: &synth.Lifecycle{IgnoreChanges: []any{tf.Key(self.Keepers, key)}}})
	// want: random_pet.c: lifecycle.replace_triggered_by: a key here can use only count.index and each.key; name the whole resource
	random.NewPet(file, "c", random.PetArgs{Lifecycle: &synth.Lifecycle{ReplaceTriggeredBy: []any{tf.Key(pets, key)}}})
	// want: random_pet.d: lifecycle.replace_triggered_by: it takes resources and their attributes; to follow another value, make it the input of a terraform_data and name that
	random.NewPet(file, "d", random.PetArgs{Lifecycle: &synth.Lifecycle{ReplaceTriggeredBy: []any{key}}})
	// want: moved: to: the engines do not compute a key here; declare one move for each key, in a Go loop
	synth.Moved(file, synth.MovedArgs{From: "random_pet.old", To: tf.Key(pets, key)})
	tf.ForEach(pets, func(each tf.Each[*random.Pet]) *random.Pet {
		return random.NewPet(file, "fine", random.PetArgs{
			DependsOn: []any{tf.Key(pets, "a")},
			Lifecycle: &synth.Lifecycle{ReplaceTriggeredBy: []any{tf.Key(pets, each.Key).ID}},
		})
	})
	expectProblems(t, stack)
}

func TestDestroyProvisioner(t *testing.T) {
	stack, file := newStack()
	host, self := variable[tf.String](file, "host"), tf.Self[*random.Pet]()
	atDestroy := func(command tf.String) []synth.Provisioner {
		return []synth.Provisioner{synth.LocalExec{When: synth.Destroy, Command: command}}
	}
	// want: random_pet.a: provisioner.command: what runs when a resource is destroyed can refer only to tf.Self, the index and the key, and not to var.host; store the value in an argument of the resource, and read it from tf.Self
	random.NewPet(file, "a", random.PetArgs{Provisioners: atDestroy(host)})
	// want: random_pet.b: connection.host: what runs when a resource is destroyed can refer only to tf.Self, the index and the key, and not to var.host; store the value in an argument of the resource, and read it from tf.Self
	random.NewPet(file, "b", random.PetArgs{Provisioners: atDestroy(self.ID), Connection: &synth.Connection{Host: host}})
	tf.Count(2, func(i tf.Number) *random.Pet {
		return random.NewPet(file, "c", random.PetArgs{Prefix: host, Provisioners: atDestroy(tf.Sprintf("%s %s %s", self.ID, i, tf.PathModule))})
	})
	expectProblems(t, stack)
}

func TestMoves(t *testing.T) {
	module := synth.NewStack("module")
	random.NewPet(module.File("main.tf"), "inner", random.PetArgs{})
	stack, file := newStack()
	synth.Call[struct{}](file, "m", module, struct{}{})
	pet := random.NewPet(file, "a", random.PetArgs{})
	// want: moved: random_pet.typo is not declared, so an apply would destroy what is moved there; correct the address, or remove the move if the resource is meant to go, or run `tfgo moves` if it has been renamed again
	synth.Moved(file, synth.MovedArgs{From: "random_pet.old1", To: "random_pet.typo"})
	// want: moved: module.m.random_pet.typo is not declared, so an apply would destroy what is moved there; correct the address, or remove the move if the resource is meant to go, or run `tfgo moves` if it has been renamed again
	synth.Moved(file, synth.MovedArgs{From: "random_pet.old2", To: "module.m.random_pet.typo"})
	// want: moved: random_pet.gone is not declared, so an apply would destroy what is moved there; correct the address, or remove the move if the resource is meant to go, or run `tfgo moves` if it has been renamed again
	synth.Moved(file, synth.MovedArgs{From: "random_pet.gone", To: "random_pet.gone[0]"})
	// want: moved: to: random_pet.a.id is not a resource or a module; name the block itself, and not an attribute or a value
	synth.Moved(file, synth.MovedArgs{From: "random_pet.old3", To: pet.ID})
	// want: moved: it moves between a module and a resource; move each resource of the module on its own
	synth.Moved(file, synth.MovedArgs{From: "module.old", To: pet})
	// want: removed: random_pet.a is still declared; delete its declaration, or this block
	synth.Removed(file, synth.RemovedArgs{From: pet})

	synth.Moved(file, synth.MovedArgs{From: "random_pet.first", To: "random_pet.second"})
	synth.Moved(file, synth.MovedArgs{From: "random_pet.second", To: "module.m.random_pet.inner"})
	synth.Import(file, synth.ImportArgs{To: "random_id.generated_later", ID: tf.Str("a")})
	expectProblems(t, stack)
}

func TestCertainTypes(t *testing.T) {
	module := synth.NewStack("module")
	variable[names](module.File("main.tf"), "zones")
	variable[tf.Map[tf.Number]](module.File("main.tf"), "sizes")
	synth.Output(module.File("main.tf"), "ids", synth.OutputArgs{Value: tf.Strs("a")})
	type outputs struct {
		IDs tf.String `tf:"ids"`
	}
	stack, file := newStack()
	// want: module.m: in the stack "module", the output ids is a list, where a string is needed; change the type of the field IDs of lower_test.outputs
	synth.Call[outputs](file, "m", module, tf.Body{
		// want: module.m: the input zones is a string, where a list is needed; pass a value of the variable's type
		"zones": "a",
		// want: module.m: the input sizes.b is a list, where a number is needed; pass a value of the variable's type
		"sizes": tf.Object{"a": "1", "b": []int{2}},
	})
	order := random.NewShuffle(file, "s", random.ShuffleArgs{Input: tf.Strs("a")})
	listed := synth.Local(file, "listed", tf.As[tf.String](order.Result))
	// want: local.a: a string cannot include a list, a map or null; use fn.Join or fn.JSONEncode
	synth.Local(file, "a", tf.Sprintf("order: %s", listed))
	// want: local.b: a string cannot include a list, a map or null; use fn.Join or fn.JSONEncode
	synth.Local(file, "b", tf.Raw(`"%{if true}${module.m.ids}%{endif}"`))
	// want: random_pet.a: count: it takes a number, not a list; use fn.Length
	tf.Count(tf.As[tf.Number](order.Result), func(tf.Number) *random.Pet { return random.NewPet(file, "a", random.PetArgs{}) })
	// A Go type is no evidence: the variable takes any value.
	synth.Local(file, "c", tf.Sprintf("a%s", tf.As[names](variable[tf.Any](file, "any"))))
	expectProblems(t, stack)
}

func TestCycleThroughAModulesDependsOn(t *testing.T) {
	stack, file := newStack()
	// want: module.m: it depends on itself: module.m -> random_pet.a -> module.m; remove one of these references
	module := synth.Module(file, "m", synth.ModuleArgs{Source: "acme/m/random", DependsOn: []any{tf.Ref[tf.Any]("random_pet.a")}})
	random.NewPet(file, "a", random.PetArgs{Prefix: module.GetString("name")})
	expectProblems(t, stack)
}

func TestOverridesAreMerged(t *testing.T) {
	stack, file := newStack()
	override := stack.File("override.tf")
	// want: local_file.partial: the required argument filename is missing; set Filename
	local.NewFile(file, "partial", local.FileArgs{})
	local.NewFile(override, "partial", local.FileArgs{Content: tf.Str("a")})
	local.NewFile(file, "whole", local.FileArgs{})
	local.NewFile(override, "whole", local.FileArgs{Filename: tf.Str("a")})
	// want: random_pet.stray: it is in an override file, and no other file declares it; declare it in one, or correct its name
	random.NewPet(override, "stray", random.PetArgs{})
	expectProblems(t, stack)
}

func TestAssignedField(t *testing.T) {
	stack, file := newStack()
	// want: random_pet.a: the program assigns to the field Prefix of its result, which only refers to the attribute and sets nothing; set Prefix among the arguments where the block is declared
	pet := random.NewPet(file, "a", random.PetArgs{})
	pet.Prefix = tf.Str("corp")
	copied := *random.NewPet(file, "b", random.PetArgs{})
	copied.Prefix = tf.Str("only in the copy")
	synth.Local(file, "prefix", copied.Prefix)
	expectProblems(t, stack)
}
