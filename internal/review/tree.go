package review

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/hclfile"
	"github.com/tfgo-dev/tfgo/internal/meaning"
)

// A Tree holds the configuration files under one root.
type Tree struct {
	prefix string                       // goes before a file's path in an error
	dirs   map[string]map[string][]byte // slash-separated directory, then name
	parsed map[string][]meaning.Change
}

func newTree(prefix string) *Tree {
	return &Tree{prefix: prefix, dirs: map[string]map[string][]byte{}, parsed: map[string][]meaning.Change{}}
}

// ReadDir reads every directory of Terraform under root, except hidden ones.
func ReadDir(root string) (*Tree, error) {
	if info, err := os.Stat(root); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s is not a directory", root)
	}
	tree := newTree(filepath.ToSlash(filepath.Clean(root)) + "/")
	var errs []error
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return fmt.Errorf("%s: %w", root, err)
		case entry.IsDir() && isHidden(name):
			return fs.SkipDir
		case !entry.IsDir() && isConfig(name):
			errs = append(errs, tree.read(root, name))
		}
		return nil
	})
	return tree, errors.Join(append(errs, err)...)
}

// Empty reports whether the tree holds no file.
func (t *Tree) Empty() bool { return len(t.dirs) == 0 }

func isHidden(name string) bool {
	return name != "." && strings.Contains("/"+name, "/.")
}

func isConfig(name string) bool { return hclfile.IsConfig(path.Base(name)) && !isHidden(name) }

func (t *Tree) read(root, name string) error {
	content, err := hclfile.Read(filepath.Join(root, filepath.FromSlash(name)))
	if err == nil {
		t.add(name, content)
	}
	return err
}

func (t *Tree) add(name string, content []byte) {
	content = bytes.TrimPrefix(content, []byte("\uFEFF"))
	var compact bytes.Buffer
	if isJSON(name) && json.Compact(&compact, content) == nil {
		content = compact.Bytes()
	}
	dir := path.Dir(name)
	if t.dirs[dir] == nil {
		t.dirs[dir] = map[string][]byte{}
	}
	t.dirs[dir][path.Base(name)] = content
}

// native returns the files of a directory that are in native syntax.
func (t *Tree) native(dir string) map[string][]byte {
	files := map[string][]byte{}
	for name, content := range t.dirs[dir] {
		if !isJSON(name) {
			files[t.prefix+path.Join(dir, name)] = content
		}
	}
	return files
}

// blocks returns every block of a directory, as if added. A directory that does
// not parse has none; that is an error only if it has changed.
func (t *Tree) blocks(dir string) []meaning.Change {
	blocks, done := t.parsed[dir]
	if !done {
		blocks, _ = meaning.Compare(nil, t.native(dir))
		t.parsed[dir] = blocks
	}
	return blocks
}
