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
	"github.com/tfgo-dev/tfgo/internal/generate/importer/fold"
	"github.com/tfgo-dev/tfgo/internal/generate/importer/translate"
	"github.com/tfgo-dev/tfgo/internal/git"
	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/model/load"
	"github.com/tfgo-dev/tfgo/internal/model/problem"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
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
	decideModule func(dir, name, source, version string) (*ModuleTypes, bool)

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

// A source is one file of Terraform.
type source struct {
	name   string // on disk
	link   string // the target, if it is a symbolic link
	stored []byte // as it is on disk, but for a byte order mark and the line ends that git adds
	native []byte // in native syntax, with no header of tfgo
}

func (s *source) isJSON() bool { return strings.HasSuffix(s.name, ".json") }

// output returns the name under which synthesis writes the file.
func (s *source) output() string { return strings.TrimSuffix(s.name, ".json") }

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

func (d *directory) read() {
	for _, s := range d.sources {
		if name := path.Join(d.Path, s.name); strings.Contains(name, `\`) || !utf8.ValidString(name) {
			d.fail(s.name, "its path has a backslash or is not UTF-8, so it cannot be written on every system; rename it")
			return
		}
	}
	for _, s := range d.sources {
		text, err := hclfile.Read(d.diskPath(s.name))
		if err == nil {
			s.stored, err = d.tree.returns.Stored(d.tree.ctx, d.diskPath(s.name), text)
		}
		if err != nil {
			d.errs = append(d.errs, err)
		}
		if s.isJSON() {
			d.checkNewName(s)
		} else {
			d.readLink(s)
		}
	}
}

func (d *directory) readLink(s *source) {
	target, err := os.Readlink(d.diskPath(s.name))
	if err != nil {
		return // it is a plain file
	}
	s.link = filepath.ToSlash(target)
	if filepath.IsAbs(target) || !filepath.IsLocal(filepath.Join(d.Path, target)) {
		d.fail(s.name, "it links to %s, which is not a relative path inside %s; import a directory that holds both", target, d.tree.options.Dir)
	} else if d.tree.staysHCL(path.Dir(path.Join(d.Path, s.link))) {
		d.fail(s.name, "it links to %s, which is to stay HCL; give --keep-hcl for both directories, or for neither", target)
	}
}

// checkNewName refuses a JSON file whose new name is taken, or would make OpenTofu
// skip a file: x.tofu hides x.tf, but no file hides one of the other syntax.
func (d *directory) checkNewName(s *source) {
	stem := func(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }
	for _, other := range d.sources {
		switch {
		case other.name == s.output():
			d.fail(s.name, "it would become %s, which exists; rename one of the two", s.output())
		case !other.isJSON() && stem(other.name) == stem(s.output()):
			d.fail(s.name, "it would become %s, and OpenTofu would load only one of that and %s; rename one of the two", s.output(), other.name)
		}
	}
}

// parse makes the model. Without schemas, JSON may have to be parsed again with them.
func (d *directory) parse(schemas model.Schemas) {
	d.Model = nil
	if len(d.errs) > 0 {
		return
	}
	texts := map[string][]byte{}
	for _, s := range d.sources {
		texts[s.name] = s.stored
	}
	parsed, problems := model.Parse(d.diskPath(""), texts, schemas)
	for _, p := range problems {
		// A warning marks a guess at what some JSON means, which import does not make.
		if p.Severity == problem.Error || schemas != nil {
			p.Severity = problem.Error
			d.errs = append(d.errs, p)
		}
	}
	if len(d.errs) > 0 {
		return
	}
	d.Model = parsed
	d.Model.Callee = d.callee
	for i, f := range parsed.Files {
		s := d.sources[i]
		s.native = s.stored
		if s.isJSON() {
			s.native = hclwrite.Print(f.Body)
		} else {
			s.dropHeader(f.Body)
		}
	}
}

// dropHeader removes the line that an earlier synthesis added.
func (s *source) dropHeader(body *hclwrite.Body) {
	first := &body.Close
	if len(body.Items) > 0 {
		first = &body.Items[0].Before
	}
	if len(*first) > 0 && (*first)[0] == bundle.HeaderText {
		*first = (*first)[1:]
		s.native = bytes.TrimPrefix(s.native, []byte(bundle.HeaderText))
	}
	*first = hclwrite.BlankLine.Then(layout.TrimStart(*first))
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
