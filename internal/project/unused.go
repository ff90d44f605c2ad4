package project

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/generate/bindgen"
	"github.com/tfgo-dev/tfgo/internal/project/outline"
)

// UnusedBindings returns the files of large providers that the project's own Go
// code does not seem to need, by slash-separated path in the project. It is a
// guess: it cannot see what another module needs, or a dot import.
func UnusedBindings(dir string) []string { return UnusedBindingsAfter(dir, nil) }

// UnusedBindingsAfter is UnusedBindings for a project in which some files are
// about to get new contents.
func UnusedBindingsAfter(dir string, changed map[string][]byte) []string {
	return unusedBindings(dir, changed, func() outline.Project { return outline.Read(dir) })
}

// UnusedBindingsOf is UnusedBindings for a project that has been read.
func UnusedBindingsOf(dir string, code outline.Project) []string {
	return unusedBindings(dir, nil, func() outline.Project { return code })
}

func unusedBindings(dir string, changed map[string][]byte, read func() outline.Project) []string {
	pattern := path.Join(providersDir, "*", bindgen.PartPattern)
	parts, _ := fs.Glob(os.DirFS(dir), pattern) // the pattern is valid
	var files []outline.File
	for name, content := range changed {
		if isPart, _ := path.Match(pattern, name); isPart {
			parts = append(parts, name)
		}
		if content != nil && path.Ext(name) == ".go" && !strings.HasPrefix(name, LibraryDir+"/") {
			files = append(files, outline.Parse(content))
		}
	}
	if len(parts) == 0 {
		return nil
	}
	used := usedNames(slices.AppendSeq(files, maps.Values(read())))
	return slices.DeleteFunc(parts, func(part string) bool {
		return slices.ContainsFunc(used[path.Base(path.Dir(part))], func(name string) bool {
			return bindgen.Needs(name, path.Base(part))
		})
	})
}

// usedNames returns the names that some files take from each package of provider bindings.
func usedNames(files []outline.File) map[string][]string {
	used := map[string][]string{}
	for _, file := range files {
		for packageName, names := range file.Bindings {
			used[packageName] = append(used[packageName], names...)
		}
	}
	for packageName, names := range used {
		slices.Sort(names)
		used[packageName] = slices.Compact(names)
	}
	return used
}
