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
	"github.com/tfgo-dev/tfgo/internal/project/gofiles"
)

// Changes says what Update wrote.
type Changes struct {
	Library  bool
	Packages []string // the import paths of bindings
	Others   []string // the vendor folder and the workspace files that were brought in line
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
	moduleFiles, err := updatedGoMod(project.Dir, files)
	if err != nil {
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

	writtenInModule, err := WriteFiles(gofiles.ModuleRoot(project.Dir), moduleFiles)
	if err != nil {
		return Changes{}, err
	}
	written, err := WriteFiles(project.Dir, files)
	if err != nil {
		return Changes{}, err
	}
	removed, err := removeObsolete(project.Dir, files)
	if err != nil {
		return Changes{}, err
	}
	changes := Changes{Library: len(writtenInModule) > 0}
	for _, name := range slices.Concat(written, removed) {
		if dir := path.Dir(name); packages[path.Join(dir, bindgen.FileName)] != nil {
			changes.Packages = append(changes.Packages, libraryModule+strings.TrimPrefix(dir, LibraryDir))
		} else if name != config.FileName {
			changes.Library = true
		}
	}
	changes.Packages = slices.Compact(slices.Sorted(slices.Values(changes.Packages)))
	if changes.Others, err = shareWorkspace(project.Dir); err != nil {
		return Changes{}, err
	}
	stale := gofiles.StaleVendored(project.Dir)
	if len(stale) > 0 {
		changes.Others = append(changes.Others, "vendor")
	}
	return changes, updateVendored(stale)
}

// updateVendored does for tfgo's own packages what `go mod vendor` would. It
// leaves the rest of the folder, which may hold someone's patches.
func updateVendored(stale []gofiles.Vendored) error {
	var errs []error
	for _, file := range stale {
		if file.Content == nil {
			errs = append(errs, os.Remove(file.Copy))
		} else {
			errs = append(errs, os.WriteFile(file.Copy, file.Content, 0o666))
		}
	}
	return errors.Join(errs...)
}

// updatedGoMod returns the go.mod and go.sum of a project's module if the needs
// of the library have changed. Otherwise they stay as `go mod tidy` may have left them.
func updatedGoMod(dir string, library map[string][]byte) (map[string][]byte, error) {
	root := gofiles.ModuleRoot(dir)
	goModPath := filepath.Join(root, "go.mod")
	goMod, err := os.ReadFile(goModPath)
	if err != nil {
		return nil, fmt.Errorf("%w; restore it, or run `go mod init` in %s", err, dir)
	}
	goSum, err := os.ReadFile(filepath.Join(root, "go.sum"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	own := filepath.Join(dir, LibraryDir)
	used := libraryOf(root)
	if filepath.Base(used) == LibraryDir && used != own && !gofiles.SameFolder(used, own) {
		return nil, fmt.Errorf("%s builds the copy of the library in %s, and a module can hold one project; give %s a go.mod of its own, or correct the replace line", goModPath, used, dir)
	}
	needs := path.Join(LibraryDir, "go.mod")
	oldNeeds, _ := os.ReadFile(filepath.Join(dir, needs))
	if bytes.Equal(oldNeeds, library[needs]) && len(goSum) > 0 && used != "" && bytes.Contains(goMod, []byte(libraryModule+" v")) {
		return nil, nil
	}
	files := map[string][]byte{}
	if files["go.mod"], err = withLibrary(goModPath, goMod, pathFrom(root, own)); err != nil {
		return nil, err
	}
	files["go.sum"], err = withLibrarySums(goSum)
	return files, err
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
