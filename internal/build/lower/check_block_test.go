package lower_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/tfgo-dev/tfgo/providers/archive"
	"github.com/tfgo-dev/tfgo/providers/local"
	"github.com/tfgo-dev/tfgo/providers/random"
	"github.com/tfgo-dev/tfgo/providers/terraform"
	"github.com/tfgo-dev/tfgo/providers/tls"
	"github.com/tfgo-dev/tfgo/synth"
	"github.com/tfgo-dev/tfgo/synth/backend"
	"github.com/tfgo-dev/tfgo/synth/bind"
	"github.com/tfgo-dev/tfgo/synth/fn"
	"github.com/tfgo-dev/tfgo/synth/tf"
)

func TestMissingArgument(t *testing.T) {
	stack, file := newStack()
	// want: archive_file.a: the required argument output_path is missing; set OutputPath
	// want: archive_file.a: the required argument type is missing; set Type
	archive.NewFile(file, "a", archive.FileArgs{
		// want: archive_file.a: source: the required argument filename is missing; set Filename
		Source: []archive.FileSource{{Content: tf.Str("text")}},
	})
	// want: output.empty: the required argument value is missing; set Value
	synth.Output(file, "empty", synth.OutputArgs{})
	// want: output.unset: the required argument value is missing; set Value
	synth.Output(file, "unset", synth.OutputArgs{Value: tf.String{}})
	expectProblems(t, stack)
}

// rule is a nested block of a resource that takes two or three, as none of a
// bundled provider does.
type rule struct {
	Ref tf.Any `tf:",self"`
}

func TestNumberOfBlocks(t *testing.T) {
	stack, file := newStack()
	declare := func(name string, rules ...rule) {
		args := struct {
			Rule []rule `tf:"rule,block,min=2,max=3"`
		}{rules}
		// want: demo_firewall.few: it needs at least 2 of the block rule, and has 1; add to Rule
		// want: demo_firewall.many: it may have at most 3 of the block rule, and has 4; remove some from Rule
		bind.Resource(file, &bind.Provider{Name: "demo", Source: "example/demo"}, "demo_firewall", name, &args, new(tf.Any))
	}
	declare("few", rule{})
	declare("least", make([]rule, 2)...)
	declare("most", make([]rule, 3)...)
	declare("many", make([]rule, 4)...)
	declare("open", tf.Dynamic(tf.Strs("a", "b"), func(tf.Each[tf.String]) rule { return rule{} }))
	// want: check.empty: it needs at least 1 of the block assert, and has 0; add to Asserts
	synth.Check(file, "empty", synth.CheckArgs{})
	expectProblems(t, stack)
}

func TestDuplicateNames(t *testing.T) {
	stack, file := newStack()
	random.NewPet(file, "a", random.PetArgs{})
	// want: random_pet.a: it is already declared at {above}; give one of them another name
	random.NewPet(stack.File("other.tf"), "a", random.PetArgs{})
	synth.Local(file, "a", tf.True)
	// want: local.a: it is already declared at {above}; give one of them another name
	synth.Local(file, "a", tf.False)
	random.NewProvider(file, random.ProviderArgs{Alias: "a"})
	// want: provider.random.a: it is already declared at {above}; give one of them another name
	random.NewProvider(file, random.ProviderArgs{Alias: "a"})
	// want: random_pet.b: prefix is set both by its field and in Extra; keep one
	random.NewPet(file, "b", random.PetArgs{Prefix: tf.Str("a"), Extra: tf.Body{"prefix": "b"}})
	expectProblems(t, stack)
}

func TestInvalidNames(t *testing.T) {
	stack, file := newStack()
	// want: random_pet.1st: "1st" is not a valid name; start with a letter or an underscore, and use only letters, digits, underscores and dashes
	random.NewPet(file, "1st", random.PetArgs{})
	// want: var.count: module blocks reserve the name "count"; give the variable another one
	synth.Variable(file, "count", synth.VariableArgs[tf.Number]{})
	// want: random_pet.a: "a = 1" is not a valid name for an argument or block; start with a letter or an underscore, and use only letters, digits, underscores and dashes
	random.NewPet(file, "a", random.PetArgs{Extra: tf.Body{"a = 1": 2}})
	// want: a b: "a b" is not a valid block type; start with a letter or an underscore, and use only letters, digits, underscores and dashes
	synth.Block(file, "a b", nil, tf.Body{})
	// want: local.call: "f(" is not the name of a function; start with a letter or an underscore, and use only letters, digits, underscores and dashes
	synth.Local(file, "call", tf.Call[tf.Any]("f("))
	// want: local.word: the keyword "a b" is not a name; use tf.Str for text
	synth.Local(file, "word", tf.Val(tf.Keyword("a b")))
	expectProblems(t, stack)
}

