package patch

import (
	"cmp"
	"go/ast"
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/generate/carry/gosrc"
)

// borrow has a new link declared by the function that the project has for its
// target, and reports whether there is one.
func (a *attempt) borrow(f *sketchFile) bool {
	target, stack := a.linkOf(f), a.homes[f.dir]
	if target == "" || stack == nil || stack.call != nil && a.Go.InFunction(stack.call) {
		return false
	}
	lender, call := a.lender(target)
	if call == nil || !a.choose("borrow", call) {
		return false
	}
	s := scope{attempt: a, goPlace: goPlace{at: stack.end}}
	importPath, function := a.Go.Callee(call)
	qualifier, _, _ := strings.Cut(a.Go.Text(call.Fun), ".")
	function = a.edits.Qualifier(s.at, importPath, qualifier) + function

	result := "_"
	for _, b := range f.blocks() {
		field := a.fieldFor(lender, b.Address)
		if field == "" || !slices.ContainsFunc(b.usedBy, func(user *block) bool { return user.file != f }) {
			continue
		}
		if result == "_" {
			result = a.edits.PackageName(stack.pkg, cmp.Or(a.resultName(call), f.Var+"Refs"))
		}
		a.borrowed[b] = result + "." + field
	}
	a.edits.Insert(s.at, math.MaxInt, gosrc.Plain("\n\nvar "+result+" = "+function+"("+s.plain(f.open)+")"))
	return true
}

// lender returns a stack that has some file's content, and the call of another
// package's function to which it only passes that file. The call is nil if there is none.
func (p *Program) lender(target string) (dir string, call *ast.CallExpr) {
	for _, dir := range slices.Sorted(maps.Keys(p.stacks)) {
		for _, f := range p.stacks[dir].Files {
			if path.Join(dir, cmp.Or(f.Link, f.Name)) != target {
				continue
			}
			for _, open := range p.findOpens(path.Join(dir, f.Name), p.findStack(dir)) {
				call, _ := p.Go.Parent(open).(*ast.CallExpr)
				if call == nil || len(call.Args) != 1 || !p.isWhole(call) {
					continue
				}
				if importPath, _ := p.Go.Callee(call); importPath != "" {
					return dir, call
				}
			}
		}
	}
	return "", nil
}

// resultName returns the name of the variable that holds a call's result, or "".
func (p *Program) resultName(call *ast.CallExpr) string {
	if spec, ok := p.Go.Parent(call).(*ast.ValueSpec); ok && spec.Names[0].Name != "_" {
		return spec.Names[0].Name
	}
	return ""
}

// fieldFor returns the name of the field that the Go assigns a block of a stack to, or "".
func (p *Program) fieldFor(dir, address string) string {
	for _, b := range p.stacks[dir].Blocks {
		call := p.declaringCall(b, address)
		if call == nil {
			continue
		}
		if assignment, ok := p.Go.Parent(p.newSite(b.Go, call).outer).(*ast.AssignStmt); ok {
			if field, ok := assignment.Lhs[0].(*ast.SelectorExpr); ok {
				return field.Sel.Name
			}
		}
	}
	return ""
}

// borrowedValue returns the Go for a block of a borrowed function, with the sketch's type.
func (s scope) borrowedValue(b *block) string {
	hasOwnType := slices.ContainsFunc(s.references(b.goType.Pos(), b.goType.End()), func(r reference) bool {
		t, ok := r.target.(*declared)
		return ok && t.owner != nil
	})
	if hasOwnType {
		return s.tf("As") + "[" + s.plain(b.goType) + "](" + s.borrowed[b] + ")"
	}
	return s.borrowed[b]
}
