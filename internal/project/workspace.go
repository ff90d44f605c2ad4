package project

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/mod/modfile"

	"github.com/tfgo-dev/tfgo/internal/project/gofiles"
)

// A Go workspace builds one copy of the library, but each project has its own,
// with its own bindings. So in a workspace with several, each project is built
// in a private one: the same modules, with the library replaced by its own copy.

const privateHeader = "// Written by tfgo get, so that Go builds this project with its own bindings. DO NOT EDIT.\n\n"

// A workspace is the go.work that a project's owners wrote.
type workspace struct {
	name    string
	file    *modfile.WorkFile
	project string
}

// findWorkspace returns the workspace that applies in a project, or nil.
func findWorkspace(project string) (*workspace, error) {
	var names []string
	switch chosen := os.Getenv("GOWORK"); chosen {
	case "off":
	case "", "auto":
		for dir := range gofiles.Upward(project) {
			names = append(names, filepath.Join(dir, "go.work"))
		}
	default:
		names = append(names, chosen)
	}
	for _, name := range names {
		src, err := os.ReadFile(name)
		if errors.Is(err, fs.ErrNotExist) || bytes.HasPrefix(src, []byte(privateHeader)) {
			continue
		}
		if err != nil {
			return nil, err
		}
		file, err := modfile.ParseWork(name, src, nil)
		return &workspace{name: name, file: file, project: project}, err
	}
	return nil, nil
}

func (w *workspace) resolve(name string) string { return gofiles.Resolve(filepath.Dir(w.name), name) }

func (w *workspace) usesProject() bool {
	module := gofiles.ModuleRoot(w.project)
	return slices.ContainsFunc(w.file.Use, func(use *modfile.Use) bool { return gofiles.SameFolder(w.resolve(use.Path), module) })
}

// replacement returns the folder with which go.work replaces the library, or "".
func (w *workspace) replacement() string {
	for _, r := range w.file.Replace {
		if r.Old.Path == libraryModule {
			return w.resolve(r.New.Path)
		}
	}
	return ""
}

// hasOtherCopy reports whether the workspace has a copy of the library other
// than the project's. A replacement that is no project's copy is someone's choice.
func (w *workspace) hasOtherCopy() bool {
	copies := []string{w.replacement()}
	if w.replacement() != "" && filepath.Base(w.replacement()) != LibraryDir {
		return false
	}
	for _, use := range w.file.Use {
		copies = append(copies, libraryOf(w.resolve(use.Path)))
	}
	return slices.ContainsFunc(copies, func(dir string) bool {
		return dir != "" && !gofiles.SameFolder(dir, filepath.Join(w.project, LibraryDir))
	})
}

// private returns the project's private go.work, for the folder dir.
func (w *workspace) private(dir string) ([]byte, error) {
	file := &modfile.WorkFile{Syntax: new(modfile.FileSyntax)}
	var errs []error
	if w.file.Go != nil {
		errs = append(errs, file.AddGoStmt(w.file.Go.Version))
	}
	if w.file.Toolchain != nil {
		errs = append(errs, file.AddToolchainStmt(w.file.Toolchain.Name))
	}
	for _, setting := range w.file.Godebug {
		errs = append(errs, file.AddGodebug(setting.Key, setting.Value))
	}
	for _, use := range w.file.Use {
		if use.Path != "" && filepath.Base(use.Path) != LibraryDir {
			errs = append(errs, file.AddUse(pathFrom(dir, w.resolve(use.Path)), ""))
		}
	}
	for _, r := range w.file.Replace {
		target := r.New.Path
		if r.New.Version == "" {
			target = pathFrom(dir, w.resolve(target))
		}
		if r.Old.Path != "" && r.Old.Path != libraryModule {
			errs = append(errs, file.AddReplace(r.Old.Path, r.Old.Version, target, r.New.Version))
		}
	}
	errs = append(errs, file.AddReplace(libraryModule, "", pathFrom(dir, filepath.Join(w.project, LibraryDir)), ""))
	return append([]byte(privateHeader), modfile.Format(file.Syntax)...), errors.Join(errs...)
}

