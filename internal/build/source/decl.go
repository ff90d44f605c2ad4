package source

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/layout"
)

// A Decl is the layout of the call that declared a block, and of its place.
type Decl struct {
	Call   *Node
	Repeat *Node // the call of tf.Count or tf.ForEach around it
	Place
	Group *Group       // the var ( ) that holds it
	First bool         // it is the first in its Group
	End   hclwrite.Gap // the comments that end the file, if this is its last var
}

// A Place is the comments around a statement or declaration.
type Place struct {
	Lead  hclwrite.Gap // from the end of the line before
	Trail hclwrite.Gap // on its last line
	Tight bool         // a hint asks for no blank line before it
	// After is the block that a hint wants it to follow, or "" for the start of the
	// file. It is nil if there is no such hint.
	After *string

	end hclwrite.Gap // the comments after it that a hint says end the file
}

// A Group is a parenthesized var declaration.
type Group struct {
	Place
	Style layout.Style
	Open  hclwrite.Gap // on the line of "("
	Close hclwrite.Gap // from the end of the last line inside
}

// A call is a call expression and the nodes around it, outermost first.
type call struct {
	expr *ast.CallExpr
	path []ast.Node
}

// Decl returns the layout at a site, which is empty if there is none.
func (r *Reader) Decl(site *Site) *Decl {
	d := r.decls[site]
	if d == nil {
		d = &Decl{}
		if f := r.file(r.Path(site.File)); f != nil {
			f.readDecl(site, d)
			d.takeEnd()
		}
		r.decls[site] = d
	}
	return d
}

// takeEnd gives a declaration inside a function the comments that a hint says end the file.
func (d *Decl) takeEnd() {
	switch {
	case d.end != nil:
		d.End = d.end
	case d.Group != nil && d.Group.end != nil:
		d.End = d.Group.end
	}
}

func (f *goFile) readDecl(site *Site, d *Decl) {
	if site.Callee == "Variables" || site.Callee == "Outputs" {
		return // the call declares many blocks, and its layout is that of none
	}
	var found []call
	for _, c := range f.callsOn(site.Line) {
		if _, name := callee(c.expr); name.Name == site.Callee || "(*Stack)."+name.Name == site.Callee {
			found = append(found, c)
		}
	}
	if len(found) != 1 {
		return
	}
	d.Call = f.list(Call, found[0].expr.Lparen, found[0].expr.Args, found[0].expr.Rparen)

	// Climb to the statement, and past it if it is in a closure that repeats the block.
	path := found[0].path
	for i := len(path) - 1; i > 0; i-- {
		switch n := path[i].(type) {
		case *ast.CallExpr:
			if !onlyPassesOn(n) {
				return
			}
		case *ast.ValueSpec:
			f.placeSpec(d, n, path[:i])
			return
		case ast.Stmt:
			f.placeStatement(d, n, path[i-1])
			repeat := f.repeatAround(path[:i])
			if repeat == nil {
				return
			}
			d.Repeat = f.repeatNode(repeat)
			i -= 3
		case *ast.CompositeLit, *ast.KeyValueExpr:
			return
		}
	}
}

// onlyPassesOn reports whether a call does so little with the block in it that
// the comments around the call are about that block.
func onlyPassesOn(call *ast.CallExpr) bool {
	_, name := callee(call)
	return name != nil && (slices.Contains([]string{"Unchecked", "Plaintext", "OutputsOf", "Except"}, name.Name) || name.Name == "append" && len(call.Args) == 2)
}

// signatureOnly stands in for a closure whose body has been read already.
func signatureOnly(closure ast.Expr) ast.Expr {
	return &ast.BadExpr{From: closure.Pos(), To: closure.End()}
}

