package patch

import (
	"fmt"
	"go/ast"
	"go/token"
	"path"

	"github.com/tfgo-dev/tfgo/internal/generate/carry/gosrc"
	"github.com/tfgo-dev/tfgo/internal/generate/importer"
)

// A sketch is the importer's Go for one version of the HCL.
//
// In it and its parts, "was" leads from the new version to the old, and "now"
// back. Each is nil for something that only its own version has.
type sketch struct {
	dirs       []*directory
	byImport   map[string]*directory
	references map[*gosrc.File][]reference // in order of position
}

// A directory is one package of a sketch.
type directory struct {
	importer.SketchDir
	stackFile *gosrc.File
	newStack  ast.Expr
	files     []*sketchFile
	declared  []*declared
	names     map[string]any // *directory for Stack, or *sketchFile, *block or *declared

	was, now *directory
	stack    *ast.CallExpr // in the old sketch: the project's own call of NewStack, or nil
}

// A sketchFile is the Go for one .tf file.
type sketchFile struct {
	importer.SketchFile
	dir   *directory
	code  *gosrc.File
	open  ast.Expr // the call of File or Link
	units []*unit

	was, now  *sketchFile
	generated bool            // in the old sketch: the project writes it
	opens     []*ast.CallExpr // in the old sketch: the project's own calls of File or Link
}

// A unit is one top-level block of HCL: one block, or a group of locals.
type unit struct {
	decl    *ast.GenDecl
	isGroup bool
	blocks  []*block

	was *unit
}

// A block is a declaration other than a file or a type.
type block struct {
	importer.SketchBlock
	file   *sketchFile
	unit   *unit
	spec   *ast.ValueSpec
	goType ast.Expr
	usedBy []*block

	was, now *block
	site     *site // in the old sketch; nil if the project's Go does not declare it
}

func (b *block) value() ast.Expr { return b.spec.Values[0] }

// A declared is a struct type, or the function Call.
type declared struct {
	name   string
	dir    *directory
	decl   ast.Decl
	method *ast.FuncDecl // Defaults
	owner  *block        // the block that it follows, or nil for a module's Inputs, Outputs and Call
}

func (d *directory) blocks() (all []*block) {
	for _, f := range d.files {
		all = append(all, f.blocks()...)
	}
	return all
}

func (f *sketchFile) blocks() (all []*block) {
	for _, u := range f.units {
		all = append(all, u.blocks...)
	}
	return all
}

func (f *sketchFile) path() string { return path.Join(f.dir.Dir, f.Name) }

func readSketch(project *gosrc.Project, dirs []importer.SketchDir) (*sketch, error) {
	s := &sketch{byImport: map[string]*directory{}, references: map[*gosrc.File][]reference{}}
	codes := map[*gosrc.File]*directory{}
	for _, source := range dirs {
		d := &directory{SketchDir: source, names: map[string]any{}}
		s.dirs = append(s.dirs, d)
		s.byImport[d.ImportPath] = d
		read, err := d.read(project)
		if err != nil {
			return nil, fmt.Errorf("tfgo cannot read its own Go for %s, which is a bug in tfgo: %w", d.Dir, err)
		}
		for _, code := range read {
			codes[code] = d
		}
	}
	for code, d := range codes {
		s.references[code] = s.findReferences(code, d)
	}
	for _, d := range s.dirs {
		for _, b := range d.blocks() {
			for _, r := range s.referencesIn(b.file.code, b.value().Pos(), b.value().End()) {
				if target, ok := r.target.(*block); ok {
					target.usedBy = append(target.usedBy, b)
				}
			}
		}
	}
	return s, nil
}

// read parses the Go of a directory, and returns all its files.
func (d *directory) read(project *gosrc.Project) (codes []*gosrc.File, err error) {
	if d.stackFile, err = project.Parse("stack.go", d.Stack); err != nil {
		return nil, err
	}
	for _, decl := range d.stackFile.Syntax.Decls {
		if specs := variables(decl); specs != nil {
			d.newStack = specs[0].Values[0]
			d.names[specs[0].Names[0].Name] = d
		} else {
			d.declare(decl, nil)
		}
	}
	for _, source := range d.Files {
		f := &sketchFile{SketchFile: source, dir: d}
		if f.code, err = project.Parse(f.GoName, f.Go); err != nil {
			return nil, err
		}
		f.read()
		d.files = append(d.files, f)
		codes = append(codes, f.code)
	}
	types, err := project.Parse("types.go", d.Types)
	if err != nil {
		return nil, err
	}
	for _, decl := range types.Syntax.Decls {
		for _, spec := range variables(decl) {
			if b, ok := d.names[spec.Names[0].Name].(*block); ok {
				b.goType = spec.Type
			}
		}
	}
	return append(codes, d.stackFile, types), nil
}

func (f *sketchFile) read() {
	sources := map[string]importer.SketchBlock{}
	for _, b := range f.Blocks {
		sources[b.Var] = b
	}
	var last *block
	for _, decl := range f.code.Syntax.Decls {
		specs := variables(decl)
		switch {
		case specs == nil:
			f.dir.declare(decl, last)
		case f.open == nil:
			f.open = specs[0].Values[0]
			f.dir.names[f.Var] = f
		default:
			u := &unit{decl: decl.(*ast.GenDecl)}
			u.isGroup = u.decl.Lparen.IsValid()
			for _, spec := range specs {
				last = &block{SketchBlock: sources[spec.Names[0].Name], file: f, unit: u, spec: spec}
				u.blocks = append(u.blocks, last)
				f.dir.names[last.Var] = last
			}
			f.units = append(f.units, u)
		}
	}
}

// variables returns the parts of a var declaration, or nil for any other.
func variables(decl ast.Decl) (specs []*ast.ValueSpec) {
	if general, ok := decl.(*ast.GenDecl); ok && general.Tok == token.VAR {
		for _, spec := range general.Specs {
			specs = append(specs, spec.(*ast.ValueSpec))
		}
	}
	return specs
}

func (d *directory) declare(decl ast.Decl, owner *block) {
	t := &declared{dir: d, decl: decl, owner: owner}
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		if decl.Recv != nil {
			d.declared[len(d.declared)-1].method = decl
			return
		}
		t.name = decl.Name.Name
	case *ast.GenDecl:
		if decl.Tok != token.TYPE {
			return
		}
		t.name = decl.Specs[0].(*ast.TypeSpec).Name.Name
	}
	d.declared = append(d.declared, t)
	d.names[t.name] = t
}

// structType returns the type's definition, or nil for a function.
func (t *declared) structType() ast.Expr {
	if general, ok := t.decl.(*ast.GenDecl); ok {
		return general.Specs[0].(*ast.TypeSpec).Type
	}
	return nil
}
