package bindgen

import (
	"bytes"
	"flag"
	"go/format"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"
	"pgregory.net/rapid"

	"github.com/tfgo-dev/tfgo/internal/engine/cache"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/language/schema"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func newTestResolver(t *testing.T, options Options) *Resolver {
	t.Setenv(cache.Env, t.TempDir())
	return NewResolver(options)
}

func resolve(t *testing.T, r *Resolver, source string, constraints ...string) *Bindings {
	t.Helper()
	b, err := r.Resolve(t.Context(), Requirement{Source: source, Constraints: constraints})
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func demo(t *testing.T) *Bindings {
	return resolve(t, newTestResolver(t, Options{Schemas: "testdata/demo.json"}), "example/demo")
}

func checkFormatted(t rapid.TB, code []byte) {
	t.Helper()
	formatted, err := format.Source(code)
	if err != nil {
		t.Fatalf("%v\n%s", err, code)
	}
	if !bytes.Equal(formatted, code) {
		t.Fatalf("gofmt changes the code:\n%s", udiff.Unified("generated", "gofmt", string(code), string(formatted)))
	}
}

// The schema has every nesting mode, kind of block and kind of name collision.
func TestGolden(t *testing.T) {
	const golden = "testdata/demo.golden"
	code := demo(t).Files()[FileName]
	checkFormatted(t, code)
	if *update {
		if err := os.WriteFile(golden, code, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(golden)
	if err != nil {
		t.Fatal(err)
	}
	if diff := udiff.Unified(golden, "generated", string(want), string(code)); diff != "" {
		t.Error(diff)
	}
}

func TestBundledBindingsAreCurrent(t *testing.T) {
	r := newTestResolver(t, Options{Engine: "none"})
	for address := range schema.BundledVersions {
		b := resolve(t, r, address.String())
		if onDisk, err := os.ReadFile(filepath.Join("../../../providers", b.Package, FileName)); err != nil || !bytes.Equal(onDisk, b.Files()[FileName]) {
			t.Errorf("providers/%s is stale (%v); run go generate ./providers", b.Package, err)
		}
	}
}

func TestModel(t *testing.T) {
	b := demo(t)
	server := b.Block("resource", "demo_server")
	if server != b.Block("resource", "demo_server") || server.Constructor != "NewServer" {
		t.Errorf("got %+v, and not the same twice", server)
	}
	if server.Args.Field("id") != nil || b.Block("data", "demo_image").Args.Field("id") == nil {
		t.Error("id must be an argument of the data source, and not of the resource")
	}
	admin, listener := server.Args.Field("admin").Type, server.Args.Field("listener").Type.Elem
	if admin.Struct != listener.Struct || listener.Alias != "ServerListener" {
		t.Errorf("equal shapes do not share a struct: %+v and %+v", admin, listener)
	}
	chart := b.Block("resource", "demo_chart")
	if chart.Args.Field("main").Type.Struct != chart.Ref.Field("main").Type.Struct {
		t.Error("an object has different types as argument and as reference")
	}
	if b.Block("action", "demo_restart").Ref != nil || b.Block("data", "demo_server") != nil || b.Function("nope") != nil {
		t.Error("found something that does not exist")
	}
	if join := b.Function("join"); !join.Variadic || join.Params[0].Kind != gotype.Number || join.Params[3].Kind != gotype.GoAny {
		t.Errorf("got %+v", join)
	}
}

func TestAnyTextStaysText(t *testing.T) {
	pieces := []string{
		"*/", "/*", "//go:generate x", "//line x:1", "+build", "\n", "\r", "\t", " ", "`", "''", `"`, `\`, ",", "# H", "- x", "1. x",
		"[a]: https://example.com", "[a](b)", "\x00", "\ufeff", "\xff", "a", "_", "ref", "args", "é", "名", strings.Repeat("w", 99),
	}
	text := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 6), func(parts []string) string { return strings.Join(parts, "") })
	rapid.Check(t, func(t *rapid.T) {
		block := func(nested map[string]*tfjson.SchemaBlockType) *tfjson.SchemaBlock {
			b := &tfjson.SchemaBlock{Description: text.Draw(t, "doc"), NestedBlocks: nested, Attributes: map[string]*tfjson.SchemaAttribute{}}
			for name, doc := range rapid.MapOfN(text, text, 0, 3).Draw(t, "attributes") {
				b.Attributes[name] = &tfjson.SchemaAttribute{AttributeType: cty.String, Description: doc, Optional: len(doc)%2 == 0}
			}
			return b
		}
		in := &tfjson.ProviderSchema{
			ResourceSchemas: map[string]*tfjson.Schema{},
			Functions: map[string]*tfjson.FunctionSignature{text.Draw(t, "function"): {
				Description: text.Draw(t, "doc"), Parameters: []*tfjson.FunctionParameter{{Name: text.Draw(t, "parameter"), Type: cty.String}},
			}},
		}
		for range 3 {
			nested := map[string]*tfjson.SchemaBlockType{text.Draw(t, "block"): {NestingMode: "list", Block: block(nil)}}
			in.ResourceSchemas[text.Draw(t, "type")] = &tfjson.Schema{Block: block(nested)}
		}
		address := schema.Address{Namespace: "example", Name: "demo"}
		s := schema.Compact(&tfjson.ProviderSchemas{Schemas: map[string]*tfjson.ProviderSchema{address.String(): in}})[address]
		code := generate(s, target{Package: "demo", Address: address}, knowledge{})[FileName]

		checkFormatted(t, code)
		file, err := parser.ParseFile(token.NewFileSet(), FileName, code, parser.ParseComments|parser.DeclarationErrors)
		if err != nil {
			t.Fatalf("%v\n%s", err, code)
		}
		for _, group := range file.Comments {
			for _, comment := range group.List {
				if comment.Text != "//" && !strings.HasPrefix(comment.Text, "// ") || strings.HasPrefix(comment.Text, "// +build ") {
					t.Fatalf("%q is a directive", comment.Text)
				}
			}
		}
	})
}

// generate prints a package with no cache.
func generate(s *schema.Provider, t target, known knowledge) map[string][]byte {
	return printPackage(&model{schema: s, target: t, names: chooseNames(s, t), known: known})
}
