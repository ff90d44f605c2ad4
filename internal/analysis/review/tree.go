package review

import (
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/analysis/snapshot"
	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/model/load"
)

// A tree is one side of a comparison: the files under a root, and those that they reach.
type tree struct {
	files    *snapshot.Snapshot
	root     string // absolute
	revision string // that it comes from, or ""
	loader   *load.Loader

	names []string        // of the files under the root, slash-separated
	dirs  map[string]bool // those that hold configuration
}

// newTree returns a tree whose messages call its root by a path from the directory base.
func newTree(files *snapshot.Snapshot, base, root string, options Options) *tree {
	t := &tree{files: files, root: absolute(base, root), dirs: map[string]bool{}}
	t.loader = &load.Loader{
		Root: root, Files: snapshot.Configuration{Files: files, Base: base}, Engine: options.Engine,
		DataDir: os.Getenv("TF_DATA_DIR"), AnyInstallation: true,
	}
	return t
}

func absolute(base, name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(base, name)
}

// path returns where a file or directory of the tree is.
func (t *tree) path(name string) string { return absolute(t.root, filepath.FromSlash(name)) }

// list finds the files under the root, but for those that skip names.
func (t *tree) list(skip func(name string) bool) error {
	names, err := t.files.Walk(t.root)
	t.names = slices.DeleteFunc(names, skip)
	for _, name := range t.names {
		if hclfile.IsConfig(path.Base(name)) {
			t.dirs[path.Dir(name)] = true
		}
	}
	return err
}

func isHidden(name string) bool {
	return strings.Contains("/"+name[:strings.LastIndex(name, "/")+1], "/.")
}

// directory returns the files of a directory that parse.
func (t *tree) directory(dir string) (*model.Directory, error) {
	d, problems := t.loader.Directory(dir)
	return d, t.blame(problems.Err())
}

// blame says which side an error is about, where its path does not.
func (t *tree) blame(err error) error {
	if err == nil || t.revision == "" {
		return err
	}
	return fmt.Errorf("in %s: %w", t.revision, err)
}

// callees returns the local modules that a directory calls in either engine, by the address of the call.
func (t *tree) callees(dir string) map[string][]string {
	called := map[string][]string{}
	d, _ := t.directory(dir)
	for _, m := range d.Modules() {
		for _, call := range m.OfKind("module") {
			if callee, isLocal := load.LocalCallee(dir, m, call); isLocal {
				called[call.Address] = append(called[call.Address], callee)
			}
		}
	}
	return called
}

// configurationIn lists the files of configuration in a directory, without reading them.
func (t *tree) configurationIn(dir string) []string {
	entries, _ := t.files.ReadDir(t.path(dir)) // the loader reports a directory that cannot be read
	var names []string
	for _, entry := range entries {
		if !entry.IsDir() && hclfile.IsConfig(entry.Name()) {
			names = append(names, path.Join(dir, entry.Name()))
		}
	}
	return names
}

func (t *tree) has(name string) bool {
	_, err := t.files.Stat(t.path(name))
	return err == nil
}

func (t *tree) isDir(name string) bool {
	info, err := t.files.Stat(t.path(name))
	return err == nil && info.IsDir()
}

func (t *tree) text(name string) ([]byte, error) {
	return snapshot.Configuration{Files: t.files, Base: t.root}.ReadFile(filepath.FromSlash(name))
}

// union returns the distinct names of some lists, in order.
func union(lists ...[]string) []string {
	names := slices.Concat(lists...)
	slices.Sort(names)
	return slices.Compact(names)
}

func keysOf[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
