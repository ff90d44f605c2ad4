package gofiles

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// A Vendored is a file of the library or of bindings, as `go mod vendor` copies it.
type Vendored struct {
	Copy    string // where it is, or belongs, in a vendor folder
	Content []byte // what the project has now; nil if the file is gone
}

// StaleVendored returns the vendored files that differ from the project's own.
// Go builds the vendored ones, and does not notice when they fall behind.
func StaleVendored(project string) []Vendored {
	var stale []Vendored
	for dir := range Upward(project) {
		if !vendorsLibraryOf(dir, project) {
			continue
		}
		copies := filepath.Join(dir, "vendor", filepath.FromSlash(LibraryModule))
		_ = fs.WalkDir(os.DirFS(copies), ".", func(name string, entry fs.DirEntry, err error) error {
			if err == nil && entry.IsDir() {
				stale = append(stale, stalePackage(filepath.Join(project, LibraryDir, name), filepath.Join(copies, name))...)
			}
			return nil // what cannot be read is for the compiler to report
		})
	}
	return stale
}

// vendorsLibraryOf reports whether the module or workspace in dir has vendored a project's library.
func vendorsLibraryOf(dir, project string) bool {
	modules, _ := os.ReadFile(filepath.Join(dir, "vendor", "modules.txt")) // most folders have none
	for line := range strings.Lines(string(modules)) {
		module, replacement, replaced := strings.Cut(strings.TrimSpace(line), " => ")
		if replaced && strings.HasPrefix(module+" ", "# "+LibraryModule+" ") && SameFolder(Resolve(dir, replacement), filepath.Join(project, LibraryDir)) {
			return true
		}
	}
	return false
}

func stalePackage(source, copied string) []Vendored {
	copies := readPackage(copied)
	if len(copies) == 0 {
		return nil // only a package below this folder is vendored
	}
	var stale []Vendored
	for name, content := range readPackage(source) {
		if !bytes.Equal(withoutReturns(copies[name]), withoutReturns(content)) {
			stale = append(stale, Vendored{Copy: filepath.Join(copied, name), Content: content})
		}
		delete(copies, name)
	}
	for name := range copies {
		stale = append(stale, Vendored{Copy: filepath.Join(copied, name)})
	}
	return stale
}

func readPackage(dir string) map[string][]byte {
	files := map[string][]byte{}
	names, _ := fs.Glob(os.DirFS(dir), "*.go") // the pattern is valid
	for _, name := range names {
		files[name], _ = os.ReadFile(filepath.Join(dir, name))
	}
	return files
}

func withoutReturns(content []byte) []byte { return bytes.ReplaceAll(content, []byte("\r"), nil) }

// CheckVendor refuses a project whose vendored library or bindings are stale.
func CheckVendor(project string) error {
	if stale := StaleVendored(project); len(stale) > 0 {
		return fmt.Errorf("%s is not as the project has it in %s, and Go builds the vendored file; run `tfgo get` or `go mod vendor`", stale[0].Copy, LibraryDir)
	}
	return nil
}
