package model

import (
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
)

// An Endpoint is the from or to of a moved, removed or import block: any module
// calls, and then perhaps a resource.
type Endpoint []EndpointStep

// An EndpointStep is one module call or resource of an Endpoint.
type EndpointStep struct {
	Address string        // inside its module, such as module.app or aws_vpc.main
	Key     hclwrite.Expr // of one instance, or nil
}

// IsModule reports whether the step is a module call.
func (s EndpointStep) IsModule() bool { return strings.HasPrefix(s.Address, "module.") }

// ParseEndpoint reads an address such as module.app["a"].aws_vpc.main[0]. For
// anything else, such as an attribute of a resource, ok is false.
func ParseEndpoint(x hclwrite.Expr) (endpoint Endpoint, ok bool) {
	base, steps := syntax.Steps(x)
	root := syntax.Word(base)
	for {
		isValue := root == "var" || root == "local" || root == "each" || root == "count" || language.IsBuiltinRoot(root)
		var step EndpointStep
		step.Address, steps = splitAddress(root, steps)
		if root == "" || isValue || !strings.Contains(step.Address, ".") {
			return nil, false
		}
		if len(steps) > 0 {
			if index, hasKey := steps[0].(*hclwrite.Index); hasKey {
				step.Key = index.Key
				steps = steps[1:]
			}
		}
		endpoint = append(endpoint, step)
		if len(steps) == 0 {
			return endpoint, true
		}
		next, isName := steps[0].(*hclwrite.Attr)
		if !isName || !step.IsModule() {
			return nil, false
		}
		root = next.Name
		steps = steps[1:]
	}
}

// IsModule reports whether the endpoint is a module call, and not a resource.
func (e Endpoint) IsModule() bool { return e[len(e)-1].IsModule() }

// Declaration returns the address without its keys.
func (e Endpoint) Declaration() string {
	addresses := make([]string, len(e))
	for i, step := range e {
		addresses[i] = step.Address
	}
	return strings.Join(addresses, ".")
}

// HasType reports whether the step is a resource of a type.
func (s EndpointStep) HasType(resourceType string) bool {
	return strings.HasPrefix(s.Address, resourceType+".")
}
