package synthtest

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"github.com/tfgo-dev/tfgo/synth"
)

// goldenSuffix keeps engines, scanners and tfgo from taking golden files for configuration.
const goldenSuffix = ".golden"

// Golden fails the test, with a diff, unless dir holds exactly the files of the
// stacks, each under its path with ".golden" added. If update is true, it makes
// that so instead; it touches no file that lacks the suffix.
func Golden(t testing.TB, dir string, update bool, stacks ...*synth.Stack) {
	t.Helper()
	got, err := synth.Render(stacks...)
	if err != nil {
		t.Fatal(err)
	}
	want, err := readGolden(dir)
	if err != nil {
		t.Fatal(err)
	}
	all := maps.Clone(got)
	maps.Copy(all, want)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		file := filepath.Join(dir, filepath.FromSlash(name)+goldenSuffix)
		content, produced := got[name]
		switch {
		case produced && sameText(want[name], content):
		case !update:
			t.Errorf("%s differs from its golden file; if that is intended, update it:\n%s",
				name, udiff.Unified(file, name, string(want[name]), string(content)))
		case produced:
			err = errors.Join(err, os.MkdirAll(filepath.Dir(file), 0o777), os.WriteFile(file, content, 0o666))
		default:
			err = errors.Join(err, os.Remove(file))
		}
	}
	if err != nil {
		t.Fatal(err)
	}
}

// sameText allows for a checkout in which git has changed the line ends.
func sameText(golden, content []byte) bool {
	return bytes.Equal(golden, content) || bytes.Equal(golden, bytes.ReplaceAll(content, []byte("\n"), []byte("\r\n")))
}

func readGolden(dir string) (map[string][]byte, error) {
	files, tree := map[string][]byte{}, os.DirFS(dir)
	err := fs.WalkDir(tree, ".", func(name string, _ fs.DirEntry, err error) error {
		if stem, isGolden := strings.CutSuffix(name, goldenSuffix); isGolden && err == nil {
			files[stem], err = fs.ReadFile(tree, name)
		}
		if name == "." && errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		return err
	})
	return files, err
}
