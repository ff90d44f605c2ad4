package importer

import (
	"bytes"
	"errors"
	"fmt"
	"go/ast"
	goimporter "go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/tfgo-dev/tfgo/internal/dev/hcltest"
	"github.com/tfgo-dev/tfgo/internal/generate/bindgen"
)

// A checker translates configurations and type-checks the Go, with no build.
type checker struct {
	resolver *bindgen.Resolver
	library  types.Importer
	scratch  string
	fold     bool
}

func newChecker(t testing.TB) *checker {
	const library = "github.com/tfgo-dev/tfgo"
	list, err := exec.Command("go", "list", "-export", "-deps", "-f", "{{.ImportPath}}={{.Export}}", library+"/synth/...", library+"/providers/...").Output()
	if err != nil {
		t.Fatal(err)
	}
	exports := map[string]string{}
	for line := range strings.Lines(string(list)) {
		importPath, file, _ := strings.Cut(strings.TrimSpace(line), "=")
		exports[importPath] = file
	}
	return &checker{
		resolver: bindgen.NewResolver(bundledOnly(t)), scratch: t.TempDir(),
		library: goimporter.ForCompiler(token.NewFileSet(), "gc", func(importPath string) (io.ReadCloser, error) { return os.Open(exports[importPath]) }),
	}
}

// bundledOnly keeps an import from asking an engine for schemas.
func bundledOnly(t testing.TB) bindgen.Options { return bindgen.Options{Schemas: t.TempDir()} }

func writeFiles(t rapid.TB, dir string, files configuration) {
	for name, text := range files {
		file := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o777), os.WriteFile(file, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
}

// check fails unless the Go for some files is sound. It returns their translation.
func (c *checker) check(t *testing.T, tb rapid.TB, files configuration) *tree {
	if err := os.RemoveAll(c.scratch); err != nil {
		tb.Fatal(err)
	}
	writeFiles(tb, c.scratch, files)
	tr := newTree(t.Context(), c.resolver, Options{Dir: c.scratch, Module: "infra", Fold: c.fold})
	if err := tr.load(nil); err != nil {
		tb.Fatal(err)
	}
	tr.translate()
	spec, err := tr.spec()
	if err != nil {
		tb.Fatalf("%v\n%s", err, files)
	}
	p := &goProgram{library: c.library, files: spec.Files, positions: token.NewFileSet(), packages: map[string]*types.Package{}}
	if _, err := p.Import("infra"); err != nil {
		tb.Fatalf("%v\n%s", err, files)
	}
	return tr
}

// A goProgram is a module named infra, in memory.
type goProgram struct {
	library   types.Importer
	files     map[string][]byte
	positions *token.FileSet
	packages  map[string]*types.Package
}

func (p *goProgram) Import(importPath string) (*types.Package, error) {
	if !strings.HasPrefix(importPath, "infra") {
		return p.library.Import(importPath)
	}
	if known := p.packages[importPath]; known != nil {
		return known, nil
	}
	var parsed []*ast.File
	for name, code := range p.files {
		if path.Join("infra", path.Dir(name)) != importPath {
			continue
		}
		file, err := parser.ParseFile(p.positions, name, code, parser.ParseComments)
		if err != nil {
			return nil, err
		}
		if directive := findDirective(file); directive != "" {
			return nil, fmt.Errorf("%s speaks to a Go tool with %s:\n%s", name, directive, code)
		}
		parsed = append(parsed, file)
	}
	checked, err := (&types.Config{Importer: p}).Check(importPath, p.positions, parsed, nil)
	if problem, ok := errors.AsType[types.Error](err); ok {
		at := p.positions.Position(problem.Pos)
		err = fmt.Errorf("%w\n%s", err, bytes.Split(p.files[at.Filename], []byte("\n"))[at.Line-1])
	}
	p.packages[importPath] = checked
	return checked, err
}

func findDirective(file *ast.File) string {
	for _, group := range file.Comments {
		for _, comment := range group.List {
			for line := range strings.Lines(comment.Text) {
				// go generate reads lines, not comments.
				for _, start := range []string{"//go:", "//line ", "/*line ", "// +build", "//+build"} {
					if strings.HasPrefix(line, start) && (line == comment.Text || start == "//go:") {
						return line
					}
				}
			}
		}
	}
	return ""
}

func TestGeneratedGoTypeChecks(t *testing.T) {
	c := newChecker(t)
	hcltest.Check(t, 300, func(rt *rapid.T) {
		files := configurations(false).Draw(rt, "configuration")
		if refused := c.check(t, rt, files).failures(); len(refused) > 0 {
			rt.Fatalf("%v\n%s", refused, files)
		}
	})
}

// FuzzImport checks that any file is either refused or becomes Go that type-checks.
func FuzzImport(f *testing.F) {
	c := newChecker(f)
	for seed := range 40 {
		if text := configurations(false).Example(seed)["main.tf"]; len(text) < 1500 {
			f.Add(text, false)
		}
	}
	for _, text := range slices.Concat(fuzzSeeds, commentedBlocks) {
		f.Add(text, strings.HasPrefix(text, "{"))
	}
	f.Fuzz(func(t *testing.T, text string, isJSON bool) {
		files := configuration{"main.tf": text}
		if isJSON {
			files = configuration{"main.tf.json": text}
		}
		files["m/main.tf"] = "variable \"v\" {\n  type = list(object({ a = string }))\n}\noutput \"o\" {\n  value = var.v\n}\n"
		c.check(t, t, files)
	})
}

var fuzzSeeds = []string{
	"resource \"acme_x\" \"a\" {\n  rule {}\n  rule = 1\n}\n",
	"terraform {\n  required_providers {\n    r = { source = \"hashicorp/random\", configuration_aliases = [r.a] }\n  }\n  backend \"s3\" { key = \"k\" }\n}\n",
	"provider \"tls\" {\n  alias = \"a\"\n  proxy { url = \"u\" }\n}\nresource \"tls_private_key\" \"k\" {\n  provider = tls.a\n}\n",
	"module \"m\" {\n  source = \"./m\"\n  v = [{ a = \"x\" }]\n  providers = { tls = tls.a }\n}\noutput \"o\" { value = module.m.o[*].a }\n",
	"import {\n  to = random_id.a[each.key]\n  for_each = {}\n  id = each.value\n}\nremoved {\n  from = a.b\n  lifecycle { destroy = false }\n}\n",
	"check \"c\" {\n  data \"local_file\" \"f\" { filename = path.module }\n  assert { condition = data.local_file.f.id == \"\" }\n}\n",
	"variable \"v\" {\n  type = tuple([set(any), object({})])\n  validation { condition = local.a }\n}\nlocals {\n  a = provider::time::f(var.v...)\n}\n",
	"ephemeral \"random_password\" \"p\" { length = 1 }\nresource \"null_resource\" \"n\" {\n  connection { host = self.id }\n  _ { count = 1 }\n}\n",
	`{"variable": {"v": {"type": "list(string)", "default": ["${a}"]}}, "locals": {"a": {"${var.v[0]}": "%{if true}a%{endif}"}}}`,
	`{"resource": {"tls_cert_request": {"c": {"//": "c", "count": 1, "dynamic": {"subject": {"for_each": [1], "content": {"country": "a"}}}}}}}`,
	`{"terraform": {"backend": {"local": {"path": "p"}}}, "provider": {"random": [{}, {"alias": "a"}]}, "moved": [{"from": "a.b", "to": "a.c"}]}`,
}
