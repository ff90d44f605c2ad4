package program

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/project"
	"github.com/tfgo-dev/tfgo/internal/project/bulky"
)

// An overlay is how a build differs from the files on disk.
type overlay struct {
	scratch string // a folder for its own files

	// replaced has the file to build in place of each changed one, or "" to leave it out.
	replaced map[string]string

	hidesBindings bool
	rewritten     []string // the import paths of the packages that bulky rewrote
}

func newOverlay(scratch string, replaced map[string]string) *overlay {
	o := &overlay{scratch: scratch, replaced: map[string]string{}}
	maps.Copy(o.replaced, replaced)
	return o
}

// hideBindings leaves files of bindings out. A program uses a few of a cloud's hundreds
// of services, and compiling and linking the others would be most of its cost.
func (o *overlay) hideBindings(unused []string) {
	for _, name := range unused {
		o.replaced[name] = ""
		o.hidesBindings = true
	}
}

// hideWriter leaves out the part of the library that writes files. The command does
// that itself, and to link it would be a tenth of an edit's time.
func (o *overlay) hideWriter() { o.replaced[project.LibraryDir+"/synth/writer.go"] = "" }

// rewrite builds a package with the text that bulky gave some of its files.
func (o *overlay) rewrite(importPath string, files map[string][]byte) error {
	for name, content := range files {
		o.replaced[name] = filepath.Join(o.scratch, "bulky", name)
		if err := writeNew(o.replaced[name], content); err != nil {
			return err
		}
	}
	if len(files) > 0 {
		o.rewritten = append(o.rewritten, importPath)
	}
	return nil
}

// buildFlags writes the overlay, and returns the flags with which go builds the program.
func (o *overlay) buildFlags() ([]string, error) {
	// With -trimpath, all projects share the compiled library, and bindings if they
	// use the same files of them.
	flags := []string{"-trimpath"}
	for _, importPath := range o.rewritten {
		flags = append(flags, "-gcflags="+importPath+"="+bulky.CompilerFlags)
	}
	if len(o.replaced) == 0 {
		return flags, nil
	}
	data, err := json.Marshal(struct{ Replace map[string]string }{o.replaced})
	if err != nil {
		return nil, err
	}
	file := filepath.Join(o.scratch, "overlay.json")
	return append(flags, "-overlay", file), os.WriteFile(file, data, 0o666)
}

// mayHaveCaused reports whether the output of a failed go run is that of a build
// which might succeed with all the bindings and no package rewritten.
func (o *overlay) mayHaveCaused(output string) bool {
	if exitLine.MatchString(output) {
		return false // the program has run
	}
	if o.hidesBindings && strings.Contains(output, "undefined: ") {
		return true
	}
	// A vendor folder may lack the package that the new text imports.
	return slices.ContainsFunc(o.rewritten, func(importPath string) bool {
		return strings.Contains(output, "# "+importPath+"\n") || strings.Contains(output, bulky.Helpers)
	})
}
