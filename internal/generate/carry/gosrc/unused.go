package gosrc

import (
	"go/ast"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/build/layout"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
)

// removeUnused removes from the changed files the local variables that Go would
// refuse, and the orphans that nothing uses. Each removal can lead to another.
func (e *Edits) removeUnused(changed map[string][]byte) {
	dirs := map[string][]string{} // to check, with their orphans
	for f := range e.files {
		if hasStatements(f) {
			dirs[f.Package.Dir] = nil
		}
	}
	for pkg, names := range e.orphans {
		dirs[pkg.Dir] = names
	}
	for len(dirs) > 0 {
		project := e.project.after(changed)
		tidy := project.NewEdits()
		for dir, orphans := range dirs {
			tidy.removeUnusedIn(project.Package(dir), orphans)
		}
		if len(tidy.files) == 0 {
			return
		}
		for f := range tidy.files {
			changed[f.Name] = []byte(tidy.render(f))
		}
	}
}

// hasStatements reports whether a file has, or may get, local variables.
func hasStatements(f *File) bool {
	for n := range ast.Preorder(f.Syntax) {
		if block, ok := n.(*ast.BlockStmt); ok && len(block.List) > 0 {
			if _, onlyReturns := block.List[0].(*ast.ReturnStmt); !onlyReturns {
				return true
			}
		}
	}
	return false
}

func (e *Edits) removeUnusedIn(pkg *Package, orphans []string) {
	uses := map[types.Object][]*ast.Ident{}
	var definitions []*ast.Ident
	for _, f := range pkg.Files {
		for n := range ast.Preorder(f.Syntax) {
			name, ok := n.(*ast.Ident)
			switch {
			case !ok:
			case e.project.info.Defs[name] != nil:
				definitions = append(definitions, name)
			case e.project.Object(name) != nil:
				uses[e.project.Object(name)] = append(uses[e.project.Object(name)], name)
			default:
				object := e.project.Lookup(name.Name, name.Pos()) // it may be the key of a map
				uses[object] = append(uses[object], name)
			}
		}
	}
	for _, name := range definitions {
		object := e.project.info.Defs[name]
		_, isVariable := object.(*types.Var)
		switch {
		case pkg.Declared(name.Name) == object && slices.Contains(orphans, name.Name):
			e.removeOrphan(pkg, name, uses[object])
		case isVariable && name.Name != "_" && len(uses[object]) == 0 && e.project.InFunction(name):
			e.removeLocal(name)
		}
	}
}

// removeLocal drops an unused variable. A call that gave it its value stays, since
// it may declare a block.
func (e *Edits) removeLocal(name *ast.Ident) {
	switch parent := e.project.Parent(name).(type) {
	case *ast.AssignStmt:
		switch {
		case len(parent.Lhs) > 1:
			e.Replace(name.Pos(), name.End(), Plain("_"))
		case e.mayDeclare(parent.Rhs[0]):
			e.Replace(parent.Pos(), parent.Rhs[0].Pos(), nil)
		default:
			entry := e.project.EntryAround(parent)
			e.Replace(e.startOfLine(entry), entry.To, nil)
		}
	case *ast.ValueSpec, *ast.RangeStmt:
		e.Replace(name.Pos(), name.End(), Plain("_"))
	}
}

// mayDeclare reports whether an expression is a call other than one that only makes a value.
func (e *Edits) mayDeclare(x ast.Expr) bool {
	call, ok := x.(*ast.CallExpr)
	if !ok {
		return false
	}
	importPath, _ := e.project.Callee(call)
	if importPath != gotype.TFPath && importPath != gotype.FnPath {
		return true
	}
	return slices.ContainsFunc(call.Args, func(arg ast.Expr) bool {
		_, isClosure := arg.(*ast.FuncLit)
		return isClosure
	})
}

func (e *Edits) removeOrphan(pkg *Package, name *ast.Ident, uses []*ast.Ident) {
	own := []ast.Node{e.project.EntryAround(name).Node}
	for _, use := range uses {
		decl := e.project.TopLevel(use).Node
		if method, ok := decl.(*ast.FuncDecl); ok && method.Recv != nil && use.Pos() < method.Recv.End() {
			own = append(own, decl)
		} else if call := e.project.idleCall(use, own[0]); call != nil {
			own = append(own, call)
		} else if !slices.Contains(own, decl) {
			return
		}
	}
	if e.project.testsMention(pkg, name.Name) {
		return
	}
	for _, decl := range own {
		entry := e.project.EntryAround(decl)
		e.Replace(e.project.startOfDoc(entry), entry.To, nil)
	}
}

// idleCall returns the statement around a name if it only calls an empty function, or nil.
func (p *Project) idleCall(name *ast.Ident, decl ast.Node) ast.Node {
	function, isFunction := decl.(*ast.FuncDecl)
	call, isCall := p.Parent(name).(*ast.CallExpr)
	if !isFunction || !isCall || call.Fun != name || function.Body == nil || len(function.Body.List) > 0 {
		return nil
	}
	if statement, ok := p.Parent(call).(*ast.ExprStmt); ok {
		return statement
	}
	return nil
}

// startOfDoc returns the start of an entry without the comments that stand apart from it.
func (p *Project) startOfDoc(entry Entry) token.Pos {
	lead := p.FileAt(entry.From).Between(entry.From, entry.Node.Pos())
	return entry.From + token.Pos(max(strings.LastIndex(lead, "\n\n"), 0))
}

func (p *Project) testsMention(pkg *Package, name string) bool {
	files := os.DirFS(p.Dir)
	entries, _ := fs.ReadDir(files, pkg.Dir) // a new package has no tests
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		if !strings.HasSuffix(entry.Name(), "_test.go") {
			return false
		}
		content, _ := fs.ReadFile(files, path.Join(pkg.Dir, entry.Name()))
		return strings.Contains(string(content), name)
	})
}

// isEmpty reports whether a file has nothing left but its package clause, its
// imports and hints.
func isEmpty(f *File) bool {
	for _, decl := range f.Syntax.Decls {
		if general, ok := decl.(*ast.GenDecl); !ok || general.Tok != token.IMPORT {
			return false
		}
	}
	for _, c := range Comments(f.Between(f.Syntax.Name.End(), f.Syntax.FileEnd)) {
		if _, isHint := layout.CutHint(c.Text); !isHint {
			return false
		}
	}
	return true
}
