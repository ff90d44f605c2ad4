package outdir

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
)

// findStale adds a removal for each file that the program once produced and no
// longer does. It looks only in the project's own directories, present and
// past: a generated file anywhere else is a copy, or another project's.
func (p *plan) findStale() {
	dirs := maps.Clone(p.dirs)
	if !p.isPartial {
		maps.Copy(dirs, p.manifest.dirs)
		maps.Copy(dirs, p.record.dirs())
	}
	var stale, links []Change
	for _, dir := range slices.Sorted(maps.Keys(dirs)) {
		for _, change := range p.unwanted(dir) {
			switch {
			case path.Base(change.Path) == guardName:
				p.changes = append(p.changes, change)
			case change.before.link != "":
				links = append(links, change)
			case change.before.generated():
				stale = append(stale, change)
			case p.isOriginal(change) && p.past().Holds(change.Path, change.before.text()):
				stale = append(stale, change)
			case p.isOriginal(change):
				p.kept = append(p.kept, change.Path)
			}
		}
	}
	p.remove(stale)
	removed := p.removed()
	p.remove(slices.DeleteFunc(links, func(c Change) bool {
		dangles := removed[path.Join(path.Dir(c.Path), c.before.link)]
		return !dangles && !p.madeLink(c.Path, c.before.link)
	}))
}

// unwanted returns, as removals, the files in dir that could be tfgo's and that
// the program does not produce.
func (p *plan) unwanted(dir string) []Change {
	l, err := p.disk.list(dir)
	if err != nil {
		if p.dirs[dir] { // a former directory may have become anything
			p.failed(err)
		}
		return nil
	}
	var changes []Change
	for base, entry := range l.entries {
		name := path.Join(dir, base)
		if strings.HasSuffix(base, temporarySuffix) {
			p.leftovers = append(p.leftovers, name)
			continue
		}
		if entry.IsDir() || !isNative(base) || p.want[name] != nil {
			continue
		}
		if before, err := p.disk.read(name); !p.failed(err) {
			changes = append(changes, Change{Path: name, before: before})
		}
	}
	return changes
}

// isOriginal reports whether a file is as the first import read it. The originals of a
// stack that is dropped before its first synth do not count, and stay as they are. So
// does a hand-written file whose carried Go is gone.
func (p *plan) isOriginal(c Change) bool {
	if !p.dirs[path.Dir(c.Path)] || !p.record.holds(c.Path, c.before) {
		return false
	}
	v, _ := p.record.find(c.Path, c.before.sum())
	return !v.isFound
}

// remove adds the removals, but for those that may be of another project's files.
func (p *plan) remove(removals []Change) {
	for _, c := range removals {
		dir := path.Dir(c.Path)
		if !p.claimed()[dir] || p.dirs[dir] && p.record.holds(c.Path, c.before) {
			p.changes = append(p.changes, c)
		}
	}
}

// isNative reports whether the engines read a file of that name as HCL.
func isNative(name string) bool { return hclfile.IsConfig(name) && !isJSON(name) }

func isJSON(name string) bool { return hclfile.IsConfig(name) && path.Ext(name) == ".json" }
