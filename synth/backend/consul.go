package backend

import "github.com/tfgo-dev/tfgo/synth/tf"

// Consul keeps state in Consul's key-value store.
type Consul struct {
	// Where and how the state is stored.
	Path       tf.String `tf:"path"`
	Datacenter tf.String `tf:"datacenter"`
	Gzip       tf.Bool   `tf:"gzip"`
	Lock       tf.Bool   `tf:"lock"`

	// How to reach the agent.
	Address     tf.String `tf:"address"`
	Scheme      tf.String `tf:"scheme"`
	AccessToken tf.String `tf:"access_token,sensitive"`
	HTTPAuth    tf.String `tf:"http_auth,sensitive"`
	CAFile      tf.String `tf:"ca_file"`
	CertFile    tf.String `tf:"cert_file"`
	KeyFile     tf.String `tf:"key_file"`

	Extra tf.Body `tf:",extra"`
}

// BackendType returns "consul".
func (Consul) BackendType() string { return "consul" }
