package importer

import (
	"path"
	"slices"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/model/load"
	"github.com/tfgo-dev/tfgo/internal/model/state"
)

// A root is a directory that no other calls, with the state that it keeps.
type root struct {
	*directory
	state state.State
}

func (d *directory) run() state.Run {
	return state.Run{Folder: d.Path, Workspace: state.DefaultWorkspace}
}

// findRoots finds the root modules among the imported directories.
func (t *tree) findRoots() {
	called := map[string]bool{}
	for _, d := range t.imported() {
		for _, m := range d.Model.Modules() {
			for _, call := range m.OfKind("module") {
				if dir, isLocal := load.LocalCallee(d.Path, m, call); isLocal {
					called[dir] = true
				}
			}
		}
	}
	for _, d := range t.imported() {
		if !called[d.Path] {
			t.roots = append(t.roots, root{d, state.Of(d.Model.For(model.OpenTofu), d.run())})
		}
	}
}

// checkStates marks the backends of root modules that keep one state. Synthesis
// refuses that, since each would destroy what the other made.
func (t *tree) checkStates() {
	var states []state.State
	for _, r := range t.roots {
		states = append(states, r.state)
	}
	for _, group := range state.Shared(states) {
		for i, member := range group {
			d, other := t.roots[member], t.roots[group[(i+1)%len(group)]]
			if b := d.Model.For(model.OpenTofu).Settings().BackendIn; b != nil {
				d.Unchecked[b] = true
				d.note(Mismatch, "", b.Position(), "its backend keeps the same state as "+other.Path)
			}
		}
	}
}

// bindReads gives each terraform_remote_state of a root module the outputs of the
// stack that it reads, if that is imported too.
func (d *directory) bindReads() {
	t, m := d.tree, d.Model.For(model.OpenTofu)
	// Environments that each read their own upstream would no longer be alike with its types.
	if t.options.Fold || t.decideModule != nil || len(d.Model.Modules()) > 1 {
		return
	}
	readers := slices.DeleteFunc(state.Readers(m), func(b *model.Block) bool { return b.Labels[0] != state.ReaderType })
	if len(readers) == 0 || !slices.ContainsFunc(t.roots, func(r root) bool { return r.directory == d }) {
		return
	}
	otherwiseUsed := usedBesideOutputs(m)
	for _, reader := range readers {
		if otherwiseUsed[reader] || reader.Repetition() != nil || reader.Check != nil || len(reader.Parts) > 0 {
			continue
		}
		writer := t.writerOf(state.ReadBy(m, reader, d.Path, d.run()))
		if writer == nil {
			continue
		}
		writer.translate()
		if writer.pkg != nil { // it is nil in a cycle of reads, which Go's imports cannot have
			name, parent := path.Base(writer.ImportPath), path.Base(path.Dir(writer.ImportPath))
			t.project.NameImport(writer.ImportPath, name+"stack", parent+name+"stack")
			d.Reads[reader] = writer.pkg.Outputs()
		}
	}
}

// usedBesideOutputs returns the blocks of which something other than the attribute outputs is read.
func usedBesideOutputs(m *model.Module) map[*model.Block]bool {
	used := map[*model.Block]bool{}
	for _, b := range m.Blocks {
		b.Members(func(member *model.Member) {
			used[b] = used[b] || member.Scope.Lookup("self") != nil
			for x := range member.Expressions() {
				m.References(x, member.Scope, func(r model.Reference) {
					used[r.Block] = used[r.Block] || len(r.Steps) == 0 || !isAttribute(r.Steps[0], "outputs")
				})
			}
		})
	}
	return used
}

func isAttribute(step hclwrite.Expr, name string) bool {
	attr, ok := step.(*hclwrite.Attr)
	return ok && attr.Name == name
}

// writerOf returns the one root module that keeps a state, or nil if none or several may.
func (t *tree) writerOf(read state.State) *directory {
	var writer *directory
	name := read.Name()
	for _, r := range t.roots {
		switch match := name.Match(r.state.Name()); {
		case match < state.Likely:
		case writer != nil:
			return nil
		default:
			writer = r.directory
		}
	}
	return writer
}
