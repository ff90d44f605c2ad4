package importer

import (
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
	"github.com/tfgo-dev/tfgo/internal/generate/importer/translate"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
)

// SketchOptions give the HCL for a sketch, and what an existing project has decided.
type SketchOptions struct {
	Root  string                  // the output root on disk, for messages and lock files
	Files map[string]SketchSource // by slash-separated path under Root

	// SeparateTypes gives each object type a struct of its own, even where two are equal.
	SeparateTypes bool

	// FieldNames has, by directory, the Go names that the project has given to attributes.
	FieldNames map[string]map[string]string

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
	t := newTree(ctx, nil, Options{Dir: opts.Root, Module: "sketch"})
	t.resolve = opts.Provider
	t.decideModule = opts.Module
	t.separateTypes = opts.SeparateTypes
	for _, name := range slices.Sorted(maps.Keys(opts.Files)) {
		d := t.directory(path.Dir(name))
		d.sources = append(d.sources, &source{name: path.Base(name), stored: opts.Files[name].Content, link: opts.Files[name].Link})
	}
	for _, d := range t.dirs {
		d.FieldNames = opts.FieldNames[d.Path]
		d.parse(nil)
	}
	t.translate()
	if errs := t.failures(); len(errs) > 0 {
		return nil, errors.Join(errs...)
	}
	var dirs []SketchDir
	for _, d := range t.dirs {
		sketched, err := d.sketch(opts.Files)
		if err != nil {
			return nil, err
		}
		dirs = append(dirs, sketched)
	}
	return dirs, nil
}

// givenModule returns the types that a project has decided on, which may be nil.
func (t *tree) givenModule(types *ModuleTypes) *translate.Module {
	if types == nil {
		return nil
	}
	t.project.NameImport(types.Inputs.Package, path.Base(types.Inputs.Package))
	return &translate.Module{Inputs: types.Inputs, Outputs: types.Outputs}
}

func (d *directory) sketch(sources map[string]SketchSource) (sketched SketchDir, err error) {
	d.pkg.Module()
	sketched = SketchDir{Dir: d.Path, ImportPath: d.ImportPath, Notes: d.notes}
	types := d.pkg.NewGoFile()
	named := map[*translate.Decl]bool{}
	for _, f := range d.pkg.Files {
		out := SketchFile{Name: f.Name, GoName: f.GoName, Var: f.Var.Text}
		for _, item := range f.Items {
			for _, decl := range item.Decls {
				if decl.Name == nil {
					decl.Name = &gocode.Name{Text: "Block_" + strconv.Itoa(len(named))}
				}
				named[decl] = true
				types.Decls = append(types.Decls, gocode.Decl{Code: gocode.Seq{gocode.Text("var " + decl.Name.Text + " "), gocode.Type{Type: decl.Type()}}})
				b := decl.Block
				out.Blocks = append(out.Blocks, SketchBlock{Kind: b.Kind, Address: b.Address, Item: b.Item, Var: decl.Name.Text})
			}
		}
		code := f.GoFile(named)
		code.Style = sources[path.Join(d.Path, f.Name)].Style
		if out.Go, err = code.Bytes(); err != nil {
			return sketched, err
		}
		sketched.Files = append(sketched.Files, out)
	}
	if sketched.Types, err = types.Bytes(); err != nil {
		return sketched, err
	}
	sketched.Stack, err = d.pkg.StackFile().Bytes()
	return sketched, err
}
