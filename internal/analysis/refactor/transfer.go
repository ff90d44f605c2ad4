package refactor

import (
	"fmt"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/model/load"
)

// A Transfer is the instances that go from one stack to another, and the declarations that it still lacks.
type Transfer struct {
	From string `json:"from"`
	To   string `json:"to"`

	// Moves and Removed belong in the old stack. A removed block takes no key, so an
	// instance whose block stays is first moved to a name of its own.
	Moves   []Move   `json:"moves,omitempty"`
	Removed []string `json:"removed,omitempty"`
	// Imports belong in the new stack.
	Imports []Import `json:"imports,omitempty"`

	// OldFirst says that the new stack reads the outputs of the old one, which
	// therefore has to be applied first.
	OldFirst bool `json:"old_first"`
	// OldIsGone says that the old stack is no longer declared, so it takes no removed block.
	OldIsGone bool `json:"old_is_gone,omitempty"`
}

// An Import is an instance that a stack takes over.
type Import struct {
	From string `json:"from"` // its address in the old stack
	To   string `json:"to"`
}

func (a *Advice) addTransfers(w *writer, leavers []*object) {
	type route struct{ from, to *stack }
	indexes := map[route]int{}
	removed := map[Name]bool{}
	for _, old := range leavers {
		current, twin := w.pairs[old], old.stack.twin
		if old.doubt != "" {
			reason := "they are the same, but each instance has to be imported, and " + old.doubt
			a.Questions = append(a.Questions, pairQuestion(old, current, reason))
			continue
		}
		needsRemoval := twin != nil && !twin.isForgotten(w.at[old])
		if !needsRemoval && current.isImported {
			continue
		}
		r := route{old.stack, current.stack}
		if _, ok := indexes[r]; !ok {
			indexes[r] = len(a.Transfers)
			a.Transfers = append(a.Transfers, newTransfer(old.stack, current.stack))
		}
		t := &a.Transfers[indexes[r]]
		if !current.isImported {
			t.Imports = append(t.Imports, Import{From: old.address.String(), To: current.address.String()})
		}
		if needsRemoval {
			t.remove(twin, w.at[old], removed)
		}
	}
}

func newTransfer(from, to *stack) Transfer {
	t := Transfer{From: from.Dir, To: to.Dir, OldIsGone: from.twin == nil}
	if from.twin != nil {
		t.From = from.twin.Dir
		to.Node.Walk(func(n *load.Node) { t.OldFirst = t.OldFirst || slices.Contains(to.readBy(n), from.twin) })
	}
	return t
}

// remove adds what makes the old stack forget an address, unless it is among those removed already.
func (t *Transfer) remove(in *stack, a address, removed map[Name]bool) {
	names := a.names()
	if in.declaresBlock(a) {
		resource := a.last().name
		for n := 1; names == a.names() || removed[Name{in.Dir, names}] || in.declared[target{names, true}] || in.moves.mentioned[names]; n++ {
			names = fmt.Sprintf("%s_leaving_%d", resource, n)
		}
		to := names
		if a.last().key == "" {
			to += "[0]" // or the block would stand for the whole resource
		}
		t.Moves = append(t.Moves, Move{Dir: in.Dir, From: a.String(), To: to})
	}
	if !removed[Name{in.Dir, names}] {
		removed[Name{in.Dir, names}] = true
		t.Removed = append(t.Removed, names)
	}
}

// declaresBlock reports whether the block of an address is declared in any instance of its module.
func (s *stack) declaresBlock(a address) bool {
	node := s.Node
	for _, part := range a {
		if node.Module == nil {
			return false
		}
		b := node.Module.Lookup(part.name)
		if b == nil {
			return false
		}
		if b.Kind == "module" {
			node = node.Child(b)
		}
	}
	return true
}
