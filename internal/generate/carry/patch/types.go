package patch

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/generate/carry/gosrc"
)

// The types of a sketch are named after their blocks, and those of the project as
// its owners please. So they are told by where they are used.

// pairTypes finds the project's own type for each of the old sketch, and the old
// version of each of the new.
func (a *attempt) pairTypes() {
	for _, d := range a.before.dirs {
		a.findTypes(d)
	}
	taken := map[*declared]bool{}
	var link func(old, now *declared)
	visit := func(oldNode, newNode ast.Node) bool {
		old, _ := a.target(oldNode).(*declared)
		now, _ := a.target(newNode).(*declared)
		link(old, now)
		return true
	}
	link = func(old, now *declared) {
		if old == nil || now == nil || old.dir != now.dir.was || taken[old] || a.typeWas[now] != nil || (old.owner == nil) != (now.owner == nil) {
			return
		}
		a.typeWas[now] = old
		taken[old] = true
		if old.owner != nil {
			a.inParallel(old.structType(), now.structType(), visit)
		}
	}
	for _, d := range a.after.dirs {
		if d.was == nil {
			continue
		}
		for _, b := range d.blocks() {
			if b.was != nil && len(d.declared) > len(moduleNames) {
				a.inParallel(b.was.goType, b.goType, visit)
				a.inParallel(b.was.value(), b.value(), visit)
			}
		}
		for _, t := range d.declared {
			old, _ := d.was.names[t.name].(*declared)
			link(old, t)
		}
	}
	for a.partFromSharedType() {
		clear(a.fingerprints)
	}
}

// HasTwinTypes reports whether the project has several equal structs where the old
// sketch has one. New Go would then name the wrong one, unless the sketches keep them apart.
func (p *Patch) HasTwinTypes() bool { return p.newAttempt(nil).hasTwinTypes }

// moduleNames are what a package declares for the callers of its module.
var moduleNames = []string{"Inputs", "Outputs", "Call"}

// findTypes looks for the project's own version of each type of an old directory.
func (a *attempt) findTypes(d *directory) {
	var find func(t *declared, object types.Object)
	visit := func(own, sketched ast.Node) bool {
		if t, ok := a.target(sketched).(*declared); ok && t.dir == d && t.owner != nil {
			if selector, ok := own.(*ast.SelectorExpr); ok {
				own = selector.Sel
			}
			if name, ok := own.(*ast.Ident); ok {
				find(t, a.Go.Object(name))
			}
		}
		return true
	}
	find = func(t *declared, object types.Object) {
		if a.Go.Declaration(object) == nil {
			return
		}
		if known := a.typeInGo[t]; known != nil {
			_, isType := object.(*types.TypeName)
			a.hasTwinTypes = a.hasTwinTypes || isType && object != known
			return
		}
		switch own := a.Go.Parent(a.Go.Declaration(object)).(type) {
		case *ast.FuncDecl:
			if t.structType() == nil {
				a.typeInGo[t] = object
			}
		case *ast.TypeSpec:
			if _, isStruct := own.Type.(*ast.StructType); isStruct && t.structType() != nil && a.sharesFields(own.Type, t) {
				a.typeInGo[t] = object
				a.inParallel(own.Type, t.structType(), visit)
			}
		}
	}
	for _, b := range d.blocks() {
		if b.site != nil && len(d.declared) > len(moduleNames) {
			a.inParallel(b.site.call, a.declaringCallIn(b.value()), visit)
		}
	}
	if d.stack != nil {
		for _, t := range d.declared {
			if a.typeInGo[t] == nil {
				find(t, a.Go.FileAt(d.stack.Pos()).Package.Declared(t.name))
			}
		}
	}
}

// sharesFields reports whether a struct of the project can stand for one of a sketch.
func (p *Patch) sharesFields(own ast.Expr, t *declared) bool {
	return t.owner == nil || !slices.Contains(p.pairElements(p.shapeOf(own).list, p.shapeOf(t.structType()).list), -1)
}

// partFromSharedType finds a type that has changed, and that the project has in a
// package for several stacks. Unless it is to change for all, the new version
// becomes a type of its own.
func (a *attempt) partFromSharedType() bool {
	for _, d := range a.after.dirs {
		for _, t := range d.declared {
			old := a.typeWas[t]
			object := a.typeInGo[old]
			if object == nil || t.owner == nil || !a.typeChanges(old, t) {
				continue
			}
			sharers := 0
			for _, other := range a.typeInGo {
				if other == object {
					sharers++
				}
			}
			if (a.isForeign(object, old.dir) || sharers > 1) && !a.choose("shared", a.Go.Declaration(object)) {
				delete(a.typeWas, t)
				return true
			}
		}
	}
	return false
}

// isForeign reports whether the project has a type elsewhere than in the package of a directory.
func (p *Program) isForeign(object types.Object, d *directory) bool {
	return d.stack == nil || p.Go.FileAt(object.Pos()).Package != p.Go.FileAt(d.stack.Pos()).Package
}

func (a *attempt) typeChanges(old, now *declared) bool {
	if (old.method == nil) != (now.method == nil) || !a.same(old.structType(), now.structType()) {
		return true
	}
	return old.method != nil && !a.same(returned(old.method.Body)[0], returned(now.method.Body)[0])
}

// carryTypes merges the structs of a directory that the project has.
func (a *attempt) carryTypes(d *directory) {
	for _, t := range d.declared {
		old := a.typeWas[t]
		object := a.typeInGo[old]
		if object == nil || t.structType() == nil {
			continue
		}
		spec := a.Go.Parent(a.Go.Declaration(object)).(*ast.TypeSpec)
		m := merger{scope: scope{attempt: a, goPlace: goPlace{at: spec.Pos()}}}
		if a.isForeign(object, old.dir) {
			m.sharedTypes = &goPlace{at: a.Go.WithTypes(a.Go.TopLevel(spec))}
		}
		m.mergePart(gosrc.Value{}, spec.Type, old.structType(), t.structType())

		switch own := a.defaultsOf(object); {
		case own == nil && t.method != nil:
			entry := a.Go.EntryAround(t.method)
			a.edits.Insert(a.Go.TopLevel(spec).To, -1, m.renderBetween(entry.From, entry.To))
		case own == nil || old.method == nil:
		case t.method == nil:
			entry := a.Go.EntryAround(own)
			a.edits.Replace(entry.From, entry.To, nil)
		case len(returned(own.Body)) == 1:
			m.mergePart(gosrc.Value{}, returned(own.Body)[0], returned(old.method.Body)[0], returned(t.method.Body)[0])
		}
	}
}

// defaultsOf returns the method Defaults of one of the project's types, or nil.
func (p *Program) defaultsOf(object types.Object) *ast.FuncDecl {
	if named, ok := object.Type().(*types.Named); ok {
		for method := range named.Methods() {
			if method.Name() == "Defaults" {
				return p.Go.Parent(p.Go.Declaration(method)).(*ast.FuncDecl)
			}
		}
	}
	return nil
}

// removeTypes removes the project's types that only what is gone has used.
func (a *attempt) removeTypes(d *directory) {
	for _, t := range d.declared {
		object := a.typeInGo[t]
		if object == nil || d.stack == nil || d.now != nil && slices.ContainsFunc(d.now.declared, func(now *declared) bool { return a.typeWas[now] == t }) {
			continue
		}
		if pkg := a.Go.FileAt(object.Pos()).Package; pkg == a.Go.FileAt(d.stack.Pos()).Package {
			a.edits.RemoveIfUnused(pkg, object.Name())
		}
	}
}
