package project

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/generate/bindgen"
	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
	"github.com/tfgo-dev/tfgo/internal/project/config"
)

// Changes says what Update wrote.
type Changes struct {
	Library  bool
	Packages []string // the import paths of bindings
}

// Update adds or replaces bindings, records them in tfgo.hcl, and makes the
// copy of the library that of this tfgo. It touches no file that is right.
func Update(project *config.Config, bindings []*bindgen.Bindings, modules []Module) (Changes, error) {
	files, err := libraryFiles()
	if err != nil {
		return Changes{}, err
	}
	for _, p := range project.Providers {
		delete(files, providerOrigin(p).mainFile()) // not the bundled version, but the project's
	}
	packages := map[string][]byte{}
	addPackages(packages, bindings, modules)
	maps.Copy(files, packages)
	if err := updateGoMod(project.Dir, files); err != nil {
		return Changes{}, err
	}
	settings, err := hclfile.Read(filepath.Join(project.Dir, config.FileName))
	if err != nil {
		return Changes{}, err
	}
	updated, err := withEntries(settings, bindings, modules)
	if err != nil {
		return Changes{}, err
	}
	if !bytes.Equal(updated, settings) {
		files[config.FileName] = updated
	}

	written, err := writeFiles(project.Dir, files)
	if err != nil {
		return Changes{}, err
	}
	removed, err := removeObsolete(project.Dir, files)
	if err != nil {
		return Changes{}, err
	}
	var changes Changes
	for _, name := range slices.Concat(written, removed) {
		if dir := path.Dir(name); packages[path.Join(dir, bindgen.FileName)] != nil {
			changes.Packages = append(changes.Packages, libraryModule+strings.TrimPrefix(dir, LibraryDir))
		} else if name != config.FileName {
			changes.Library = true
		}
	}
	changes.Packages = slices.Compact(slices.Sorted(slices.Values(changes.Packages)))
	return changes, nil
}

// updateGoMod adds the project's go.mod and go.sum to files if the library's
// needs have changed. Otherwise they stay as `go mod tidy` may have left them.
func updateGoMod(dir string, files map[string][]byte) error {
	goModPath := filepath.Join(dir, "go.mod")
	goMod, err := os.ReadFile(goModPath)
	if err != nil {
		return fmt.Errorf("%w; restore it, or run `go mod init` in %s", err, dir)
	}
	goSum, err := os.ReadFile(filepath.Join(dir, "go.sum"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	needs := path.Join(LibraryDir, "go.mod")
	oldNeeds, _ := os.ReadFile(filepath.Join(dir, needs))
	if bytes.Equal(oldNeeds, files[needs]) && len(goSum) > 0 && bytes.Contains(goMod, []byte(LibraryDir)) {
		return nil
	}
	if files["go.mod"], err = withLibrary(goModPath, goMod); err != nil {
		return err
	}
	files["go.sum"], err = withLibrarySums(goSum)
	return err
}

// removeObsolete removes the Go files that an older library or older bindings
// had, and returns their paths.
func removeObsolete(dir string, current map[string][]byte) (removed []string, err error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }()
	err = fs.WalkDir(root.FS(), LibraryDir, func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !isObsolete(name, current) {
			return err
		}
		removed = append(removed, name)
		return root.Remove(name)
	})
	return removed, err
}

// isObsolete spares the packages of bindings that current does not replace.
func isObsolete(name string, current map[string][]byte) bool {
	if path.Ext(name) != ".go" || current[name] != nil {
		return false
	}
	if !strings.HasPrefix(name, providersDir+"/") && !strings.HasPrefix(name, modulesDir+"/") {
		return true
	}
	isPart, _ := path.Match(bindgen.PartPattern, path.Base(name)) // the pattern is valid
	return isPart && current[path.Join(path.Dir(name), bindgen.FileName)] != nil
}