func TestPaths(t *testing.T) {
	// want: the directory "../up" is not inside the output root; use a relative path with slashes and no ".."
	outside := synth.NewStack("../up")
	first := synth.NewStack("app")
	// want: the directory "app" already has a stack, from {above}; use one stack for each directory
	second := synth.NewStack("./app/")
	// want: the engines do not load a file named "main.txt"; use a plain name that ends in .tf or .tofu
	first.File("main.txt")
	// want: the engines do not load a file named "sub/main.tf"; use a plain name that ends in .tf or .tofu
	first.File("sub/main.tf")
	// want: the engines do not load a file named ".hidden.tf"; use a plain name that ends in .tf or .tofu
	first.File(".hidden.tf")
	expectProblems(t, outside, first, second)
}

func TestCountWithForEach(t *testing.T) {
	stack, file := newStack()
	tf.Count(2, func(tf.Number) tf.Map[*random.Pet] {
		return tf.ForEach(fn.ToSet(tf.Strs("a")), func(tf.Each[tf.String]) *random.Pet {
			// want: random_pet.a: it has both for_each and count; keep one, and combine the two in its value
			return random.NewPet(file, "a", random.PetArgs{})
		})
	})
	tf.Count(2, func(tf.Number) *random.Pet {
		// want: random_pet.b: it has both count and for_each; keep one, and combine the two in its value
		return random.NewPet(file, "b", random.PetArgs{Extra: tf.Body{"for_each": tf.Object{}}})
	})
	// want: random_pet.c: it has both count and for_each; keep one, and combine the two in its value
	random.NewPet(file, "c", random.PetArgs{Extra: tf.Body{"count": 2, "for_each": tf.Object{}}})
	expectProblems(t, stack)
}

func TestForEachOverList(t *testing.T) {
	stack, file := newStack()
	list := variable[names](file, "list")
	for i, collection := range []names{list, tf.Strs("a"), fn.Split(",", "a,b"), synth.Local(file, "list", list)} {
		tf.ForEach(collection, func(tf.Each[tf.String]) *random.Pet {
			// want: random_pet.p0: for_each: it takes a map or a set of strings, not a list; use fn.ToSet, or tf.Count
			// want: random_pet.p1: for_each: it takes a map or a set of strings, not a list; use fn.ToSet, or tf.Count
			// want: random_pet.p2: for_each: it takes a map or a set of strings, not a list; use fn.ToSet, or tf.Count
			// want: random_pet.p3: for_each: it takes a map or a set of strings, not a list; use fn.ToSet, or tf.Count
			return random.NewPet(file, "p"+strconv.Itoa(i), random.PetArgs{})
		})
	}
	expectProblems(t, stack)
}

func TestClosureDeclaresOneBlock(t *testing.T) {
	stack, file := newStack()
	tf.Count(0, func(tf.Number) *random.Pet {
		// want: random_pet.second: it is declared inside a closure that does not return it, so it would be created once, unconditionally; move it out, or give it a tf.Count or tf.ForEach of its own
		random.NewPet(file, "second", random.PetArgs{})
		return random.NewPet(file, "first", random.PetArgs{})
	})
	tf.For(tf.Strs("a"), func(tf.String) tf.String {
		// want: random_pet.looped: it is declared inside a closure that does not return it, so it would be created once, unconditionally; move it out, or give it a tf.Count or tf.ForEach of its own
		return random.NewPet(file, "looped", random.PetArgs{}).ID
	})
	outside := random.NewPet(file, "outside", random.PetArgs{})
	// want: random_pet.outside: the closure of tf.Count or tf.ForEach has to return the block that it declares, unchanged
	tf.Count(2, func(tf.Number) *random.Pet { return outside })
	// want: local.a: a local cannot have count; use a Go loop, or tf.For in its value
	tf.Count(2, func(tf.Number) tf.Bool { return synth.Local(file, "a", tf.True) })
	expectProblems(t, stack)
}

func TestClosureReturnsAnAttribute(t *testing.T) {
	stack, file := newStack()
	tf.Count(2, func(tf.Number) tf.String {
		// want: random_pet.a: it is declared inside a closure that does not return it, so it would be created once, unconditionally; move it out, or give it a tf.Count or tf.ForEach of its own
		return random.NewPet(file, "a", random.PetArgs{}).ID
	})
	expectProblems(t, stack)
}

