// Package backend has the typed settings of the places where state is kept.
//
//	synth.Terraform(file, synth.TerraformArgs{
//		Backend: backend.S3{Bucket: tf.Str("state"), Key: tf.Str("network"), UseLockfile: tf.True},
//	})
//
// Each struct has the arguments of both engines. None is required, since
// "init -backend-config" or the environment may supply any of them, which is
// also the way to pass a secret: a literal one is refused unless it is wrapped
// in tf.Plaintext. Extra takes arguments that are newer than this package.
package backend

// All returns the zero value of each typed backend.
func All() []interface{ BackendType() string } {
	return []interface{ BackendType() string }{
		AzureRM{}, Consul{}, GCS{}, HTTP{}, Kubernetes{}, Local{}, PG{}, Remote{}, S3{},
	}
}
