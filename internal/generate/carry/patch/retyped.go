package patch

import "slices"

// The importer writes an object with the struct of a local if that has the same
// fields. So a new local can change the sketch of a block that has nothing to
// do with it. The project's Go for such a block stays.

// isOnlyRetyped reports whether the sketch of a block has changed for no other reason than that.
func (a *attempt) isOnlyRetyped(b *block) bool {
	if b.was == nil || b.Kind == "variable" || b.Kind == "module" {
		return false
	}
	if known, ok := a.retyped[b]; ok {
		return known
	}
	a.retyped[b] = false // blocks may refer to each other
	if b.isEdited() {
		return false
	}
	oldBlocks, oldTypes := a.usedIn(b.was)
	blocks, types := a.usedIn(b)
	if !slices.EqualFunc(oldBlocks, blocks, func(old, now *block) bool { return now.was == old }) {
		return false
	}
	retyped := !slices.EqualFunc(oldTypes, types, func(old, now *declared) bool { return a.typeWas[now] == old })
	for _, used := range blocks {
		if a.isOnlyRetyped(used) {
			retyped = true
		} else if !a.same(used.was.value(), used.value()) || !a.same(used.was.goType, used.goType) {
			return false
		}
	}
	a.retyped[b] = retyped
	return retyped
}

// usedIn returns the blocks and the types that the sketch of a block refers to, in order.
func (p *Patch) usedIn(b *block) (blocks []*block, types []*declared) {
	for _, r := range p.references(b.value().Pos(), b.value().End()) {
		switch target := r.target.(type) {
		case *block:
			blocks = append(blocks, target)
		case *declared:
			types = append(types, target)
		}
	}
	return blocks, types
}
