package refactor

import (
	"cmp"
	"slices"
	"strings"
)

// A Rename is a block whose instances all go to one other block of the same directory.
type Rename struct {
	Dir, From, To string
	Declared      bool // moved blocks take them there
}

func renames(p *plan, m *matcher) []Rename {
	type block struct{ dir, name string }
	partners := [2]map[block]string{{}, {}} // from the old name, and from the new one; "" for several
	undeclared := map[block]bool{}
	note := func(partners map[block]string, b block, partner string) {
		if known, ok := partners[b]; ok && known != partner {
			partner = ""
		}
		partners[b] = partner
	}
	for _, old := range p.old {
		current := m.pairs[old]
		if current == nil || len(old.dirs) != len(current.dirs) {
			continue
		}
		for i, dir := range old.dirs {
			if from, to := old.address[i].name, current.address[i].name; dir == current.dirs[i] {
				note(partners[0], block{dir, from}, to)
				note(partners[1], block{dir, to}, from)
				undeclared[block{dir, from}] = undeclared[block{dir, from}] || p.pairs[old] != current
			}
		}
	}
	var found []Rename
	for from, to := range partners[0] {
		if to != "" && to != from.name && partners[1][block{from.dir, to}] == from.name {
			found = append(found, Rename{from.dir, from.name, to, !undeclared[from]})
		}
	}
	slices.SortFunc(found, func(a, b Rename) int { return cmp.Or(strings.Compare(a.Dir, b.Dir), strings.Compare(a.From, b.From)) })
	return found
}
