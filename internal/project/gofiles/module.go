package gofiles

import (
	"iter"
	"os"
	"path/filepath"
)

// LibraryDir is the folder of a project that holds the library and the bindings.
const LibraryDir = ".tfgo"

// LibraryModule is the module path of tfgo.
const LibraryModule = "github.com/tfgo-dev/tfgo"

// Upward yields an absolute folder, and then each folder above it.
func Upward(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(dir) && dir != filepath.Dir(dir) {
			dir = filepath.Dir(dir)
		}
	}
}

// ModuleRoot returns the folder of the go.mod that applies to a project: its own,
// or that of the application that it is part of. With none, it returns the project.
func ModuleRoot(project string) string {
	for dir := range Upward(project) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	return project
}

// SameFolder reports whether two paths lead to one folder.
func SameFolder(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// Resolve returns a path as a go.mod or a go.work in dir means it.
func Resolve(dir, name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(dir, filepath.FromSlash(name))
}

// RealPath follows the symbolic links in as much of a path as exists.
func RealPath(name string) string {
	if target, err := filepath.EvalSymlinks(name); err == nil {
		return target
	}
	parent := filepath.Dir(name)
	if parent == name {
		return name
	}
	return filepath.Join(RealPath(parent), filepath.Base(name))
}
