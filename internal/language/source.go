package language

import "strings"

// BuiltinProvider is the source of the provider that is part of the engines.
const BuiltinProvider = "terraform.io/builtin/terraform"

// ProviderSource returns one spelling for all sources that name the same
// provider: in lower case, with its namespace, and without the host of either
// engine's own registry. It does not check that the source is valid.
func ProviderSource(source string) string {
	source = WithoutDefaultHost(strings.ToLower(source))
	source = strings.TrimPrefix(source, "-/")
	switch {
	case source == "terraform":
		return BuiltinProvider
	case !strings.Contains(source, "/"):
		return "hashicorp/" + source
	}
	return source
}

// WithoutDefaultHost drops the host of either engine's own registry from the
// source of a provider or a module.
func WithoutDefaultHost(source string) string {
	host, rest, _ := strings.Cut(source, "/")
	host = strings.TrimSuffix(host, ":443")
	if host == "registry.terraform.io" || host == "registry.opentofu.org" {
		return rest
	}
	return source
}