// repeatAround returns the call of tf.Count or tf.ForEach whose closure's body ends the path.
func (f *goFile) repeatAround(path []ast.Node) *ast.CallExpr {
	if len(path) < 3 {
		return nil
	}
	repeat, ok := path[len(path)-3].(*ast.CallExpr)
	if !ok || len(repeat.Args) != 2 {
		return nil
	}
	if pkg, name := callee(repeat); !f.library[pkg] || name.Name != "Count" && name.Name != "ForEach" && !isConditionalRepeat(name.Name) {
		return nil
	}
	return repeat
}

func (f *goFile) placeSpec(d *Decl, spec *ast.ValueSpec, path []ast.Node) {
	decl := path[len(path)-1].(*ast.GenDecl)
	outer := &d.Place
	if decl.Lparen.IsValid() {
		place(f, &d.Place, decl.Specs, spec, decl.Lparen, decl.Rparen)
		known := f.groups[decl] != nil
		if !known {
			f.groups[decl] = &Group{}
		}
		d.Group = f.groups[decl]
		d.First = spec == decl.Specs[0]
		outer = nil
		if !known {
			outer = &d.Group.Place
			first := f.gap(decl.Lparen, decl.Specs[0].Pos())
			d.Group.Open, _ = first.hcl.Split()
			d.Group.Style = f.style.With(first.style)
			_, d.Group.Close = f.gap(decl.Specs[len(decl.Specs)-1].End(), decl.Rparen).hcl.Split()
		}
	}
	statement, inFunction := path[len(path)-2].(*ast.DeclStmt)
	switch {
	case outer != nil && inFunction:
		around := Decl{Place: *outer}
		f.placeStatement(&around, statement, path[len(path)-3])
		*outer = around.Place
	case outer != nil:
		place(f, outer, f.syntax.Decls, decl, f.syntax.Name.End(), f.syntax.FileEnd)
	}
	if decl == f.lastVar() && spec == decl.Specs[len(decl.Specs)-1] {
		d.End = f.end()
	}
}

func (f *goFile) lastVar() *ast.GenDecl {
	for _, decl := range slices.Backward(f.syntax.Decls) {
		if general, ok := decl.(*ast.GenDecl); ok && general.Tok == token.VAR {
			return general
		}
	}
	return nil
}

func (f *goFile) placeStatement(d *Decl, statement ast.Stmt, parent ast.Node) {
	switch parent := parent.(type) {
	case *ast.BlockStmt:
		place(f, &d.Place, parent.List, statement, parent.Lbrace, parent.Rbrace)
	case *ast.CaseClause:
		place(f, &d.Place, parent.Body, statement, parent.Colon, parent.End())
	}
}

// place adds the comments around one of some siblings to those that p has from
// further in.
func place[N ast.Node](f *goFile, p *Place, siblings []N, n ast.Node, open, closing token.Pos) {
	i, found := slices.BinarySearchFunc(siblings, n.Pos(), func(s N, pos token.Pos) int { return cmp.Compare(s.Pos(), pos) })
	if !found {
		return
	}
	if i > 0 {
		open = siblings[i-1].End()
	}
	if i+1 < len(siblings) {
		closing = siblings[i+1].Pos()
	}
	before := f.gap(open, n.Pos())
	_, lead := before.hcl.Split()
	if p.Lead.HasComment() {
		lead = lead.Then(p.Lead[1:])
	}
	after := f.gap(n.End(), closing)
	trail, rest := after.hcl.Split()
	*p = Place{Lead: lead, Trail: p.Trail.Then(trail), Tight: before.tight, After: before.after}
	if after.ends {
		p.end = rest
	}
}

// callsOn returns the calls on a line that may declare a block.
func (f *goFile) callsOn(line int) []call {
	if f.calls == nil {
		f.calls = map[int][]call{}
		ast.PreorderStack(f.syntax, nil, func(n ast.Node, path []ast.Node) bool {
			if expr, ok := n.(*ast.CallExpr); ok {
				if pkg, name := callee(expr); name != nil && !f.library[pkg] {
					at := f.line(expr.Lparen)
					f.calls[at] = append(f.calls[at], call{expr: expr, path: slices.Clone(path)})
				}
			}
			return true
		})
	}
	return f.calls[line]
}
