package project

import (
	"go/ast"
	"go/parser"
	"io/fs"
	"os"
	"path"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/project/gofiles"
	"github.com/tfgo-dev/tfgo/internal/project/outline"
)

// UsedNames returns the names that a project's own Go takes from each package of provider bindings.
func UsedNames(dir string) map[string][]string { return usedNames(outline.Read(dir)) }

// LacksAny reports whether one of some names is missing from a project's package of provider bindings.
func LacksAny(dir, packageName string, names []string) bool {
	project := os.DirFS(dir)
	files, _ := fs.Glob(project, path.Join(providersDir, packageName, "*.go")) // the pattern is valid
	declared := map[string]bool{}
	for _, file := range files {
		for node := range ast.Preorder(gofiles.Parse(project, file, parser.SkipObjectResolution)) {
			switch node := node.(type) {
			case *ast.FuncDecl:
				declared[node.Name.Name] = true
			case *ast.TypeSpec:
				declared[node.Name.Name] = true
			}
		}
	}
	return slices.ContainsFunc(names, func(name string) bool { return !declared[name] })
}
