package importer

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"path"
	"slices"
	"strconv"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/layout"
	"github.com/tfgo-dev/tfgo/internal/generate/bindgen"
	"github.com/tfgo-dev/tfgo/internal/generate/gocode"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
)

// SketchOptions give the HCL for a sketch, and what an existing project has decided.
type SketchOptions struct {
	Root  string                  // the output root on disk, for messages and lock files
	Files map[string]SketchSource // by slash-separated path under Root

	// Provider returns the bindings that a directory uses for a provider.
	Provider func(dir string, requirement bindgen.Requirement) (*bindgen.Bindings, error)

	// Module returns the types of a module call, which are nil for an untyped one.
	// If it has not decided, a call to another directory of Files gets that one's types.
	Module func(dir, name, source, version string) (types *ModuleTypes, decided bool)
}

// A SketchSource is one file in native syntax.
type SketchSource struct {
	Content []byte
	Link    string        // the target, if it is a symbolic link with that content
	Style   *layout.Style // of the Go file that its Go is meant for; nil chooses one
}

// ModuleTypes are the structs of a package that has a function Call for a module.
type ModuleTypes struct{ Inputs, Outputs *gotype.Struct }

// A SketchDir is the Go package for one directory.
type SketchDir struct {
	Dir, ImportPath string
	Stack           []byte // Go that declares Stack, Inputs, Outputs and Call
	Types           []byte // Go with "var NAME TYPE" for each block, which is no part of the package
	Files           []SketchFile
	Notes           []Note
}

// A SketchFile is the Go for one file of HCL.
type SketchFile struct {
	Name   string // of the HCL
	GoName string // of the Go file
	Var    string // the variable that holds the *synth.File
	Go     []byte
	Blocks []SketchBlock
}

// A SketchBlock is a top-level block, one local value, or the data source of a check.
type SketchBlock struct {
	Kind    string // the block's type, or "local"
	Address string // "" for a block that has none
	Item    *hclwrite.Item
	Var     string // the variable that holds it, even if nothing refers to it
}

// Sketch translates HCL as Import does, but writes nothing. Its Go is for reading,
// not for building: package carry compares the sketches of two versions of some
// HCL to learn how a project's own Go has to change.
func Sketch(ctx context.Context, opts SketchOptions) ([]SketchDir, error) {
	t := newTree(ctx, nil, opts.Root, "sketch")
	t.sketch = &opts
	for _, name := range slices.Sorted(maps.Keys(opts.Files)) {
		d := t.directory(path.Dir(name))
		d.addFile(path.Base(name))
		if err := d.files[len(d.files)-1].take(opts.Files[name]); err != nil {
			d.errs = append(d.errs, err)
		}
	}
	t.namePackages()
	for _, d := range t.dirs {
		d.translate()
	}
	if errs := t.failures(); len(errs) > 0 {
		return nil, errors.Join(errs...)
	}
	var dirs []SketchDir
	for _, d := range t.dirs {
		sketched, err := d.sketch()
		if err != nil {
			return nil, err
		}
		dirs = append(dirs, sketched)
	}
	return dirs, nil
}

// take gives a file its content without reading the disk.
func (f *file) take(source SketchSource) (err error) {
	f.text, f.link = bytes.Clone(source.Content), source.Link
	if f.body, err = hclwrite.Parse(f.text, f.path()); err != nil {
		return err
	}
	f.dropHeader()
	return nil
}

func (d *directory) resolveProvider(requirement bindgen.Requirement) (*bindgen.Bindings, error) {
	if d.tree.sketch != nil {
		return d.tree.sketch.Provider(d.path, requirement)
	}
	return d.tree.resolver.Resolve(d.tree.ctx, requirement)
}

// bindSketchedModule gives a module call the types that the project has decided on.
func (d *directory) bindSketchedModule(dl *decl, source string) (decided bool) {
	version, _ := literalText(argument(dl.item.Body, "version"))
	types, decided := d.tree.sketch.Module(d.path, dl.item.Labels[0], source, version)
	if types != nil {
		dl.callee = &moduleAPI{inputs: types.Inputs, outputs: types.Outputs}
		d.imports[d.tree.importName(types.Inputs.Package, path.Base(types.Inputs.Package))] = true
	}
	return decided || d.callee(source) == nil
}

func (d *directory) sketch() (sketched SketchDir, err error) {
	d.moduleAPI(false)
	types := d.newGoFile()
	for i, dl := range d.decls {
		if dl.name == nil {
			dl.name = &gocode.Name{Text: "Block_" + strconv.Itoa(i)}
		}
		dl.referenced = true
		types.Decls = append(types.Decls, gocode.Decl{Code: gocode.Seq{gocode.Text("var " + dl.name.Text + " "), typeCode(d.declType(dl))}})
	}
	sketched = SketchDir{Dir: d.path, ImportPath: d.importPath, Notes: d.notes}
	if sketched.Types, err = types.Bytes(); err != nil {
		return sketched, err
	}
	if sketched.Stack, err = d.stackFile().Bytes(); err != nil {
		return sketched, err
	}
	for i, goName := range d.goFileNames() {
		f := d.files[i]
		out := SketchFile{Name: f.name, GoName: goName, Var: f.goName}
		for _, dl := range f.decls {
			out.Blocks = append(out.Blocks, SketchBlock{Kind: dl.kind, Address: dl.address, Item: dl.item, Var: dl.name.Text})
		}
		code := f.goFile()
		code.Style = d.tree.sketch.Files[path.Join(d.path, f.name)].Style
		if out.Go, err = code.Bytes(); err != nil {
			return sketched, err
		}
		sketched.Files = append(sketched.Files, out)
	}
	return sketched, nil
}