func TestLiteralSecret(t *testing.T) {
	stack, file := newStack()
	local.NewSensitiveFile(file, "a", local.SensitiveFileArgs{
		Filename: tf.Str("a"),
		// want: local_sensitive_file.a: content is sensitive, and a literal in it would be committed for all to read; pass it in through a variable, or wrap it in tf.Plaintext
		Content: tf.Str("hunter2"),
		// want: local_sensitive_file.a: content_base64 is sensitive, and a literal in it would be committed for all to read; pass it in through a variable, or wrap it in tf.Plaintext
		ContentBase64: tf.If(variable[tf.Bool](file, "on"), tf.Null[tf.String](), "aHVudGVyMg=="),
	})
	// want: local_sensitive_file.b: content is sensitive, and a literal in it would be committed for all to read; pass it in through a variable, or wrap it in tf.Plaintext
	local.NewSensitiveFile(file, "b", local.SensitiveFileArgs{Filename: tf.Str("b"), Content: fn.Sensitive(tf.Str("hunter2"))})
	// want: provider.tls: proxy.password is sensitive, and a literal in it would be committed for all to read; pass it in through a variable, or wrap it in tf.Plaintext
	tls.NewProvider(file, tls.ProviderArgs{Proxy: []tls.ProviderProxy{{Extra: tf.Body{"password": "hunter2"}}}})
	// want: var.token: default is sensitive, and a literal in it would be committed for all to read; pass it in through a variable, or wrap it in tf.Plaintext
	synth.Variable(file, "token", synth.VariableArgs[tf.String]{Sensitive: tf.True, Default: tf.Str("hunter2")})
	// want: terraform: backend.secret_key is sensitive, and a literal in it would be committed for all to read; pass it in through a variable, or wrap it in tf.Plaintext
	synth.Terraform(file, synth.TerraformArgs{Backend: backend.S3{SecretKey: tf.Sprintf("hunter%d", 2)}})
	expectProblems(t, stack)
}

func TestUnknownProviderAndProvisioner(t *testing.T) {
	stack, file := newStack()
	terraform.NewData(file, "a", terraform.DataArgs{
		// want: terraform_data.a: provider: there is no provider configuration terraform.west; declare a provider with that alias, or list it in ConfigurationAliases
		Provider: tf.Ref[tf.Provider]("terraform.west"),
		// want: terraform_data.a: provisioner: there is no provisioner "chef"; use synth.LocalExec, synth.RemoteExec or synth.FileCopy
		Provisioners: []synth.Provisioner{synth.OtherProvisioner{Type: "chef"}},
	})
	expectProblems(t, stack)
}

func TestMetaArguments(t *testing.T) {
	stack, file := newStack()
	pet := random.NewPet(file, "a", random.PetArgs{})
	random.NewPet(file, "b", random.PetArgs{
		// want: random_pet.b: depends_on: it takes whole resources, data sources and modules; pass the block itself and not an attribute or a string
		DependsOn: []any{pet.ID},
		Lifecycle: &synth.Lifecycle{
			// want: random_pet.b: lifecycle.ignore_changes: it takes attributes of the resource itself; write them as tf.Self[*T]().Field, or use synth.All
			IgnoreChanges: []any{"prefix"},
		},
	})
	random.NewPet(file, "c", random.PetArgs{
		// want: random_pet.c: lifecycle.ignore_changes: tf.Self is given the type *random.ID; write tf.Self[*random.Pet]
		Lifecycle: &synth.Lifecycle{IgnoreChanges: []any{tf.Self[*random.ID]().Prefix}},
	})
	synth.Check(file, "a", synth.CheckArgs{
		// want: check.a: data: it has to be a data source with no count or for_each, that no other check holds; declare one for this check
		Data:    pet,
		Asserts: []synth.Condition{{Condition: tf.True, ErrorMessage: tf.Str("No.")}},
	})
	expectProblems(t, stack)
}

func TestNestedBlockForms(t *testing.T) {
	stack, file := newStack()
	list := variable[names](file, "list")
	twice := tf.Dynamic(list, func(tf.Each[tf.String]) tf.Body {
		return tf.Dynamic(list, func(tf.Each[tf.String]) tf.Body { return tf.Body{} })
	})
	// want: demo_thing.a: rule.for_each: one tf.Dynamic returns the result of another; flatten the two collections into one
	synth.Resource(file, "demo_thing", "a", synth.ResourceArgs{Args: tf.Body{"rule": twice}})
	// want: demo_thing.b: rule: only a dynamic block can have a computed label; use a Go string
	synth.Resource(file, "demo_thing", "b", synth.ResourceArgs{Args: tf.Body{"rule": tf.Labeled(tf.Body{}, tf.At(list, 0))}})
	// want: archive_file.c: source: these blocks cannot be assigned this way; use tf.Dynamic
	archive.NewFile(file, "c", archive.FileArgs{Type: tf.Str("zip"), OutputPath: tf.Str("c"), Source: tf.AsBlocks[archive.FileSource](list)})
	expectProblems(t, stack)
}

