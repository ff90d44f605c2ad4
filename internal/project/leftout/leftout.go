// Package leftout finds the files of a project that declare blocks, and that Go
// would leave out of the program because of their names.
package leftout

import (
	"errors"
	"fmt"
	"go/build"
	"go/parser"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/project/gofiles"
)

// Check refuses the files in dir that use tfgo and that Go builds on some
// systems only, because of a name such as vm_linux.go. Elsewhere synth would drop
// their blocks, and the next apply would destroy them. It refuses blocks in
// _test.go files for the same reason. Messages call dir shownAs.
func Check(dir, shownAs string) error {
	project := os.DirFS(dir)
	names, tests := gofiles.ListWithTests(project)
	problems := checkTests(project, tests, shownAs)
	for _, name := range names {
		if namesPlatform(path.Base(name)) && importsLibrary(project, name) {
			stem, _, _ := strings.Cut(path.Base(name), ".")
			problems = append(problems, fmt.Errorf("%s: Go builds a file of this name on one kind of system only, so elsewhere its blocks would be missing; rename it to %s_tf.go",
				filepath.Join(shownAs, name), stem))
		}
	}
	return errors.Join(problems...)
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
	for _, spec := range gofiles.Parse(project, name, parser.ImportsOnly).Imports {
		if strings.HasPrefix(gofiles.ImportPath(spec), gofiles.LibraryModule+"/") {
			return true
		}
	}
	return false
}
