package project

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/generate/bindgen"
	"github.com/tfgo-dev/tfgo/internal/project/gofiles"
)

// UnusedBindings returns the files of large providers that the project's own Go
// code does not seem to need, by slash-separated path in the project. It is a
// guess: it cannot see what another module needs, or a dot import.
func UnusedBindings(dir string) []string { return UnusedBindingsAfter(dir, nil) }

// UnusedBindingsAfter is UnusedBindings for a project in which some files are
// about to get new contents.
func UnusedBindingsAfter(dir string, changed map[string][]byte) []string {
	project := os.DirFS(dir)
	pattern := path.Join(providersDir, "*", bindgen.PartPattern)
	parts, _ := fs.Glob(project, pattern) // the pattern is valid
	for name := range changed {
		if isPart, _ := path.Match(pattern, name); isPart {
			parts = append(parts, name)
		}
	}
	if len(parts) == 0 {
		return nil
	}
	used := usedNames(project, changed)
	return slices.DeleteFunc(parts, func(part string) bool {
		return slices.ContainsFunc(used[path.Base(path.Dir(part))], func(name string) bool {
			return bindgen.Needs(name, path.Base(part))
		})
	})
}

// usedNames returns the names that a project takes from each package of provider
// bindings.
func usedNames(project fs.FS, changed map[string][]byte) map[string][]string {
	used := map[string][]string{}
	for _, name := range gofiles.List(project) {
		addUses(used, gofiles.Parse(project, name, 0))
	}
	for name, content := range changed {
		if content != nil && path.Ext(name) == ".go" && !strings.HasPrefix(name, LibraryDir+"/") {
			file, _ := parser.ParseFile(token.NewFileSet(), name, content, parser.SkipObjectResolution)
			addUses(used, file)
		}
	}
	for packageName, names := range used {
		slices.Sort(names)
		used[packageName] = slices.Compact(names)
	}
	return used
}

func addUses(used map[string][]string, file *ast.File) {
	imported := map[string]string{} // the name in this file -> the package
	for _, spec := range file.Imports {
		packageName, ok := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), libraryModule+"/providers/")
		if ok && spec.Name != nil {
			imported[spec.Name.Name] = packageName
		} else if ok {
			imported[packageName] = packageName
		}
	}
	for node := range ast.Preorder(file) {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			if qualifier, ok := selector.X.(*ast.Ident); ok && imported[qualifier.Name] != "" {
				packageName := imported[qualifier.Name]
				used[packageName] = append(used[packageName], selector.Sel.Name)
			}
		}
	}
}
