package program

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

const emitter = `package main

import "os"

func main() {
	println("a warning")
	os.Stdout.WriteString("a remark\n")
	os.WriteFile(os.Getenv("TFGO_EMIT"), []byte("{\"Stacks\": [{\"Dir\": \"prod\"}]}"), 0o666)
}
`

// inProject makes a project in tfgo/ under the working directory, and returns its path.
func inProject(t *testing.T, files map[string]string) string {
	t.Chdir(t.TempDir())
	tree := fstest.MapFS{"tfgo/go.mod": {Data: []byte("module example.com/infra\n\ngo 1.26\n")}}
	for name, content := range files {
		tree[name] = &fstest.MapFile{Data: []byte(content)}
	}
	if err := os.CopyFS(".", tree); err != nil {
		t.Fatal(err)
	}
	dir, err := filepath.Abs("tfgo")
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestRunInsideAForeignWorkspace(t *testing.T) {
	dir := inProject(t, map[string]string{
		"tfgo/main.go": emitter,
		"go.work":      "go 1.26\n\nuse ./app\n",
		"app/go.mod":   "module app\n\ngo 1.26\n",
	})
	var stderr strings.Builder
	b, err := Run(t.Context(), dir, &stderr)
	if err != nil || len(b.Stacks) != 1 || b.Stacks[0].Dir != "prod" {
		t.Fatalf("got %+v, %v", b, err)
	}
	if stderr.String() != "a remark\na warning\n" {
		t.Errorf("stderr: %q", &stderr)
	}
}

func TestFailures(t *testing.T) {
	const helper = "package net\n\nimport \"strings\"\n\nfunc Pad(n int) string {\n\treturn strings.Repeat(\" \", n)\n}\n"
	for name, test := range map[string]struct{ source, want string }{
		"compile error": {
			"func main() { missing() }",
			"the program does not compile:\ntfgo/main.go:2:15: undefined: missing",
		},
		"old bindings": {
			"import bind \"strings\"\nconst _ = bind.Format1\nfunc main() {}",
			"the provider or module bindings were generated for another version of the tfgo library; run `tfgo get` to generate them again",
		},
		"panic in an initializer": {
			"import \"example.com/infra/net\"\nvar _ = net.Pad(-1)\nfunc main() {}",
			"tfgo/net/net.go:6: the program panicked: strings: negative Repeat count\n  called from tfgo/main.go:3",
		},
		"nil pointer": {
			"var p *int\nfunc main() { println(\"before\"); *p = 1 }",
			"before\ntfgo/main.go:3: the program panicked: runtime error: invalid memory address or nil pointer dereference",
		},
		"endless recursion": {
			"import \"runtime/debug\"\nfunc f() { f() }\nfunc main() { debug.SetMaxStack(1 << 16); f() }",
			"tfgo/main.go:3: the program panicked: stack overflow\n  called from tfgo/main.go:4",
		},
		"errors of synthesis": {
			"import \"os\"\nfunc main() { println(\"main.go:9: bad\\nother.go:1: unknown\"); os.Exit(1) }",
			"the program failed:\ntfgo/main.go:9: bad\nother.go:1: unknown",
		},
		"silent exit": {
			"import \"os\"\nfunc main() { os.Exit(3) }",
			"the program failed with no message (exit status 3)",
		},
		"no call of Main": {
			"func main() {}",
			"the program in tfgo ended without synthesizing; call synth.Main(stack) in func main",
		},
	} {
		t.Run(name, func(t *testing.T) {
			dir := inProject(t, map[string]string{"tfgo/main.go": "package main\n" + test.source + "\n", "tfgo/net/net.go": helper})
			var stderr strings.Builder
			_, err := Run(t.Context(), dir, &stderr)
			if err == nil || filepath.ToSlash(err.Error()) != test.want || stderr.Len() > 0 {
				t.Errorf("got  %v\nwant %s\nstderr: %s", err, test.want, &stderr)
			}
		})
	}
}

func TestAFileForOneSystemIsRefused(t *testing.T) {
	const blocks = "package main\n\nimport _ \"github.com/tfgo-dev/tfgo/synth\"\n"
	for name, want := range map[string]string{
		"vm_windows.go":        "vm_windows_tf.go",
		"prod/vm_linux.go":     "vm_linux_tf.go",
		"graviton_arm64.tf.go": "graviton_arm64_tf.go",
	} {
		dir := inProject(t, map[string]string{"tfgo/main.go": emitter, "tfgo/" + name: blocks})
		_, err := Run(t.Context(), dir, os.Stderr)
		if err == nil || !strings.HasPrefix(filepath.ToSlash(err.Error()), "tfgo/"+name+": ") || !strings.HasSuffix(err.Error(), "rename it to "+want) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	dir := inProject(t, map[string]string{
		"tfgo/main.go":                  emitter,
		"tfgo/home_windows.go":          "package main\n",
		"tfgo/_old_linux.go":            blocks,
		"tfgo/other/vm_windows_tf.go":   blocks,
		"tfgo/other/linux.go":           blocks,
		"tfgo/.tfgo/synth/run_linux.go": blocks,
	})
	if _, err := Run(t.Context(), dir, new(strings.Builder)); err != nil {
		t.Error(err)
	}
}

func TestNoGo(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	if _, err := Run(t.Context(), t.TempDir(), os.Stderr); err == nil || !strings.HasPrefix(err.Error(), "go is not on PATH") {
		t.Errorf("got %v", err)
	}
}
