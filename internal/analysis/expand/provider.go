package expand

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
	"github.com/tfgo-dev/tfgo/internal/model"
)

// Provider returns the instance of the provider block that a resource or the
// like gets, in its own module or in a caller. It returns nil if no block
// configures its provider, and false if it is not known which instance it gets.
func (i *Instance) Provider() (provider *Instance, known bool) {
	config, hasProvider := i.Block.ProviderConfig()
	if !hasProvider {
		return nil, true
	}
	return i.findProvider(config, keyOf(i, config))
}

func keyOf(chooser *Instance, config model.ProviderConfig) cty.Value {
	if config.Key == nil {
		return cty.NilVal
	}
	return chooser.Eval(config.Key)
}

// findProvider follows a configuration that the instance names up through the callers.
func (i *Instance) findProvider(config model.ProviderConfig, key cty.Value) (*Instance, bool) {
	s := i.Scope
	if s.Call != nil {
		if passed, ok := s.Call.passed(config); ok {
			return s.Call.findProvider(passed, keyOf(s.Call, passed))
		}
	}
	if b := s.Module.Lookup(config.Address()); b != nil {
		return withKey(s.InstancesOf(b), key)
	}
	if s.Call == nil || config.Alias != "" {
		return nil, true
	}
	// A default configuration is inherited by the provider's source, not by its name.
	source := s.Module.Requirement(config.Name).Source
	caller := s.Call.Scope.Module
	if caller.Requirement(config.Name).Source != source {
		for name, required := range caller.Settings().Requirements {
			if required.Source == source {
				config.Name = name
			}
		}
	}
	return s.Call.findProvider(config, key)
}

// passed returns the caller's configuration that a module block gives for one of the module's.
func (i *Instance) passed(inside model.ProviderConfig) (model.ProviderConfig, bool) {
	providers, _ := i.Block.Argument("providers").(*hclwrite.Object)
	if providers == nil {
		return model.ProviderConfig{}, false
	}
	for _, entry := range providers.Entries {
		if name, ok := model.ParseProviderConfig(entry.Key); ok && name.String() == inside.String() {
			return model.ParseProviderConfig(entry.Value)
		}
	}
	return model.ProviderConfig{}, false
}

func withKey(instances []*Instance, key cty.Value) (*Instance, bool) {
	for _, i := range instances {
		if i.Key == cty.NilVal || key != cty.NilVal && key.IsKnown() && i.Key.RawEquals(eval.Plain(key)) {
			return i, true
		}
	}
	return nil, false
}