// pathFrom returns a folder as a go.mod or a go.work in dir names it. With no
// dir, the name is absolute.
func pathFrom(dir, target string) string {
	relative, err := filepath.Rel(dir, target)
	if dir == "" || err != nil {
		return target
	}
	if filepath.IsLocal(relative) && relative != "." {
		return "./" + filepath.ToSlash(relative)
	}
	return filepath.ToSlash(relative)
}

// StandsAlone reports whether a project is in no workspace, and builds on its own
// copy of the library.
func StandsAlone(project string) bool {
	w, err := findWorkspace(project)
	isInWorkspace := err != nil || w != nil && w.usesProject()
	return !isInWorkspace && gofiles.SameFolder(libraryOf(gofiles.ModuleRoot(project)), filepath.Join(project, LibraryDir))
}

// GoWork returns the value of GOWORK with which Go builds a project on its own
// library and bindings. It may write a file in the folder scratch for that.
func GoWork(project, scratch string) (string, error) {
	project, err := filepath.Abs(project)
	if err != nil {
		return "", err
	}
	w, err := findWorkspace(project)
	switch {
	case err != nil:
		return "", err
	case w == nil || !w.usesProject():
		return "off", nil
	case !w.hasOtherCopy():
		return w.name, nil
	}
	private, err := w.private("")
	if err != nil {
		return "", err
	}
	name := filepath.Join(scratch, "go.work")
	sums, _ := os.ReadFile(w.name + ".sum") // most workspaces need none
	return name, errors.Join(os.WriteFile(name, private, 0o666), os.WriteFile(name+".sum", sums, 0o666))
}

// shareWorkspace lets plain Go commands work in a workspace with several
// projects. It returns the files that it wrote.
func shareWorkspace(project string) (written []string, err error) {
	if os.Getenv("GOWORK") == "off" {
		return nil, nil
	}
	w, err := findWorkspace(project)
	if err != nil {
		return nil, err
	}
	privateName := filepath.Join(project, "go.work")
	oldPrivate, _ := os.ReadFile(privateName) // most projects have none
	if w == nil || !w.usesProject() || !w.hasOtherCopy() {
		if bytes.HasPrefix(oldPrivate, []byte(privateHeader)) {
			return nil, os.Remove(privateName)
		}
		return nil, nil
	}

	before := modfile.Format(w.file.Syntax)
	if err := w.settle(); err != nil {
		return nil, err
	}
	if after := modfile.Format(w.file.Syntax); !bytes.Equal(before, after) {
		if _, err := WriteFiles(filepath.Dir(w.name), map[string][]byte{filepath.Base(w.name): after}); err != nil {
			return nil, err
		}
		written = append(written, w.name)
	}
	if len(oldPrivate) > 0 && !bytes.HasPrefix(oldPrivate, []byte(privateHeader)) {
		return written, nil // the owners' go.work is in the project's own folder
	}
	private, err := w.private(project)
	if err != nil || bytes.Equal(private, oldPrivate) {
		return written, err
	}
	if err := ignore(project, "/go.work", "/go.work\n/go.work.sum\n"); err != nil {
		return written, err
	}
	_, err = WriteFiles(project, map[string][]byte{"go.work": private})
	return append(written, privateName), err
}

// settle makes the workspace choose one copy of the library. Without that, Go
// refuses to build any of its modules.
func (w *workspace) settle() error {
	for _, use := range w.file.Use {
		if filepath.Base(use.Path) == LibraryDir { // from `go work use -r`
			if err := w.file.DropUse(use.Path); err != nil {
				return err
			}
		}
	}
	defer w.file.Cleanup()
	dir := filepath.Dir(w.name)
	if _, err := os.Stat(w.replacement()); err == nil && !gofiles.SameFolder(dir, w.project) {
		return nil
	}
	if err := w.file.AddReplace(libraryModule, "", pathFrom(dir, filepath.Join(w.project, LibraryDir)), ""); err != nil {
		return fmt.Errorf("%s: %w", w.name, err)
	}
	return nil
}
