package lower_test

import (
	"encoding/base64"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/tfgo-dev/tfgo/providers/archive"
	"github.com/tfgo-dev/tfgo/providers/random"
	"github.com/tfgo-dev/tfgo/synth"
	"github.com/tfgo-dev/tfgo/synth/fn"
	"github.com/tfgo-dev/tfgo/synth/tf"
)

func TestIndexIntoSet(t *testing.T) {
	stack, file := newStack()
	set := synth.Variable(file, "set", synth.VariableArgs[names]{Type: tf.Set})
	zip := archive.NewFile(file, "a", archive.FileArgs{Type: tf.Str("zip"), OutputPath: tf.Str("a")})
	// want: local.variable: a set has no order, so it cannot be indexed; use fn.One for its only element, fn.ToList, or tf.For
	synth.Local(file, "variable", tf.At(set, 0))
	// want: local.block: a set has no order, so it cannot be indexed; use fn.One for its only element, fn.ToList, or tf.For
	synth.Local(file, "block", tf.At(zip.Source, 0).Filename)
	// want: local.call: a set has no order, so it cannot be indexed; use fn.One for its only element, fn.ToList, or tf.For
	synth.Local(file, "call", tf.At(fn.ToSet(tf.Strs("a")), 0))
	expectProblems(t, stack)
}

func TestReferenceLeadsNowhere(t *testing.T) {
	stack, file := newStack()
	other := synth.NewStack("other")
	pet := random.NewPet(other.File("main.tf"), "a", random.PetArgs{})
	// want: local.foreign: random_pet.a is in another stack, "other"; pass it as a module input, or read it with synth.RemoteState
	synth.Local(file, "foreign", pet.ID)
	// want: local.address: var.nothing is not declared in this stack, nor in a hand-written file of its directory; declare it, or correct the address
	synth.Local(file, "address", tf.Ref[tf.String]("var.nothing"))
	// want: local.raw: aws_vpc.nothing is not declared in this stack, nor in a hand-written file of its directory; declare it, or correct the address
	synth.Local(file, "raw", tf.Raw("upper(aws_vpc.nothing.id)"))
	// want: local.text: "a b" is not an address; write one such as aws_vpc.main or module.app["a"].url
	synth.Local(file, "text", tf.Ref[tf.String]("a b"))
	// want: local.output: output blocks have no value; refer to what this one is made from
	synth.Local(file, "output", synth.Output(file, "a", synth.OutputArgs{Value: 1}))
	expectProblems(t, stack, other)
}

func TestOutOfScope(t *testing.T) {
	stack, file := newStack()
	var index tf.Number
	var key, element tf.String
	var instance *random.Pet
	tf.Count(2, func(i tf.Number) *random.Pet {
		index, instance = i, random.NewPet(file, "counted", random.PetArgs{})
		return instance
	})
	tf.ForEach(fn.ToSet(tf.Strs("a")), func(each tf.Each[tf.String]) *random.Pet {
		key = each.Key
		return random.NewPet(file, "keyed", random.PetArgs{})
	})
	tf.For(tf.Strs("a"), func(name tf.String) tf.String {
		element = name
		return name
	})
	tf.Count(2, func(tf.Number) *random.Pet {
		// want: random_pet.other: length: the index of a tf.Count is used outside the block that its closure returns; use it only there
		return random.NewPet(file, "other", random.PetArgs{Length: index})
	})
	// want: local.key: the each of a tf.ForEach is used outside the block that its closure returns; use it only there
	synth.Local(file, "key", key)
	// want: local.element: the variable of a loop is used outside the result of its closure; use it only there
	synth.Local(file, "element", element)
	// want: local.instance: random_pet.counted has count, and this value left its closure; use what tf.Count or tf.ForEach returns, with tf.At or tf.Key
	synth.Local(file, "instance", instance.ID)
	// want: random_pet.self: prefix: self exists only in a provisioner, a connection, a postcondition, ignore_changes and a variable's validation; refer to another block here
	random.NewPet(file, "self", random.PetArgs{Prefix: tf.Self[*random.Pet]().ID})
	// want: local.raw: the each of a tf.ForEach is used outside the block that its closure returns; use it only there
	synth.Local(file, "raw", tf.Raw("each.key"))
	expectProblems(t, stack)
}

