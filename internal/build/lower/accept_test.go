package lower_test

import (
	"testing"

	"github.com/tfgo-dev/tfgo/providers/archive"
	"github.com/tfgo-dev/tfgo/providers/local"
	"github.com/tfgo-dev/tfgo/providers/random"
	"github.com/tfgo-dev/tfgo/providers/terraform"
	"github.com/tfgo-dev/tfgo/synth"
	"github.com/tfgo-dev/tfgo/synth/fn"
	"github.com/tfgo-dev/tfgo/synth/tf"
)

// The engines accept each of these, though it looks like a mistake that a check is for.
var accepted = map[string]func(stack *synth.Stack, file *synth.File){
	"an override is partial": func(stack *synth.Stack, file *synth.File) {
		local.NewFile(file, "a", local.FileArgs{Content: tf.Str("a")})
		local.NewFile(stack.File("override.tf"), "a", local.FileArgs{Filename: tf.Str("a")})
		local.NewFile(stack.File("dev_override.tf"), "a", local.FileArgs{Content: tf.Str("b")})
	},
	"a .tofu file hides its twin": func(stack *synth.Stack, file *synth.File) {
		synth.Local(file, "engine", tf.Str("terraform"))
		synth.Local(stack.File("main.tofu"), "engine", tf.Str("tofu"))
	},
	"one name for blocks of several kinds": func(_ *synth.Stack, file *synth.File) {
		name := synth.Local(file, "a", variable[tf.String](file, "a"))
		local.NewFile(file, "a", local.FileArgs{Filename: name})
		synth.Output(file, "a", synth.OutputArgs{Value: local.NewDataFile(file, "a", local.DataFileArgs{Filename: name})})
	},
	"locals with the names of meta-arguments": func(_ *synth.Stack, file *synth.File) {
		synth.Local(file, "for_each", tf.Strs("a"))
		synth.Local(file, "depends_on", tf.Strs("a"))
	},
	"names with dashes and letters of any script": func(_ *synth.Stack, file *synth.File) {
		random.NewPet(file, "_größe-1", random.PetArgs{})
	},
	"a block for another version of its provider": func(_ *synth.Stack, file *synth.File) {
		synth.Unchecked(local.NewFile(file, "a", local.FileArgs{Extra: tf.Body{"path": "a"}}))
		synth.Unchecked(tf.Count(1, func(tf.Number) *local.File { return local.NewFile(file, "b", local.FileArgs{}) }))
	},
	"a required argument in Extra": func(_ *synth.Stack, file *synth.File) {
		local.NewFile(file, "a", local.FileArgs{Extra: tf.Body{"filename": "a"}})
	},
	"a required argument in the escape block": func(_ *synth.Stack, file *synth.File) {
		local.NewFile(file, "a", local.FileArgs{Extra: tf.Body{"_": tf.Body{"filename": "a"}}})
	},
	"for_each over what may be a set": func(_ *synth.Stack, file *synth.File) {
		set := synth.Variable(file, "set", synth.VariableArgs[names]{Type: tf.Set})
		for name, collection := range map[string]names{
			"set":       set,
			"local":     synth.Local(file, "set", set),
			"converted": fn.ToSet(tf.Strs("a")),
			"untyped":   tf.As[names](variable[tf.Any](file, "untyped")),
			"choice":    tf.If(true, set, []string{}),
		} {
			tf.ForEach(collection, func(tf.Each[tf.String]) *random.Pet { return random.NewPet(file, name, random.PetArgs{}) })
		}
	},
	"a dynamic block or an import over a list": func(_ *synth.Stack, file *synth.File) {
		list := variable[names](file, "list")
		zip := archive.NewFile(file, "a", archive.FileArgs{Type: tf.Str("zip"), OutputPath: tf.Str("a"), Source: []archive.FileSource{
			tf.Dynamic(list, func(each tf.Each[tf.String]) archive.FileSource {
				return archive.FileSource{Filename: each.Value, Content: each.Value}
			}),
		}})
		tf.ForEach(list, func(each tf.Each[tf.String]) tf.Any {
			return synth.Import(file, synth.ImportArgs{To: zip, ID: each.Value})
		})
	},
	"an index into a set that is converted or guarded": func(_ *synth.Stack, file *synth.File) {
		set := synth.Variable(file, "set", synth.VariableArgs[names]{Type: tf.Set})
		synth.Local(file, "a", tf.ListOf(tf.At(fn.ToList(set), 0), tf.At(fn.Sort(set), 0), fn.Try(tf.At(set, 0), "")))
	},
	"secrets that are empty, computed or allowed": func(_ *synth.Stack, file *synth.File) {
		token := variable[tf.String](file, "token")
		for name, content := range map[string]tf.String{
			"empty": tf.Str(""), "variable": token, "template": tf.Sprintf("TOKEN=%s", token),
			"file": fn.File("token.txt"), "allowed": tf.Plaintext("public"),
		} {
			local.NewSensitiveFile(file, name, local.SensitiveFileArgs{Filename: tf.Str(name), Content: content})
		}
	},
	"a provider that the caller passes in": func(_ *synth.Stack, file *synth.File) {
		synth.Terraform(file, synth.TerraformArgs{RequiredProviders: map[string]synth.Requirement{
			"random": {Source: "hashicorp/random", ConfigurationAliases: []string{"random.west"}},
		}})
		random.NewPet(file, "west", random.PetArgs{Provider: tf.Ref[tf.Provider]("random.west")})
		random.NewPet(file, "default", random.PetArgs{Provider: tf.Ref[tf.Provider]("random")})
	},
	"modules that use each other's outputs": func(_ *synth.Stack, file *synth.File) {
		greeter := newGreeter()
		a := synth.Call[greeterOutputs](file, "a", greeter, tf.Body{"name": tf.Ref[tf.String]("module.b.greeting")})
		synth.Call[greeterOutputs](file, "b", greeter, tf.Body{"name": "b", "loud": tf.Eq(a.Greeting, "")})
	},
	"a validation that reads a local of its variable": func(_ *synth.Stack, file *synth.File) {
		size := synth.Variable(file, "size", synth.VariableArgs[tf.Number]{Validations: []synth.Condition{
			{Condition: tf.Lt(tf.Self[tf.Number](), tf.Ref[tf.Number]("local.twice")), ErrorMessage: tf.Str("No.")},
		}})
		synth.Local(file, "twice", tf.Mul(size, 2))
	},
	"a provisioner that names its own resource": func(_ *synth.Stack, file *synth.File) {
		terraform.NewData(file, "a", terraform.DataArgs{
			Provisioners: []synth.Provisioner{synth.LocalExec{Command: tf.Ref[tf.String]("terraform_data.a.id")}},
		})
	},
	"addresses that are no longer declared": func(_ *synth.Stack, file *synth.File) {
		synth.Module(file, "b", synth.ModuleArgs{Source: "acme/b/random"})
		synth.Moved(file, synth.MovedArgs{From: "random_pet.a", To: "module.b.random_pet.a"})
		synth.Removed(file, synth.RemovedArgs{From: "module.old"})
	},
	"a helper that declares the block of a closure": func(_ *synth.Stack, file *synth.File) {
		newPet := func(length tf.Number) *random.Pet { return random.NewPet(file, "a", random.PetArgs{Length: length}) }
		tf.Count(2, func(i tf.Number) *random.Pet { return newPet(i) })
	},
}

func TestAccepted(t *testing.T) {
	for name, declare := range accepted {
		t.Run(name, func(t *testing.T) {
			stack, file := newStack()
			declare(stack, file)
			if _, err := synth.Render(stack); err != nil {
				t.Error(err)
			}
		})
	}
}