func TestNestedBlockOutOfPlace(t *testing.T) {
	stack, file := newStack()
	list := variable[names](file, "list")
	typed := tf.Dynamic(list, func(tf.Each[tf.String]) archive.FileSource { return archive.FileSource{Filename: tf.Str("a")} })
	untyped := tf.Dynamic(list, func(tf.Each[tf.String]) tf.Body { return tf.Body{"port": 22} })
	for name, args := range map[string]tf.Body{
		"assigned": {"rule": tf.AsBlocks[archive.FileSource](list)},
		"labeled":  {"rule": []any{tf.Labeled(tf.Body{}, "a")}},
		"typed":    {"rule": tf.ListOf(typed)},
		"whole":    untyped,
	} {
		// want: demo_thing.assigned: rule: tf.Dynamic, tf.Labeled, tf.OneOf and tf.AsBlocks give nested blocks, which cannot stand here; put them in the field of a block or in a tf.Body or []tf.Body under its name, or use tf.For for a value
		// want: demo_thing.labeled: rule: tf.Dynamic, tf.Labeled, tf.OneOf and tf.AsBlocks give nested blocks, which cannot stand here; put them in the field of a block or in a tf.Body or []tf.Body under its name, or use tf.For for a value
		// want: demo_thing.typed: rule: tf.Dynamic, tf.Labeled, tf.OneOf and tf.AsBlocks give nested blocks, which cannot stand here; put them in the field of a block or in a tf.Body or []tf.Body under its name, or use tf.For for a value
		// want: demo_thing.whole: content: tf.Dynamic, tf.Labeled, tf.OneOf and tf.AsBlocks give nested blocks, which cannot stand here; put them in the field of a block or in a tf.Body or []tf.Body under its name, or use tf.For for a value
		synth.Resource(file, "demo_thing", name, synth.ResourceArgs{Args: args})
	}
	expectProblems(t, stack)
}

func TestNilIsNoBlock(t *testing.T) {
	stack, file := newStack()
	type args struct {
		Source *archive.FileSource `tf:"source,block"`
		Extra  tf.Body             `tf:",extra"`
	}
	bind.Resource(file, nil, "demo_thing", "a", &args{
		Source: tf.Dynamic(tf.Strs("a"), func(tf.Each[tf.String]) *archive.FileSource { return nil }),
		Extra: tf.Body{
			"none":    tf.Body(nil),
			"dynamic": tf.Dynamic(tf.Strs("a"), func(tf.Each[tf.String]) tf.Body { return nil }),
			"empty":   []tf.Body{nil, {}},
		},
	}, new(tf.Any))
	expectHCL(t, stack, `
resource "demo_thing" "a" {
  empty {}
}
`)
}

func TestProblemsAreLimited(t *testing.T) {
	stack, file := newStack()
	for i := range 250 {
		synth.Output(file, "o"+strconv.Itoa(i), synth.OutputArgs{})
	}
	_, err := synth.Render(stack)
	if err == nil || strings.Count(err.Error(), "\n") != 200 || !strings.HasSuffix(err.Error(), "\nand 50 more problems") {
		t.Errorf("got %v", err)
	}
}

func TestProviderIsNotAValue(t *testing.T) {
	stack, file := newStack()
	east := random.NewProvider(file, random.ProviderArgs{Alias: "east"})
	west := random.NewProvider(file, random.ProviderArgs{Alias: "west"})
	chosen := tf.If(variable[tf.Bool](file, "east"), east, west)
	// want: random_pet.a: provider: the engines do not compute a provider; choose one with a Go if, and pass what NewProvider returns
	random.NewPet(file, "a", random.PetArgs{Provider: chosen})
	// want: module.a: providers: the engines do not compute a provider; choose one with a Go if, and pass what NewProvider returns
	synth.Module(file, "a", synth.ModuleArgs{Source: "a/b/c", Providers: map[string]tf.Provider{"random": chosen}})
	// want: module.b: west: provider.random.west is not a value; pass it in a Provider field, or in the Providers of a module
	synth.Module(file, "b", synth.ModuleArgs{Source: "a/b/c", Inputs: tf.Body{"west": west}})
	// want: random_pet.b: depends_on: provider.random.west is not a value; pass it in a Provider field, or in the Providers of a module
	random.NewPet(file, "b", random.PetArgs{DependsOn: []any{west}})
	expectProblems(t, stack)
}
