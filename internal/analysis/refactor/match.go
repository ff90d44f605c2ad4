package refactor

import (
	"maps"
	"slices"
)

// A matcher pairs the objects that a plan would destroy with those that it would create.
type matcher struct {
	plan  *plan
	pairs pairing   // those of the plan, and those found
	found []*object // the old objects of the pairs found

	old, current []*object         // those that have no partner yet
	uses         map[*object][]use // what refers to each object
	likeness     *likeness
	acrossStacks bool
}

func newMatcher(p *plan) *matcher {
	m := &matcher{plan: p, pairs: maps.Clone(p.pairs)}
	for _, o := range p.old {
		// The engines give the first instance the place of a resource that gains a
		// count. Another instance may have the better claim.
		if p.implied[o] {
			delete(m.pairs, m.pairs[o])
			delete(m.pairs, o)
		}
		if m.isFree(o) {
			m.old = append(m.old, o)
		}
	}
	for _, s := range p.after.affected() {
		for _, o := range s.objects {
			if o.hasState() && m.isFree(o) {
				m.current = append(m.current, o)
			}
		}
	}
	return m
}

func (m *matcher) isFree(o *object) bool { return m.pairs[o] == nil && m.plan.doubts[o] == "" }

// A proposal is a pair that some evidence speaks for.
type proposal struct{ old, current *object }

// run pairs all that it can, first inside each stack and then across stacks. It
// takes weaker evidence only when the stronger gives nothing more.
func (m *matcher) run() {
	if len(m.old) == 0 || len(m.current) == 0 {
		return
	}
	m.uses = findUses(m.plan.before, m.plan.after)
	rules := []func([]group) []proposal{
		m.byValues, m.byReferrers, m.byNeighbours, m.bySameKeys, m.byEngine, m.changedByNeighbours, m.changedByReferrers,
	}
	for _, acrossStacks := range []bool{false, true} {
		m.look(acrossStacks)
		for progress := true; progress; {
			groups := m.groups(m.likeness.content)
			progress = slices.ContainsFunc(rules, func(rule func([]group) []proposal) bool { return m.accept(rule(groups)) })
		}
	}
}

// look starts afresh from the pairs so far, inside each stack or across stacks.
func (m *matcher) look(acrossStacks bool) {
	m.acrossStacks = acrossStacks
	m.likeness = newLikeness(m.pairs, sameBlock)
	if acrossStacks {
		m.likeness.providerRule = sameValues
	}
}

// A group is the free objects of both sides that have something in common.
type group struct{ old, current []*object }

func (g group) hasBothSides() bool { return len(g.old) > 0 && len(g.current) > 0 }

// groups divides the free objects by a key. It returns the groups that have both sides.
func (m *matcher) groups(key func(*object) string) []group {
	type id struct {
		stack *stack
		key   string
	}
	var all []group
	indexes := map[id]int{}
	for _, o := range slices.Concat(m.old, m.current) {
		at := id{m.placeOf(o), key(o)}
		if _, ok := indexes[at]; !ok {
			indexes[at] = len(all)
			all = append(all, group{})
		}
		if g := &all[indexes[at]]; o.stack.side.isAfter {
			g.current = append(g.current, o)
		} else {
			g.old = append(g.old, o)
		}
	}
	return slices.DeleteFunc(all, func(g group) bool { return !g.hasBothSides() })
}

// placeOf returns a value that two objects share if they may be paired now.
func (m *matcher) placeOf(o *object) *stack {
	switch {
	case m.acrossStacks:
		return nil
	case o.stack.side.isAfter || o.stack.twin == nil:
		return o.stack
	default:
		return o.stack.twin
	}
}

// accept makes the pairs that no other proposal and no reference speaks against.
// It reports whether there are any.
func (m *matcher) accept(proposals []proposal) bool {
	suitors := map[*object]*object{}
	contested := map[*object]bool{}
	propose := func(o, partner *object) {
		contested[o] = contested[o] || suitors[o] != nil && suitors[o] != partner
		suitors[o] = partner
	}
	for _, p := range proposals {
		propose(p.old, p.current)
		propose(p.current, p.old)
	}
	proposals = slices.DeleteFunc(proposals, func(p proposal) bool {
		return contested[p.old] || contested[p.current] || !m.mayJoin(p)
	})
	if len(proposals) == 0 {
		return false
	}
	for _, p := range proposals {
		if m.pairs[p.old] == nil {
			m.pairs.join(p.old, p.current)
			m.found = append(m.found, p.old)
		}
	}
	isPaired := func(o *object) bool { return m.pairs[o] != nil }
	m.old = slices.DeleteFunc(m.old, isPaired)
	m.current = slices.DeleteFunc(m.current, isPaired)
	m.look(m.acrossStacks)
	return true
}

func (m *matcher) mayJoin(p proposal) bool {
	// Inside a stack, a removed or an import block says that the object is not moved.
	twin := p.old.stack.twin
	if twin == p.current.stack && (p.current.isImported || twin.isForgotten(m.plan.arrivals[p.old])) {
		return false
	}
	return m.placeOf(p.old) == m.placeOf(p.current) && !m.isContradicted(p.old, p.current) && !m.isContradicted(p.current, p.old)
}

// byValues proposes the objects that are the only ones to hold their values and references.
func (m *matcher) byValues(groups []group) []proposal {
	var proposals []proposal
	for _, g := range groups {
		if len(g.old) == 1 && len(g.current) == 1 {
			proposals = append(proposals, proposal{g.old[0], g.current[0]})
		}
	}
	return proposals
}

// byEngine proposes the pairs that the engines make unasked.
func (m *matcher) byEngine([]group) []proposal {
	var proposals []proposal
	for _, old := range m.old {
		if current := m.plan.pairs[old]; current != nil && m.isFree(current) {
			proposals = append(proposals, proposal{old, current})
		}
	}
	return proposals
}

// lacksLookAlike returns a test for the free objects whose values nothing on the other side has.
func lacksLookAlike(groups []group) func(*object) bool {
	grouped := map[*object]bool{}
	for _, g := range groups {
		for _, o := range slices.Concat(g.old, g.current) {
			grouped[o] = true
		}
	}
	return func(o *object) bool { return !grouped[o] }
}
