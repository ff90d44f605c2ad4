package gosrc

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
)

// Object returns what a name stands for, or nil.
func (p *Project) Object(name *ast.Ident) types.Object {
	if object := p.info.ObjectOf(name); object != nil {
		return object
	}
	// The checker skips parts of an expression that has a stand-in's type.
	switch parent := p.Parent(name).(type) {
	case *ast.SelectorExpr:
		if parent.Sel == name {
			return p.member(parent)
		}
	case *ast.KeyValueExpr:
		if parent.Key == name {
			return nil
		}
	}
	return p.Lookup(name.Name, name.Pos())
}

// member returns what a name of another of the project's packages stands for, or nil.
func (p *Project) member(selector *ast.SelectorExpr) types.Object {
	if qualifier, ok := selector.X.(*ast.Ident); ok {
		if imported, ok := p.Object(qualifier).(*types.PkgName); ok {
			return imported.Imported().Scope().Lookup(selector.Sel.Name)
		}
	}
	return nil
}

// Lookup returns what a name would stand for at a position, or nil.
func (p *Project) Lookup(name string, at token.Pos) types.Object {
	_, object := p.scopeAt(at).LookupParent(name, at)
	return object
}

func (p *Project) scopeAt(at token.Pos) *types.Scope {
	pkg := p.FileAt(at).Package
	if pkg == nil {
		return types.Universe
	}
	return cmp.Or(pkg.types.Scope().Innermost(at), pkg.types.Scope())
}

// Variables returns the variables that are in scope at a position, the nearest first.
func (p *Project) Variables(at token.Pos) []*types.Var {
	var all []*types.Var
	for scope := p.scopeAt(at); scope != nil; scope = scope.Parent() {
		for _, name := range scope.Names() {
			if v, ok := scope.Lookup(name).(*types.Var); ok && p.Lookup(name, at) == v {
				all = append(all, v)
			}
		}
	}
	return all
}

// Declared returns what the package declares under a name at its top level, or nil.
func (pkg *Package) Declared(name string) types.Object { return pkg.types.Scope().Lookup(name) }
