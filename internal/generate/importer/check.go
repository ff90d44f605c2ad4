package importer

import (
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/model/check"
	"github.com/tfgo-dev/tfgo/internal/model/load"
	"github.com/tfgo-dev/tfgo/internal/model/secret"
	"github.com/tfgo-dev/tfgo/internal/model/state"
)

// check runs the checks of synthesis. What those let through on request is marked,
// so that the Go asks for it. Anything else refuses the directory.
func (d *directory) check() {
	for _, finding := range check.Directory(d.Model) {
		if !finding.Waivable {
			d.errs = append(d.errs, finding.Problem)
			continue
		}
		d.Unchecked[finding.Block] = true
		d.note(Mismatch, finding.Address, finding.Position(), finding.Summary)
	}
	for _, literal := range secret.Literals(d.Model) {
		d.MarkSecret(literal.Slot)
		d.note(Secret, literal.Block.Address, literal.Block.Origins(literal.Item)[0], literal.Reaches.Name+" is sensitive and holds a literal")
	}
}

// checkStates marks the backends of root modules that keep one state. Synthesis
// refuses that, since each would destroy what the other made.
func (t *tree) checkStates() {
	called := t.calledDirectories()
	var roots []*directory
	var states []state.State
	for _, d := range t.imported() {
		if m := d.Model.For(model.OpenTofu); !called[d.Path] {
			roots = append(roots, d)
			states = append(states, state.Of(m, state.Run{Folder: d.Path, Workspace: state.DefaultWorkspace}))
		}
	}
	for _, group := range state.Shared(states) {
		for i, member := range group {
			d, other := roots[member], roots[group[(i+1)%len(group)]]
			if b := d.Model.For(model.OpenTofu).Settings().BackendIn; b != nil {
				d.Unchecked[b] = true
				d.note(Mismatch, "", b.Position(), "its backend keeps the same state as "+other.Path)
			}
		}
	}
}

// calledDirectories returns the paths that the imported directories call.
func (t *tree) calledDirectories() map[string]bool {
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
	return called
}
