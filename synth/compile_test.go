package synth_test

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
)

const preamble = `package p

import (
	"github.com/tfgo-dev/tfgo/providers/random"
	"github.com/tfgo-dev/tfgo/synth/fn"
	"github.com/tfgo-dev/tfgo/synth/tf"
)

var (
	pet   = random.NewPet(nil, "a", random.PetArgs{})
	pets  = tf.Count(2, func(tf.Number) *random.Pet { return pet })
	names = fn.Split(",", pet.ID)
)

var _ = `

func TestMisuseDoesNotCompile(t *testing.T) {
	list, err := exec.Command("go", "list", "-export", "-deps", "-f", "{{.ImportPath}}={{.Export}}", "../providers/random", "./fn").Output()
	if err != nil {
		t.Fatal(err)
	}
	exports := map[string]string{}
	for line := range strings.Lines(string(list)) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), "=")
		exports[path] = file
	}
	positions := token.NewFileSet()
	checker := types.Config{Importer: importer.ForCompiler(positions, "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(exports[path])
	})}
	compile := func(expression string) error {
		file, err := parser.ParseFile(positions, "p.go", preamble+expression, 0)
		if err == nil {
			_, err = checker.Check("p", positions, []*ast.File{file}, nil)
		}
		return err
	}

	for _, test := range []struct{ wrong, problem, right string }{
		{`random.PetArgs{Length: pet.ID}`, "cannot use pet.ID", `random.PetArgs{Length: pet.Length}`},
		{`random.PetArgs{Prefix: "a"}`, `cannot use "a"`, `random.PetArgs{Prefix: tf.Str("a")}`},
		{`random.PetArgs{ID: pet.ID}`, "unknown field ID", `random.PetArgs{Prefix: pet.ID}`},
		{`random.PetArgs{Keepers: names}`, "cannot use names", `random.ShuffleArgs{Input: names}`},
		{`random.ShuffleArgs{Input: fn.Range(3)}`, "cannot use fn.Range(3)", `random.ShuffleArgs{Input: fn.Sort(names)}`},
		{`pet.ID == pet.Prefix`, "cannot be compared", `tf.Eq(pet.ID, pet.Prefix)`},
		{`map[tf.String]int{}`, "invalid map key", `map[string]tf.Number{}`},
		{`pet.Length + pet.Length`, "operator + not defined", `tf.Add(pet.Length, pet.Length)`},
		{`len(names)`, "invalid argument", `fn.Length(names)`},
		{`names[0]`, "cannot index", `tf.At(names, 0)`},
		{`string(pet.ID)`, "cannot convert", `tf.Any(pet.ID)`},
		{`func() { if tf.Eq(pet.ID, "") {} }`, "non-boolean condition", `tf.If(tf.Eq(pet.ID, ""), pet.ID, "")`},
		{`pets.ID`, "pets.ID undefined", `tf.At(pets, 0).ID`},
		{`tf.Key(pets, "a")`, "does not match", `tf.At(pets, pet.Length)`},
		{`fn.Upper(names)`, "does not satisfy", `fn.Upper("a")`},
		{`tf.Not(pet.ID)`, "does not satisfy", `tf.Not(tf.True)`},
		{`tf.For(names, func(n tf.Number) tf.Number { return n })`, "does not satisfy", `tf.For(names, fn.Upper[tf.String])`},
	} {
		if err := compile(test.wrong); err == nil || !strings.Contains(err.Error(), test.problem) {
			t.Errorf("%s: got %v, want %s", test.wrong, err, test.problem)
		}
		if err := compile(test.right); err != nil {
			t.Errorf("%s: %v", test.right, err)
		}
	}
}
