package review

import (
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// callees returns the local modules that a directory calls.
func (t *Tree) callees(dir string) callees {
	called := callees{}
	for _, block := range t.load(dir).blocks {
		if source := textOf(argumentIn(block, "source")); block.After.Type == "module" && strings.HasPrefix(source, ".") {
			called[block.After.Address] = append(called[block.After.Address], path.Join(dir, source))
		}
	}
	return called
}

// withCallees returns the tree with the local modules that it calls and lacks,
// such as ../../modules/db, read from the disk. They say which inputs are secret.
// One that cannot be read counts as a remote module.
func (t *Tree) withCallees() *Tree {
	all := &Tree{root: t.root, prefix: t.prefix, dirs: maps.Clone(t.dirs), parsed: maps.Clone(t.parsed)}
	for pending := slices.Collect(maps.Keys(t.dirs)); len(pending) > 0; pending = pending[1:] {
		for _, module := range slices.Concat(slices.Collect(maps.Values(all.callees(pending[0])))...) {
			if all.dirs[module] != nil {
				continue
			}
			delete(all.parsed, module) // the other tree may have it, and then it was loaded as empty
			entries, _ := os.ReadDir(filepath.Join(t.root, module))
			for _, entry := range entries {
				if isConfig(entry.Name()) {
					_ = all.read(path.Join(module, entry.Name()))
				}
			}
			pending = append(pending, module)
		}
	}
	return all
}
