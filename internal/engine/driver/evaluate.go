package driver

import (
	"os"

	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
	"github.com/tfgo-dev/tfgo/internal/analysis/expand"
	"github.com/tfgo-dev/tfgo/internal/analysis/reads"
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/model/load"
	"github.com/tfgo-dev/tfgo/internal/model/state"
)

// evaluated surveys a stack as the engine would see it with these arguments: in
// its selected workspace, and with the values of its variables.
func (s surveyor) evaluated(stack string, args arguments) *survey {
	run := state.Run{Folder: s.job.folder(stack), Workspace: state.Selected(s.job.folder(stack))}
	result := s.written(stack, run.Workspace)
	if result.readers == 0 && len(result.openCalls) == 0 && !result.state.IsComputed() {
		return result
	}
	root := s.loader.Tree(stack)
	disk := eval.Disk{Dir: run.Folder, Open: s.open}
	inputs, _ := expand.ReadInputs(root.Module, disk, os.Environ(), args.variables(run.Folder)) // the engine reports what is wrong with them
	x := expand.New(root, expand.Options{Variables: inputs, Disk: disk, Workspace: run.Workspace})

	result.state = reads.OwnState(result.state, x.Root())
	// The instances take the place of the blocks as they are written.
	result.reads = nil
	result.version.Reads = nil
	result.openCalls = nil
	for _, scope := range x.Modules() {
		for _, call := range scope.Module.OfKind("module") {
			s.addEvaluatedCall(result, scope, call)
		}
		for _, reader := range state.Readers(scope.Module) {
			result.readers = max(result.readers, 1) // the module may have a computed source
			written := state.ReadBy(scope.Module, reader, s.loader.DiskPath(scope.Node.Dir), run)
			for _, instance := range scope.InstancesOf(reader) {
				result.addRead(s.originOf(reader), reads.State(written, instance))
			}
		}
	}
	return result
}

// addEvaluatedCall follows a call whose source is not a constant. A module is a
// module even where its count is 0.
func (s surveyor) addEvaluatedCall(result *survey, scope *expand.Scope, call *model.Block) {
	if _, isConstant := scope.Module.Source(call); isConstant || call.Argument("source") == nil {
		return
	}
	source := reads.Text(scope.Eval(call.Argument("source")))
	if !state.IsKnown(source) {
		result.openCalls = append(result.openCalls, s.originOf(call))
		return
	}
	scope.Node.ChildAt(call, source, "").Walk(func(node *load.Node) {
		if node.Dir != "" {
			result.calls = append(result.calls, node.Dir)
		}
	})
}
