package importer

import (
	"flag"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/tfgo-dev/tfgo/internal/bundle"
	"github.com/tfgo-dev/tfgo/internal/program"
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
