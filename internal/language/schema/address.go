package schema

import (
	"fmt"
	"strings"

	tfaddr "github.com/hashicorp/terraform-registry-address"

	"github.com/tfgo-dev/tfgo/internal/language"
)

// Builtin is the address of the provider that is part of the engines.
var Builtin = Address{"terraform.io", "builtin", "terraform"}

// An Address is the source of a provider, in lower case.
type Address struct {
	Host      string // "" for the engine's own registry
	Namespace string
	Name      string
}

// ParseAddress reads [[HOST/]NAMESPACE/]NAME, with the engines' defaults.
func ParseAddress(source string) (Address, error) {
	parsed, err := tfaddr.ParseProviderSource(source)
	a := Address{Namespace: parsed.Namespace, Name: parsed.Type}
	if strings.Count(source, "/") == 2 {
		a.Host = parsed.Hostname.ForDisplay()
	}
	// A module's source has three parts too, but starts with no host.
	looksLikeModule := a.Host != "" && a.Host != "localhost" && !strings.ContainsAny(a.Host, ".:")
	if err != nil || looksLikeModule {
		return Address{}, fmt.Errorf("%q is not a provider source; write [HOST/]NAMESPACE/NAME, such as hashicorp/aws", source)
	}
	if !parsed.HasKnownNamespace() || parsed.IsLegacy() {
		if a.Name == Builtin.Name {
			return Builtin, nil
		}
		a.Namespace = "hashicorp"
	}
	return a, nil
}

// Short drops the host if it is the registry of either engine. Two addresses
// name the same provider if their short forms are equal.
func (a Address) Short() Address {
	if a.Host != "" && language.WithoutDefaultHost(a.Host+"/") == "" {
		a.Host = ""
	}
	return a
}

func (a Address) String() string {
	return strings.TrimPrefix(a.Host+"/"+a.Namespace+"/"+a.Name, "/")
}
