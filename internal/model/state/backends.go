package state

import (
	"cmp"
	"net/url"
	"path"
	"path/filepath"
	"strings"
)

// A backend has the rules by which both engines name a state of one type.
type backend struct {
	// server has the settings that say which service to ask. Two spellings may reach one service.
	server []string
	// store has the settings that name a container there. Each has to be given somehow.
	store []string
	// key returns the name of the state in that container.
	key func(s State) string
	// identifier is the setting that usually differs from one stack to the next.
	identifier string
}

var backends = map[string]backend{
	"azurerm":    {server: []string{"environment", "metadata_host"}, store: []string{"storage_account_name", "container_name"}, key: suffixed("key", "env:"), identifier: "key"},
	"cloud":      {store: []string{"organization"}, server: []string{"hostname"}, key: cloudKey, identifier: "workspace name"},
	"consul":     {server: []string{"address", "datacenter"}, key: suffixed("path", "-env:"), identifier: "path"},
	"cos":        {store: []string{"bucket"}, key: inFolder(""), identifier: "prefix"},
	"gcs":        {server: []string{"storage_custom_endpoint", "universe_domain"}, store: []string{"bucket"}, key: gcsKey, identifier: "prefix"},
	"http":       {key: httpKey, identifier: "address"},
	"kubernetes": {server: []string{"host", "config_path", "config_context", "config_context_cluster"}, key: kubernetesKey, identifier: "secret_suffix"},
	"local":      {key: localKey, identifier: "path"},
	"oci":        {store: []string{"namespace", "bucket"}, server: []string{"region"}, key: prefixed("tf-state-env", "terraform.tfstate"), identifier: "key"},
	"oss":        {store: []string{"bucket"}, key: inFolder("env:"), identifier: "prefix"},
	"pg":         {server: []string{"conn_str"}, key: pgKey, identifier: "schema_name"},
	"remote":     {store: []string{"organization"}, server: []string{"hostname"}, key: remoteKey, identifier: "workspace name"},
	"s3":         {server: []string{"endpoint", "endpoints.s3"}, store: []string{"bucket"}, key: prefixed("env:", Unknown), identifier: "key"},
}

// serverDefaults has what a setting of a server means when it is left out, where
// that is not "the usual one". Unknown ones come from the environment.
var serverDefaults = map[string]string{
	"address":     Unknown,
	"conn_str":    Unknown,
	"environment": "public",
	"hostname":    "app.terraform.io",
}

// suffixed is the rule that puts a workspace's name after that of the default state.
func suffixed(setting, separator string) func(State) string {
	return func(s State) string {
		if s.Workspace == DefaultWorkspace {
			return s.setting(setting, Unknown)
		}
		return s.setting(setting, Unknown) + separator + s.Workspace
	}
}

// prefixed is the rule that keeps the other workspaces under workspace_key_prefix.
func prefixed(defaultPrefix, defaultKey string) func(State) string {
	return func(s State) string {
		key := s.identifier("key", defaultKey)
		if s.Workspace == DefaultWorkspace {
			return key
		}
		return path.Join(s.setting("workspace_key_prefix", defaultPrefix), s.Workspace, key)
	}
}

// inFolder is the rule that keeps all the workspaces under prefix.
func inFolder(defaultPrefix string) func(State) string {
	return func(s State) string {
		prefix, key := s.setting("prefix", defaultPrefix), s.setting("key", "terraform.tfstate")
		if s.Partial && s.Settings["prefix"] == "" && s.Settings["key"] == "" {
			return Unknown
		}
		if s.Workspace == DefaultWorkspace {
			return path.Join(prefix, key)
		}
		return path.Join(prefix, s.Workspace, key)
	}
}

func gcsKey(s State) string {
	prefix := strings.TrimLeft(s.identifier("prefix", ""), "/")
	if prefix == Unknown {
		return Unknown + s.Workspace + ".tfstate" // the prefix may be empty
	}
	return path.Join(prefix, s.Workspace+".tfstate")
}

// httpKey leaves the credentials out of the address.
func httpKey(s State) string {
	address := s.setting("address", Unknown)
	parsed, err := url.Parse(address)
	if err != nil {
		return address
	}
	parsed.User = nil
	return parsed.String()
}

func kubernetesKey(s State) string {
	return s.identifier("namespace", "default") + "/tfstate-" + s.Workspace + "-" + s.setting("secret_suffix", Unknown)
}

func pgKey(s State) string {
	return s.identifier("schema_name", "terraform_remote_state") + "." + s.setting("table_name", "states") + "/" + s.Workspace
}

func remoteKey(s State) string {
	if name := s.setting("workspaces.name", ""); name != "" {
		return name
	}
	prefix := s.setting("workspaces.prefix", Unknown)
	return prefix + strings.TrimPrefix(s.Workspace, prefix)
}

// cloudKey is the workspace itself, which has the same name here and there.
func cloudKey(s State) string {
	if s.Workspace == DefaultWorkspace { // none is selected yet
		return s.setting("workspaces.name", Unknown)
	}
	return s.setting("workspaces.name", s.Workspace)
}

// The places of the local backend's files, unless it is told otherwise.
const (
	LocalFile       = "terraform.tfstate"
	LocalWorkspaces = "terraform.tfstate.d"
)

func localKey(s State) string {
	if s.Workspace == DefaultWorkspace {
		return s.locate(s.setting("path", LocalFile))
	}
	return s.locate(s.setting("workspace_dir", LocalWorkspaces) + "/" + s.Workspace + "/" + LocalFile)
}

// locate returns the clean, slash-separated path of a file that the engine opens.
func (s State) locate(name string) string {
	name = filepath.ToSlash(name)
	if _, afterUnknown, found := strings.Cut(name, Unknown); found && strings.Contains(afterUnknown, "./") {
		// There is no telling what ".." takes away from an unknown part.
		return Unknown + name[strings.LastIndex(name, "./")+1:]
	}
	if path.IsAbs(name) || filepath.IsAbs(name) || strings.HasPrefix(name, Unknown) {
		return path.Clean(name)
	}
	return path.Join(filepath.ToSlash(s.Folder), name)
}

// Identifier returns the setting by which stacks on this backend are told apart.
func (s State) Identifier() string { return cmp.Or(backends[s.Backend].identifier, "settings") }

// IsNamedBy reports whether a setting has a part in saying which state this is.
func (s State) IsNamedBy(setting string) bool {
	with := func(text string) State { return s.With(map[string]string{setting: text}) }
	return with("a").IsElsewhereThan(with("b"))
}

// HasWorkspaces reports whether the selected workspace chooses among several states.
func (s State) HasWorkspaces() bool {
	switch s.Backend {
	case "http":
		return false
	case "cloud", "remote":
		return s.Settings["workspaces.name"] == ""
	}
	return true
}
