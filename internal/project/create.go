// Package project creates the Go module that holds a user's stacks, and keeps
// its copy of the library and its bindings up to date.
package project

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"github.com/tfgo-dev/tfgo/internal/generate/bindgen"
	"github.com/tfgo-dev/tfgo/internal/project/config"
	"github.com/tfgo-dev/tfgo/internal/project/gofiles"
)

const gitIgnore = "/.tfgo-local/\n"

// A Spec describes a new project.
type Spec struct {
	Module   string // the path of the new Go module
	InModule bool   // the project joins the module above its folder instead
	Output   string // the output root, relative to the project; "" is its parent
	Engine   string
	Bindings []*bindgen.Bindings
	Modules  []Module
	Files    map[string][]byte // by slash-separated path in the project
}

// Create writes a project into a folder that is new or empty. If it fails, it
// leaves nothing behind.
func Create(dir string, spec Spec) error {
	if err := CheckVacant(dir); err != nil {
		return err
	}
	files, err := spec.files()
	if err != nil {
		return err
	}
	dir, err = filepath.Abs(dir)
	if err != nil {
		return err
	}
	var moduleFiles map[string][]byte
	moduleRoot := dir
	if spec.InModule {
		moduleRoot = gofiles.ModuleRoot(dir)
		moduleFiles, err = updatedGoMod(dir, files)
	} else {
		moduleFiles, err = newGoMod(spec.Module)
	}
	if err != nil {
		return err
	}
	created := firstMissing(dir)
	err = os.MkdirAll(dir, 0o777)
	if err == nil {
		_, err = WriteFiles(dir, files)
	}
	if err == nil {
		_, err = WriteFiles(moduleRoot, moduleFiles)
	}
	if err != nil {
		return errors.Join(err, undo(dir, created))
	}
	return nil
}

// CheckVacant returns the error with which Create would refuse a folder.
func CheckVacant(dir string) error {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(entries) == 0 {
		return nil
	}
	if err != nil {
		return fmt.Errorf("cannot make a project: %w", err)
	}
	if _, err := os.Stat(filepath.Join(dir, config.FileName)); err == nil {
		return fmt.Errorf("%s is already a tfgo project; choose another folder, or remove it if you have not edited its Go", dir)
	}
	return fmt.Errorf("%s is not empty; remove it, or choose another folder", dir)
}

// newGoMod returns the go.mod and go.sum of a new module.
func newGoMod(modulePath string) (map[string][]byte, error) {
	if err := module.CheckImportPath(modulePath); err != nil {
		return nil, fmt.Errorf("%q cannot be the path of a Go module: %w; use one such as example.com/infra", modulePath, errors.Unwrap(err))
	}
	if modulePath == libraryModule {
		return nil, fmt.Errorf("%q is the module of tfgo itself; use a path such as example.com/infra", modulePath)
	}
	goMod, err := withLibrary("go.mod", fmt.Appendf(nil, "module %s\n", modfile.AutoQuote(modulePath)), "./"+LibraryDir)
	if err != nil {
		return nil, err
	}
	goSum, err := withLibrarySums(nil)
	return map[string][]byte{"go.mod": goMod, "go.sum": goSum}, err
}

func (s Spec) files() (map[string][]byte, error) {
	files, err := libraryFiles()
	if err != nil {
		return nil, err
	}
	addPackages(files, s.Bindings, s.Modules)
	files[".gitignore"] = []byte(gitIgnore)
	settings := newSettings(filepath.ToSlash(cmp.Or(s.Output, "..")), s.Engine)
	if files[config.FileName], err = withEntries(settings, s.Bindings, s.Modules); err != nil {
		return nil, err
	}
	maps.Copy(files, s.Files)
	return files, nil
}

// firstMissing returns the outermost folder that making dir creates, or "".
func firstMissing(dir string) string {
	missing := ""
	for dir = filepath.Clean(dir); dir != missing; dir = filepath.Dir(dir) {
		if _, err := os.Lstat(dir); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		missing = dir
	}
	return missing
}

// undo removes the folder that Create made, or else empties dir again.
func undo(dir, created string) error {
	if created != "" {
		return os.RemoveAll(created)
	}
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		err = errors.Join(err, os.RemoveAll(filepath.Join(dir, entry.Name())))
	}
	return err
}
