package synth_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/tfgo-dev/tfgo/synth"
	"github.com/tfgo-dev/tfgo/synth/tf"
)

// A program can reach no internal type through the exported names of the packages that it imports.
func TestPublicAPIHasNoInternalType(t *testing.T) {
	var files []string
	for _, pattern := range []string{"*.go", "*/*.go", "../hclwrite/*.go", "../providers/*/*.go"} {
		matches, _ := filepath.Glob(pattern)
		files = append(files, matches...)
	}
	if len(files) < 50 {
		t.Fatalf("found only %d files", len(files))
	}
	positions := token.NewFileSet()
	for _, name := range files {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(positions, name, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for _, use := range internalTypesIn(file) {
			t.Errorf("%s: %s.%s is internal", positions.Position(use.Pos()), use.X, use.Sel)
		}
	}
}

func internalTypesIn(file *ast.File) (uses []*ast.SelectorExpr) {
	internal := map[string]bool{}
	for _, spec := range file.Imports {
		internal[path.Base(strings.Trim(spec.Path.Value, `"`))] = strings.Contains(spec.Path.Value, "/internal/")
	}
	ast.FileExports(file)
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncDecl:
			if n.Recv == nil {
				return true
			}
			receiver := n.Recv.List[0].Type
			if pointer, ok := receiver.(*ast.StarExpr); ok {
				receiver = pointer.X
			}
			name, ok := receiver.(*ast.Ident)
			return ok && name.IsExported()
		case *ast.BlockStmt, *ast.CallExpr:
			return false
		case *ast.TypeSpec:
			_, isDefinedFromAnother := n.Type.(*ast.SelectorExpr)
			return n.Assign.IsValid() || !isDefinedFromAnother // such a type has none of the other's methods
		case *ast.SelectorExpr:
			if pkg, ok := n.X.(*ast.Ident); ok && internal[pkg.Name] {
				uses = append(uses, n)
			}
		}
		return true
	})
	return uses
}

// The types that are defined from internal ones show none of their fields.
func TestOpaqueTypesHaveNoExportedField(t *testing.T) {
	for _, opaque := range []reflect.Type{reflect.TypeFor[synth.File](), reflect.TypeFor[synth.Stack](), reflect.TypeFor[tf.Opaque]()} {
		for field := range opaque.Fields() {
			if field.IsExported() {
				t.Errorf("%s exports %s", opaque, field.Name)
			}
		}
	}
}
