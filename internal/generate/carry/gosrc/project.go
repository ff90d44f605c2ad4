// Package gosrc reads the Go that a project's owners wrote, follows its values to
// where they come from, and edits its text.
//
// It checks types with empty stand-ins for all packages outside the project. That
// resolves every name of the project itself, and costs no build.
package gosrc

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/build"
	"go/token"
	"go/types"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/tfgo-dev/tfgo/internal/project/gofiles"
)

// A Project is the packages of one Go module, each read on first use.
type Project struct {
	Dir    string // on disk
	Module string // the import path of Dir

	positions *token.FileSet
	info      *types.Info
	changed   map[string][]byte   // laid over the disk; nil is a file that is removed
	names     map[string][]string // of the Go files, by directory
	packages  map[string]*Package // by directory
	files     map[*token.File]*File
	outside   map[string]*types.Package
}

// A Package is one directory of a project.
type Package struct {
	Dir   string // slash-separated, in the project
	Path  string
	Name  string
	Files []*File

	types *types.Package // nil while it is being checked
	index *index         // built on first use
}

// Open returns the project in a directory.
func Open(dir string) (*Project, error) {
	root := gofiles.ModuleRoot(dir)
	goMod, err := os.ReadFile(filepath.Join(root, "go.mod"))
	if err != nil {
		return nil, fmt.Errorf("cannot read the project's Go: %w", err)
	}
	module := path.Join(modfile.ModulePath(goMod), filepath.ToSlash(strings.TrimPrefix(dir, root)))
	return newProject(dir, module, gofiles.List(os.DirFS(dir)), nil), nil
}

func newProject(dir, module string, names []string, changed map[string][]byte) *Project {
	p := &Project{
		Dir: dir, Module: module, changed: changed, positions: token.NewFileSet(),
		names: map[string][]string{}, packages: map[string]*Package{},
		files: map[*token.File]*File{}, outside: map[string]*types.Package{},
		info: &types.Info{
			Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
			Types: map[ast.Expr]types.TypeAndValue{},
		},
	}
	for _, name := range names {
		p.names[path.Dir(name)] = append(p.names[path.Dir(name)], name)
	}
	return p
}

// after returns the project as it is once some files have new contents.
func (p *Project) after(changed map[string][]byte) *Project {
	var names []string
	for _, inDir := range p.names {
		names = append(names, inDir...)
	}
	for name := range changed {
		names = append(names, name)
	}
	names = slices.DeleteFunc(names, func(name string) bool {
		content, isChanged := changed[name]
		return isChanged && content == nil
	})
	slices.Sort(names)
	return newProject(p.Dir, p.Module, slices.Compact(names), changed)
}

// Exists reports whether the project has a file or a folder with a slash-separated path.
func (p *Project) Exists(name string) bool {
	_, err := os.Lstat(filepath.Join(p.Dir, name))
	return err == nil
}

// HasPackage reports whether a directory of the project holds Go.
func (p *Project) HasPackage(dir string) bool { return len(p.names[dir]) > 0 }

// Package returns the package in a directory, which has no files if there is none.
func (p *Project) Package(dir string) *Package {
	if known := p.packages[dir]; known != nil {
		return known
	}
	pkg := &Package{Dir: dir, Path: path.Join(p.Module, dir)}
	p.packages[dir] = pkg
	var syntax []*ast.File
	for _, name := range p.names[dir] {
		if f := p.read(name); f != nil {
			f.Package = pkg
			pkg.Name = f.Syntax.Name.Name
			pkg.Files = append(pkg.Files, f)
			syntax = append(syntax, f.Syntax)
		}
	}
	settings := types.Config{Importer: importer{p}, Error: func(error) {}} // the stand-ins cause many
	pkg.types, _ = settings.Check(pkg.Path, p.positions, syntax, p.info)
	return pkg
}

// read returns nil for a file that is no part of a build, or that the compiler has to report.
func (p *Project) read(name string) *File {
	content, isChanged := p.changed[name]
	if !isChanged {
		content, _ = fs.ReadFile(os.DirFS(p.Dir), name)
	}
	context := build.Default
	context.OpenFile = func(string) (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(content)), nil }
	if built, _ := context.MatchFile(".", path.Base(name)); !built {
		return nil
	}
	f, err := p.Parse(name, content)
	if err != nil {
		return nil
	}
	return f
}

// Packages returns all the packages, in order of directory.
func (p *Project) Packages() []*Package {
	var all []*Package
	for _, dir := range slices.Sorted(maps.Keys(p.names)) {
		all = append(all, p.Package(dir))
	}
	return all
}

// File returns the file with a slash-separated path in the project, or nil.
func (p *Project) File(name string) *File {
	for _, f := range p.Package(path.Dir(name)).Files {
		if f.Name == name {
			return f
		}
	}
	return nil
}

// FileAt returns the file that a position lies in, or nil.
func (p *Project) FileAt(pos token.Pos) *File { return p.files[p.positions.File(pos)] }

// Text returns the source of a node.
func (p *Project) Text(n ast.Node) string { return p.FileAt(n.Pos()).Between(n.Pos(), n.End()) }

// Parent returns the node around another.
func (p *Project) Parent(n ast.Node) ast.Node { return p.FileAt(n.Pos()).parent(n) }

// An importer gives the type checker the project's packages, and stand-ins for the others.
type importer struct{ *Project }

func (p importer) Import(importPath string) (*types.Package, error) {
	if dir, own := strings.CutPrefix(importPath, p.Module+"/"); own && p.HasPackage(dir) {
		if checked := p.Package(dir).types; checked != nil {
			return checked, nil
		}
	}
	if p.outside[importPath] == nil {
		p.outside[importPath] = types.NewPackage(importPath, path.Base(importPath))
		p.outside[importPath].MarkComplete()
	}
	return p.outside[importPath], nil
}

// MayImport reports whether one package can import another without a cycle.
func (p *Project) MayImport(from, other *Package) bool {
	seen := map[*types.Package]bool{}
	var leadsBack func(*types.Package) bool
	leadsBack = func(pkg *types.Package) bool {
		if seen[pkg] {
			return false
		}
		seen[pkg] = true
		return pkg == from.types || slices.ContainsFunc(pkg.Imports(), leadsBack)
	}
	return other.Name != "main" && !leadsBack(other.types)
}
