package driver

import (
	"cmp"
	"os"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
	"github.com/tfgo-dev/tfgo/internal/analysis/expand"
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/model/load"
	"github.com/tfgo-dev/tfgo/internal/model/state"
)

// evaluated surveys a stack as the engine would see it with these arguments: in
// its selected workspace, and with the values of its variables.
func (s surveyor) evaluated(stack string, args arguments) *survey {
	run := state.Run{Folder: s.job.folder(stack), Workspace: state.Selected(s.job.folder(stack))}
	result := s.written(stack, run.Workspace)
	if !result.hasReaders && len(result.openCalls) == 0 && !result.state.IsComputed() {
		return result
	}
	root := s.loader.Tree(stack)
	disk := eval.Disk{Dir: run.Folder}
	inputs, _ := expand.ReadInputs(root.Module, disk, os.Environ(), args.variables(run.Folder)) // the engine reports what is wrong with them
	x := expand.New(root, expand.Options{Variables: inputs, Disk: disk, Workspace: run.Workspace})

	if backend := root.Module.Settings().Backend; backend != nil {
		result.state = result.state.Evaluated(backendValue(x.Root(), backend.Body))
	}
	// The instances take the place of the blocks as they are written.
	result.reads = nil
	result.openCalls = nil
	for _, scope := range x.Modules() {
		for _, call := range scope.Module.OfKind("module") {
			s.addEvaluatedCall(result, scope, call)
		}
		for _, reader := range state.Readers(scope.Module) {
			result.hasReaders = true
			written := state.ReadBy(scope.Module, reader, s.loader.DiskPath(scope.Node.Dir), run)
			for _, instance := range scope.InstancesOf(reader) {
				result.reads = append(result.reads, read{s.originOf(reader), evaluatedRead(written, instance).Name()})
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
	source := state.TextOf(plain(scope.Eval(call.Argument("source"))))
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

// backendValue returns the settings of a backend block as an object.
func backendValue(root *expand.Scope, body *hclwrite.Body) cty.Value {
	values := map[string]cty.Value{}
	for _, item := range body.Items {
		if item.Body != nil {
			values[item.Name] = backendValue(root, item.Body)
		} else {
			values[item.Name] = plain(root.Eval(item.Value))
		}
	}
	return cty.ObjectVal(values)
}

// evaluatedRead fills in what is known of the state that one instance reads.
func evaluatedRead(written state.State, instance *expand.Instance) state.State {
	text := func(name, fallback, ifUnknown string) string {
		value, _ := instance.Argument(name)
		if text := cmp.Or(state.TextOf(plain(value)), fallback); state.IsKnown(text) {
			return text
		}
		return ifUnknown
	}
	config, _ := instance.Argument("config")
	read := written.Evaluated(plain(config))
	read.Backend = text("backend", "", written.Backend)
	read.Workspace = text("workspace", state.DefaultWorkspace, written.Workspace)
	return read
}

// plain returns a value without its marks.
func plain(value cty.Value) cty.Value {
	value, _ = eval.Settle(value).UnmarkDeep()
	return value
}
