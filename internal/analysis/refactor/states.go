package refactor

import (
	"cmp"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
	"github.com/tfgo-dev/tfgo/internal/analysis/expand"
	"github.com/tfgo-dev/tfgo/internal/analysis/reads"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/model/load"
	"github.com/tfgo-dev/tfgo/internal/model/state"
)

func (r Root) run() state.Run {
	return state.Run{Folder: r.Folder, Workspace: cmp.Or(r.Options.Workspace, state.DefaultWorkspace)}
}

// hasStateOf reports whether two stacks are known to keep their state in one place, in every workspace.
func (s *stack) hasStateOf(other *stack) bool {
	ours, theirs := s.state, other.state
	if ours.IsComputed() && !s.stateName.IsCertain() && s.spellBackend() != other.spellBackend() {
		return false
	}
	// A local stack that moves takes its folder of workspaces along.
	if ours.OnDisk() && ours.Settings["workspace_dir"] != theirs.Settings["workspace_dir"] || !ours.OnDisk() && ours.IsElsewhereThan(theirs) {
		return false
	}
	if id := s.stateName.ID(); id != "" {
		return id == other.stateName.ID()
	}
	return ours.Backend == theirs.Backend && maps.Equal(ours.Settings, theirs.Settings)
}

// spellBackend returns a text that two stacks share if their backends get the same values, known or not.
func (s *stack) spellBackend() string {
	return eval.Fingerprint(reads.Backend(s.expansion.Root()), eval.Reference.String)
}

// writtenReads returns the states that one of the stack's modules reads, by its files alone.
func (s *stack) writtenReads(n *load.Node) []state.State {
	if n.Module == nil {
		return nil
	}
	var read []state.State
	for _, reader := range state.Readers(n.Module) {
		read = append(read, state.ReadBy(n.Module, reader, s.folderOf(n), s.run()))
	}
	return read
}

// readBy returns the stacks whose state a module of this stack is known to read.
func (s *stack) readBy(n *load.Node) []*stack {
	var writers []*stack
	for _, read := range s.writtenReads(n) {
		if writer := s.writerOf(read); writer != nil {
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
	name := read.Name()
	writers := slices.DeleteFunc(s.possibleWritersOf(read), func(other *stack) bool { return name.Match(other.stateName) < state.Likely })
	if len(writers) != 1 {
		return nil
	}
	return writers[0]
}

// possibleWritersOf returns the other stacks that may have a state, in any workspace.
func (s *stack) possibleWritersOf(read state.State) []*stack {
	name := read.Name()
	var writers []*stack
	for _, other := range s.side.stacks {
		if other != s && name.Match(other.anyStateName) != state.Different {
			writers = append(writers, other)
		}
	}
	return writers
}

// stateReadBy returns the state that an instance of a data source reads.
func (s *stack) stateReadBy(i *expand.Instance) state.State {
	return reads.State(state.ReadBy(i.Scope.Module, i.Block, s.folderOf(i.Scope.Node), s.run()), i)
}

// readState answers for terraform_remote_state with the outputs of the other
// stack, so that a reference is the same whether or not it crosses stacks.
func (s *stack) readState(i *expand.Instance, attribute string) (cty.Value, bool) {
	if i.Block.Kind != "data" || i.Block.Labels[0] != state.ReaderType || attribute != "outputs" || i.Block.Argument("defaults") != nil {
		return cty.NilVal, false
	}
	outputs, known := s.statesRead[i]
	if !known {
		if writer := s.writerOf(s.stateReadBy(i)); writer != nil {
			outputs = cty.ObjectVal(writer.expansion.Root().Outputs())
		}
		s.statesRead[i] = outputs
	}
	return outputs, outputs != cty.NilVal
}

// addWriters notes whose outputs a data source may give, where readState does not answer for it.
func (s *stack) addWriters(o *object, i *expand.Instance) {
	if !state.IsReader(i.Block) {
		return
	}
	if _, isAnswered := s.readState(i, "outputs"); !isAnswered {
		// A stack on one side only has not been read, or is reported by itself.
		o.writers = slices.DeleteFunc(s.possibleWritersOf(s.stateReadBy(i)), func(writer *stack) bool { return writer.twin == nil })
	}
}

// outputPath matches the start of a path that leads to one output of a state.
var outputPath = regexp.MustCompile(`^\.(?:outputs|values|nonsensitive_values)\.([^.\[]+)`)

// outputsAt returns the outputs of other stacks that a path into a data source may
// lead to. It leaves out the stacks that have not changed.
func (o *object) outputsAt(path string) []*object {
	var outputs []*object
	for _, writer := range o.writers {
		for _, other := range writer.objects {
			if other.kind == output && o.mayTake(path, strings.TrimPrefix(other.address.String(), "output.")) {
				outputs = append(outputs, other)
			}
		}
	}
	return outputs
}

func (o *object) mayTake(path, output string) bool {
	if match := outputPath.FindStringSubmatch(path); match != nil {
		return match[1] == output
	}
	// All the outputs are passed on, as to lookup. Of a state that may be any of several,
	// only those count that the reader names somewhere.
	return len(o.writers) == 1 || o.stack.mentions(output)
}

// mentions reports whether a word stands in an expression of the stack or of its modules.
func (s *stack) mentions(word string) bool {
	if s.words == nil {
		s.words = map[string]bool{}
		s.Node.Walk(s.addWords)
	}
	return s.words[word]
}

var wordPattern = regexp.MustCompile(`[\pL\pN_-]+`)

func (s *stack) addWords(n *load.Node) {
	if n.Module == nil {
		return
	}
	for _, b := range n.Module.Blocks {
		b.Members(func(member *model.Member) {
			for x := range member.Expressions() {
				for _, word := range wordPattern.FindAllString(syntax.Print(x), -1) {
					s.words[word] = true
				}
			}
		})
	}
}
