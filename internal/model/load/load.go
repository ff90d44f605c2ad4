// Package load reads directories of configuration into the model, and follows
// module calls from one to the next as an engine does.
package load

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/model/problem"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
)

// A Loader reads each directory once. Directories are named by slash-separated
// paths from Root, and the files in problems by Root joined with their path. Set
// its fields before the first use. It is not safe for concurrent use.
type Loader struct {
	Root    string
	Files   FileSystem // nil for the disk
	Engine  model.Engine
	Schemas model.Schemas // may be nil
	// DataDir is the value of TF_DATA_DIR, which says where modules are installed.
	DataDir string
	// AnyInstallation lets a call that is not installed use the module of another call
	// with the same source and a version that fits, as after the call was renamed.
	AnyInstallation bool

	// Bundle, if set, has stacks whose files stand in place of the generated ones on disk.
	Bundle *bundle.Bundle
	// Built, if set, returns the model of a directory that is in memory already, or nil.
	Built func(dir string) *model.Directory

	loaded    map[string]loaded
	stacks    map[string]*bundle.Stack
	manifests map[string]manifest
}

type loaded struct {
	directory *model.Directory
	problems  problem.List
}

// DiskPath returns where a directory is on disk.
func (l *Loader) DiskPath(dir string) string {
	if filepath.IsAbs(dir) {
		return dir
	}
	return filepath.Join(l.Root, filepath.FromSlash(dir))
}

// Directory returns the files of a directory that parse, and the problems of the
// others. A directory that does not exist has no files. Its Path is the DiskPath.
func (l *Loader) Directory(dir string) (*model.Directory, problem.List) {
	dir = path.Clean(dir)
	if l.Built != nil {
		if built := l.Built(dir); built != nil {
			return built, nil
		}
	}
	if _, ok := l.loaded[dir]; !ok {
		l.keep(dir, l.parse(dir))
	}
	return l.loaded[dir].directory, l.loaded[dir].problems
}

// Preload parses some directories on all processors, ahead of Directory. The
// loader must have no Bundle, and its Files and Schemas must be safe for concurrent use.
func (l *Loader) Preload(dirs []string) {
	results := make([]loaded, len(dirs))
	count := runtime.GOMAXPROCS(0)
	var workers sync.WaitGroup
	for first := range count {
		workers.Go(func() {
			for i := first; i < len(dirs); i += count {
				results[i] = l.parse(dirs[i])
			}
		})
	}
	workers.Wait()
	for i, dir := range dirs {
		l.keep(dir, results[i])
	}
}

func (l *Loader) parse(dir string) loaded {
	sources, unread := l.Sources(dir)
	d, unparsed := model.Parse(l.DiskPath(dir), sources, l.Schemas)
	d.Callee = l.CalleesOf(dir)
	return loaded{d, slices.Concat(unread, unparsed)}
}

func (l *Loader) keep(dir string, result loaded) {
	if l.loaded == nil {
		l.loaded = map[string]loaded{}
	}
	l.loaded[dir] = result
}

// CalleesOf returns the function for Directory.Callee that finds the local modules of a directory.
func (l *Loader) CalleesOf(dir string) func(*model.Module, *model.Block) *model.Directory {
	return func(caller *model.Module, call *model.Block) *model.Directory {
		calleeDir, isLocal := LocalCallee(dir, caller, call)
		if !isLocal {
			return nil
		}
		callee, problems := l.Directory(calleeDir)
		if problems.Err() != nil || len(callee.Files) == 0 && l.loaded[calleeDir].directory == callee {
			return nil // a folder with no files may be a submodule that is not checked out
		}
		return callee
	}
}

// LocalCallee returns the directory that a call in dir leads to, if its source is a constant path.
func LocalCallee(dir string, caller *model.Module, call *model.Block) (calleeDir string, isLocal bool) {
	source, isConstant := caller.Source(call)
	relative, isLocal := language.LocalSource(source)
	return path.Join(dir, relative), isConstant && isLocal
}

// Sources returns the text of each file of configuration in a directory, by name.
func (l *Loader) Sources(dir string) (map[string][]byte, problem.List) {
	stack := l.stack(dir)
	if stack == nil {
		return l.read(dir, func(string) bool { return false })
	}
	generated := map[string][]byte{}
	for _, f := range stack.Files {
		generated[f.Name] = f.Content
	}
	sources, problems := l.HandWritten(dir, func(name string) bool { return generated[name] != nil })
	maps.Copy(sources, generated)
	return sources, problems
}

// read returns the text of each file of configuration on disk, but for those to skip.
func (l *Loader) read(dir string, skip func(name string) bool) (map[string][]byte, problem.List) {
	folder := l.DiskPath(dir)
	sources := map[string][]byte{}
	entries, err := l.files().ReadDir(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return sources, problem.From(err)
	}
	var problems problem.List
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() || !hclfile.IsConfig(name) || name == bundle.GuardName || skip(name) {
			continue
		}
		src, err := l.files().ReadFile(filepath.Join(folder, name))
		if err != nil {
			problems = append(problems, problem.From(err)...)
			continue
		}
		sources[name] = src
	}
	return sources, problems
}

// HandWritten is Sources for the files that tfgo did not generate and will not replace.
func (l *Loader) HandWritten(dir string, willReplace func(name string) bool) (map[string][]byte, problem.List) {
	sources, problems := l.read(dir, willReplace)
	maps.DeleteFunc(sources, func(_ string, src []byte) bool { return bundle.IsGenerated(src) })
	return sources, problems
}

func (l *Loader) stack(dir string) *bundle.Stack {
	if l.stacks == nil && l.Bundle != nil {
		l.stacks = map[string]*bundle.Stack{}
		for i := range l.Bundle.Stacks {
			l.stacks[l.Bundle.Stacks[i].Dir] = &l.Bundle.Stacks[i]
		}
	}
	return l.stacks[path.Clean(dir)]
}

// GoPosition returns the line of Go that made a line of a file of the Bundle.
// For any other line, ok is false.
func (l *Loader) GoPosition(at problem.Position) (position problem.Position, ok bool) {
	relative, err := filepath.Rel(l.DiskPath("."), at.File)
	if err != nil {
		return at, false
	}
	stack := l.stack(path.Dir(filepath.ToSlash(relative)))
	if stack == nil {
		return at, false
	}
	for _, f := range stack.Files {
		if f.Name != filepath.Base(relative) {
			continue
		}
		for _, origin := range slices.Backward(f.Origins) {
			if origin.Line <= at.Line {
				return origin.Go, true
			}
		}
	}
	return at, false
}
