package refactor

import "slices"

// maxInOneValue is the most objects that one unknown value may refer to and
// still tell them apart. The work grows with its square.
const maxInOneValue = 1000

// A use is a leaf that refers to an object.
type use struct {
	holder *object
	path   string
	all    []*object // that the leaf refers to
}

func findUses(sides ...*side) map[*object][]use {
	uses := map[*object][]use{}
	for _, on := range sides {
		for _, s := range on.affected() {
			for _, holder := range s.objects {
				for _, u := range usesBy(holder) {
					for _, o := range u.all {
						uses[o] = append(uses[o], u)
					}
				}
			}
		}
	}
	return uses
}

func usesBy(holder *object) []use {
	if holder.kind == formula {
		return nil // it counts as a part of whatever refers to it
	}
	var uses []use
	for _, path := range holder.paths() {
		if all := holder.referredAt(path); len(all) > 0 {
			uses = append(uses, use{holder, path, all})
		}
	}
	return uses
}

// A role is a place from which an object is referred to. It is the same on both sides.
type role struct {
	holder, path string
	within       string // where the object stands in a value that refers to several
}

func (m *matcher) rolesOf(o *object) []role {
	var roles []role
	for _, u := range m.uses[o] {
		r := role{holder: m.likeness.identity(u.holder), path: u.path}
		roles = append(roles, r)
		if len(u.all) > 1 && len(u.all) <= maxInOneValue {
			r.within = m.likeness.focusedOn(o).leaf(u.holder, u.path)
			roles = append(roles, r)
		}
	}
	return roles
}

// byRoles proposes two objects of a group when each is the only one of its side in some role.
func (m *matcher) byRoles(g group) []proposal {
	var order []role
	holders := map[role]*group{}
	for _, o := range slices.Concat(g.old, g.current) {
		for _, r := range m.rolesOf(o) {
			if holders[r] == nil {
				holders[r] = &group{}
				order = append(order, r)
			}
			if h := holders[r]; o.stack.side.isAfter {
				h.current = slices.Compact(append(h.current, o))
			} else {
				h.old = slices.Compact(append(h.old, o))
			}
		}
	}
	var proposals []proposal
	for _, r := range order {
		if h := holders[r]; len(h.old) == 1 && len(h.current) == 1 {
			proposals = append(proposals, proposal{h.old[0], h.current[0]})
		}
	}
	return proposals
}

// byReferrers tells look-alikes apart by what refers to them.
func (m *matcher) byReferrers(groups []group) []proposal {
	var proposals []proposal
	for _, g := range groups {
		proposals = append(proposals, m.byRoles(g)...)
	}
	return proposals
}

// changedByReferrers proposes objects whose values differ a little, where the same thing refers to both.
func (m *matcher) changedByReferrers(groups []group) []proposal {
	isAlone := lacksLookAlike(groups)
	var proposals []proposal
	for _, g := range m.groups(func(o *object) string { return o.class }) {
		for _, p := range m.byRoles(g) {
			if isAlone(p.old) && isAlone(p.current) && m.likeness.areSimilar(p.old, p.current) {
				proposals = append(proposals, p)
			}
		}
	}
	return proposals
}

// isContradicted reports whether something that refers to an object refers, on
// the other side, to a look-alike of its would-be partner instead.
func (m *matcher) isContradicted(o, partner *object) bool {
	isLookAlike := func(rival *object) bool { return m.likeness.content(rival) == m.likeness.content(partner) }
	for _, u := range m.uses[o] {
		holder := m.pairs[u.holder]
		if holder == nil {
			continue
		}
		rivals := holder.referredAt(u.path)
		if !slices.Contains(rivals, partner) && slices.ContainsFunc(rivals, isLookAlike) {
			return true
		}
	}
	return false
}

// referredAt returns the objects that one leaf refers to.
func (o *object) referredAt(path string) []*object {
	found, ok := o.leaves[path]
	if !ok || found.text != "" {
		return nil
	}
	if o.referred == nil {
		o.referred = map[string][]*object{}
	}
	if _, known := o.referred[path]; !known {
		o.referred[path] = o.stack.side.referredTo(found.value)
	}
	return o.referred[path]
}
