package refactor

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
	"github.com/tfgo-dev/tfgo/internal/analysis/expand"
)

// providerArgument is the name under which a change to a provider's configuration is reported.
const providerArgument = "provider"

// A provider is the configuration that some resources of a stack get.
type provider struct {
	address string // of its block, whether there is one or not
	values  cty.Value
	text    string // its source and its values
}

// providerOf returns the configuration that an instance gets.
func (s *stack) providerOf(i *expand.Instance) *provider {
	config, _ := i.Block.ProviderConfig()
	p := &provider{address: config.Address(), values: cty.EmptyObjectVal}
	block, known := i.Provider()
	if block != nil {
		p.address = block.Address
	}
	if existing := s.providers[p.address]; existing != nil {
		return existing
	}
	if block != nil {
		p.values = block.Values()
	} else if !known {
		p.values = cty.StringVal(p.address)
	}
	requirement, _ := i.Scope.Module.ProviderOf(i.Block)
	p.text = requirement.Source + eval.Fingerprint(p.values, eval.Reference.String)
	s.providers[p.address] = p
	return p
}

// A providerRule says when two objects count as having the same provider.
type providerRule int

const (
	// sameValues asks for equal configurations.
	sameValues providerRule = iota
	// sameBlock also takes a block that has been edited for itself, as the engines do.
	sameBlock
	anyProvider
)

// provider spells the provider of an object.
func (l *likeness) provider(o *object) string {
	p := o.provider
	if p == nil || l.providerRule == anyProvider {
		return ""
	}
	if _, known := l.providers[p]; !known {
		l.providers[p] = l.value(o, p.values)
		if twin := o.stack.twin; l.providerRule == sameBlock && twin != nil && !twin.hasProvider(p.text) {
			l.providers[p] = p.address
		}
	}
	return l.providers[p]
}

func (s *stack) hasProvider(text string) bool {
	for _, p := range s.providers {
		if p.text == text {
			return true
		}
	}
	return false
}
