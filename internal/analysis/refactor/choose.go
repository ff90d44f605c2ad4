package refactor

import "slices"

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

// preview adds to results where a statement takes each object. It returns false if
// the destination is taken, or another statement starts at either end.
func (w *writer) preview(in *stack, s statement, results map[*object]address) bool {
	visitors := w.visitors[in]
	for _, module := range in.modules[s.module.names()] {
		from, to := slices.Concat(module, s.from), slices.Concat(module, s.to)
		if len(visitors[s.selects(to)]) > 0 || w.all[in].leadsAway(s, from) || w.all[in].leadsAway(s, to) {
			return false
		}
		for _, old := range visitors[s.selects(from)] {
			if moved, ok := s.apply(w.at[old]); ok {
				results[old] = moved
			}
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
