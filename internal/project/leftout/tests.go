package leftout

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/project/gofiles"
)

// checkTests refuses each _test.go file that adds a block to the program's own
// stacks as it starts. Go leaves such a file out of the program, so synth would
// never see the block. A file about a load test can get that name by accident.
func checkTests(project fs.FS, tests []string, shownAs string) []error {
	positions := token.NewFileSet()
	files := map[string]*ast.File{}
	ofTests := map[string]bool{} // the package-level names that tests declare, with their directory
	for _, name := range tests {
		src, _ := fs.ReadFile(project, name) // what cannot be read or parsed is for the compiler to report
		files[name], _ = parser.ParseFile(positions, name, string(src), parser.SkipObjectResolution)
		for _, declared := range declaredNames(files[name]) {
			ofTests[path.Join(path.Dir(name), declared)] = true
		}
	}
	var problems []error
	for _, name := range tests {
		isOfProgram := func(variable string) bool { return !ofTests[path.Join(path.Dir(name), variable)] }
		if call := firstDeclaration(files[name], isOfProgram); call != nil {
			problems = append(problems, fmt.Errorf("%s:%d: Go builds a _test.go file only for tests, so this block would be missing; rename the file to %s_tf.go",
				filepath.Join(shownAs, name), positions.Position(call.Pos()).Line, strings.TrimSuffix(path.Base(name), ".go")))
		}
	}
	return problems
}

// declaredNames returns the names of a file's package-level variables and
// functions, and of the variables in its functions named init.
func declaredNames(file *ast.File) []string {
	var names []string
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncDecl:
			names = append(names, n.Name.Name)
			return n.Name.Name == "init"
		case *ast.ValueSpec:
			for _, name := range n.Names {
				names = append(names, name.Name)
			}
		case *ast.AssignStmt:
			for _, left := range n.Lhs {
				if name, ok := left.(*ast.Ident); ok && n.Tok == token.DEFINE {
					names = append(names, name.Name)
				}
			}
		}
		return true
	})
	return names
}

// firstDeclaration returns the first call that declares a block in a file of the
// program while the package starts, or nil.
func firstDeclaration(file *ast.File, isOfProgram func(variable string) bool) (found *ast.CallExpr) {
	declarers := declaringPackages(file)
	ast.PreorderStack(file, nil, func(n ast.Node, around []ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncDecl:
			return n.Name.Name == "init"
		case *ast.FuncLit: // a closure runs at the start only if a call such as tf.Count takes it
			_, isArgument := around[len(around)-1].(*ast.CallExpr)
			return isArgument
		case *ast.CallExpr:
			if len(n.Args) < 2 || !slices.Contains(declarers, firstName(n.Fun)) || isParameter(firstName(n.Args[0]), around) {
				break
			}
			if target := firstName(n.Args[0]); found == nil && target != "" && !slices.Contains(declarers, target) && isOfProgram(target) {
				found = n
			}
		}
		return found == nil
	})
	return found
}

// declaringPackages returns the names under which a file imports synth and bindings.
func declaringPackages(file *ast.File) []string {
	var names []string
	for _, spec := range file.Imports {
		inside, isLibrary := strings.CutPrefix(gofiles.ImportPath(spec), gofiles.LibraryModule+"/")
		switch {
		case !isLibrary || strings.HasPrefix(inside, "synth/"):
		case spec.Name != nil:
			names = append(names, spec.Name.Name)
		default:
			names = append(names, path.Base(inside))
		}
	}
	return names
}

// isParameter reports whether one of the closures around a call has a parameter of a name.
func isParameter(name string, around []ast.Node) bool {
	for _, n := range around {
		closure, ok := n.(*ast.FuncLit)
		if !ok {
			continue
		}
		for _, field := range closure.Type.Params.List {
			if slices.ContainsFunc(field.Names, func(param *ast.Ident) bool { return param.Name == name }) {
				return true
			}
		}
	}
	return false
}

// firstName returns the name that an expression such as stack.File("a.tf") starts with, or "".
func firstName(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.Ident:
		return e.Name
	case *ast.SelectorExpr:
		return firstName(e.X)
	case *ast.CallExpr:
		return firstName(e.Fun)
	case *ast.IndexExpr:
		return firstName(e.X)
	}
	return ""
}
