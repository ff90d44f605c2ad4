package outline

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/project/gofiles"
)

// A stackList is the list of stacks that a file passes to synth.Main.
type stackList struct {
	name   string
	source []byte
	syntax *ast.File

	// addsRules is set if the file may call Use on the stacks.
	addsRules bool

	elements map[string][]element       // those of the form pkg.Name, by import path
	imports  map[string]*ast.ImportSpec // by import path
	mentions map[string]int             // how often each identifier stands in the file
}

// An element is one stack of the list.
type element struct {
	variable string
	from, to token.Pos // up to the next element, so with its comma
}

// newStackList returns nil unless the file calls synth.Main with a list that it
// does nothing else with, but to give rules to its stacks.
func newStackList(name string, source []byte, syntax *ast.File) *stackList {
	imported := importsByName(syntax)
	list := &stackList{
		name: name, source: source, syntax: syntax,
		elements: map[string][]element{}, imports: map[string]*ast.ImportSpec{}, mentions: countMentions(syntax),
	}
	for _, spec := range syntax.Imports {
		list.imports[gofiles.ImportPath(spec)] = spec
	}
	list.addsRules = list.mentions["Use"] > 0
	stacks, end := findStacks(syntax, imported)
	for i, stack := range stacks {
		to := end
		if i+1 < len(stacks) {
			to = stacks[i+1].Pos()
		}
		if from, variable := member(stack, imported); from != "" {
			list.elements[from] = append(list.elements[from], element{variable: variable, from: stack.Pos(), to: to})
		}
	}
	if len(list.elements) == 0 {
		return nil
	}
	return list
}

func countMentions(root ast.Node) map[string]int {
	mentions := map[string]int{}
	for node := range ast.Preorder(root) {
		if ident, ok := node.(*ast.Ident); ok {
			mentions[ident.Name]++
		}
	}
	return mentions
}

// findStacks returns the expressions in the list, and the position of its closing bracket.
func findStacks(syntax *ast.File, imported map[string]string) ([]ast.Expr, token.Pos) {
	for _, decl := range syntax.Decls {
		for node := range ast.Preorder(decl) {
			call, isCall := node.(*ast.CallExpr)
			if !isCall || !isMember(call.Fun, imported, synthPackage, "Main") {
				continue
			}
			if !call.Ellipsis.IsValid() {
				return call.Args, call.Rparen
			}
			if literal := sliceOf(decl, call.Args[0]); literal != nil {
				return literal.Elts, literal.Rbrace
			}
		}
	}
	return nil, token.NoPos
}

// sliceOf returns the literal that defines a local variable, if the function uses
// the variable only for synth.Main and in loops that give each stack its rules.
func sliceOf(function ast.Decl, variable ast.Expr) *ast.CompositeLit {
	ident, isIdent := variable.(*ast.Ident)
	if !isIdent {
		return nil
	}
	var literal *ast.CompositeLit
	explained := 1 // the argument of synth.Main
	for node := range ast.Preorder(function) {
		switch node := node.(type) {
		case *ast.AssignStmt:
			if node.Tok == token.DEFINE && literal == nil && len(node.Lhs) == 1 && isNamed(node.Lhs[0], ident.Name) {
				literal, _ = node.Rhs[0].(*ast.CompositeLit)
				explained++
			}
		case *ast.RangeStmt:
			if isNamed(node.X, ident.Name) && onlyAddsRules(node) {
				explained++
			}
		}
	}
	if countMentions(function)[ident.Name] != explained {
		return nil
	}
	return literal
}

// onlyAddsRules reports whether a loop has the form `for _, s := range stacks { s.Use(...) }`.
func onlyAddsRules(loop *ast.RangeStmt) bool {
	stack, isIdent := loop.Value.(*ast.Ident)
	if !isIdent || !isNamed(loop.Key, "_") || countMentions(loop.Body)[stack.Name] != len(loop.Body.List) {
		return false
	}
	return !slices.ContainsFunc(loop.Body.List, func(statement ast.Stmt) bool { return !callsUse(statement, stack.Name) })
}

func callsUse(statement ast.Stmt, stack string) bool {
	expression, ok := statement.(*ast.ExprStmt)
	if !ok {
		return false
	}
	call, ok := expression.X.(*ast.CallExpr)
	if !ok {
		return false
	}
	method, ok := call.Fun.(*ast.SelectorExpr)
	return ok && isNamed(method.X, stack) && method.Sel.Name == "Use"
}

func isNamed(x ast.Expr, name string) bool {
	ident, ok := x.(*ast.Ident)
	return ok && ident.Name == name
}

// onlyPasses reports whether the file uses a package only for stacks in the list,
// whose directories are known.
func (l *stackList) onlyPasses(imported string, pkg *goPackage) bool {
	elements := l.elements[imported]
	if pkg == nil || len(elements) == 0 {
		return false
	}
	explained := len(elements)
	if l.imports[imported].Name != nil {
		explained++
	}
	isUnknown := func(e element) bool { return pkg.stacks[e.variable] == "" }
	return l.mentions[importName(l.imports[imported])] == explained && !slices.ContainsFunc(elements, isUnknown)
}

// erase writes spaces over a package's import and its stacks. Every line keeps
// its number, so the program still finds its layout in the file on disk.
func (l *stackList) erase(source []byte, imported string) {
	blank := func(from, to token.Pos) {
		for i := from - l.syntax.FileStart; i < to-l.syntax.FileStart; i++ {
			if source[i] != '\n' {
				source[i] = ' '
			}
		}
	}
	for _, e := range l.elements[imported] {
		blank(e.from, e.to)
	}
	spec := l.imports[imported]
	for _, decl := range l.syntax.Decls {
		group, isGroup := decl.(*ast.GenDecl)
		if !isGroup || !slices.Contains(group.Specs, ast.Spec(spec)) {
			continue
		}
		switch next := slices.Index(group.Specs, ast.Spec(spec)) + 1; {
		case next < len(group.Specs):
			blank(spec.Pos(), group.Specs[next].Pos())
		case group.Rparen.IsValid():
			blank(spec.Pos(), group.Rparen)
		default: // an import that stands alone becomes an empty group
			blank(spec.Pos(), spec.End())
			copy(source[spec.Pos()-l.syntax.FileStart:], "()")
		}
	}
}
