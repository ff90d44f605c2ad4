package backend

import "github.com/tfgo-dev/tfgo/synth/tf"

// HTTP keeps state behind a REST endpoint.
type HTTP struct {
	// Where the state is.
	Address      tf.String `tf:"address"`
	UpdateMethod tf.String `tf:"update_method"`

	// How it is locked.
	LockAddress   tf.String `tf:"lock_address"`
	LockMethod    tf.String `tf:"lock_method"`
	UnlockAddress tf.String `tf:"unlock_address"`
	UnlockMethod  tf.String `tf:"unlock_method"`

	// Who accesses it. Only OpenTofu has Headers.
	Username tf.String         `tf:"username"`
	Password tf.String         `tf:"password,sensitive"`
	Headers  tf.Map[tf.String] `tf:"headers,sensitive"`

	// TLS.
	ClientCACertificatePEM tf.String `tf:"client_ca_certificate_pem"`
	ClientCertificatePEM   tf.String `tf:"client_certificate_pem"`
	ClientPrivateKeyPEM    tf.String `tf:"client_private_key_pem,sensitive"`
	SkipCertVerification   tf.Bool   `tf:"skip_cert_verification"`

	// Retries; the waits are in seconds.
	RetryMax     tf.Number `tf:"retry_max"`
	RetryWaitMin tf.Number `tf:"retry_wait_min"`
	RetryWaitMax tf.Number `tf:"retry_wait_max"`

	Extra tf.Body `tf:",extra"`
}

// BackendType returns "http".
func (HTTP) BackendType() string { return "http" }
