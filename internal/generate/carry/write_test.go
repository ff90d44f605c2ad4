package carry

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfgo-dev/tfgo/internal/project/config"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// pending returns a project, and a result that updates, removes and creates a file of it.
func pending(t *testing.T) (dir string, result *Result) {
	dir = t.TempDir()
	result = &Result{project: &config.Config{Dir: dir}, Changes: []Change{
		{name: "a.go", before: []byte("old a"), after: []byte("new a")},
		{name: "gone/b.go", before: []byte("old b")},
		{name: "new/c.go", after: []byte("new c")},
	}}
	must(t, replace(filepath.Join(dir, "a.go"), []byte("old a")))
	must(t, replace(filepath.Join(dir, "gone/b.go"), []byte("old b")))
	return dir, result
}

var (
	oldFiles = map[string]string{"a.go": "old a", "gone/b.go": "old b"}
	newFiles = map[string]string{"a.go": "new a", "new/c.go": "new c"}
)

func expectFiles(t *testing.T, dir string, want map[string]string) {
	t.Helper()
	got := map[string]string{}
	must(t, filepath.WalkDir(dir, func(name string, _ os.DirEntry, err error) error {
		if content, readErr := os.ReadFile(name); readErr == nil && strings.Contains(filepath.Base(name), ".go") {
			got[filepath.ToSlash(name[len(dir)+1:])] = string(content)
		}
		return err
	}))
	if !maps.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWrite(t *testing.T) {
	dir, result := pending(t)
	must(t, result.Write())
	must(t, finishInterrupted(dir))
	expectFiles(t, dir, newFiles)
}

// killed returns a project whose import was killed after some of its renames.
func killed(t *testing.T, renames int) string {
	dir, result := pending(t)
	var journal []journalEntry
	for _, c := range result.Changes {
		journal = append(journal, journalEntry{c.name, c.before, c.after})
		must(t, stage(filepath.Join(dir, c.name), c.after))
	}
	content, err := json.Marshal(journal)
	must(t, err)
	must(t, replace(journalOf(dir), content))
	for _, c := range result.Changes[:renames] {
		must(t, commit(filepath.Join(dir, c.name), c.after))
	}
	return dir
}

func TestKilledWriteIsFinished(t *testing.T) {
	for renames, want := range []map[string]string{oldFiles, newFiles, newFiles, newFiles} {
		dir := killed(t, renames)
		must(t, finishInterrupted(dir))
		expectFiles(t, dir, want)
	}
}

func TestFileSavedAfterAKillStays(t *testing.T) {
	dir := killed(t, 1)
	must(t, replace(filepath.Join(dir, "gone/b.go"), []byte("saved")))
	must(t, finishInterrupted(dir))
	expectFiles(t, dir, map[string]string{"a.go": "new a", "gone/b.go": "saved"})
}

func TestFailedWriteChangesNothing(t *testing.T) {
	dir, result := pending(t)
	must(t, os.MkdirAll(filepath.Join(staged(filepath.Join(dir, "new/c.go")), "in the way"), 0o777))
	if err := result.Write(); err == nil {
		t.Error("no error")
	}
	expectFiles(t, dir, oldFiles)
}

func TestFileSavedMeanwhileStays(t *testing.T) {
	dir, result := pending(t)
	must(t, replace(filepath.Join(dir, "a.go"), []byte("saved")))
	if err := result.Write(); err == nil || !strings.Contains(err.Error(), "has changed while") {
		t.Errorf("got %v", err)
	}
	expectFiles(t, dir, map[string]string{"a.go": "saved", "gone/b.go": "old b"})
}

func TestMasked(t *testing.T) {
	got := masked("A: tf.Plaintext(tf.Sprintf(\"x)%s\", `y\r\n`)),\nB: tf.Str(\"open\"),")
	if want := `A: tf.Plaintext(tf.Sprintf("(sensitive)", "(sensitive)")),` + "\nB: tf.Str(\"open\"),"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
