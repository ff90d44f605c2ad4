package patch

import (
	"go/ast"
	"go/token"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/generate/carry/align"
	"github.com/tfgo-dev/tfgo/internal/generate/carry/gosrc"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
)

// A home is where the project has a stack, or is to have it.
type home struct {
	pkg  *gosrc.Package
	call *ast.CallExpr // of NewStack; nil for a new stack
	end  token.Pos     // of the declaration that makes the stack
}

// settleStack finds the package of a directory, and makes one for a new directory.
func (a *attempt) settleStack(d *directory) {
	if d.was != nil {
		if call := d.was.stack; call != nil {
			a.homes[d] = &home{a.Go.FileAt(call.Pos()).Package, call, a.Go.WithTypes(a.Go.TopLevel(call))}
		}
		return
	}
	_, dir, _ := strings.Cut(d.ImportPath, "/")
	pkg := a.edits.NewPackage(dir)
	code := a.edits.NewFile(pkg, d.stackFile.Name, "// Package "+pkg.Name+" declares one Terraform directory.\n")
	a.edits.PackageName(pkg, "Stack")
	a.homes[d] = &home{pkg: pkg, end: code.Syntax.FileEnd}
}

// carryStack declares a new stack, or gives one its new directory.
func (a *attempt) carryStack(d *directory) {
	h := a.homes[d]
	switch {
	case h == nil:
	case h.call == nil:
		entry := a.Go.EntryAround(d.newStack)
		a.edits.Insert(h.end, -1, scope{attempt: a, goPlace: goPlace{at: h.end}}.renderBetween(entry.From, entry.To))
	case d.Dir != d.was.Dir:
		m := merger{scope: scope{attempt: a, goPlace: goPlace{at: h.call.Pos()}}, clues: []string{d.was.Dir}}
		m.merge(gosrc.Value{Expr: h.call.Args[0]}, d.was.newStack.(*ast.CallExpr).Args[0], d.newStack.(*ast.CallExpr).Args[0])
	}
}

// removeWhatIsGone removes the Go for the parts of an old directory that have no new version.
func (a *attempt) removeWhatIsGone(d *directory) {
	for _, f := range d.files {
		a.removeBlocks(f)
		if f.now == nil {
			a.removeFile(f)
		}
	}
	a.removeTypes(d)
	if d.now == nil && d.stack != nil && a.isWhole(d.stack) && !a.Go.InFunction(d.stack) {
		a.removeVariable(d.stack)
	}
}

func (p *Program) mainCallIn(n ast.Node) *ast.CallExpr {
	for inner := range ast.Preorder(n) {
		if importPath, name := p.Go.Callee(inner); importPath == gotype.SynthPath && name == "Main" {
			return inner.(*ast.CallExpr)
		}
	}
	return nil
}

// updateMain adds the new stacks to the call of synth.Main, and takes out those that are gone.
func (a *attempt) updateMain() {
	added := slices.DeleteFunc(slices.Clone(a.after.dirs), func(d *directory) bool { return d.was != nil })
	gone := slices.DeleteFunc(slices.Clone(a.before.dirs), func(d *directory) bool { return d.now != nil })
	if len(added)+len(gone) == 0 {
		return
	}
	for _, code := range a.Go.Package(".").Files {
		call := a.mainCallIn(code.Syntax)
		if call == nil {
			continue
		}
		var values []string
		for _, d := range added {
			values = append(values, scope{attempt: a, goPlace: goPlace{at: call.Pos()}}.stackValue(d))
		}
		stacks := a.stackList(call)
		if stacks != nil {
			a.updateStackList(stacks, values, gone)
		} else if len(values) > 0 {
			slice := call.Args[0]
			a.edits.Replace(slice.Pos(), slice.End(), slices.Concat(gosrc.Plain("append("), span(slice), gosrc.Plain(", "+strings.Join(values, ", ")+")")))
		}
	}
}

// stackList returns the list of stacks that Main gets, or nil if the program computes them.
func (a *attempt) stackList(main *ast.CallExpr) *list {
	if !main.Ellipsis.IsValid() {
		return a.shapeOf(main).list
	}
	if calleeName(main.Args[0]) == "append" {
		return a.shapeOf(main.Args[0]).list
	}
	if origins := a.Go.Origins(gosrc.Value{Expr: main.Args[0]}, nil); len(origins) == 1 {
		if literal, ok := origins[0].Expr.(*ast.CompositeLit); ok && a.Go.FileAt(literal.Pos()) == a.Go.FileAt(main.Pos()) {
			return a.shapeOf(literal).list
		}
	}
	return nil
}

func (a *attempt) updateStackList(stacks *list, added []string, gone []*directory) {
	var rows []row
	for i, element := range stacks.nodes {
		if !slices.ContainsFunc(gone, func(d *directory) bool { return a.isStack(element.(ast.Expr), d) }) {
			rows = append(rows, a.rowOf(stacks, i))
		}
	}
	for _, value := range added {
		r := row{text: gosrc.Plain(value), own: align.None}
		if a.isMirrored(stacks) {
			r.lead = "\n"
		}
		rows = append(rows, r)
	}
	opening, closing := a.ends(stacks)
	a.writeList(stacks, opening, rows, closing)
}

// isStack reports whether an expression is the stack of an old directory.
func (a *attempt) isStack(x ast.Expr, d *directory) bool {
	origins := a.Go.Origins(gosrc.Value{Expr: x}, nil)
	if len(origins) != 1 || d.stack == nil || origins[0].Expr != d.stack {
		return false
	}
	dirs, known := a.Go.Strings(origins[0].Part(d.stack.Args[0]))
	if !known {
		return !a.Go.InFunction(d.stack) || a.hasLiteral(x, strconv.Quote(path.Base(d.Dir)))
	}
	return len(dirs) == 1 && path.Clean(dirs[0]) == d.Dir
}
