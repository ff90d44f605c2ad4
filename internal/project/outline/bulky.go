package outline

import (
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/project/gofiles"
)

// With returns the project as a build sees it that reads some files from other
// places on disk, or leaves them out where the place is "".
func (p Project) With(replaced map[string]string) Project {
	if len(replaced) == 0 {
		return p
	}
	changed := maps.Clone(p)
	for name, place := range replaced {
		delete(changed, name)
		if place != "" && path.Ext(name) == ".go" && !strings.HasPrefix(name, gofiles.LibraryDir+"/") {
			source, _ := os.ReadFile(place) // the compiler reports it
			changed[name] = Parse(source)
		}
	}
	return changed
}

// Bulky returns the directories of the packages that the program in dir is built
// from, and whose variables take more than some bytes. Each comes after those that
// it imports.
func (p Project) Bulky(dir string, bytes int) []string {
	sizes := map[string]int{}
	for name, file := range p {
		sizes[path.Dir(name)] += file.VariableBytes
	}
	maps.DeleteFunc(sizes, func(_ string, size int) bool { return size <= bytes })
	if len(sizes) == 0 {
		return nil
	}

	own := importPathOf(dir) + "/"
	imports := map[string][]string{}
	for _, name := range slices.Sorted(maps.Keys(p)) {
		for _, imported := range p[name].Imports {
			if importedDir, isOwn := strings.CutPrefix(imported, own); isOwn {
				imports[path.Dir(name)] = append(imports[path.Dir(name)], importedDir)
			}
		}
	}
	var found []string
	seen := map[string]bool{}
	var visit func(string)
	visit = func(pkg string) {
		if seen[pkg] {
			return
		}
		seen[pkg] = true
		for _, imported := range imports[pkg] {
			visit(imported)
		}
		if sizes[pkg] > 0 {
			found = append(found, pkg)
		}
	}
	visit(".")
	return found
}
