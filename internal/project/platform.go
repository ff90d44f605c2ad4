package project

import (
	"go/build"
	"go/parser"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"
)

// PlatformFiles returns the project's Go files that use tfgo and that Go builds
// on some systems only, because of a name such as vm_linux.go. Paths are
// slash-separated, from dir.
func PlatformFiles(dir string) []string {
	project := os.DirFS(dir)
	var names []string
	for _, name := range sourceFiles(project) {
		if namesPlatform(path.Base(name)) && importsLibrary(project, name) {
			names = append(names, name)
		}
	}
	return names
}

// namesPlatform asks go/build, which has the list of systems, whether an empty
// file of that name would be left out on one that does not exist.
func namesPlatform(name string) bool {
	nowhere := build.Context{GOOS: "none", GOARCH: "none", OpenFile: func(string) (io.ReadCloser, error) {
		return io.NopCloser(strings.NewReader("package p")), nil
	}}
	built, err := nowhere.MatchFile(".", name)
	return err == nil && !built
}

func importsLibrary(project fs.FS, name string) bool {
	for _, spec := range parseFile(project, name, parser.ImportsOnly).Imports {
		if strings.HasPrefix(strings.Trim(spec.Path.Value, `"`), libraryModule+"/") {
			return true
		}
	}
	return false
}
