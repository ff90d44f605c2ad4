package backend

import "github.com/tfgo-dev/tfgo/synth/tf"

// Remote keeps state, and may run operations, in HCP Terraform or a service like it.
type Remote struct {
	Hostname     tf.String         `tf:"hostname"`
	Organization tf.String         `tf:"organization"`
	Token        tf.String         `tf:"token,sensitive"`
	Workspaces   *RemoteWorkspaces `tf:"workspaces,block"`

	Extra tf.Body `tf:",extra"`
}

// BackendType returns "remote".
func (Remote) BackendType() string { return "remote" }

// RemoteWorkspaces selects one workspace by name, or several by prefix.
type RemoteWorkspaces struct {
	Name   tf.String `tf:"name"`
	Prefix tf.String `tf:"prefix"`

	Extra tf.Body `tf:",extra"`
}
