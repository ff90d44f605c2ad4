package gosrc

import (
	"go/ast"
	"go/token"
	"go/types"
)

// An index has what a package's syntax says about its names.
type index struct {
	bindings  map[types.Object][]binding
	functions map[types.Object]*ast.FuncDecl
	calls     map[string][]*ast.CallExpr // by the last name of what they call
}

// A binding is one way in which a variable, a constant or a field gets a value.
type binding struct {
	how   how
	value ast.Expr      // assigned, or ranged over
	index int           // of the result or the parameter
	of    *ast.FuncDecl // the function of a parameter or a receiver
}

type how uint8

const (
	computed how = iota // as by += or ++, or a closure's parameter
	assigned
	result
	parameter
	receiver
	rangeKey
	rangeValue
)

func (p *Project) indexOf(pkg *Package) *index {
	if pkg.index != nil {
		return pkg.index
	}
	pkg.index = &index{
		bindings: map[types.Object][]binding{}, functions: map[types.Object]*ast.FuncDecl{},
		calls: map[string][]*ast.CallExpr{},
	}
	for _, f := range pkg.Files {
		for n := range ast.Preorder(f.Syntax) {
			p.addToIndex(pkg.index, n)
		}
	}
	return pkg.index
}

func (p *Project) addToIndex(x *index, n ast.Node) {
	bind := func(target ast.Expr, b binding) {
		if field, ok := target.(*ast.SelectorExpr); ok {
			target = field.Sel
		}
		if name, ok := target.(*ast.Ident); ok && p.Object(name) != nil {
			x.bindings[p.Object(name)] = append(x.bindings[p.Object(name)], b)
		}
	}
	assign := func(target ast.Expr, i, targets int, values []ast.Expr) {
		if len(values) == targets {
			bind(target, binding{how: assigned, value: values[i]})
		} else if len(values) == 1 {
			bind(target, binding{how: result, value: values[0], index: i})
		}
	}
	switch n := n.(type) {
	case *ast.CallExpr:
		if name := CalleeName(n); name != nil {
			x.calls[name.Name] = append(x.calls[name.Name], n)
		}
	case *ast.ValueSpec:
		for i, name := range n.Names {
			assign(name, i, len(n.Names), n.Values)
		}
	case *ast.AssignStmt:
		for i, target := range n.Lhs {
			if n.Tok == token.DEFINE || n.Tok == token.ASSIGN {
				assign(target, i, len(n.Lhs), n.Rhs)
			} else {
				bind(target, binding{how: computed})
			}
		}
	case *ast.RangeStmt:
		bind(n.Key, binding{how: rangeKey, value: n.X})
		bind(n.Value, binding{how: rangeValue, value: n.X})
	case *ast.FuncDecl:
		x.functions[p.Object(n.Name)] = n
		for _, name := range fieldNames(n.Recv) {
			bind(name, binding{how: receiver, of: n})
		}
		for i, name := range fieldNames(n.Type.Params) {
			bind(name, binding{how: parameter, of: n, index: i})
		}
	}
}

func fieldNames(fields *ast.FieldList) (names []*ast.Ident) {
	if fields == nil {
		return nil
	}
	for _, field := range fields.List {
		names = append(names, field.Names...)
	}
	return names
}

// Calls returns the calls in a package of any function or method with a name.
func (p *Project) Calls(pkg *Package, name string) []*ast.CallExpr { return p.indexOf(pkg).calls[name] }

// indexFor returns the index of the package that declares an object, which is
// empty for one outside the project.
func (p *Project) indexFor(object types.Object) *index {
	if object == nil || p.FileAt(object.Pos()) == nil {
		return &index{}
	}
	return p.indexOf(p.FileAt(object.Pos()).Package)
}

// function returns the declaration of the project's function that a call calls, or nil.
func (p *Project) function(call *ast.CallExpr) *ast.FuncDecl {
	name := CalleeName(call)
	if name == nil {
		return nil
	}
	object, ok := p.Object(name).(*types.Func)
	if !ok {
		return nil
	}
	return p.indexFor(object).functions[object.Origin()]
}

// callers returns the calls of a function in the whole project.
func (p *Project) callers(function *ast.FuncDecl) []*ast.CallExpr {
	packages := []*Package{p.FileAt(function.Pos()).Package}
	if function.Name.IsExported() {
		packages = p.Packages()
	}
	var calls []*ast.CallExpr
	for _, pkg := range packages {
		for _, call := range p.Calls(pkg, function.Name.Name) {
			if p.function(call) == function {
				calls = append(calls, call)
			}
		}
	}
	return calls
}

// Declaration returns the name by which the project declares an object, or nil.
func (p *Project) Declaration(object types.Object) *ast.Ident {
	if object == nil || p.FileAt(object.Pos()) == nil {
		return nil
	}
	for n := range ast.Preorder(p.FileAt(object.Pos()).Syntax) {
		if name, ok := n.(*ast.Ident); ok && name.Pos() == object.Pos() {
			return name
		}
	}
	return nil
}
