package importer

import (
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"github.com/hashicorp/hcl/v2"
	hcljson "github.com/hashicorp/hcl/v2/json"
	"github.com/rogpeppe/go-internal/txtar"
	"github.com/zclconf/go-cty/cty"
	"pgregory.net/rapid"

	"github.com/tfgo-dev/tfgo/internal/dev/hcltest"
	"github.com/tfgo-dev/tfgo/internal/generate/bindgen"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
	"github.com/tfgo-dev/tfgo/internal/project/program"
)

var update = flag.Bool("update", false, "rewrite the expected output in testdata")

// TestJSON imports the files of each archive in testdata/json. The last file of
// an archive holds the errors, and what the Go synthesizes.
func TestJSON(t *testing.T) {
	names, _ := filepath.Glob("testdata/json/*.txtar")
	root, archives := t.TempDir(), map[string]*txtar.Archive{}
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, f := range archive.Files {
			writeFiles(t, root, configuration{path.Join(filepath.Base(name), f.Name): string(f.Data)})
		}
		archives[name] = archive
	}
	report, err := Import(t.Context(), Options{Options: bundledOnly(t), Dir: root})
	if err != nil {
		t.Fatal(err)
	}
	result, err := program.Run(t.Context(), report.Project, io.Discard)
	if err != nil {
		t.Fatal(err)
	}

	got := map[string]string{}
	for _, failure := range report.Failures {
		dir, message, _ := strings.Cut(filepath.ToSlash(strings.TrimPrefix(failure, root))[1:], "/")
		got[dir] += message + "\n"
	}
	for _, stack := range result.Stacks {
		for _, f := range stack.Files {
			got[stack.Dir] += fmt.Sprintf("# %s\n%s", f.Name, f.Content[len(bundle.Header):])
		}
	}
	for name, archive := range archives {
		want, got := &archive.Files[len(archive.Files)-1], got[filepath.Base(name)]
		if *update {
			want.Data = []byte(got)
			if err := os.WriteFile(name, txtar.Format(archive), 0o666); err != nil {
				t.Fatal(err)
			}
		} else if diff := udiff.Unified("want", "got", string(want.Data), got); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

// The proof of an import starts from the converted file, so it cannot vouch for the conversion.
func TestJSONStringsKeepTheirValue(t *testing.T) {
	root, resolver := t.TempDir(), bindgen.NewResolver(bundledOnly(t))
	texts := hcltest.Text("${1}", "${~ 2 ~}", `${"a\n"}`, "${(true)}", "%{if true}", "%{~ endif ~}", "%{for x in [1, 2]}${x}%{endfor}", "\n", "\n  ")
	hcltest.Check(t, 1000, func(rt *rapid.T) {
		src, _ := json.Marshal(map[string]any{"locals": map[string]any{"a": map[string]string{texts.Draw(rt, "key"): texts.Draw(rt, "value")}}})
		file, invalid := hcljson.Parse(src, "main.tf.json")
		if invalid.HasErrors() {
			rt.Skip() // HCL lets some characters combine with the closing quote
		}
		content, _ := file.Body.Content(&hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{{Type: "locals"}}})
		locals, _ := content.Blocks[0].Body.JustAttributes()
		want, invalid := locals["a"].Expr.Value(&hcl.EvalContext{})
		if invalid.HasErrors() {
			rt.Skip()
		}

		writeFiles(rt, root, configuration{"main.tf.json": string(src)})
		tr := newTree(t.Context(), resolver, Options{Dir: root, Module: "infra"})
		if err := tr.load(nil); err != nil {
			rt.Fatal(err)
		}
		tr.translate()
		_, err := tr.spec()
		if len(tr.failures()) > 0 && (strings.Contains(string(src), `\r`) || strings.Contains(string(src), `\u0000`)) {
			rt.Skip() // a template with a lone carriage return or zero bytes may be refused
		}
		if err != nil || len(tr.failures()) > 0 {
			rt.Fatalf("%s: %v %v", src, err, tr.failures())
		}
		native := tr.dirs[0].sources[0].native
		if got := evaluate(t, module{"main.tf": native}, []string{"local.a"}); !got.RawEquals(cty.TupleVal([]cty.Value{want})) {
			rt.Fatalf("%s became\n%s\nwhich is %#v, want %#v", src, native, got, want)
		}
	})
}
