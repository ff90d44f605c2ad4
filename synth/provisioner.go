package synth

import "github.com/tfgo-dev/tfgo/synth/tf"

// A Provisioner is LocalExec, RemoteExec, FileCopy or OtherProvisioner. Inside
// one, tf.Self is the resource.
type Provisioner interface {
	// ProvisionerType returns the label of the provisioner block.
	ProvisionerType() string
}

// The values of a provisioner's When and OnFailure.
const (
	Create   tf.Keyword = "create"
	Destroy  tf.Keyword = "destroy"
	Continue tf.Keyword = "continue"
	Fail     tf.Keyword = "fail"
)

// LocalExec runs a command on the machine that runs the engine.
type LocalExec struct {
	Command     tf.String          `tf:"command,required"`
	Interpreter tf.List[tf.String] `tf:"interpreter"`
	WorkingDir  tf.String          `tf:"working_dir"`
	Environment tf.Map[tf.String]  `tf:"environment"`
	Quiet       tf.Bool            `tf:"quiet"`
	When        tf.Keyword         `tf:"when"`
	OnFailure   tf.Keyword         `tf:"on_failure"`
	Connection  *Connection        `tf:"connection,block"`
	Extra       tf.Body            `tf:",extra"`
}

// RemoteExec runs commands on the resource.
type RemoteExec struct {
	Inline     tf.List[tf.String] `tf:"inline"`
	Script     tf.String          `tf:"script"`
	Scripts    tf.List[tf.String] `tf:"scripts"`
	When       tf.Keyword         `tf:"when"`
	OnFailure  tf.Keyword         `tf:"on_failure"`
	Connection *Connection        `tf:"connection,block"`
	Extra      tf.Body            `tf:",extra"`
}

// FileCopy is the file provisioner, which copies a file or text to the resource.
type FileCopy struct {
	Source      tf.String   `tf:"source"`
	Content     tf.String   `tf:"content"`
	Destination tf.String   `tf:"destination,required"`
	When        tf.Keyword  `tf:"when"`
	OnFailure   tf.Keyword  `tf:"on_failure"`
	Connection  *Connection `tf:"connection,block"`
	Extra       tf.Body     `tf:",extra"`
}

// OtherProvisioner is a provisioner that neither engine has built in. Its
// resource has to be Unchecked.
type OtherProvisioner struct {
	Type       string      `tf:",label"`
	When       tf.Keyword  `tf:"when"`
	OnFailure  tf.Keyword  `tf:"on_failure"`
	Connection *Connection `tf:"connection,block"`
	Args       tf.Body     `tf:",extra"`
}

// ProvisionerType returns "local-exec".
func (LocalExec) ProvisionerType() string { return "local-exec" }

// ProvisionerType returns "remote-exec".
func (RemoteExec) ProvisionerType() string { return "remote-exec" }

// ProvisionerType returns "file".
func (FileCopy) ProvisionerType() string { return "file" }

// ProvisionerType returns the provisioner's Type.
func (p OtherProvisioner) ProvisionerType() string { return p.Type }

// Connection says how a provisioner reaches the resource.
type Connection struct {
	Type           tf.String `tf:"type"`
	Host           tf.String `tf:"host"` // required here or in the resource's own connection
	Port           tf.Number `tf:"port"`
	User           tf.String `tf:"user"`
	Password       tf.String `tf:"password,sensitive"`
	Timeout        tf.String `tf:"timeout"`
	ScriptPath     tf.String `tf:"script_path"`
	TargetPlatform tf.String `tf:"target_platform"`

	// For SSH.
	PrivateKey         tf.String `tf:"private_key,sensitive"`
	Certificate        tf.String `tf:"certificate"`
	HostKey            tf.String `tf:"host_key"`
	Agent              tf.Bool   `tf:"agent"`
	AgentIdentity      tf.String `tf:"agent_identity"`
	ProxyScheme        tf.String `tf:"proxy_scheme"`
	ProxyHost          tf.String `tf:"proxy_host"`
	ProxyPort          tf.Number `tf:"proxy_port"`
	ProxyUserName      tf.String `tf:"proxy_user_name"`
	ProxyUserPassword  tf.String `tf:"proxy_user_password,sensitive"`
	BastionHost        tf.String `tf:"bastion_host"`
	BastionHostKey     tf.String `tf:"bastion_host_key"`
	BastionPort        tf.Number `tf:"bastion_port"`
	BastionUser        tf.String `tf:"bastion_user"`
	BastionPassword    tf.String `tf:"bastion_password,sensitive"`
	BastionPrivateKey  tf.String `tf:"bastion_private_key,sensitive"`
	BastionCertificate tf.String `tf:"bastion_certificate"`

	// For WinRM.
	HTTPS    tf.Bool   `tf:"https"`
	Insecure tf.Bool   `tf:"insecure"`
	CACert   tf.String `tf:"cacert"`
	UseNTLM  tf.Bool   `tf:"use_ntlm"`

	Extra tf.Body `tf:",extra"`
}
