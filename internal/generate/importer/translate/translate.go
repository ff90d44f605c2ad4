// Package translate writes the Go for the blocks of one directory.
//
// It gives each block a Go name and a Go type, and turns it into the call that
// declares it. What a block means comes from the model, and so do the checks:
// the caller says which blocks are unchecked and which strings are secrets.
package translate

import (
	"cmp"
	"path"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/generate/bindgen"
	"github.com/tfgo-dev/tfgo/internal/generate/gocode"
	"github.com/tfgo-dev/tfgo/internal/generate/importer/forms"
	"github.com/tfgo-dev/tfgo/internal/generate/importer/structs"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/model/problem"
)

// A Project is what the packages of one Go module have in common.
type Project struct {
	Forms   *forms.Catalog
	Structs *structs.Project
	// Restyle asks for Go with no hints, whose HCL may be laid out anew.
	Restyle bool

	typesPath   string
	importNames map[string]string // by import path
	taken       gocode.Names      // the names of imported packages
}

// NewProject returns the project for a Go module. Types that several directories
// have go into the package at typesPath, unless that is "".
func NewProject(module, typesPath string) *Project {
	p := &Project{
		Forms: forms.NewCatalog(), Structs: structs.NewProject(module, typesPath),
		typesPath: typesPath, importNames: map[string]string{}, taken: gocode.Names{"backend": 1},
	}
	if typesPath != "" {
		p.NameImport(typesPath, path.Base(typesPath))
	}
	return p
}

// NameImport returns the name under which all files import a package, which the
// first call chooses from its candidates.
func (p *Project) NameImport(importPath string, candidates ...string) string {
	if p.importNames[importPath] == "" {
		p.importNames[importPath] = p.NewPackageName(candidates...)
	}
	return p.importNames[importPath]
}

// NewPackageName returns a name under which no package is imported yet.
func (p *Project) NewPackageName(candidates ...string) string {
	return p.taken.TakeIf(gocode.IsPlainName, candidates...)
}

// ImportName returns the name under which files import a package.
func (p *Project) ImportName(importPath string) string {
	return cmp.Or(p.importNames[importPath], path.Base(importPath))
}

// A Directory is the HCL to translate, with all that is known about its blocks.
// Blocks are given as they are written.
type Directory struct {
	Model      *model.Directory
	Path       string // slash-separated, under the output root
	ImportPath string

	Providers map[string]*bindgen.Bindings       // by local name
	Bindings  map[*model.Block]*bindgen.Bindings // that have a type for the block
	Callees   map[*model.Block]*Module
	Reads     map[*model.Block]*Module // the stack behind a remote state of which only outputs are read
	Unchecked map[*model.Block]bool

	secrets map[*hclwrite.Call]bool

	// FieldNames has the Go names that an existing project has given to attributes, or is nil.
	FieldNames map[string]string
}

// A Package is the Go for a Directory.
type Package struct {
	*Directory
	Files []*File

	Problems problem.List // what keeps the directory from being imported
	Untyped  problem.List // what went through untyped Go

	Arguments      int // of resources and data sources
	TypedArguments int

	// Calls declare the blocks that other packages hold for this one.
	Calls []gocode.Code

	project  *Project
	forms    *forms.Catalog
	structs  *structs.Package
	decls    []*Decl
	byBlock  map[*model.Block]*Decl
	api      *Module // once it is asked for
	isCalled bool
	outputs  map[engineBlock]*gotype.Type // what is certain of each

	names       gocode.Names      // of its variables
	paramNames  map[string]bool   // of the parameters of its closures
	imports     map[string]bool   // the names of packages that its Go may use
	importNames map[string]string // of the packages that only it imports, by path
}

// A Decl is a top-level block, one local value, or the data source of a check.
type Decl struct {
	Block *model.Block
	File  *File
	Name  *gocode.Name // nil if nothing can refer to the block

	Code     gocode.Code  // the call that declares it
	FileSlot *gocode.Slot // where that call names the file
	Refs     []*Ref
	Strays   hclwrite.Gap // comments from inside it that go before it

	instance   *gotype.Type        // the Go type of one instance
	constraint *structs.Constraint // of a variable
	when       string              // "When" or "Unless" if that function declares it
	data       *Decl               // the data source of a check, if Go declares it apart
}

// Translate writes the Go for a directory. Those that it calls come first.
func (p *Project) Translate(dir *Directory) *Package {
	pkg := p.newPackage(dir)
	pkg.nameDecls()
	pkg.typeDecls()
	for _, d := range pkg.decls {
		t := pkg.newTranslator(d)
		d.Code = t.declaration()
		t.writeDefaults()
		d.Strays = t.strays
	}
	pkg.breakCycles()
	return pkg
}

func (p *Project) newPackage(dir *Directory) *Package {
	pkg := &Package{
		Directory: dir, project: p, forms: p.Forms, structs: p.Structs.Package(dir.ImportPath),
		byBlock: map[*model.Block]*Decl{}, names: gocode.Names{}, paramNames: map[string]bool{},
		imports: map[string]bool{}, importNames: map[string]string{},
	}
	pkg.structs.FieldNames = dir.FieldNames
	for _, f := range dir.Model.Files {
		pkg.addFile(f)
	}
	pkg.noteCertainOutputs()
	return pkg
}

// declOf returns the declaration of a block of the model, or nil if it has no Go variable.
func (p *Package) declOf(b *model.Block) *Decl {
	if b == nil {
		return nil
	}
	if d := p.byBlock[b.Written()]; d != nil && d.Name != nil {
		return d
	}
	return nil
}

// unknownKind is the kind of a block that has no typed form.
const unknownKind = "?"

func (d *Decl) kind() string {
	if d.Block.Language() == nil || d.Block.Kind == "locals" {
		return unknownKind
	}
	return d.Block.Kind
}

// isPartial reports whether the block overrides another, or another overrides it.
func (d *Decl) isPartial() bool {
	merged := d.File.Package.Model.ModuleOf(d.Block.File).Lookup(d.Block.Address)
	return d.Block.File.IsOverride() || merged != nil && len(merged.Parts) > 0
}

// repetition returns the count or for_each that becomes a closure, or nil. A block
// that has both keeps them as arguments.
func (d *Decl) repetition() *hclwrite.Item {
	item := d.Block.Repetition()
	if item == nil || d.kind() == unknownKind || item.Name == "count" && d.Block.Argument("for_each") != nil {
		return nil
	}
	return item
}

// Type returns the Go type of the declaration's variable.
func (d *Decl) Type() *gotype.Type {
	if d.when != "" {
		return d.instance
	}
	return d.blockType()
}

// blockType returns the Go type of all the block's instances.
func (d *Decl) blockType() *gotype.Type {
	switch repetition := d.repetition(); {
	case repetition == nil:
		return d.instance
	case repetition.Name == "count":
		return listOf(d.instance)
	}
	return mapOf(d.instance)
}
