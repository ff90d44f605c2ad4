package refactor

import (
	"errors"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
	"github.com/tfgo-dev/tfgo/internal/model/load"
)

// A side is all the stacks before a change, or after it.
type side struct {
	isAfter bool
	stacks  []*stack
	objects map[eval.Reference]*object // by a reference with no path
}

func newSide(roots []Root, isAfter bool) *side {
	on := &side{isAfter: isAfter, objects: map[eval.Reference]*object{}}
	for _, root := range roots {
		on.stacks = append(on.stacks, newStack(on, root))
	}
	return on
}

func (on *side) String() string {
	if on.isAfter {
		return "after"
	}
	return "before"
}

// affected returns the stacks that are compared.
func (on *side) affected() []*stack {
	return slices.DeleteFunc(slices.Clone(on.stacks), func(s *stack) bool { return !s.Changed })
}

func (on *side) list() error {
	var errs []error
	for _, s := range on.affected() {
		errs = append(errs, s.list())
	}
	return errors.Join(errs...)
}

// pairStacks gives each stack its twin: the one in the same directory, or else the one with the same state.
func pairStacks(before, after *side) {
	join := func(key func(*stack) string) {
		byKey := map[string]*stack{}
		for _, s := range after.stacks {
			if s.twin == nil {
				byKey[key(s)] = s
			}
		}
		for _, s := range before.stacks {
			if twin := byKey[key(s)]; s.twin == nil && key(s) != "" && twin != nil && twin.twin == nil {
				s.twin = twin
				twin.twin = s
			}
		}
	}
	join(func(s *stack) string { return s.Dir })
	join(func(s *stack) string { return s.stateName.ID() })
}

// spreadChanges marks the twin of each changed stack as changed, and each stack that may read one.
func spreadChanges(sides ...*side) {
	readers := map[*stack][]*stack{}
	var pending []*stack
	for _, on := range sides {
		for _, s := range on.stacks {
			s.Node.Walk(func(n *load.Node) {
				for _, read := range s.writtenReads(n) {
					for _, writer := range s.possibleWritersOf(read) {
						readers[writer] = append(readers[writer], s)
					}
				}
			})
			if s.Changed || s.twin == nil {
				s.Changed = true
				pending = append(pending, s)
			}
		}
	}
	for ; len(pending) > 0; pending = pending[1:] {
		for _, next := range append(readers[pending[0]], pending[0].twin) {
			if next != nil && !next.Changed {
				next.Changed = true
				pending = append(pending, next)
			}
		}
	}
}
