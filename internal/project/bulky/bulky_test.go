package bulky

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/tfgo-dev/tfgo/internal/dev/hcltest"
)

const prelude = `package main

import text "fmt"

type (
	list  []any
	table map[string]any
	row   struct{ Cells []any }
)

var calls int

// next makes the order of calls a part of every value.
func next(label string) int          { calls++; return calls + len(label) }
func all[T any](first any, rest ...T) []T { return rest }
func show(values ...any)             { text.Printf("%v\n", values) }
`

// long joins elements into a list that needs several parts.
func long(t *rapid.T, element func(i int) string) string {
	separator := hcltest.Pick(t, ", ", ",\n", ", // é\n", ",")
	var elements []string
	for i := range rapid.IntRange(1, 12).Draw(t, "length") {
		elements = append(elements, element(i))
	}
	return strings.Join(elements, separator) + hcltest.Pick(t, "", ",", ",\n")
}

func value(t *rapid.T, depth int) string {
	if depth == 0 {
		return fmt.Sprintf("next(%q)", strings.Repeat("x", hcltest.Pick(t, 1, partSize/3, partSize)))
	}
	element := func(int) string { return value(t, rapid.IntRange(0, depth-1).Draw(t, "depth")) }
	entry := func(i int) string { return fmt.Sprintf(`"k%d": %s`, i, element(i)) }
	shapes := []func() string{
		func() string { return "[]any{" + long(t, element) + "}" },
		func() string { return "list{" + long(t, element) + "}" },
		func() string { return "table{" + long(t, entry) + "}" },
		func() string { return "*(&list{" + long(t, element) + "})" },
		func() string { return "[...]any{" + long(t, element) + "}" },
		func() string { return "[]any{3: 0, " + long(t, element) + "}" },
		func() string { return "[]list{{" + long(t, element) + "}, {" + long(t, element) + "}}" },
		func() string { return "[]row{{Cells: []any{" + long(t, element) + "}}, {}}" },
		func() string { return "all[any](" + element(0) + ", " + long(t, element) + ")" },
		func() string { return "all(0, " + long(t, func(int) string { return value(t, 0) }) + ")" },
		func() string { return "append([]any{}, " + long(t, element) + ")" },
		func() string { return "func() any { own := 1; return list{own, " + long(t, element) + "} }()" },
		func() string { return "text.Sprint(" + long(t, element) + ")" },
	}
	return hcltest.Pick(t, shapes...)()
}

// TestRewrittenProgramsDoTheSame runs one program of many generated values, as written and as rewritten.
func TestRewrittenProgramsDoTheSame(t *testing.T) {
	source, names := prelude, []string{"calls"}
	hcltest.Check(t, 60, func(t *rapid.T) {
		name := fmt.Sprintf("v%d", len(names))
		names = append(names, name)
		source += fmt.Sprintf(hcltest.Pick(t, "var %s = %s\n", "var (\n%s = %s // c\n)\n", "var %s any = %s\n"), name, value(t, 2))
	})
	source += "func main() { show(" + strings.Join(names, ", ") + ") }\n"

	rewritten := rewrite(source)
	for _, helper := range []string{"Initial", "SliceParts", "MapParts"} {
		if count := strings.Count(rewritten, "tfgoBind."+helper+"("); count < 3 {
			t.Fatalf("%s is called %d times", helper, count)
		}
	}
	if got, want := linesOfCalls(t, rewritten), linesOfCalls(t, source); got != want {
		t.Errorf("calls moved from the lines\n%s\nto\n%s", want, got)
	}
	if !bytes.Equal(run(t, rewritten), run(t, source)) {
		t.Error("the rewritten program prints something else")
	}
}

func TestWhatIsLeftAlone(t *testing.T) {
	for name, source := range map[string]string{
		"no call":                   "var a, b = 1, []int{2}\nvar c = float64(3)",
		"a type with no name there": "import \"os\"\nvar mode = os.DirFS(\".\")",
		"two variables":             "import \"os\"\nvar dir, err = os.Getwd()",
		"a mistake":                 "import \"os\"\nvar pid = os.Getpid()\nvar b = missing",
		"bad syntax":                "import \"os\"\nvar pid = os.Getpid()\nvar",
	} {
		if got := rewrite("package main\n" + source); got != "" {
			t.Errorf("%s: got\n%s", name, got)
		}
	}
}

func rewrite(source string) string {
	return string(Rewrite("main", map[string][]byte{"main.go": []byte(source)}, standard)["main.go"])
}

var standard types.Importer = importer.Default()

func linesOfCalls(t *testing.T, source string) string {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, "", source, 0)
	if err != nil {
		t.Fatal(err)
	}
	var lines []int
	for node := range ast.Preorder(file) {
		if name, isName := node.(*ast.Ident); isName && name.Name == "next" {
			lines = append(lines, positions.Position(name.Pos()).Line)
		}
	}
	return fmt.Sprint(lines)
}

func run(t *testing.T, source string) []byte {
	file := filepath.Join(t.TempDir(), "main.go")
	if err := os.WriteFile(file, []byte(source), 0o666); err != nil {
		t.Fatal(err)
	}
	output, err := exec.Command("go", "run", file).CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%.2000s", err, output)
	}
	return output
}
