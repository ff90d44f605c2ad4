package importer

import (
	"bytes"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfgo-dev/tfgo/internal/generate/bindgen"
	"github.com/tfgo-dev/tfgo/internal/project"
)

// TestProofRefusesOnlyTheFaultyDirectory spoils the Go of one directory, as a
// bug in the importer would.
func TestProofRefusesOnlyTheFaultyDirectory(t *testing.T) {
	const output = "output \"a\" {\n  value = \"right\"\n}\n"
	for spoiled, want := range map[string]string{
		`"wrong"`:         "main.tf:2: the Go would change the meaning of this block",
		`missing`:         "main.tf: the Go for this file fails, which is a bug in tfgo unless the engines refuse it too: undefined: missing",
		`[]any{func(){}}`: "main.tf: the Go for this file fails, which is a bug in tfgo unless the engines refuse it too: output.a: value: a Go func() has no form",
	} {
		root := t.TempDir()
		writeFiles(t, root, configuration{"web/main.tf": output, "prod/web/main.tf": output})
		tr := newTree(t.Context(), bindgen.NewResolver(bundledOnly(t)), Options{Dir: root, Module: "infra"})
		if err := tr.load(nil); err != nil {
			t.Fatal(err)
		}
		tr.translate()
		spec, err := tr.spec()
		if err != nil {
			t.Fatal(err)
		}
		spec.Files["prod/web/main_tf.go"] = bytes.Replace(spec.Files["prod/web/main_tf.go"], []byte(`"right"`), []byte(spoiled), 1)
		out, refused := filepath.Join(root, "tfgo"), map[string]error{}
		if err := project.Create(out, spec); err != nil {
			t.Fatal(err)
		}
		if _, err := tr.prove(out, refused); err != nil {
			t.Fatal(err)
		}
		if got := refused["prod/web"]; len(refused) != 1 || got == nil || !strings.Contains(got.Error(), want) {
			t.Errorf("%s: refused %v, want only prod/web with %q", spoiled, refused, want)
		}
	}
}
