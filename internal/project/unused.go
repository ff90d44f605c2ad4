package project

import (
	"io/fs"
	"os"
	"path"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/generate/bindgen"
	"github.com/tfgo-dev/tfgo/internal/project/outline"
)

// UnusedBindings returns the files of large providers that the project's own Go
// code does not seem to need, by slash-separated path in the project. It is a
// guess: it cannot see what another module needs, or a dot import. added names
// files that the build has and the disk may lack.
func UnusedBindings(dir string, code outline.Project, added []string) []string {
	pattern := path.Join(providersDir, "*", bindgen.PartPattern)
	parts, _ := fs.Glob(os.DirFS(dir), pattern) // the pattern is valid
	for _, name := range added {
		if isPart, _ := path.Match(pattern, name); isPart {
			parts = append(parts, name)
		}
	}
	if len(parts) == 0 {
		return nil
	}
	used := usedNames(code)
	return slices.DeleteFunc(parts, func(part string) bool {
		return slices.ContainsFunc(used[path.Base(path.Dir(part))], func(name string) bool {
			return bindgen.Needs(name, path.Base(part))
		})
	})
}

// usedNames returns the names that some files take from each package of provider bindings.
func usedNames(files outline.Project) map[string][]string {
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
