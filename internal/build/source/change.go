package source

import (
	"go/ast"
	"go/token"
	"slices"
	"strconv"
)

// A change is a place where a program may put another value into a variable, or
// into a part of it. The comments of the variable's literal were not written for that value.
type change struct {
	pos token.Pos
	// path has the fields and keys that lead to the part, with anyKey for one that is not known.
	path []string
	// deferred is set inside a closure, which may run at any time.
	deferred bool
}

const anyKey = "\x00"

// maxHelpers bounds how many calls and aliases are followed in search of a change.
const maxHelpers = 3

// changesOf returns the changes to a name inside some syntax.
func (f *goFile) changesOf(name string, within ast.Node, depth int) []change {
	var changes []change
	ast.PreorderStack(within, nil, func(n ast.Node, around []ast.Node) bool {
		add := func(target ast.Expr, below ...string) {
			if root, path := splitPath(target); root == name {
				changes = append(changes, change{pos: n.Pos(), path: append(path, below...), deferred: slices.ContainsFunc(around, isClosure)})
			}
		}
		switch n := n.(type) {
		case *ast.AssignStmt:
			for i, left := range n.Lhs {
				if n.Tok != token.DEFINE {
					add(left)
				}
				if alias, ok := left.(*ast.Ident); ok && len(n.Lhs) == len(n.Rhs) && alias.Name != name {
					f.addShared(n.Rhs[i], name, alias.Name, within, depth, add)
				}
			}
		case *ast.UnaryExpr:
			if n.Op == token.AND {
				add(n.X, anyKey)
			}
		case *ast.CallExpr:
			f.addCall(n, name, depth, add)
		}
		return true
	})
	return changes
}

func isClosure(n ast.Node) bool {
	_, ok := n.(*ast.FuncLit)
	return ok
}

// addShared adds the changes that reach a variable through another name for its slices and maps.
func (f *goFile) addShared(value ast.Expr, name, alias string, within ast.Node, depth int, add func(ast.Expr, ...string)) {
	if root, _ := splitPath(value); root != name || depth == maxHelpers {
		return
	}
	for _, c := range f.changesOf(alias, within, depth+1) {
		if len(c.path) > 0 {
			add(value, c.path...)
		}
	}
}

// reorderers are the functions of Go's library that change the elements of their first argument.
var reorderers = []string{
	"copy", "Copy", "Insert", "Replace", "Reverse", "Delete", "DeleteFunc", "Compact", "CompactFunc",
	"Sort", "SortFunc", "SortStableFunc", "Slice", "SliceStable", "Stable", "Strings", "Ints", "Float64s",
}

// addCall adds what a call may change in its arguments.
func (f *goFile) addCall(call *ast.CallExpr, name string, depth int, add func(ast.Expr, ...string)) {
	pkg, function := callee(call)
	if function == nil || len(call.Args) == 0 || f.library[pkg] {
		return
	}
	if slices.Contains(reorderers, function.Name) {
		add(call.Args[0], anyKey)
		return
	}
	helper := f.scope().values[function.Name]
	body, isHelper := helper.value.(*ast.FuncLit)
	if pkg != "" || !isHelper || body.Body == nil {
		return
	}
	i := 0
	for _, field := range body.Type.Params.List {
		for _, param := range field.Names {
			if i < len(call.Args) {
				helper.file.addShared(call.Args[i], name, param.Name, body.Body, depth, add)
			}
			i++
		}
	}
}

// splitPath splits x.Field["key"][i] into x and its steps. The root is "" if it is no name.
func splitPath(e ast.Expr) (root string, path []string) {
	switch e := e.(type) {
	case *ast.Ident:
		return e.Name, nil
	case *ast.ParenExpr:
		return splitPath(e.X)
	case *ast.StarExpr:
		return splitPath(e.X)
	case *ast.SliceExpr:
		return splitPath(e.X)
	case *ast.SelectorExpr:
		root, path = splitPath(e.X)
		return root, append(path, e.Sel.Name)
	case *ast.IndexExpr:
		root, path = splitPath(e.X)
		if literal, ok := e.Index.(*ast.BasicLit); ok {
			if key, err := strconv.Unquote(literal.Value); err == nil {
				return root, append(path, key)
			}
		}
		return root, append(path, anyKey)
	}
	return "", nil
}

// localChanges returns the changes to a local variable that may come between its definition and a use.
func (f *goFile) localChanges(decl ast.Decl, d definition, use *ast.Ident) []change {
	mayRepeat := false
	ast.Inspect(decl, func(n ast.Node) bool {
		switch n.(type) {
		case *ast.ForStmt, *ast.RangeStmt, *ast.FuncLit:
			mayRepeat = mayRepeat || d.pos < n.Pos() && n.Pos() < use.Pos() && use.Pos() < n.End()
		}
		return true
	})
	return slices.DeleteFunc(f.changesOf(use.Name, decl, 0), func(c change) bool {
		isBefore := c.pos < d.pos
		isAfter := c.pos > use.Pos()
		return isBefore && (!c.deferred || d.declares) || isAfter && !mayRepeat
	})
}

// changes returns the changes to a package-level variable, anywhere in the package.
func (s *packageScope) changes(name string) []change {
	if known, ok := s.changed[name]; ok {
		return known
	}
	var all []change
	for _, f := range s.files {
		for _, decl := range f.syntax.Decls {
			isHidden := func(d definition) bool { return d.declares && d.within != decl }
			if found := f.changesOf(name, decl, 0); len(found) > 0 && !slices.ContainsFunc(f.localDefinitions(decl)[name], isHidden) {
				all = append(all, found...)
			}
		}
	}
	s.changed[name] = all
	return all
}
