package backend

import "github.com/tfgo-dev/tfgo/synth/tf"

// Local keeps state in a file on this machine.
type Local struct {
	// The state file.
	Path tf.String `tf:"path"`

	// The folder for the states of other workspaces.
	WorkspaceDir tf.String `tf:"workspace_dir"`

	Extra tf.Body `tf:",extra"`
}

// BackendType returns "local".
func (Local) BackendType() string { return "local" }
