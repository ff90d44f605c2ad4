package source

import (
	"cmp"
	"go/ast"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A definition gives a name its value. The value is nil where it is not known.
type definition struct {
	file  *goFile
	value ast.Expr

	// Inside a function:
	pos      token.Pos
	within   ast.Node // the block, statement or function that holds it
	declares bool     // it makes a new variable, and is no plain assignment
}

// A packageScope holds the package-level names of the files in one directory.
// A method is listed as Type.Method.
type packageScope struct {
	values map[string]definition
	types  map[string]definition

	files   []*goFile
	changed map[string][]change // by variable; filled when first asked for
}

func (d definition) node() *Node {
	if d.value == nil {
		return nil
	}
	n, ok := d.file.nodes[d.value]
	if !ok {
		n = d.file.node(d.value)
		n.forgetLines()
		d.file.nodes[d.value] = n
	}
	return n
}

// forgetLines clears line numbers, which may belong to another file than the site's.
func (n *Node) forgetLines() {
	if n == nil {
		return
	}
	for i := range n.Items {
		n.Items[i].Line = 0
		n.Items[i].Value.forgetLines()
	}
}

// definition returns the layout of what a name was last set to. There is none
// if that is in a branch that may not have run, since its comments could be
// about another value. For the same reason it has no comments on the parts that
// the program may have changed since.
func (f *goFile) definition(name *ast.Ident) *Node {
	decls := f.syntax.Decls
	i, _ := slices.BinarySearchFunc(decls, name.Pos(), func(d ast.Decl, pos token.Pos) int { return cmp.Compare(d.End(), pos) })
	local := f.localDefinitions(decls[i])[name.Name]
	j, _ := slices.BinarySearchFunc(local, name.Pos(), func(d definition, pos token.Pos) int { return cmp.Compare(d.pos, pos) })
	for _, d := range slices.Backward(local[:j]) {
		switch {
		case name.Pos() < d.within.End() && d.node().hasComments():
			return d.node().after(f.localChanges(decls[i], d, name))
		case name.Pos() < d.within.End():
			return d.node()
		case !d.declares:
			return nil
		}
	}
	n := f.scope().values[name.Name].node()
	if n.hasComments() {
		return n.after(f.scope().changes(name.Name))
	}
	return n
}

// localDefinitions lists the parameters and assignments inside a declaration.
func (f *goFile) localDefinitions(decl ast.Decl) map[string][]definition {
	if known, ok := f.locals[decl]; ok {
		return known
	}
	found := map[string][]definition{}
	ast.PreorderStack(decl, nil, func(n ast.Node, path []ast.Node) bool {
		add := func(name *ast.Ident, end token.Pos, value ast.Expr, declares bool) {
			d := definition{file: f, value: value, pos: end - 1, within: innermostScope(n, path), declares: declares}
			found[name.Name] = append(found[name.Name], d)
		}
		switch n := n.(type) {
		case *ast.Field:
			for _, name := range n.Names {
				add(name, n.End(), nil, true)
			}
		case *ast.RangeStmt:
			for _, variable := range []ast.Expr{n.Key, n.Value} {
				if name, ok := variable.(*ast.Ident); ok {
					add(name, n.X.End(), nil, n.Tok == token.DEFINE)
				}
			}
		case *ast.ValueSpec:
			for i, name := range n.Names {
				add(name, n.End(), nth(n.Values, i, len(n.Names)), true)
			}
		case *ast.AssignStmt:
			for i, left := range n.Lhs {
				if name, ok := left.(*ast.Ident); ok {
					add(name, n.End(), nth(n.Rhs, i, len(n.Lhs)), n.Tok == token.DEFINE)
				}
			}
		}
		return true
	})
	for _, list := range found {
		slices.SortFunc(list, func(a, b definition) int { return cmp.Compare(a.pos, b.pos) })
	}
	f.locals[decl] = found
	return found
}

// innermostScope returns the node at whose end the names that n declares are gone.
// The path leads to n from a top-level declaration.
func innermostScope(n ast.Node, path []ast.Node) ast.Node {
	if _, ok := n.(*ast.RangeStmt); ok {
		return n
	}
	for _, outer := range slices.Backward(path) {
		switch outer.(type) {
		case *ast.BlockStmt, *ast.CaseClause, *ast.CommClause, *ast.FuncLit, *ast.StructType,
			*ast.IfStmt, *ast.ForStmt, *ast.SwitchStmt, *ast.TypeSwitchStmt:
			return outer
		}
	}
	return path[0]
}

func nth(values []ast.Expr, i, names int) ast.Expr {
	if len(values) != names {
		return nil
	}
	return values[i]
}

func (f *goFile) scope() *packageScope {
	dir := filepath.Dir(f.path)
	inTest := strings.HasSuffix(f.path, "_test.go")
	key := dir + " " + f.syntax.Name.Name
	if known := f.reader.scopes[key]; known != nil {
		return known
	}
	scope := &packageScope{values: map[string]definition{}, types: map[string]definition{}, changed: map[string][]change{}}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		name := entry.Name()
		if !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") && !inTest {
			continue
		}
		if other := f.reader.file(filepath.Join(dir, name)); other != nil && other.syntax.Name.Name == f.syntax.Name.Name {
			scope.add(other)
		}
	}
	f.reader.scopes[key] = scope
	return scope
}

