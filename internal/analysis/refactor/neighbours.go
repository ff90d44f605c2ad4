package refactor

import (
	"slices"
	"strings"
)

// words returns the names and the keys of an address, in turn.
func (a address) words() []string {
	words := make([]string, 0, 2*len(a))
	for _, s := range a {
		words = append(words, s.name, s.key)
	}
	return words
}

func addressFrom(words []string) address {
	a := make(address, 0, len(words)/2)
	for i := 0; i+1 < len(words); i += 2 {
		a = append(a, step{words[i], words[i+1]})
	}
	return a
}

// A container is the first words of addresses in a stack: the root, a module, or a repeated block.
type container struct {
	stack *stack
	words string
}

func containerOf(s *stack, words []string) container { return container{s, strings.Join(words, "\n")} }

// A destination is where the objects of a container went.
type destination struct {
	stack     *stack
	words     []string
	isUnclear bool
}

// destinations says, for each old container, where the paired objects in it went
// with the rest of their addresses unchanged.
func (m *matcher) destinations() map[container]destination {
	all := map[container]destination{}
	for _, old := range m.plan.old {
		current := m.pairs[old]
		if current == nil || current.stack == old.stack.twin && slices.Equal(old.address, current.address) {
			continue
		}
		from, to := old.address.words(), current.address.words()
		for length := range from {
			rest := from[length:]
			start := len(to) - len(rest)
			keepsRest := start >= 0 && slices.Equal(to[start:], rest)
			at := containerOf(old.stack, from[:length])
			known, isKnown := all[at]
			switch isBlock := length%2 == 1; {
			case !keepsRest && isBlock: // one key has changed, so the others say nothing
				all[at] = destination{isUnclear: true}
			case !keepsRest:
			case !isKnown:
				all[at] = destination{stack: current.stack, words: to[:start]}
			case known.stack != current.stack || !slices.Equal(known.words, to[:start]):
				all[at] = destination{isUnclear: true}
			}
		}
	}
	return all
}

// followNeighbours proposes, for each free object, the one that it becomes if it
// goes where the others of its module or block went, and if fits agrees.
func (m *matcher) followNeighbours(fits func(p proposal, staysInContainer bool) bool) []proposal {
	destinations := m.destinations()
	var proposals []proposal
	for _, old := range m.old {
		from := old.address.words()
		for length := range from {
			to, ok := destinations[containerOf(old.stack, from[:length])]
			if !ok || to.isUnclear {
				continue
			}
			current := to.stack.byAddress[addressFrom(slices.Concat(to.words, from[length:])).String()]
			if current == nil || current.class != old.class || !m.isFree(current) {
				continue
			}
			staysInContainer := length > 0 && len(to.words) > 0 && old.dirs[len(old.dirs)-1] == current.dirs[len(current.dirs)-1]
			if p := (proposal{old, current}); fits(p, staysInContainer) {
				proposals = append(proposals, p)
			}
		}
	}
	return proposals
}

// byNeighbours tells look-alikes apart by the module or block that they are in.
func (m *matcher) byNeighbours([]group) []proposal {
	return m.followNeighbours(func(p proposal, _ bool) bool {
		return m.likeness.content(p.old) == m.likeness.content(p.current)
	})
}

// changedByNeighbours proposes objects whose values differ, but whose module or block has moved.
func (m *matcher) changedByNeighbours(groups []group) []proposal {
	isAlone := lacksLookAlike(groups)
	return m.followNeighbours(func(p proposal, staysInContainer bool) bool {
		if !isAlone(p.old) || !isAlone(p.current) || m.likeness.keys(p.old) != m.likeness.keys(p.current) {
			return false
		}
		return staysInContainer || m.likeness.areSimilar(p.old, p.current)
	})
}

// bySameKeys pairs look-alikes that moved together: what tells the old ones apart,
// such as their keys, is just what tells the new ones apart. A group that refers
// to objects which are still free waits for those.
func (m *matcher) bySameKeys(groups []group) []proposal {
	var proposals []proposal
	for _, g := range groups {
		if len(g.old) != len(g.current) || slices.ContainsFunc(g.old, m.refersToFree) {
			continue
		}
		found := m.bySameMarks(g, addressWords)
		if found == nil && m.acrossStacks {
			found = m.bySameMarks(g, placeWords)
		}
		proposals = append(proposals, found...)
	}
	return proposals
}

// bySameMarks returns a proposal for every object of a group, or none.
func (m *matcher) bySameMarks(g group, wordsOf func(*object) []string) []proposal {
	byMark := map[string]*object{}
	for i, mark := range marksOf(g.current, wordsOf) {
		byMark[mark] = g.current[i]
	}
	if len(byMark) != len(g.old) {
		return nil
	}
	var found []proposal
	for i, mark := range marksOf(g.old, wordsOf) {
		current := byMark[mark]
		if current == nil || !m.mayJoin(proposal{g.old[i], current}) {
			return nil
		}
		found = append(found, proposal{g.old[i], current})
	}
	return found
}

func addressWords(o *object) []string { return o.address.words() }

// placeWords adds the words of the stack's directory. They tell environments apart
// when each is split alike, as dev/data and prod/data into dev/cache and prod/cache.
func placeWords(o *object) []string {
	isSeparator := func(r rune) bool { return strings.ContainsRune("/-_", r) }
	return append(strings.FieldsFunc(o.stack.Dir, isSeparator), o.address.words()...)
}

func (m *matcher) refersToFree(o *object) bool {
	return slices.ContainsFunc(usesBy(o), func(u use) bool { return slices.ContainsFunc(u.all, m.isFree) })
}

// marksOf returns, for each object, those of its words that not all of them
// share. It returns nil if their numbers of words differ.
func marksOf(objects []*object, wordsOf func(*object) []string) []string {
	all := make([][]string, len(objects))
	for i, o := range objects {
		all[i] = wordsOf(o)
		if len(all[i]) != len(all[0]) {
			return nil
		}
	}
	marks := make([]string, len(objects))
	for position, first := range all[0] {
		if slices.ContainsFunc(all, func(words []string) bool { return words[position] != first }) {
			for i, words := range all {
				marks[i] += words[position] + "\n"
			}
		}
	}
	return marks
}
