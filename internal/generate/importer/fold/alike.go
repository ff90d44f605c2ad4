package fold

import (
	"cmp"
	"fmt"
	"slices"
)

// Alike adds the groups of directories that are mostly alike, and of files that
// many directories have.
func (p *Plan) Alike() {
	// A file that is all over the project is one function, and not a part of each family's.
	const manyFamilies = 6
	familyOf := map[*directory]int{}
	for i, dirs := range p.findFamilies() {
		for _, d := range dirs {
			familyOf[d] = i
		}
	}
	p.addCopies(func(files []*hclFile) bool {
		families := map[int]bool{}
		for _, f := range files {
			families[familyOf[f.dir]] = true
		}
		return len(families) >= manyFamilies
	})

	for _, dirs := range p.findFamilies() {
		if g := newFamily(dirs); g != nil && g.isWorthwhile() {
			p.add(g)
		}
	}
	p.addCopies(func([]*hclFile) bool { return true })
}

// addCopies adds a group for each set of alike files that is wanted and worthwhile.
func (p *Plan) addCopies(wanted func([]*hclFile) bool) {
	for _, files := range p.groupFiles(func(f *hclFile) string { return fmt.Sprint(f.shape()) }) {
		if !wanted(files) {
			continue
		}
		if g := wholeFiles(copiedFile, files); g.isWorthwhile() {
			p.add(g)
		}
	}
}

// A blockKey is the same for the blocks of several directories that one function could declare.
type blockKey struct {
	file  string
	shape digest
	nth   int // among the blocks of that shape in the file
}

// freeBlocks returns the blocks that a family could take. A link is left to its
// directory, and so is an override file, in which order has a meaning.
func (d *directory) freeBlocks() (keys []blockKey, byKey map[blockKey]*block) {
	byKey = map[blockKey]*block{}
	for _, f := range d.files {
		if !f.canShare() || f.Link != "" || f.Model.IsOverride() {
			continue
		}
		seen := map[digest]int{}
		for _, b := range f.blocks {
			key := blockKey{f.Name, b.shape, seen[b.shape]}
			seen[b.shape]++
			keys = append(keys, key)
			byKey[key] = b
		}
	}
	return keys, byKey
}

// How much of a directory's Go a family has to have.
const (
	shareOfEach  = 0.5 // of each member's
	shareOfFirst = 0.8 // of what its first two members have in common
)

// A candidate is a directory that may join a family.
type candidate struct {
	dir    *directory
	keys   []blockKey
	blocks map[blockKey]*block
	size   int
	taken  bool
}

// findFamilies sorts all directories into sets that are mostly alike. One that is
// like no other is a set of its own.
func (p *Plan) findFamilies() [][]*directory {
	var all []*candidate
	having := map[blockKey][]int{} // indexes into all
	for i, d := range p.dirs {
		c := &candidate{dir: d}
		c.keys, c.blocks = d.freeBlocks()
		for _, key := range c.keys {
			c.size += c.blocks[key].size
			having[key] = append(having[key], i)
		}
		all = append(all, c)
	}

	// The largest choose first, since they have the most to gain.
	bySize := slices.Clone(all)
	slices.SortStableFunc(bySize, func(a, b *candidate) int { return cmp.Compare(b.size, a.size) })
	var families [][]*directory
	for _, first := range bySize {
		if first.taken {
			continue
		}
		first.taken = true
		dirs := first.gather(nearest(first, all, having))
		slices.SortFunc(dirs, func(a, b *directory) int { return cmp.Compare(a.Path, b.Path) })
		families = append(families, dirs)
	}
	slices.SortFunc(families, func(a, b []*directory) int { return cmp.Compare(a[0].Path, b[0].Path) })
	return families
}

// nearest returns the free candidates that have enough in common with one, those with the most first.
func nearest(to *candidate, all []*candidate, having map[blockKey][]int) []*candidate {
	common := map[int]int{}
	for _, key := range to.keys {
		size := to.blocks[key].size
		for _, i := range having[key] {
			if !all[i].taken {
				common[i] += size
			}
		}
	}
	var near []int
	for i, size := range common {
		if float64(size) >= shareOfEach*float64(to.size) {
			near = append(near, i)
		}
	}
	slices.SortFunc(near, func(a, b int) int { return cmp.Or(cmp.Compare(common[b], common[a]), cmp.Compare(a, b)) })
	var candidates []*candidate
	for _, i := range near {
		candidates = append(candidates, all[i])
	}
	return candidates
}

// gather returns the directory of a candidate with those of the others that can join it.
func (c *candidate) gather(others []*candidate) []*directory {
	dirs, common := []*directory{c.dir}, c.keys
	least := shareOfEach * float64(c.size)
	for _, other := range others {
		kept := slices.DeleteFunc(slices.Clone(common), func(key blockKey) bool { return other.blocks[key] == nil })
		size := 0
		for _, key := range kept {
			size += c.blocks[key].size
		}
		if float64(size) < max(least, shareOfEach*float64(other.size)) {
			continue
		}
		if len(dirs) == 1 {
			least = max(least, shareOfFirst*float64(size))
		}
		other.taken = true
		dirs = append(dirs, other.dir)
		common = kept
	}
	return dirs
}

// newFamily returns the group of the blocks that some directories all have, in one
// order, or nil if there is none.
func newFamily(dirs []*directory) *Group {
	if len(dirs) < 2 {
		return nil
	}
	common, _ := dirs[0].freeBlocks()
	var blocksOf []map[blockKey]*block
	for _, d := range dirs {
		keys, blocks := d.freeBlocks()
		common = inBothOrders(common, keys)
		blocksOf = append(blocksOf, blocks)
	}
	if len(common) == 0 {
		return nil
	}
	g := &Group{kind: family}
	for i, d := range dirs {
		m := &member{dir: d}
		for _, key := range common {
			m.blocks = append(m.blocks, blocksOf[i][key])
		}
		g.members = append(g.members, m)
	}
	g.findSettings()
	return g
}

// inBothOrders returns a longest list of keys that stand in that order in both a and b.
func inBothOrders(a, b []blockKey) []blockKey {
	position := map[blockKey]int{}
	for i, key := range b {
		position[key] = i
	}
	a = slices.DeleteFunc(slices.Clone(a), func(key blockKey) bool {
		_, inB := position[key]
		return !inB
	})

	// This is the longest increasing subsequence of the positions in b. ends[n] is the
	// index in a at which the best run of n+1 keys ends.
	var ends []int
	previous := make([]int, len(a))
	for i, key := range a {
		length, _ := slices.BinarySearchFunc(ends, position[key], func(end, at int) int { return cmp.Compare(position[a[end]], at) })
		if length > 0 {
			previous[i] = ends[length-1]
		}
		if length == len(ends) {
			ends = append(ends, i)
		}
		ends[length] = i
	}
	keys := make([]blockKey, len(ends))
	for n := len(ends) - 1; n >= 0; n-- {
		keys[n] = a[ends[n]]
		if n > 0 {
			ends[n-1] = previous[ends[n]]
		}
	}
	return keys
}
