package backend

import "github.com/tfgo-dev/tfgo/synth/tf"

// GCS keeps state in a Google Cloud Storage bucket.
type GCS struct {
	// Where the state is.
	Bucket tf.String `tf:"bucket"`
	Prefix tf.String `tf:"prefix"`

	// How it is encrypted.
	EncryptionKey    tf.String `tf:"encryption_key,sensitive"`
	KMSEncryptionKey tf.String `tf:"kms_encryption_key"`

	// Who accesses it.
	Credentials                        tf.String          `tf:"credentials,sensitive"`
	AccessToken                        tf.String          `tf:"access_token,sensitive"`
	ImpersonateServiceAccount          tf.String          `tf:"impersonate_service_account"`
	ImpersonateServiceAccountDelegates tf.List[tf.String] `tf:"impersonate_service_account_delegates"`

	// How to reach the service. Only OpenTofu has UniverseDomain.
	StorageCustomEndpoint tf.String `tf:"storage_custom_endpoint"`
	UniverseDomain        tf.String `tf:"universe_domain"`

	Extra tf.Body `tf:",extra"`
}

// BackendType returns "gcs".
func (GCS) BackendType() string { return "gcs" }
