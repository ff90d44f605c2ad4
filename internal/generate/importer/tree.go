package importer

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/tfgo-dev/tfgo/internal/generate/bindgen"
	"github.com/tfgo-dev/tfgo/internal/generate/importer/fold"
	"github.com/tfgo-dev/tfgo/internal/generate/importer/translate"
	"github.com/tfgo-dev/tfgo/internal/git"
	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/model/load"
	"github.com/tfgo-dev/tfgo/internal/project"
)

// A tree is all the directories of one import.
type tree struct {
	ctx      context.Context
	options  Options
	resolver *bindgen.Resolver
	dirs     []*directory
	roots    []root
	byPath   map[string]*directory
	returns  git.Returns
	loader   *load.Loader // for the modules that those directories call

	// resolve returns the bindings that a directory is to use for a provider.
	resolve func(dir string, requirement bindgen.Requirement) (*bindgen.Bindings, error)
	// decideModule is set for a sketch. It is SketchOptions.Module.
	decideModule  func(dir, name, source, version string) (*ModuleTypes, bool)
	separateTypes bool // as in SketchOptions

	project    *translate.Project
	sharedPath string // of the packages that hold what several directories have
	installed  map[moduleID]*model.Directory
	moduleOf   map[moduleID]*translate.Module // for the modules that stay HCL

	bindings []*bindgen.Bindings
	modules  []project.Module
	shared   []*fold.Shared
	folding  *Folding
}

func newTree(ctx context.Context, resolver *bindgen.Resolver, options Options) *tree {
	t := &tree{ctx: ctx, options: options, resolver: resolver, byPath: map[string]*directory{}, moduleOf: map[moduleID]*translate.Module{}}
	t.resolve = func(_ string, requirement bindgen.Requirement) (*bindgen.Bindings, error) {
		return resolver.Resolve(ctx, requirement)
	}
	t.loader = &load.Loader{Root: options.Dir, DataDir: os.Getenv("TF_DATA_DIR"), Built: func(dir string) *model.Directory {
		if d := t.byPath[dir]; d != nil {
			return d.Model
		}
		return nil
	}}
	return t
}

// load finds and parses the files. Directories in refused get their error instead.
func (t *tree) load(refused map[string]error) error {
	if err := t.findFiles(); err != nil {
		return err
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, d := range t.dirs {
		if err := refused[d.Path]; err != nil {
			d.errs = append(d.errs, err)
			continue
		}
		group.Go(func() error {
			d.read()
			d.parse(nil)
			return nil
		})
	}
	return group.Wait()
}

func (t *tree) findFiles() error {
	root := t.options.Dir
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			t.directory(name).fail("", "cannot read the directory: %v; check its permissions", errors.Unwrap(err))
		case entry.IsDir() && (name != "." && strings.HasPrefix(entry.Name(), ".") || t.staysHCL(name)):
			return fs.SkipDir
		case !entry.IsDir() && hclfile.IsConfig(entry.Name()):
			d := t.directory(path.Dir(name))
			d.sources = append(d.sources, &source{name: entry.Name()})
		}
		return nil
	})
	if err != nil {
		return err
	}
	if len(t.dirs) == 0 {
		return fmt.Errorf("%s: there is no .tf, .tofu or .tf.json file in or under it; give a directory of Terraform", root)
	}
	slices.SortFunc(t.dirs, func(a, b *directory) int { return slices.Compare(a.segments(), b.segments()) })
	return nil
}

// staysHCL reports whether the user has asked to leave a directory as it is.
func (t *tree) staysHCL(dir string) bool {
	return slices.ContainsFunc(t.options.KeepHCL, func(kept string) bool { return strings.HasPrefix(dir+"/", kept+"/") })
}

func (t *tree) directory(name string) *directory {
	if t.byPath[name] == nil {
		t.byPath[name] = newDirectory(t, name)
		t.dirs = append(t.dirs, t.byPath[name])
	}
	return t.byPath[name]
}

// originals returns the files that were imported, by path under the root.
func (t *tree) originals() map[string][]byte {
	files := map[string][]byte{}
	for _, d := range t.imported() {
		for _, s := range d.sources {
			files[path.Join(d.Path, s.name)] = s.stored
			if s.link != "" {
				files[path.Join(d.Path, s.link)] = s.stored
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
