package review

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/analysis/meaning"
)

// maxSharers is how many added blocks may share an argument's value before it
// says nothing about which of them a removed block became.
const maxSharers = 32

// A pairing matches removed resources and modules with added ones.
type pairing struct {
	changes []meaning.Change
	removed []int // indexes of changes, as are all below
	added   []int
	oldOf   map[int]int // for an added block, the removed one that it continues
	taken   map[int]bool
	kinds   map[int]meaning.Kind
}

// pairRenames replaces each removed and added block that are one object under
// two addresses with a single change, given all blocks of the new directory.
func pairRenames(changes, blocks []meaning.Change) []meaning.Change {
	p := pairing{changes: changes, oldOf: map[int]int{}, taken: map[int]bool{}, kinds: map[int]meaning.Kind{}}
	for i, change := range changes {
		if typ := change.Block().Type; typ != "resource" && typ != "module" || len(change.Block().Labels) == 0 {
			continue
		}
		switch change.Kind {
		case meaning.Removed:
			p.removed = append(p.removed, i)
		case meaning.Added:
			p.added = append(p.added, i)
		}
	}
	p.pairDeclared(blocks)
	p.pairBy(func(c meaning.Change) string { return family(c) + fmt.Sprint(sortedFacts(c, true)) }, false)
	p.pairSimilar()
	p.pairBy(func(c meaning.Change) string { return family(c) + fmt.Sprint(sortedFacts(c, false)) }, true)

	gone := map[int]bool{}
	for _, old := range p.oldOf {
		gone[old] = true
	}
	var result []meaning.Change
	for i, change := range changes {
		if old, paired := p.oldOf[i]; paired {
			change = meaning.Between(changes[old].Before, change.After)
			change.Kind = p.kinds[i]
		}
		if !gone[i] {
			result = append(result, change)
		}
	}
	return result
}

func (p *pairing) pair(old, current int, kind meaning.Kind) {
	p.oldOf[current], p.kinds[current] = old, kind
	p.taken[old], p.taken[current] = true, true
}

func (p *pairing) free(indexes []int) []int {
	return slices.DeleteFunc(slices.Clone(indexes), func(i int) bool { return p.taken[i] })
}

// pairDeclared follows moved blocks, and leaves alone whatever else a moved,
// removed or import block accounts for.
func (p *pairing) pairDeclared(blocks []meaning.Change) {
	movedTo, named := map[string]string{}, map[string]bool{}
	for _, block := range blocks {
		typ := block.After.Type
		if typ != "moved" && typ != "removed" && typ != "import" {
			continue
		}
		from, to := addressIn(block, "from"), addressIn(block, "to")
		named[from] = true
		if typ == "moved" {
			movedTo[from] = to
		} else {
			named[to] = true
		}
	}
	added := map[string]int{}
	for _, i := range p.added {
		address := p.changes[i].After.Address
		added[address], p.taken[i] = i, named[address]
	}
	for _, old := range p.removed {
		address := p.changes[old].Before.Address
		p.taken[old] = named[address]
		for steps := len(movedTo); steps > 0 && movedTo[address] != ""; steps-- { // moves may form a chain
			address = movedTo[address]
			if current, ok := added[address]; ok && !p.taken[current] {
				p.pair(old, current, Moved)
				break
			}
		}
	}
}

// pairBy pairs blocks with equal keys, in order; if unique, only where there is no choice.
func (p *pairing) pairBy(key func(meaning.Change) string, unique bool) {
	group := func(indexes []int) map[string][]int {
		groups := map[string][]int{}
		for _, i := range p.free(indexes) {
			k := key(p.changes[i])
			groups[k] = append(groups[k], i)
		}
		return groups
	}
	added := group(p.added)
	for k, olds := range group(p.removed) {
		if unique && (len(olds) > 1 || len(added[k]) > 1) {
			continue
		}
		for n := range min(len(olds), len(added[k])) {
			p.pair(olds[n], added[k][n], Renamed)
		}
	}
}

// pairSimilar pairs blocks that agree on at least half of their arguments.
func (p *pairing) pairSimilar() {
	type fact struct{ family, text string }
	sharers := map[fact][]int{}
	for _, i := range p.free(p.added) {
		for _, text := range sortedFacts(p.changes[i], true) {
			f := fact{family(p.changes[i]), text}
			sharers[f] = append(sharers[f], i)
		}
	}
	type match struct{ old, current, shared int }
	var matches []match
	for _, old := range p.free(p.removed) {
		votes := map[int]int{}
		for _, text := range sortedFacts(p.changes[old], true) {
			if candidates := sharers[fact{family(p.changes[old]), text}]; len(candidates) <= maxSharers {
				for _, current := range candidates {
					votes[current]++
				}
			}
		}
		for current, shared := range votes {
			if 2*shared >= max(len(p.changes[old].Edits), len(p.changes[current].Edits)) {
				matches = append(matches, match{old, current, shared})
			}
		}
	}
	slices.SortFunc(matches, func(a, b match) int { return cmp.Or(b.shared-a.shared, a.old-b.old, a.current-b.current) })
	for _, m := range matches {
		if !p.taken[m.old] && !p.taken[m.current] {
			p.pair(m.old, m.current, Renamed)
		}
	}
}

// family is equal for blocks that a moved block could join: resources of one
// type, or calls of one module.
func family(change meaning.Change) string {
	block := change.Block()
	if block.Type == "module" {
		source := textOf(argumentIn(change, "source"))
		return fmt.Sprintf("module %q %q", source, block.Layer)
	}
	return fmt.Sprintf("resource %q %q", block.Labels[0], block.Layer)
}

// sortedFacts describes each argument of an added or removed block by its path
// and, if wanted, its value.
func sortedFacts(change meaning.Change, withValues bool) []string {
	facts := make([]string, len(change.Edits))
	for i, edit := range change.Edits {
		facts[i] = edit.Path
		if withValues {
			facts[i] += string(cmp.Or(edit.After, edit.Before).Digest[:])
		}
	}
	slices.Sort(facts)
	return facts
}
