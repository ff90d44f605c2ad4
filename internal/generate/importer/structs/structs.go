// Package structs gives Go struct types to the object types of imported HCL.
//
// One object type gets one Go type. It is declared after the block that first
// has it, unless several packages have it: then it is in a package of its own,
// so that a value passes from one to another with no conversion.
package structs

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/generate/gocode"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/language/naming"
	"github.com/tfgo-dev/tfgo/internal/model"
)

// A Project holds the struct types of all the packages of a Go module.
type Project struct {
	module     string
	sharedPath string
	separate   bool // each place in the HCL has a type of its own, named by its whole path
	byKey      map[string]*Decl
	byStruct   map[*gotype.Struct]*Decl
	all        []*Decl
}

// NewProject returns a project whose packages share types in the package at
// sharedPath. If that is "", each package has its own.
func NewProject(module, sharedPath string) *Project {
	return &Project{module: module, sharedPath: sharedPath, byKey: map[string]*Decl{}, byStruct: map[*gotype.Struct]*Decl{}}
}

// NewBindings returns a project for the bindings of a module. Its names follow
// from the paths of the types alone, so that a new version of the module, in which
// two types have become equal or different, renames nothing.
func NewBindings() *Project {
	p := NewProject("", "")
	p.Separate()
	return p
}

// Separate gives each place in the HCL a type of its own, even where two are equal.
func (p *Project) Separate() { p.separate = true }

// A Package holds the struct types that one directory has.
type Package struct {
	// FieldNames has the Go names that some attributes are to get. It may be nil.
	FieldNames map[string]string

	project  *Project
	path     string
	names    gocode.Names
	reserved map[string]bool
	owned    map[*model.Block][]*Decl
	records  map[string]*gotype.Type // by the signature of their fields
}

// Package starts the package with an import path.
func (p *Project) Package(importPath string) *Package {
	return &Package{
		project: p, path: importPath, names: gocode.Names{"Stack": 1, "Inputs": 1, "Outputs": 1, "Call": 1},
		reserved: map[string]bool{}, owned: map[*model.Block][]*Decl{}, records: map[string]*gotype.Type{},
	}
}

// Reserve keeps the name of a variable from the types inside other variables.
func (p *Package) Reserve(variable string) { p.reserved[singular(variable)] = true }

// Owned returns the types that a block gave rise to, and that no other package has so far.
func (p *Package) Owned(owner *model.Block) []*Decl {
	return slices.DeleteFunc(slices.Clone(p.owned[owner]), func(d *Decl) bool { return d.shared })
}

// Declares reports whether a struct is one of the project's object types.
func (p *Package) Declares(s *gotype.Struct) bool { return p.project.byStruct[s] != nil }

// declare returns the type with a key, and whether it is new and has no fields yet.
// A type that is not portable stays in its package.
func (p *Package) declare(key string, portable bool, owner *model.Block, candidates ...string) (d *Decl, isNew bool) {
	if !portable || p.project.sharedPath == "" {
		key = p.path + " " + key
	}
	if known := p.project.byKey[key]; known != nil && !p.project.separate {
		if known.Package != p.path {
			p.project.share(known)
		}
		return known, false
	}
	for i, name := range candidates {
		candidates[i] = naming.Exported(name)
	}
	name := p.names.Take(append(candidates, candidates[len(candidates)-1]+"Value")...)
	d = &Decl{Struct: &gotype.Struct{Package: p.path, Name: name}, portable: portable}
	p.owned[owner] = append(p.owned[owner], d)
	p.project.byKey[key] = d
	p.project.byStruct[d.Struct] = d
	p.project.all = append(p.project.all, d)
	return d, true
}

// share marks a type, and those inside it, for the shared package.
func (p *Project) share(d *Decl) {
	if d == nil || d.shared {
		return
	}
	d.shared = true
	for _, f := range d.Fields {
		p.share(p.byStruct[gotype.StructIn(f.Type)])
	}
}

// isPortable reports whether the shared package can name a type. It cannot import
// the package of a directory, since that may import it.
func (p *Project) isPortable(t *gotype.Type) bool {
	s := gotype.StructIn(t)
	if d := p.byStruct[s]; d != nil {
		return d.portable
	}
	return s == nil || !strings.HasPrefix(s.Package, p.module+"/")
}

// MoveShared moves the types that several packages have to the shared one, and
// returns them. It is called once, when every package has its types.
func (p *Project) MoveShared() []*Decl {
	var shared []*Decl
	names := gocode.Names{}
	for _, d := range p.all {
		if d.shared {
			d.Name = names.Take(d.Name, naming.Exported(path.Base(d.Package))+d.Name)
			d.Package = p.sharedPath
			shared = append(shared, d)
		}
	}
	return shared
}

// NameFields gives Go names to the fields of a struct, apart from some that are taken.
func (p *Package) NameFields(fields []*gotype.Field, taken ...string) {
	names := gocode.Names{}
	for _, name := range taken {
		names[name] = 1
	}
	for _, f := range fields {
		name := naming.Exported(f.Name)
		if _, err := strconv.Atoi(f.Name); err == nil {
			name = "Item" + f.Name
		}
		name = cmp.Or(p.FieldNames[f.Name], name)
		f.GoName = names.Take(name, name+"Attr")
	}
}

// singular names the element of a collection, as far as plain English plurals go.
func singular(name string) string {
	for _, ending := range [][2]string{{"ies", "y"}, {"sses", "ss"}, {"ixes", "ix"}, {"aliases", "alias"}, {"ss", "ss"}, {"us", "us"}, {"s", ""}} {
		if rest, ok := strings.CutSuffix(name, ending[0]); ok && len(name) > 3 {
			return rest + ending[1]
		}
	}
	return name
}
