package outline

import (
	"go/parser"
	"go/token"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func TestWhatOneStackCanDoWithout(t *testing.T) {
	const plain = "synth.Main(a.Stack, b.Stack,\n c.Stack)"
	for name, test := range map[string]struct {
		main    string
		more    map[string]string // the rest of a package's file, after its clause
		skipped string
	}{
		"independent stacks":      {main: plain, skipped: "b c"},
		"rules for all":           {main: "all := []*synth.Stack{a.Stack, b.Stack, c.Stack}\nfor _, s := range all { s.Use(rules...) }\nsynth.Main(all...)", skipped: "b c"},
		"another use of the list": {main: "all := []*synth.Stack{a.Stack, b.Stack, c.Stack}\nfor _, s := range all { index(a.Stack, s) }\nsynth.Main(all...)"},
		"another use in main":     {main: "link(a.Stack, b.Name)\n" + plain, skipped: "c"},
		"a reader":                {main: plain, more: map[string]string{"b": `import "infra/a"`}, skipped: "c"},
		"what it reads":           {main: plain, more: map[string]string{"a": `import "infra/c"`}, skipped: "b"},
		"shared functions":        {main: plain, more: map[string]string{"a": `import "infra/lib"`, "b": `import "infra/lib"`, "lib": "func F() {}"}, skipped: "b c"},
		"a shared variable":       {main: plain, more: map[string]string{"a": `import "infra/lib"`, "b": `import "infra/lib"`, "lib": "var V int"}, skipped: "c"},
		"one behind functions":    {main: plain, more: map[string]string{"a": `import "infra/deep"`, "b": `import "infra/lib"`, "lib": `import "infra/deep"`, "deep": "var V int"}, skipped: "c"},
		"the environment":         {main: plain, more: map[string]string{"b": `import "os"`}, skipped: "c"},
		"another module":          {main: plain, more: map[string]string{"c": `import "example.com/parts"`}, skipped: "b"},
		"its own module":          {main: plain, more: map[string]string{"c": `import "infra/m"`, "m": synthImport + `var Module = synth.NewStack("m")`}, skipped: "b c m"},
		"an unknown directory":    {main: "synth.Main(a.Stack, b.Other, c.Stack)", skipped: "c"},
	} {
		t.Run(name, func(t *testing.T) {
			main := "package main\n" + synthImport + "import \"infra/b\"\nimport (\n\"infra/a\"\nc \"infra/c\"\n)\nfunc main() {\n" + test.main + "\n}\n"
			files := fstest.MapFS{"go.mod": {Data: []byte("module infra\n")}, "main.go": {Data: []byte(main)}}
			for _, dir := range []string{"a", "b", "c"} {
				files[dir+"/stack.go"] = &fstest.MapFile{Data: []byte("package " + dir + "\n" + synthImport + `var Stack = synth.NewStack("` + dir + `")`)}
			}
			for dir, rest := range test.more {
				files[dir+"/more.go"] = &fstest.MapFile{Data: []byte("package " + dir + "\n" + rest)}
			}
			dir := t.TempDir()
			if err := os.CopyFS(dir, files); err != nil {
				t.Fatal(err)
			}

			program := Read(dir).Split(dir)
			others := slices.DeleteFunc(program.Groups, func(g *Group) bool { return slices.Contains(g.Stacks, "a") })
			var skipped []string
			source := []byte(main)
			for _, group := range others {
				skipped = append(skipped, group.Stacks...)
				_, source = program.Without(others)
			}
			if got := strings.Join(slices.Sorted(slices.Values(skipped)), " "); got != test.skipped {
				t.Errorf("skipped %q, want %q", got, test.skipped)
			}
			if _, err := parser.ParseFile(token.NewFileSet(), "main.go", source, 0); err != nil {
				t.Errorf("%v in\n%s", err, source)
			}
			for _, stack := range []string{"a", "b", "c"} {
				if isThere := strings.Contains(string(source), "infra/"+stack); isThere == slices.Contains(skipped, stack) {
					t.Errorf("the import of %s is wrong in\n%s", stack, source)
				}
			}
		})
	}
}

const synthImport = "import \"" + synthPackage + "\"\n"

// FuzzWithout checks that leaving groups out never breaks a main.go that parses,
// and moves none of its lines.
func FuzzWithout(f *testing.F) {
	const head = "package main\n" + synthImport
	f.Add(head + "import \"infra/a\"\nfunc main() { synth.Main(a.Stack) }")
	f.Add(head + "import (x \"infra/a\"; \"infra/b\")\nfunc main() { all := []*synth.Stack{x.Stack, /* é */ b.Stack, own}; synth.Main(all...) }")
	f.Fuzz(func(t *testing.T, main string) {
		dir := t.TempDir()
		if err := os.CopyFS(dir, fstest.MapFS{"go.mod": {Data: []byte("module infra\n")}, "main.go": {Data: []byte(main)}}); err != nil {
			t.Fatal(err)
		}
		code := Read(dir)
		for _, name := range []string{"a", "b"} {
			code[name+"/stack.go"] = File{HasState: true, Stacks: map[string]string{"Stack": name}}
		}
		program := code.Split(dir)
		if len(program.Groups) == 0 {
			return
		}
		_, source := program.Without(program.Groups)
		if _, err := parser.ParseFile(token.NewFileSet(), "main.go", source, 0); err != nil || strings.Count(string(source), "\n") != strings.Count(main, "\n") {
			t.Errorf("%v in\n%s", err, source)
		}
	})
}
