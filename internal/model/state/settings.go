package state

import (
	"slices"
	"strings"
)

// pathSettings are the settings of any backend that name a file or a folder.
var pathSettings = []string{
	"assume_role_with_web_identity.web_identity_token_file", "ca_file", "cert_file", "client_certificate_path",
	"client_id_file_path", "client_secret_file_path", "config_path", "config_paths", "credentials", "custom_ca_bundle",
	"key_file", "oidc_token_file_path", "private_key_path", "shared_config_files", "shared_credentials_dir",
	"shared_credentials_file", "shared_credentials_files",
}

// IsPath reports whether the text of a setting is a path that, unless it is
// absolute, starts in the directory where the engine runs.
func IsPath(backend, setting, text string) bool {
	if backend == "local" {
		return text != ""
	}
	// A path may start in the home directory, and credentials may be JSON instead.
	text = strings.TrimSpace(text)
	return slices.Contains(pathSettings, setting) && text != "" && !strings.ContainsAny(text[:1], "~${")
}

// IsListOfBlocks reports whether terraform_remote_state takes a nested block of a
// backend as a list of objects. On one block the engines disagree.
func IsListOfBlocks(backend, block string, isOpenTofu bool) bool {
	switch backend + "." + block {
	case "cos.assume_role", "oss.assume_role":
		return true
	case "kubernetes.exec":
		return isOpenTofu
	}
	return false
}

// secretSettings are the settings of any backend that may hold a credential.
var secretSettings = []string{
	"access_key", "access_token", "client_certificate", "client_certificate_password", "client_key", "client_private_key_pem",
	"client_secret", "conn_str", "credentials", "customer_provided_key", "encryption_key", "headers", "http_auth",
	"oidc_request_token", "oidc_token", "password", "private_key", "private_key_password", "sas_token", "secret_id",
	"secret_key", "security_token", "sse_customer_key", "token", "web_identity_token",
}

// IsSecret reports whether a setting, given by its dotted name, may hold a credential.
func IsSecret(setting string) bool {
	return slices.ContainsFunc(strings.Split(setting, "."), func(name string) bool { return slices.Contains(secretSettings, name) })
}
