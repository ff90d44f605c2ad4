package refactor

import (
	"fmt"
	"slices"
)

// A statement is a moved block at one place in the tree of module calls. It
// applies in every instance of that module.
type statement struct {
	module   address // its keys do not count
	from, to address // from that module
}

// isWhole reports whether the statement moves all the instances of a block, with their keys.
func (s statement) isWhole() bool { return s.from.last().key == "" && s.to.last().key == "" }

// selects returns what an end of the statement stands for, given its full address.
func (s statement) selects(a address) target {
	if s.isWhole() {
		return a.whole()
	}
	return a.instance()
}

func (s statement) reversed() statement { return statement{s.module, s.to, s.from} }

// apply returns where the statement sends an address, if it selects it.
func (s statement) apply(a address) (moved address, ok bool) {
	depth, end := len(s.module), len(s.module)+len(s.from)
	if len(a) < end || a[:depth].names() != s.module.names() || s.selects(a[depth:end]) != s.selects(s.from) {
		return nil, false
	}
	to := s.to
	if s.isWhole() {
		to = to.withKey(a[end-1].key)
	}
	return slices.Concat(a[:depth], to, a[end:]), true
}

// destination returns the full address of the statement's to, for an address that it selects.
func (s statement) destination(a address) address { return slices.Concat(a[:len(s.module)], s.to) }

// An end is the from or the to of a statement.
type end struct {
	module string
	target target
}

func (s statement) end(a address) end { return end{s.module.names(), s.selects(a)} }

// statements holds the moved blocks of a root module and of all that it calls.
type statements struct {
	all       []statement
	byFrom    map[end]int
	byTo      map[end]int
	mentioned map[string]bool // the blocks at either end, without keys
}

func newStatements(all ...statement) *statements {
	ss := &statements{byFrom: map[end]int{}, byTo: map[end]int{}, mentioned: map[string]bool{}}
	for _, s := range all {
		ss.add(s)
	}
	return ss
}

func (ss *statements) add(s statement) {
	ss.byFrom[s.end(s.from)] = len(ss.all)
	ss.byTo[s.end(s.to)] = len(ss.all)
	ss.all = append(ss.all, s)
	ss.mentioned[slices.Concat(s.module, s.from).names()] = true
	ss.mentioned[slices.Concat(s.module, s.to).names()] = true
}

// conflict says why the engines would refuse a statement beside these, or returns "".
func (ss *statements) conflict(s statement) string {
	if i, ok := ss.byFrom[s.end(s.from)]; ok && !slices.Equal(ss.all[i].to, s.to) {
		return fmt.Sprintf("another moved block moves %s to %s", s.from, ss.all[i].to)
	}
	if i, ok := ss.byTo[s.end(s.to)]; ok && !slices.Equal(ss.all[i].from, s.from) {
		return fmt.Sprintf("another moved block moves %s to %s", ss.all[i].from, s.to)
	}
	return ""
}

// leadsAway reports whether a statement of any module around a full address starts at just what s would select there.
func (ss *statements) leadsAway(s statement, a address) bool {
	for depth := range a {
		if _, ok := ss.byFrom[end{a[:depth].names(), s.selects(a[depth:])}]; ok {
			return true
		}
	}
	return false
}

// follow returns where the engines move an object, given what the state holds
// before any move. They run a statement before those that select a module
// around its object, and skip one whose destination is taken.
func (ss *statements) follow(a address, taken map[target]bool) address {
	var done []statement
	tried := map[int]bool{}
	for len(ss.all) > 0 {
		i, ok := ss.innermost(a, tried)
		if !ok {
			break
		}
		tried[i] = true
		s := ss.all[i]
		if !isTaken(s, s.destination(a), done, taken) {
			a, _ = s.apply(a)
			done = append(done, s)
		}
	}
	return a
}

// innermost returns the statement that selects the least around an address, of those not yet tried.
func (ss *statements) innermost(a address, tried map[int]bool) (index int, ok bool) {
	for length := len(a); length > 0; length-- {
		for depth := range length {
			module, selected := a[:depth].names(), a[depth:length]
			for _, t := range []target{selected.instance(), selected.whole()} {
				if i, ok := ss.byFrom[end{module, t}]; ok && !tried[i] {
					return i, true
				}
			}
		}
	}
	return 0, false
}

// isTaken reports whether the state has an object at a destination, or one that
// the statements done so far have brought there.
func isTaken(s statement, destination address, done []statement, taken map[target]bool) bool {
	for _, earlier := range slices.Backward(done) {
		if taken[s.selects(destination)] {
			return true
		}
		if origin, ok := earlier.reversed().apply(destination); ok {
			destination = origin
		}
	}
	return taken[s.selects(destination)]
}
