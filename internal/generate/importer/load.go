package importer

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/sync/errgroup"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/layout"
	"github.com/tfgo-dev/tfgo/internal/generate/bindgen"
	"github.com/tfgo-dev/tfgo/internal/git"
	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
	"github.com/tfgo-dev/tfgo/internal/project"
)

// A tree is all the directories of one import.
type tree struct {
	ctx       context.Context
	resolver  *bindgen.Resolver
	root      string         // as the user gave it
	module    string         // the Go module's path
	typesOnly bool           // only the bindings of a module are wanted
	sketch    *SketchOptions // nil but in Sketch
	dirs      []*directory
	byPath    map[string]*directory
	returns   git.Returns

	bindings     []*bindgen.Bindings
	modules      []project.Module
	installed    map[string]*moduleAPI // by source and version
	importNames  map[string]string     // by import path
	packageNames nameSet
	forms        forms
}

func newTree(ctx context.Context, resolver *bindgen.Resolver, root, module string) *tree {
	return &tree{
		ctx: ctx, resolver: resolver, root: root, module: module, byPath: map[string]*directory{},
		installed: map[string]*moduleAPI{}, importNames: map[string]string{}, packageNames: nameSet{}, forms: newForms(),
	}
}

// A file is one file of Terraform.
type file struct {
	dir    *directory
	name   string // on disk
	output string // the name under which synthesis writes it
	link   string // the target, if it is a symbolic link
	stored []byte // as it is on disk, but for a byte order mark
	text   []byte // in native syntax, with no byte order mark and no header of tfgo
	json   *jsonValue
	body   *hclwrite.Body
	decls  []*decl
	goName string // of its variable
}

// load finds and parses the files. Directories in refused get their error instead.
func (t *tree) load(refused map[string]error) error {
	err := fs.WalkDir(os.DirFS(t.root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			t.directory(name).fail(nil, 0, "cannot read the directory: %v; check its permissions", errors.Unwrap(err))
		case entry.IsDir() && name != "." && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case !entry.IsDir() && hclfile.IsConfig(entry.Name()):
			t.directory(path.Dir(name)).addFile(entry.Name())
		}
		return nil
	})
	if err != nil {
		return err
	}
	if len(t.dirs) == 0 {
		return fmt.Errorf("%s: there is no .tf, .tofu or .tf.json file in or under it; give a directory of Terraform", t.root)
	}
	slices.SortFunc(t.dirs, func(a, b *directory) int { return slices.Compare(a.segments(), b.segments()) })

	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, d := range t.dirs {
		if err := refused[d.path]; err != nil {
			d.errs = append(d.errs, err)
			continue
		}
		group.Go(func() error { d.read(); return nil })
	}
	return group.Wait()
}

func (t *tree) directory(name string) *directory {
	if t.byPath[name] == nil {
		t.byPath[name] = newDirectory(t, name)
		t.dirs = append(t.dirs, t.byPath[name])
	}
	return t.byPath[name]
}

func (d *directory) addFile(name string) {
	d.files = append(d.files, &file{dir: d, name: name, output: strings.TrimSuffix(name, ".json")})
}

func (d *directory) read() {
	for _, f := range d.files {
		if name := path.Join(d.path, f.name); strings.Contains(name, `\`) || !utf8.ValidString(name) {
			d.fail(f, 0, "its path has a backslash or is not UTF-8, so it cannot be written on every system; rename it")
			return
		}
	}
	for _, f := range d.files {
		if err := f.read(); err != nil {
			d.errs = append(d.errs, err)
		}
		if f.json != nil && slices.ContainsFunc(d.files, func(other *file) bool { return other.name == f.output }) {
			d.fail(f, 0, "it would become %s, which exists; rename one of the two", f.output)
		}
	}
}

func (f *file) path() string { return filepath.Join(f.dir.diskPath(), f.name) }

func (f *file) read() (err error) {
	if f.text, err = hclfile.Read(f.path()); err != nil {
		return err
	}
	if f.text, err = f.dir.tree.returns.Stored(f.dir.tree.ctx, f.path(), f.text); err != nil {
		return err
	}
	f.stored = f.text
	if f.name != f.output {
		f.json, err = parseJSON(f.text, f.path())
		return err
	}
	if target, err := os.Readlink(f.path()); err == nil {
		f.link = filepath.ToSlash(target)
		if filepath.IsAbs(target) || !filepath.IsLocal(filepath.Join(f.dir.path, target)) {
			return fmt.Errorf("%s: it links to %s, which is not a relative path inside %s; import a directory that holds both", f.path(), target, f.dir.tree.root)
		}
	}
	if f.body, err = hclwrite.Parse(f.text, f.path()); err != nil {
		return err
	}
	f.dropHeader()
	return nil
}

// dropHeader removes the line that an earlier synthesis added.
func (f *file) dropHeader() {
	first := &f.body.Close
	if len(f.body.Items) > 0 {
		first = &f.body.Items[0].Before
	}
	if len(*first) > 0 && (*first)[0] == bundle.HeaderText {
		*first, f.text = (*first)[1:], bytes.TrimPrefix(f.text, []byte(bundle.HeaderText))
	}
	*first = hclwrite.BlankLine.Then(layout.TrimStart(*first))
}

// originals returns the files that were imported, by path under the root.
func (t *tree) originals() map[string][]byte {
	files := map[string][]byte{}
	for _, d := range t.imported() {
		for _, f := range d.files {
			files[path.Join(d.path, f.name)] = f.stored
			if f.link != "" {
				files[path.Join(d.path, f.link)] = f.stored
			}
		}
	}
	return files
}

// imported returns the directories that have no error.
func (t *tree) imported() []*directory {
	return slices.DeleteFunc(slices.Clone(t.dirs), func(d *directory) bool { return len(d.errs) > 0 })
}

func (t *tree) failures() []error {
	var errs []error
	for _, d := range t.dirs {
		errs = append(errs, d.errs...)
	}
	return errs
}
