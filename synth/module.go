package synth

import (
	"reflect"

	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/synth/tf"
)

// ModuleArgs are the arguments of a call to a module that has no bindings.
type ModuleArgs struct {
	Source  string `tf:"source,first,required"`
	Version string `tf:"version,first"`
	// Providers maps the module's provider addresses, such as "aws.west", to the caller's.
	Providers map[string]tf.Provider `tf:"providers"`
	Inputs    tf.Body                `tf:",extra"`
	DependsOn []any                  `tf:"depends_on,last"`
	Lifecycle *Lifecycle             `tf:"lifecycle,block,last"` // OpenTofu only
}

// Module calls a module that has no bindings. The result's Get reads its outputs.
func Module(file *File, name string, args ModuleArgs) tf.Any {
	return plain(file, "module", &args, name)
}

// Call calls a module that is written in Go. The inputs are a struct whose tf
// tags name the module's variables, and any of the fields of ModuleArgs; those
// of Outputs name its outputs. Synthesis checks both against the module, and
// fills in the source. A module's package usually wraps it:
//
//	func Call(file *synth.File, name string, inputs Inputs) *Outputs {
//		return synth.Call[Outputs](file, name, Stack, inputs)
//	}
func Call[Outputs any](file *File, name string, module *Stack, inputs any) *Outputs {
	return declare[*Outputs](file, &expr.Block{
		Type: "module", Labels: []string{name}, Body: expr.BodyOf(inputs),
		GoType: reflect.TypeFor[*Outputs](), Calls: module.required(),
	})
}

// RemoteStateArgs are the arguments of RemoteState.
type RemoteStateArgs struct {
	// Workspace is the other stack's workspace. It is by default the one that this
	// stack runs in; tf.Str("default") reads one state from every workspace.
	Workspace tf.String `tf:"workspace"`
	// Config adds to the settings of the other stack's backend, or replaces some.
	Config    tf.Object `tf:"config"`
	DependsOn []any     `tf:"depends_on,last"`
}

// RemoteState reads the outputs of another stack through terraform_remote_state,
// from the backend that the stack declares. The tf tags of Outputs name them.
// An output that is sensitive there is sensitive here too.
func RemoteState[Outputs any](file *File, name string, other *Stack, args RemoteStateArgs) *Outputs {
	state := declare[tf.Any](file, &expr.Block{
		Type: "data", Labels: []string{"terraform_remote_state", name}, Body: expr.BodyOf(&args),
		GoType: reflect.TypeFor[*Outputs](), Reads: other.required(),
	})
	return tf.Get[*Outputs](state, "outputs")
}
