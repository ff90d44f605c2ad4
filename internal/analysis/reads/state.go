package reads

import (
	"cmp"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
	"github.com/tfgo-dev/tfgo/internal/analysis/expand"
	"github.com/tfgo-dev/tfgo/internal/model/state"
)

// State returns the state that one instance of a data source reads. It fills in
// what the instance's values add to the state as it is written.
func State(written state.State, instance *expand.Instance) state.State {
	text := func(name, fallback, ifUnknown string) string {
		value, _ := instance.Argument(name)
		if text := cmp.Or(Text(value), fallback); state.IsKnown(text) {
			return text
		}
		return ifUnknown
	}
	if instance.Block.Labels[0] == state.CloudReaderType {
		organization := text("organization", "", written.Settings["organization"])
		return state.InCloud(organization, text("workspace", "", written.Settings["workspaces.name"]))
	}
	config, _ := instance.Argument("config")
	read := written.Evaluated(plain(config))
	read.Backend = text("backend", "", written.Backend)
	read.Workspace = text("workspace", state.DefaultWorkspace, written.Workspace)
	return read
}

// OwnState is State for the state that a root module writes.
func OwnState(written state.State, root *expand.Scope) state.State {
	if !written.IsComputed() {
		return written
	}
	return written.Evaluated(plain(Backend(root)))
}

// Backend returns the settings of a root module's backend as an object.
func Backend(root *expand.Scope) cty.Value {
	if backend := root.Module.Settings().Backend; backend != nil {
		return objectOf(root, backend.Body)
	}
	return cty.EmptyObjectVal
}

func objectOf(root *expand.Scope, body *hclwrite.Body) cty.Value {
	values := map[string]cty.Value{}
	for _, item := range body.Items {
		if item.Body != nil {
			values[item.Name] = objectOf(root, item.Body)
		} else {
			values[item.Name] = eval.Settle(root.Eval(item.Value))
		}
	}
	return cty.ObjectVal(values)
}

// Text is state.TextOf for a value that may have marks.
func Text(value cty.Value) string { return state.TextOf(plain(value)) }

func plain(value cty.Value) cty.Value {
	value, _ = eval.Settle(value).UnmarkDeep()
	return value
}
