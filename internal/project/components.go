package project

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/parser"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"github.com/tfgo-dev/tfgo/internal/project/config"
	"github.com/tfgo-dev/tfgo/internal/project/gofiles"
	"github.com/tfgo-dev/tfgo/internal/project/gorun"
)

// A ComponentLibrary is a Go module with a tfgo.hcl at its top, which lists the
// bindings that its code needs. The project that imports it supplies them.
type ComponentLibrary struct {
	Path    string
	Version string // "" for a folder on this machine
	Dir     string
	Needs   *config.Config
}

// A listedModule is a module as the go command describes it.
type listedModule struct {
	Path, Version, Dir string
	Error              string
}

// library returns nil for a module that is no component library.
func (m listedModule) library() (*ComponentLibrary, error) {
	if _, err := os.Stat(filepath.Join(m.Dir, config.FileName)); m.Dir == "" || err != nil {
		return nil, nil
	}
	needs, err := config.Find(m.Dir)
	return &ComponentLibrary{Path: m.Path, Version: m.Version, Dir: m.Dir, Needs: needs}, err
}

// ImportedLibraries returns the component libraries that a project imports,
// directly or not.
func ImportedLibraries(ctx context.Context, dir string) ([]ComponentLibrary, error) {
	root := gofiles.ModuleRoot(dir)
	if !importsOtherModules(root) {
		return nil, nil
	}
	// With -e, go lists a library even while the bindings that it imports are missing.
	listing, err := runGo(ctx, dir, "list", "-e", "-deps", "-json=Module", "./...")
	if err != nil {
		return nil, err
	}
	var libraries []ComponentLibrary
	seen := map[string]bool{}
	for decoder := json.NewDecoder(bytes.NewReader(listing)); decoder.More(); {
		var listed struct{ Module listedModule }
		if err := decoder.Decode(&listed); err != nil {
			return nil, fmt.Errorf("cannot read what go list says: %w", err)
		}
		if seen[listed.Module.Path] || gofiles.SameFolder(listed.Module.Dir, root) {
			continue
		}
		seen[listed.Module.Path] = true
		library, err := listed.Module.library()
		if err != nil {
			return nil, err
		}
		if library != nil {
			libraries = append(libraries, *library)
		}
	}
	return libraries, nil
}

// importsOtherModules spares most projects a run of go, which may have to
// download the library's own dependencies.
func importsOtherModules(root string) bool {
	goMod, _ := os.ReadFile(filepath.Join(root, "go.mod")) // Update reports a missing one
	own := modfile.ModulePath(goMod)
	module := os.DirFS(root)
	for _, name := range gofiles.List(module) {
		for _, spec := range gofiles.Parse(module, name, parser.ImportsOnly).Imports {
			imported := gofiles.ImportPath(spec)
			host, _, _ := strings.Cut(imported, "/")
			rest, isOwn := strings.CutPrefix(imported, own+"/")
			if isOwn && gofiles.ModuleRoot(filepath.Join(root, rest)) == root && isFolder(filepath.Join(root, rest)) {
				continue
			}
			if (isOwn || strings.Contains(host, ".")) && !strings.HasPrefix(imported, libraryModule+"/") {
				return true
			}
		}
	}
	return false
}

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

// DownloadLibrary finds the component library that MODULE[@VERSION] names, with
// Go's own settings for proxies and private modules. The project does not change.
func DownloadLibrary(ctx context.Context, query string) (*ComponentLibrary, error) {
	if !strings.Contains(query, "@") {
		query += "@latest"
	}
	outside, err := os.MkdirTemp("", "tfgo-library-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(outside) }()
	listing, err := runGo(ctx, outside, "mod", "download", "-json", "--", query)
	var listed listedModule
	if json.Unmarshal(listing, &listed) == nil && listed.Error != "" {
		err = errors.New(listed.Error)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot download the library %s: %w", query, err)
	}
	library, err := listed.library()
	if library == nil && err == nil {
		err = fmt.Errorf("%s has no %s, so it is no library of components; add it with `go get`", query, config.FileName)
	}
	return library, err
}

// LibraryIn returns the component library in a folder on this machine.
func LibraryIn(folder string) (*ComponentLibrary, error) {
	dir, err := filepath.Abs(folder)
	if err != nil {
		return nil, err
	}
	goMod, err := os.ReadFile(filepath.Join(dir, "go.mod"))
	if err != nil {
		return nil, fmt.Errorf("%s is no Go module; start a library there with `tfgo init --library`: %w", folder, err)
	}
	library, err := listedModule{Path: modfile.ModulePath(goMod), Dir: dir}.library()
	if library == nil && err == nil {
		err = fmt.Errorf("%s has no %s, so it is no library of components", folder, config.FileName)
	}
	return library, err
}

// Require adds a library to a project's go.mod, or moves it to another version or to a folder.
// The project has the library's bindings already, or go would look for them elsewhere.
func Require(ctx context.Context, dir string, library *ComponentLibrary) error {
	root := gofiles.ModuleRoot(dir)
	version := library.Version
	var edits []string
	switch {
	case version == "":
		folder, err := replacementPath(root, library.Dir)
		if err != nil {
			return err
		}
		edits = []string{"-replace=" + library.Path + "=" + folder}
		_, major, _ := module.SplitPathVersion(library.Path)
		version = module.ZeroPseudoVersion(module.PathMajorPrefix(major))
	case isReplacedByFolder(root, library.Path):
		// The folder would hide the version that is asked for.
		edits = []string{"-dropreplace=" + library.Path, "-droprequire=" + library.Path}
	}
	if len(edits) > 0 {
		if _, err := runGo(ctx, dir, append([]string{"mod", "edit"}, edits...)...); err != nil {
			return err
		}
	}
	_, err := runGo(ctx, dir, "get", "--", library.Path+"@"+version)
	return err
}

// replacementPath spells a folder for a replace line of the module in root.
func replacementPath(root, folder string) (string, error) {
	relative, err := filepath.Rel(root, folder)
	relative = filepath.ToSlash(relative)
	if !modfile.IsDirectoryPath(relative) {
		relative = "./" + relative
	}
	return relative, err
}

func isReplacedByFolder(root, modulePath string) bool {
	goMod, _ := os.ReadFile(filepath.Join(root, "go.mod")) // go reports one that is missing or wrong
	file, err := modfile.Parse("go.mod", goMod, nil)
	return err == nil && slices.ContainsFunc(file.Replace, func(r *modfile.Replace) bool {
		return r.Old.Path == modulePath && r.New.Version == ""
	})
}

// runGo returns the standard output of a go command in a project.
func runGo(ctx context.Context, dir string, args ...string) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "tfgo-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	workspace, err := GoWork(dir, scratch)
	if err != nil {
		return nil, err
	}
	cmd := gorun.Command(ctx, dir, args...)
	cmd.Env = append(cmd.Env, "GOWORK="+workspace)
	output, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("go %s says: %s", args[0], bytes.TrimSpace(exit.Stderr))
	}
	return output, err
}
