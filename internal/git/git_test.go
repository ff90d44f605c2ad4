package git

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

// shell runs git as a user would, with none of the limits of Run.
func shell(t *testing.T, dir string, args ...string) {
	t.Helper()
	cmd := exec.Command("git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
	cmd.Dir = dir
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("git %v: %v\n%s", args, err, output)
	}
}

func write(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	for name, content := range files {
		name = filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, []byte(content), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
}

func newRepository(t *testing.T, files map[string]string) string {
	t.Helper()
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	dir := t.TempDir()
	write(t, dir, files)
	shell(t, dir, "init")
	shell(t, dir, "add", "-A")
	shell(t, dir, "commit", "-m", "start")
	return dir
}

func TestReadsACommit(t *testing.T) {
	dir := newRepository(t, map[string]string{"a/x y.tf": "one\n", "a/empty": "", "b": "two"})
	repository, err := Open(t.Context(), filepath.Join(dir, "a"))
	if err != nil || repository.Prefix != "a/" {
		t.Fatalf("got %+v, %v", repository, err)
	}
	if commit, err := repository.Commit(t.Context(), "nothing"); commit != "" || err != nil {
		t.Errorf("an unknown revision gives %q, %v", commit, err)
	}
	entries, err := repository.Tree(t.Context(), "HEAD")
	if err != nil || len(entries) != 2 || entries[1].Path != "x y.tf" {
		t.Fatalf("got %+v, %v", entries, err)
	}
	blobs, err := repository.Blobs(t.Context(), entries[1].ID, "HEAD:no such", "HEAD:a", entries[0].ID, "HEAD:b")
	if want := [][]byte{[]byte("one\n"), nil, nil, {}, []byte("two")}; err != nil || !reflect.DeepEqual(blobs, want) {
		t.Errorf("got %q, %v", blobs, err)
	}
}

func TestARefusalIsNotTheLackOfARepository(t *testing.T) {
	if _, err := Open(t.Context(), t.TempDir()); !errors.Is(err, ErrNoRepository) {
		t.Errorf("outside a repository: %v", err)
	}
	dir := newRepository(t, map[string]string{"a": ""})
	write(t, dir, map[string]string{".git/config": "[broken"})
	if _, err := Open(t.Context(), dir); err == nil || errors.Is(err, ErrNoRepository) || !strings.Contains(err.Error(), "bad config") {
		t.Errorf("with a damaged configuration: %v", err)
	}
}

func TestNeverFetches(t *testing.T) {
	origin := newRepository(t, map[string]string{"a": "content"})
	shell(t, origin, "config", "uploadpack.allowFilter", "true")
	clone := t.TempDir()
	shell(t, clone, "clone", "--no-checkout", "--filter=blob:none", "file://"+filepath.ToSlash(origin), ".")
	if content, err := Run(t.Context(), clone, nil, "cat-file", "blob", "HEAD:a"); err == nil {
		t.Errorf("git fetched %q", content)
	}
}

func TestStoredReturns(t *testing.T) {
	committed := map[string]string{
		".gitattributes": "forced* text eol=crlf\nbinary -text\n",
		"plain":          "a\nb\n",
		"real":           "a\r\nb\r\n",
		"mixed":          "a\r\nb\n",
		"binary":         "a\r\nb\r\n",
		"sub/forced":     "a\nb\n",
	}
	origin := newRepository(t, committed)
	for _, autocrlf := range []string{"true", "false"} {
		clone := t.TempDir()
		shell(t, clone, "clone", "-c", "core.autocrlf="+autocrlf, origin, ".")
		var returns Returns
		for name, want := range committed {
			content, _ := os.ReadFile(filepath.Join(clone, name))
			if got, err := returns.Stored(t.Context(), filepath.Join(clone, name), content); err != nil || string(got) != want {
				t.Errorf("autocrlf=%s: %s gives %q, %v; want %q", autocrlf, name, got, err, want)
			}
		}
	}
}