func (s *packageScope) add(f *goFile) {
	s.files = append(s.files, f)
	for _, decl := range f.syntax.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			name := decl.Name.Name
			if decl.Recv != nil {
				receiver, _ := decl.Recv.List[0].Type.(*ast.Ident)
				name = receiver.String() + "." + name
			}
			s.values[name] = definition{file: f, value: &ast.FuncLit{Type: decl.Type, Body: decl.Body}}
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					s.types[spec.Name.Name] = definition{file: f, value: spec.Type}
				case *ast.ValueSpec:
					for i, name := range spec.Names {
						s.values[name.Name] = definition{file: f, value: nth(spec.Values, i, len(spec.Names))}
					}
				}
			}
		}
	}
}

// Struct returns the layout of a struct type, and that of the literal which its
// Defaults method returns. The type is in the package of a site, or in a file of
// another package that exports its layout.
func (r *Reader) Struct(site *Site, importPath, name string) (fields, defaults *Node) {
	f := r.file(r.Path(site.File))
	if f != nil && importPath != site.Package {
		f = r.exportingFile(site, importPath)
	}
	if f == nil {
		return nil, nil
	}
	scope := f.scope()
	found := scope.types[name]
	structType, ok := found.value.(*ast.StructType)
	if !ok {
		return nil, nil
	}
	// A field is read as the pair "Name: <everything up to its end>".
	var pairs []ast.Expr
	for _, field := range structType.Fields.List {
		if len(field.Names) != 1 {
			return nil, nil
		}
		name := field.Names[0]
		pairs = append(pairs, &ast.KeyValueExpr{Key: name, Colon: name.End(), Value: &ast.BadExpr{From: name.End(), To: field.End()}})
	}
	fields = found.file.list(Literal, structType.Fields.Opening, pairs, structType.Fields.Closing)
	return fields, scope.values[name+".Defaults"].node().Item(0).Value.Resolve()
}

// exportingFile returns the file types.go of a package beside that of a site, if
// a hint exports the layout of its structs. Otherwise it returns nil.
func (r *Reader) exportingFile(site *Site, importPath string) *goFile {
	relative, err := filepath.Rel(filepath.FromSlash(site.Package), filepath.FromSlash(importPath))
	if err != nil {
		return nil
	}
	f := r.file(filepath.Join(filepath.Dir(r.Path(site.File)), relative, "types.go"))
	if f == nil || !f.exports {
		return nil
	}
	return f
}
