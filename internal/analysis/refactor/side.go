package refactor

import (
	"cmp"
	"errors"
	"maps"
	"path/filepath"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
	"github.com/tfgo-dev/tfgo/internal/analysis/expand"
	"github.com/tfgo-dev/tfgo/internal/model/load"
	"github.com/tfgo-dev/tfgo/internal/model/state"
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

func (r Root) run() state.Run {
	return state.Run{Folder: r.Folder, Workspace: cmp.Or(r.Options.Workspace, state.DefaultWorkspace)}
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
	join(func(s *stack) string { return s.state.Name().ID() })
}

// hasStateOf reports whether two stacks are known to keep their state in one place.
func (s *stack) hasStateOf(other *stack) bool {
	if id := s.state.Name().ID(); id != "" {
		return id == other.state.Name().ID()
	}
	return s.state.Backend == other.state.Backend && maps.Equal(s.state.Settings, other.state.Settings)
}

// spreadChanges marks the twin of each changed stack as changed, and each stack that reads one.
func spreadChanges(sides ...*side) {
	readers := map[*stack][]*stack{}
	var pending []*stack
	for _, on := range sides {
		for _, s := range on.stacks {
			s.Node.Walk(func(n *load.Node) {
				for _, writer := range s.readBy(n) {
					readers[writer] = append(readers[writer], s)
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

// readBy returns the stacks whose state a module of this stack reads.
func (s *stack) readBy(n *load.Node) []*stack {
	if n.Module == nil {
		return nil
	}
	var writers []*stack
	for _, reader := range state.Readers(n.Module) {
		if writer := s.writerOf(state.ReadBy(n.Module, reader, s.folderOf(n), s.run())); writer != nil {
			writers = append(writers, writer)
		}
	}
	return writers
}

func (s *stack) folderOf(n *load.Node) string {
	relative, err := filepath.Rel(s.Dir, n.Dir)
	if err != nil {
		return n.Dir // it is installed at an absolute path
	}
	return filepath.Join(s.Folder, relative)
}

// writerOf returns the one other stack that has a state, or nil.
func (s *stack) writerOf(read state.State) *stack {
	var writer *stack
	name := read.Name()
	for _, other := range s.side.stacks {
		if other == s || name.Match(other.state.Name()) < state.Likely {
			continue
		}
		if writer != nil {
			return nil
		}
		writer = other
	}
	return writer
}

// readState answers for terraform_remote_state with the outputs of the other
// stack, so that a reference is the same whether or not it crosses stacks.
func (s *stack) readState(i *expand.Instance, attribute string) (cty.Value, bool) {
	if i.Block.Kind != "data" || i.Block.Labels[0] != state.ReaderType || attribute != "outputs" || i.Block.Argument("defaults") != nil {
		return cty.NilVal, false
	}
	outputs, known := s.statesRead[i.Block]
	if !known {
		if writer := s.writerOf(state.ReadBy(i.Scope.Module, i.Block, s.folderOf(i.Scope.Node), s.run())); writer != nil {
			outputs = cty.ObjectVal(writer.expansion.Root().Outputs())
		}
		s.statesRead[i.Block] = outputs
	}
	return outputs, outputs != cty.NilVal
}
