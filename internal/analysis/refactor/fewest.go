package refactor

import (
	"slices"
)

// A writer chooses the moved blocks that take old objects to their partners. It
// tries whole modules first, then whole resources, and then single instances.
type writer struct {
	pairs   pairing
	isStack func(dir string) bool
	stacks  []*stack // after the change

	at       map[*object]address             // where each old object is after the moves so far
	visitors map[*stack]map[target][]*object // the old objects that are, or ever were, in each place
	all      map[*stack]*statements          // the declared ones, and those chosen
	sites    map[string][]site               // by directory
	tried    map[Move]bool
	chosen   []Move
}

// A site is a place in a stack's tree of module calls. One directory may have many.
type site struct {
	stack  *stack
	module address
}

func newWriter(p *plan, pairs pairing, isStack func(dir string) bool) *writer {
	w := &writer{
		pairs: pairs, isStack: isStack, stacks: p.after.affected(),
		at: map[*object]address{}, visitors: map[*stack]map[target][]*object{},
		all: map[*stack]*statements{}, sites: map[string][]site{}, tried: map[Move]bool{},
	}
	for _, s := range w.stacks {
		w.visitors[s] = map[target][]*object{}
		w.all[s] = newStatements(s.moves.all...)
		seen := map[string]bool{}
		for _, m := range s.modules {
			if !seen[m.address.names()] {
				seen[m.address.names()] = true
				w.sites[m.dir] = append(w.sites[m.dir], site{s, m.address})
			}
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
	for count := -1; count != len(w.chosen); {
		count = len(w.chosen)
		w.forEach(movers, w.moveModule)
	}
	w.forEach(movers, func(old *object) { w.moveResource(old, true) })
	// The engines make some moves unasked, but only of a resource that no moved block names.
	for range 2 {
		w.forEach(movers, func(old *object) {
			if !w.arrives(old) {
				w.moveResource(old, false)
			}
		})
	}
	return slices.DeleteFunc(slices.Clone(movers), w.arrives)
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

// try chooses a move between two full addresses, if it is right. It puts the
// block in the innermost module that holds both, where it serves every caller.
func (w *writer) try(old *object, from, to address) bool {
	for depth := sharedSteps(from[:len(from)-1], to[:len(to)-1]); depth >= 0; depth-- {
		dir := w.pairs[old].dirs[depth]
		move := Move{Dir: dir, From: from[depth:].String(), To: to[depth:].String(), ByHand: !w.isStack(dir)}
		if move.ByHand && depth > 0 && !from[:depth].hasUnknownKey() {
			continue // a caller can declare it
		}
		if w.tried[move] || from[depth:].hasUnknownKey() || to[depth:].hasUnknownKey() {
			continue
		}
		w.tried[move] = true
		if w.choose(move, from[depth:], to[depth:]) {
			return true
		}
	}
	return false
}

// choose adds a move if it is right at every site of its directory.
func (w *writer) choose(move Move, from, to address) bool {
	results := map[*object]address{}
	for _, at := range w.sites[move.Dir] {
		s := statement{at.module, from, to}
		if w.all[at.stack].conflict(s) != "" || at.stack.declaresSource(s) || !w.preview(at.stack, s, results) {
			return false
		}
	}
	if !w.isRight(results, from.isModule()) {
		return false
	}
	for _, at := range w.sites[move.Dir] {
		w.all[at.stack].add(statement{at.module, from, to})
	}
	for old, a := range results {
		w.place(old, a)
	}
	w.chosen = append(w.chosen, move)
	return true
}

// preview adds to results where a statement takes each object. It returns false if the destination is taken.
func (w *writer) preview(in *stack, s statement, results map[*object]address) bool {
	visitors := w.visitors[in]
	for _, m := range in.modules {
		if m.address.names() != s.module.names() {
			continue
		}
		for _, old := range visitors[s.selects(slices.Concat(m.address, s.from))] {
			if moved, ok := s.apply(w.at[old]); ok {
				results[old] = moved
			}
		}
		if len(visitors[s.selects(slices.Concat(m.address, s.to))]) > 0 {
			return false
		}
	}
	return true
}

// isRight reports whether a move brings objects nearer to their partners, and
// none to the place of another. Only that of a module may leave some to later moves.
func (w *writer) isRight(results map[*object]address, isModule bool) bool {
	arrive, nearer, astray := 0, 0, 0
	for old, moved := range results {
		goal, twin := w.goal(old), old.stack.twin
		switch {
		case slices.Equal(moved, goal):
			arrive++
		case twin.byAddress[moved.String()] != nil:
			return false
		case goal == nil:
		case !isModule:
			return false
		case sharedSteps(moved, goal) > sharedSteps(w.at[old], goal):
			nearer++
			if moved.hasUnknownKey() {
				arrive++ // no other block could move it
			}
		default:
			astray++
		}
	}
	return arrive+nearer > astray && (arrive > 0 || nearer > 1)
}

func sharedSteps(a, b address) int {
	n := 0
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}
