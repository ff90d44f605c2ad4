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

	"github.com/tfgo-dev/tfgo/internal/analysis/meaning"
	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
)

// A Tree holds the configuration files under one root.
type Tree struct {
	root   string                       // on the disk
	prefix string                       // goes before a file's path in an error
	dirs   map[string]map[string][]byte // slash-separated directory, then name
	parsed map[string]*directory
}

func newTree(root, prefix string) *Tree {
	return &Tree{root: root, prefix: prefix, dirs: map[string]map[string][]byte{}, parsed: map[string]*directory{}}
}

// ErrNotDirectory is ReadDir's error for a root that is missing, or a file.
var ErrNotDirectory = errors.New("not a directory")

// ReadDir reads every directory of Terraform under root, except hidden ones.
func ReadDir(root string) (*Tree, error) {
	if info, err := os.Stat(root); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s is %w", root, ErrNotDirectory)
	}
	tree := newTree(root, filepath.ToSlash(filepath.Clean(root))+"/")
	var errs []error
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return fmt.Errorf("%s: %w", root, err)
		case entry.IsDir() && name != "." && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case !entry.IsDir() && isConfig(name):
			errs = append(errs, tree.read(name))
		}
		return nil
	})
	return tree, errors.Join(append(errs, err)...)
}

// Empty reports whether the tree holds no file.
func (t *Tree) Empty() bool { return len(t.dirs) == 0 }

func isConfig(name string) bool { return hclfile.IsConfig(path.Base(name)) }

func (t *Tree) read(name string) error {
	content, err := hclfile.Read(filepath.Join(t.root, filepath.FromSlash(name)))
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

// A directory is the files of one that are in native syntax, parsed.
type directory struct {
	meaning.Directory
	blocks []meaning.Change // all of them, as if added
	err    error
}

// load parses a directory, once.
func (t *Tree) load(dir string) *directory {
	if t.parsed[dir] == nil {
		files := map[string][]byte{}
		for name, content := range t.dirs[dir] {
			if !isJSON(name) {
				files[t.prefix+path.Join(dir, name)] = content
			}
		}
		loaded, err := meaning.Load(files)
		t.parsed[dir] = &directory{loaded, loaded.Since(meaning.Directory{}), err}
	}
	return t.parsed[dir]
}