func TestValueInFmt(t *testing.T) {
	stack, file := newStack()
	pet := random.NewPet(file, "a", random.PetArgs{})
	// want: random_pet.a: a Terraform value was passed to fmt or encoding/json, which cannot know it; use tf.Sprintf or fn.JSONEncode
	text := fmt.Sprintf("name-%v", pet.ID)
	synth.Local(file, "hidden", tf.Str(base64.StdEncoding.EncodeToString([]byte(text))))
	// want: local.workspace: a Terraform value was passed to fmt or encoding/json, which cannot know it; use tf.Sprintf or fn.JSONEncode
	synth.Local(file, "workspace", tf.Str(fmt.Sprint(tf.Workspace)))
	expectProblems(t, stack)
}

func TestLoopVariableInFmt(t *testing.T) {
	stack, file := newStack()
	tf.ForEach(tf.Object{"a": 1}, func(each tf.Each[any]) *random.Pet {
		// want: a Terraform value was passed to fmt or encoding/json, which cannot know it; use tf.Sprintf or fn.JSONEncode
		key := strings.ToLower(fmt.Sprint(each.Key))
		// want: a Terraform value was passed to fmt or encoding/json, which cannot know it; use tf.Sprintf or fn.JSONEncode
		value := strings.ToLower(fmt.Sprint(each.Value))
		return random.NewPet(file, "a", random.PetArgs{Prefix: tf.Str(key + value)})
	})
	expectProblems(t, stack)
}

func TestValueInOtherEncoder(t *testing.T) {
	stack, file := newStack()
	pet := random.NewPet(file, "a", random.PetArgs{})
	// want: random_pet.a: a Terraform value was passed to fmt or encoding/json, which cannot know it; use tf.Sprintf or fn.JSONEncode
	if _, err := xml.Marshal(pet.ID); err != nil {
		t.Fatal(err)
	}
	expectProblems(t, stack)
}

func TestValueInJSON(t *testing.T) {
	stack, file := newStack()
	pet := random.NewPet(file, "a", random.PetArgs{})
	// want: random_pet.a: a Terraform value was passed to fmt or encoding/json, which cannot know it; use tf.Sprintf or fn.JSONEncode
	if _, err := json.Marshal(map[string]any{"name": pet.ID}); err != nil {
		t.Fatal(err)
	}
	expectProblems(t, stack)
}

func TestUnsetValue(t *testing.T) {
	stack, file := newStack()
	var unset tf.String
	for name, value := range map[string]any{
		"call":     fn.Upper(unset),
		"list":     tf.ListOf(unset),
		"map":      tf.MapOf(map[string]tf.String{"a": unset}),
		"operator": tf.Eq(unset, ""),
		"template": tf.Sprintf("a%s", unset),
		"whole":    unset,
	} {
		// want: local.call: an unset value is used inside an expression; give it a value, or use tf.Null
		// want: local.list: an unset value is used inside an expression; give it a value, or use tf.Null
		// want: local.map: an unset value is used inside an expression; give it a value, or use tf.Null
		// want: local.operator: an unset value is used inside an expression; give it a value, or use tf.Null
		// want: local.template: an unset value is used inside an expression; give it a value, or use tf.Null
		// want: local.whole: an unset value is used inside an expression; give it a value, or use tf.Null
		synth.Local(file, name, value)
	}
	expectProblems(t, stack)
}

