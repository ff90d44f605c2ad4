package project

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfgo-dev/tfgo/internal/dev/enginetest"
	"github.com/tfgo-dev/tfgo/internal/engine/cache"
	"github.com/tfgo-dev/tfgo/internal/generate/bindgen"
	"github.com/tfgo-dev/tfgo/internal/project/config"
)

func goCommand(t *testing.T, dir string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "go", args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "GOFLAGS=-mod=readonly -trimpath", "GOWORK=off")
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("go %s: %v\n%.4000s", strings.Join(args, " "), err, output)
	}
	return string(output)
}

func bindingsFrom(t *testing.T, file, source string) *bindgen.Bindings {
	t.Helper()
	t.Setenv(cache.Env, t.TempDir())
	b, err := bindgen.NewResolver(bindgen.Options{Schemas: file}).Resolve(t.Context(), bindgen.Requirement{Source: source})
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func create(t *testing.T, bindings ...*bindgen.Bindings) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "tfgo")
	spec := Spec{Module: "example.com/infra", Bindings: bindings, Files: map[string][]byte{"main.go": starterProgram}}
	if err := Create(dir, spec); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestNewProjectBuildsWithGoAlone(t *testing.T) {
	dir := create(t, bindingsFrom(t, "../generate/bindgen/testdata/demo.json", "example/demo"))
	goCommand(t, dir, "vet", "./...", libraryModule+"/...")
	linked := goCommand(t, dir, "list", "-deps", ".")
	for _, heavy := range []string{"net/http", "text/template", "terraform-exec", "terraform-json", "urfave", "analysis/eval"} {
		if strings.Contains(linked, heavy) {
			t.Errorf("a program links %s", heavy)
		}
	}
	withRules := goCommand(t, dir, "list", "-deps", libraryModule+"/synth/rule", libraryModule+"/synth/synthtest")
	for _, heavy := range []string{"net/http", "engine/driver", "terraform-json"} {
		if strings.Contains(withRules, heavy) {
			t.Errorf("a program with rules links %s", heavy)
		}
	}
}

func TestLibraryHasOnlyWhatProgramsImport(t *testing.T) {
	files, err := libraryFiles()
	if err != nil {
		t.Fatal(err)
	}
	for name, content := range files {
		if strings.HasSuffix(name, "_test.go") || strings.Contains(name, "internal/project/program") || strings.Contains(name, "internal/language/schema") {
			t.Errorf("the copy has %s", name)
		}
		if strings.Contains(string(content), "\n//go:embed") {
			t.Errorf("%s embeds files, and only Go files are copied", name)
		}
	}
}

func TestEveryProviderCompiles(t *testing.T) {
	files, err := filepath.Glob(filepath.Join(enginetest.Schemas(t), "*.json"))
	if err != nil || len(files) == 0 {
		t.Fatalf("no schemas: %v", err)
	}
	var all []*bindgen.Bindings
	for _, file := range files {
		b := bindingsFrom(t, file, strings.TrimSuffix(filepath.Base(file), ".json"))
		size := 0
		for _, code := range b.Files() {
			size += len(code)
		}
		if b.Name == "aws" && size > 10_000_000 {
			t.Errorf("the AWS bindings have %d bytes", size)
		}
		all = append(all, b)
	}
	goCommand(t, create(t, all...), "build", libraryModule+"/providers/...")
}

func TestFailedCreateLeavesNothing(t *testing.T) {
	for name, spec := range map[string]Spec{
		"bad module":    {Module: "a b"},
		"escaping file": {Module: "infra", Files: map[string][]byte{"x/../../out.go": nil}},
	} {
		for _, sub := range []string{".", "new/tfgo"} {
			parent := t.TempDir()
			err := Create(filepath.Join(parent, sub), spec)
			if left, _ := os.ReadDir(parent); err == nil || len(left) > 0 {
				t.Errorf("%s in %s: got %v, and %v is left", name, sub, err, left)
			}
		}
	}
}

func TestSettingsKeepTheirLayout(t *testing.T) {
	const before = `# Ours.
provider "aws" {
  source  = "hashicorp/aws" # the big one
  version = "6.1.0"
}
provider "dns" { source = "hashicorp/dns" }`
	const after = `# Ours.
provider "aws" {
  source  = "hashicorp/aws" # the big one
  version = "6.2.0"
  resources = [
    "aws_vpc",
  ]
}
provider "dns" {
  source  = "hashicorp/dns"
  version = "3.0.0"
}

module "m" {
  source = "./$${m}"
}
`
	bindings := []*bindgen.Bindings{
		{Package: "aws", Source: "hashicorp/aws", Version: "6.2.0", Resources: []string{"aws_vpc"}},
		{Package: "dns", Source: "hashicorp/dns", Version: "3.0.0"},
	}
	modules := []Module{{Module: config.Module{Package: "m", Source: "./${m}"}}}
	crlf := strings.NewReplacer("\n", "\r\n").Replace
	oneLine := strings.Replace(after, "[\n    \"aws_vpc\",\n  ]", `["aws_vpc"]`, 1)
	for src, want := range map[string]string{before: after, crlf(before): crlf(after), oneLine: oneLine} {
		if got, err := withEntries([]byte(src), bindings, modules); err != nil || string(got) != want {
			t.Errorf("got %v and\n%s\nwant\n%s", err, got, want)
		}
	}
}

func TestGoModKeepsWhatTheUserAdded(t *testing.T) {
	got, err := withLibrary("go.mod", []byte(`module infra

go 1.21

require (
	example.com/mine v1.0.0 // pinned
	github.com/zclconf/go-cty v1.999.0
	github.com/hashicorp/hcl/v2 v2.0.0
)
`), "./.tfgo")
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]bool{
		"example.com/mine v1.0.0 // pinned": true, "go-cty v1.999.0\n": true, "=> ./.tfgo": true, "hcl/v2 v2.": true,
		"hcl/v2 v2.0.0": false, "go 1.21": false, "urfave": false,
	} {
		if strings.Contains(string(got), text) != want {
			t.Errorf("has %q: want %v\n%s", text, want, got)
		}
	}
}
