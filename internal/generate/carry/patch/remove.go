package patch

import (
	"go/ast"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/generate/carry/gosrc"
)

// removeBlocks removes the Go of the blocks of an old file that are gone or have moved.
func (a *attempt) removeBlocks(f *sketchFile) {
	leaving := map[*ast.GenDecl][]gosrc.Entry{}
	for _, b := range f.blocks() {
		if b.site != nil && a.leaves(b) {
			group := a.groupOf(b.site)
			leaving[group] = append(leaving[group], b.site.entry)
		}
	}
	for group, entries := range leaving {
		if group != nil && len(entries) == len(group.Specs) {
			entries = []gosrc.Entry{a.Go.EntryAround(group)}
		}
		for _, entry := range entries {
			a.edits.Replace(entry.From, entry.To, nil)
		}
	}
}

// leaves reports whether the entry of an old block goes. It stays if it also does anything else.
func (a *attempt) leaves(b *block) bool {
	if b.now != nil {
		return a.arrivals[b.now] != nil
	}
	if !b.site.whole {
		return false
	}
	gone := 0
	for _, d := range a.before.dirs {
		for _, f := range d.files {
			if !slices.Contains(a.Program.files[b.site.at], f.path()) {
				continue
			}
			for _, other := range f.blocks() {
				if other.site != nil && other.site.call == b.site.call && other.now != nil {
					return false
				}
			}
			gone++
		}
	}
	return gone >= len(a.Program.files[b.site.at])
}
