package schema

import (
	"fmt"
	"regexp"
	"strings"
)

// Builtin is the address of the provider that is part of the engines.
var Builtin = Address{"terraform.io", "builtin", "terraform"}

// An Address is the source of a provider, in lower case.
type Address struct {
	Host      string // "" for the engine's own registry
	Namespace string
	Name      string
}

var addressPattern = regexp.MustCompile(
	`^(?:(?:([\pL\pN][\pL\pN.-]*[.:][\pL\pN]+|localhost)/)?([\pL\pN][\pL\pN_-]*|-)/)?([\pL\pN][\pL\pN_-]*)$`)

// ParseAddress reads [[HOST/]NAMESPACE/]NAME, with the engines' defaults.
func ParseAddress(source string) (Address, error) {
	parts := addressPattern.FindStringSubmatch(strings.ToLower(source))
	if parts == nil {
		return Address{}, fmt.Errorf("%q is not a provider source; write [HOST/]NAMESPACE/NAME, such as hashicorp/aws", source)
	}
	a := Address{Host: strings.TrimSuffix(parts[1], ":443"), Namespace: parts[2], Name: parts[3]}
	if a.Namespace == "" || a.Namespace == "-" {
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
	if a.Host == "registry.terraform.io" || a.Host == "registry.opentofu.org" {
		a.Host = ""
	}
	return a
}

func (a Address) String() string {
	return strings.TrimPrefix(a.Host+"/"+a.Namespace+"/"+a.Name, "/")
}
