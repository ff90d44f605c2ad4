package synth

import "github.com/tfgo-dev/tfgo/synth/tf"

// TerraformArgs are the arguments of a terraform block.
type TerraformArgs struct {
	RequiredVersion string       `tf:"required_version"`
	Experiments     []tf.Keyword `tf:"experiments"`
	Language        tf.Keyword   `tf:"language"`

	// RequiredProviders has the providers by local name. Synthesis adds those whose
	// bindings the stack uses, and their Source where it is left out, unless the
	// stack has the option ExactProviders.
	RequiredProviders map[string]Requirement `tf:"required_providers,block,body"`

	Backend      Backend        `tf:"backend,block"`
	Cloud        *Cloud         `tf:"cloud,block"`
	ProviderMeta []ProviderMeta `tf:"provider_meta,block"`
	Encryption   *Encryption    `tf:"encryption,block"` // OpenTofu only
	Extra        tf.Body        `tf:",extra"`
}

// Terraform declares a terraform block.
func Terraform(file *File, args TerraformArgs) tf.Any { return plain(file, "terraform", &args) }

// LanguageArgs are the arguments of a language block.
type LanguageArgs struct {
	Edition        tf.Keyword      `tf:"edition"`
	Experiments    []tf.Keyword    `tf:"experiments"`
	CompatibleWith *CompatibleWith `tf:"compatible_with,block"`
	Extra          tf.Body         `tf:",extra"`
}

// CompatibleWith gives the versions of the software that can use a module.
type CompatibleWith struct {
	OpenTofu string  `tf:"opentofu"` // a constraint, such as ">= 1.12"
	Extra    tf.Body `tf:",extra"`   // other software, by its name
}

// Language declares a language block. Only OpenTofu has it, from 1.12.
func Language(file *File, args LanguageArgs) tf.Any { return plain(file, "language", &args) }

// A Requirement is one entry of required_providers.
type Requirement struct {
	Source  string `tf:"source,omitempty"`
	Version string `tf:"version,omitempty"`
	// ConfigurationAliases lists the configurations that callers pass in, such as "aws.west".
	ConfigurationAliases []string `tf:"configuration_aliases,address,omitempty"`
}

// A Backend is a struct of package backend, or OtherBackend.
type Backend interface {
	// BackendType returns the label of the backend block.
	BackendType() string
}

// OtherBackend is a backend that package backend lacks.
type OtherBackend struct {
	Type string  `tf:",label"`
	Args tf.Body `tf:",extra"`
}

// BackendType returns the backend's Type.
func (b OtherBackend) BackendType() string { return b.Type }

// Cloud keeps state in HCP Terraform or a service like it.
type Cloud struct {
	Hostname     tf.String        `tf:"hostname"`
	Organization tf.String        `tf:"organization"`
	Token        tf.String        `tf:"token,sensitive"`
	Workspaces   *CloudWorkspaces `tf:"workspaces,block"`
	Extra        tf.Body          `tf:",extra"`
}

// CloudWorkspaces chooses the workspaces of a Cloud.
type CloudWorkspaces struct {
	Name    tf.String `tf:"name"`
	Project tf.String `tf:"project"`
	Tags    any       `tf:"tags"` // a list, or in Terraform also a map
	Extra   tf.Body   `tf:",extra"`
}

// ProviderMeta passes a module's details to a provider.
type ProviderMeta struct {
	Provider string  `tf:",label"`
	Args     tf.Body `tf:",extra"`
}

// Encryption is OpenTofu's encryption of state and plans. Its parts refer to each
// other by address, as in tf.Ref[tf.Any]("method.aes_gcm.main").
type Encryption struct {
	KeyProviders           []KeyProvider      `tf:"key_provider,block"`
	Methods                []EncryptionMethod `tf:"method,block"`
	State                  *Encrypted         `tf:"state,block"`
	Plan                   *Encrypted         `tf:"plan,block"`
	RemoteStateDataSources *EncryptedRemotes  `tf:"remote_state_data_sources,block"`
	Extra                  tf.Body            `tf:",extra"`
}

// A KeyProvider supplies the keys of an EncryptionMethod.
type KeyProvider struct {
	Type       string    `tf:",label"` // pbkdf2, aws_kms, gcp_kms, azure_vault, openbao or external
	Name       string    `tf:",label"`
	Passphrase tf.String `tf:"passphrase,sensitive"` // for pbkdf2
	Args       tf.Body   `tf:",extra"`
}

// An EncryptionMethod is a way to encrypt.
type EncryptionMethod struct {
	Type string  `tf:",label"` // aes_gcm, external or unencrypted
	Name string  `tf:",label"`
	Keys tf.Any  `tf:"keys"`
	Args tf.Body `tf:",extra"`
}

// Encrypted says how state or plans are encrypted.
type Encrypted struct {
	Method   tf.Any     `tf:"method"`
	Enforced tf.Bool    `tf:"enforced"`
	Fallback *Encrypted `tf:"fallback,block"`
	Extra    tf.Body    `tf:",extra"`
}

// EncryptedRemotes says how to read the state of other configurations.
type EncryptedRemotes struct {
	Default *Encrypted        `tf:"default,block"`
	Sources []EncryptedRemote `tf:"remote_state_data_source,block"`
	Extra   tf.Body           `tf:",extra"`
}

// EncryptedRemote says how to read one terraform_remote_state.
type EncryptedRemote struct {
	Name     string     `tf:",label"`
	Method   tf.Any     `tf:"method"`
	Fallback *Encrypted `tf:"fallback,block"`
	Extra    tf.Body    `tf:",extra"`
}
