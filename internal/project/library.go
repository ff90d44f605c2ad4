package project

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"strings"

	"github.com/tfgo-dev/tfgo"
	"github.com/tfgo-dev/tfgo/internal/project/gofiles"
)

const (
	// LibraryDir is the folder of a project that holds the library and the bindings.
	LibraryDir = gofiles.LibraryDir

	libraryModule = gofiles.LibraryModule
)

// publicPackages match the packages that programs import. The copy has these,
// and those that they import.
var publicPackages = []string{"synth", "synth/*", "hclwrite", "providers/*"}

// The same bytes on every system let Go's build cache serve all projects.
const gitAttributes = "* linguist-generated -text\n"

// libraryFiles returns the project's copy of the library, by path in the project.
func libraryFiles() (map[string][]byte, error) {
	goMod, err := libraryGoMod()
	if err != nil {
		return nil, err
	}
	license, err := tfgo.Source.ReadFile("LICENSE")
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{
		path.Join(LibraryDir, "go.mod"):         goMod,
		path.Join(LibraryDir, "LICENSE"):        license,
		path.Join(LibraryDir, ".gitattributes"): []byte(gitAttributes),
	}

	var queue []string
	for _, pattern := range publicPackages {
		matches, _ := fs.Glob(tfgo.Source, pattern) // the patterns are valid
		queue = append(queue, matches...)
	}
	copied := map[string]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		if dir := queue[0]; !copied[dir] {
			copied[dir] = true
			imports, err := copyPackage(files, dir)
			if err != nil {
				return nil, err
			}
			queue = append(queue, imports...)
		}
	}
	return files, nil
}

// copyPackage adds the Go files of a folder, without tests, and returns the
// folders of the library that they import.
func copyPackage(files map[string][]byte, dir string) (imports []string, err error) {
	names, err := fs.Glob(tfgo.Source, dir+"/*.go")
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		src, err := tfgo.Source.ReadFile(name)
		if err != nil {
			return nil, err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, src, parser.ImportsOnly)
		if err != nil {
			return nil, err
		}
		if file.Name.Name == "main" {
			continue
		}
		files[path.Join(LibraryDir, name)] = src
		for _, spec := range file.Imports {
			if imported, ok := strings.CutPrefix(gofiles.ImportPath(spec), libraryModule+"/"); ok {
				imports = append(imports, imported)
			}
		}
	}
	return imports, nil
}
