package refactor

import (
	"slices"
)

// A writer chooses the moved blocks that take old objects to their partners. It
// tries whole modules first, then whole resources, and then single instances.
type writer struct {
	pairs   pairing
	isStack func(dir string) bool

	at       map[*object]address             // where each old object is after the moves so far
	visitors map[*stack]map[target][]*object // the old objects that are, or ever were, in each place
	all      map[*stack]*statements          // the declared ones, and those chosen
	sites    map[string][]site               // by directory
	tried    map[Move]bool
	chosen   []Move
}

func newWriter(p *plan, pairs pairing, isStack func(dir string) bool) *writer {
	w := &writer{
		pairs: pairs, isStack: isStack,
		at: map[*object]address{}, visitors: map[*stack]map[target][]*object{},
		all: map[*stack]*statements{}, sites: map[string][]site{}, tried: map[Move]bool{},
	}
	for _, s := range p.after.affected() {
		w.visitors[s] = map[target][]*object{}
		w.all[s] = newStatements(s.moves.all...)
		for _, at := range s.sites {
			w.sites[at.dir] = append(w.sites[at.dir], at)
		}
	}
	for _, old := range p.old {
		if old.stack.twin == nil {
			continue
		}
		w.place(old, old.address)
		if !p.implied[old] {
			w.place(old, p.arrivals[old])
		}
	}
	return w
}

func (w *writer) place(old *object, a address) {
	if slices.Equal(w.at[old], a) {
		return
	}
	w.at[old] = a
	visitors := w.visitors[old.stack.twin]
	for _, t := range a.targets() {
		visitors[t] = append(visitors[t], old)
	}
}

// goal returns where an old object has to go inside its stack, or nil.
func (w *writer) goal(old *object) address {
	if current := w.pairs[old]; current != nil && current.stack == old.stack.twin {
		return current.address
	}
	return nil
}

func (w *writer) isThere(old *object) bool { return slices.Equal(w.at[old], w.goal(old)) }

// write chooses the moves for some old objects, and returns those that none can take to their partners.
func (w *writer) write(movers []*object) (stuck []*object) {
	for { // the move of one module may uncover that of another inside it
		count := len(w.chosen)
		w.forEach(movers, w.moveModule)
		if len(w.chosen) == count {
			break
		}
	}
	w.forEach(movers, func(old *object) { w.moveResource(old, true) })
	// The engines make some moves unasked, but only of a resource that no moved block names.
	// So the first round may leave some to a second.
	for range 2 {
		w.forEach(movers, func(old *object) {
			if !w.arrives(old) {
				w.moveResource(old, false)
			}
		})
	}
	for old := range w.at {
		if w.misleads(old) {
			w.chosen = nil
			return movers
		}
	}
	return slices.DeleteFunc(slices.Clone(movers), w.arrives)
}

// misleads reports whether the chosen moves, all together, would give an object the place of another.
func (w *writer) misleads(old *object) bool {
	twin := old.stack.twin
	without, _ := twin.arrival(old, twin.moves)
	with, _ := twin.arrival(old, w.all[twin])
	return !slices.Equal(with, without) && !slices.Equal(with, w.goal(old)) && twin.byAddress[with.String()] != nil
}

func (w *writer) forEach(movers []*object, move func(*object)) {
	for _, old := range movers {
		if !w.isThere(old) {
			move(old)
		}
	}
}

// arrives reports whether the engines would take an object to its partner, with the moves so far.
func (w *writer) arrives(old *object) bool {
	twin := old.stack.twin
	arrival, _ := twin.arrival(old, w.all[twin])
	return slices.Equal(arrival, w.goal(old))
}

// moveModule tries to move a module around an object, the outermost first.
func (w *writer) moveModule(old *object) {
	at, goal := w.at[old], w.goal(old)
	for i := range at {
		for j := range goal {
			from, to := at[:i+1], goal[:j+1]
			if !from.isModule() || !to.isModule() || slices.Equal(from, to) {
				continue
			}
			if !slices.Equal(at[i+1:], goal[j+1:]) && !w.callSameDirectory(old, len(at)-i, len(goal)-j) {
				continue
			}
			if from.last().key == to.last().key && w.try(old, from.withKey(""), to.withKey("")) || w.try(old, from, to) {
				return
			}
		}
	}
}

// callSameDirectory reports whether a module around an object, and one around its
// partner, are one directory. They are given by their distance from the ends of the addresses.
func (w *writer) callSameDirectory(old *object, oldDistance, currentDistance int) bool {
	current := w.pairs[old]
	i, j := len(old.dirs)-oldDistance+1, len(current.dirs)-currentDistance+1
	return 0 < i && i < len(old.dirs) && j < len(current.dirs) && old.dirs[i] == current.dirs[j]
}

func (w *writer) moveResource(old *object, whole bool) {
	from, to := w.at[old], w.goal(old)
	if !whole {
		w.try(old, from, to)
	} else if from.last().key == to.last().key {
		w.try(old, from.withKey(""), to.withKey(""))
	}
}