func TestMisplacedForms(t *testing.T) {
	stack, file := newStack()
	list := variable[names](file, "list")
	// want: local.spread: tf.Spread has to be the last argument of a function; move it there
	synth.Local(file, "spread", fn.Coalesce(tf.Spread(list), "a"))
	// want: local.where: tf.Where has to be the result of a closure of tf.For, tf.ForMap or tf.ForGroups; use tf.If elsewhere
	synth.Local(file, "where", tf.Where(list, true))
	// want: local.splat: the closure of tf.Splat may only take attributes and indexes of its element; use tf.For
	synth.Local(file, "splat", tf.Splat(list, fn.Upper[tf.String]))
	// want: local.key: the closure of tf.Splat may only take attributes and indexes of its element; use tf.For
	synth.Local(file, "key", tf.Splat(tf.Val(list), func(x tf.Any) tf.Any { return tf.Get[tf.Any](x, "ports", tf.Get[tf.Any](x, "main")) }))
	// want: local.few: tf.Sprintf has no argument for "%s"; give one argument for each verb, in order, and write %% for a percent sign
	synth.Local(file, "few", tf.Sprintf("%s"))
	// want: local.many: tf.Sprintf has more arguments than verbs; add a %s for each
	synth.Local(file, "many", tf.Sprintf("a", 1))
	// want: local.verb: tf.Sprintf cannot apply %03d to a tf.Number; use %s, or fn.Format
	synth.Local(file, "verb", tf.Sprintf("%03d", fn.Length(list)))
	// want: local.slice: a string cannot include a list, a map or null; use fn.Join or fn.JSONEncode
	synth.Local(file, "slice", tf.Sprintf("zones: %v", []string{"a"}))
	// want: local.nil: a string cannot include a list, a map or null; use fn.Join or fn.JSONEncode
	synth.Local(file, "nil", tf.Sprintf("%v", nil))
	expectProblems(t, stack)
}

func TestGoValueWithNoForm(t *testing.T) {
	stack, file := newStack()
	// want: local.bytes: a Go []uint8 is neither text nor a list of numbers in Terraform; convert it to a string
	synth.Local(file, "bytes", tf.Val([]byte("a")))
	// want: local.channel: a Go chan int has no form in Terraform; use a string, number, bool, slice, map or struct
	synth.Local(file, "channel", tf.Val(make(chan int)))
	// want: local.nan: Terraform has no number NaN; use a finite one
	synth.Local(file, "nan", tf.Num(math.NaN()))
	// want: local.digits: "0x10" is not a decimal number; write one such as 12, -0.5 or 1e21
	synth.Local(file, "digits", tf.Decimal("0x10"))
	// want: local.latin: a string is not valid UTF-8, which Terraform demands; encode it, for instance as base64
	synth.Local(file, "latin", tf.Str("caf\xe9"))
	// want: local.keys: a Go map[bool]int has keys that are not text; use strings, or tf.Pairs for computed keys
	synth.Local(file, "keys", tf.Val(map[bool]int{true: 1}))
	// want: local.json: a Go json.RawMessage cannot be written as JSON: unexpected end of JSON input
	synth.Local(file, "json", tf.Val(json.RawMessage("{")))
	loop := tf.Object{}
	loop["again"] = loop
	// want: local.loop: a Go value contains itself, or nests more than 2000 deep; break the loop
	synth.Local(file, "loop", tf.Val(loop))
	expectProblems(t, stack)
}

func TestExpressionTooLarge(t *testing.T) {
	stack, file := newStack()
	sum := variable[tf.Number](file, "n")
	for range 64 {
		sum = tf.Add(sum, sum)
	}
	// want: local.sum: the expression is too large to write, since a value is written out each time it is used; name its parts with synth.Local
	synth.Local(file, "sum", sum)
	expectProblems(t, stack)
}

type tree struct {
	Children tf.List[tree] `tf:"children"`
}

func TestGoTypeWithNoForm(t *testing.T) {
	stack, file := newStack()
	// want: var.tree: type: the type lower_test.tree contains itself, which Terraform's types cannot; use tf.Any for the inner part
	synth.Variable(file, "tree", synth.VariableArgs[tree]{})
	// want: var.list: type: a Go string is not a Terraform type; use a type of package tf, or a struct of them
	synth.Variable(file, "list", synth.VariableArgs[tf.List[string]]{})
	expectProblems(t, stack)
}
