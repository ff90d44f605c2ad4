package backend

import "github.com/tfgo-dev/tfgo/synth/tf"

// Kubernetes keeps state in a Kubernetes secret.
type Kubernetes struct {
	// Where the state is.
	SecretSuffix tf.String         `tf:"secret_suffix"`
	Namespace    tf.String         `tf:"namespace"`
	Labels       tf.Map[tf.String] `tf:"labels"`

	// Settings from the pod or a kubeconfig file.
	InClusterConfig       tf.Bool            `tf:"in_cluster_config"`
	LoadConfigFile        tf.Bool            `tf:"load_config_file"`
	ConfigPath            tf.String          `tf:"config_path"`
	ConfigPaths           tf.List[tf.String] `tf:"config_paths"`
	ConfigContext         tf.String          `tf:"config_context"`
	ConfigContextAuthInfo tf.String          `tf:"config_context_auth_info"`
	ConfigContextCluster  tf.String          `tf:"config_context_cluster"`

	// Settings given here. Only Terraform has ProxyURL.
	Host                 tf.String       `tf:"host"`
	ProxyURL             tf.String       `tf:"proxy_url"`
	Insecure             tf.Bool         `tf:"insecure"`
	ClusterCACertificate tf.String       `tf:"cluster_ca_certificate"`
	ClientCertificate    tf.String       `tf:"client_certificate"`
	ClientKey            tf.String       `tf:"client_key,sensitive"`
	Username             tf.String       `tf:"username"`
	Password             tf.String       `tf:"password,sensitive"`
	Token                tf.String       `tf:"token,sensitive"`
	Exec                 *KubernetesExec `tf:"exec,block"`

	Extra tf.Body `tf:",extra"`
}

// BackendType returns "kubernetes".
func (Kubernetes) BackendType() string { return "kubernetes" }

// KubernetesExec is a command that supplies credentials to the Kubernetes backend.
type KubernetesExec struct {
	APIVersion tf.String          `tf:"api_version"`
	Command    tf.String          `tf:"command"`
	Args       tf.List[tf.String] `tf:"args"`
	Env        tf.Map[tf.String]  `tf:"env"`

	Extra tf.Body `tf:",extra"`
}
