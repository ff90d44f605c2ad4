package model

import (
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
)

// Settings are what the terraform blocks of a module say, with overrides merged.
type Settings struct {
	Requirements map[string]Requirement // by local name
	// RequiredIn is the block that holds required_providers, or nil. An override
	// counts only if no other block does.
	RequiredIn *Block

	Backend   *hclwrite.Item // the backend or cloud block, or nil
	BackendIn *Block
}

// A Requirement is an entry of required_providers.
type Requirement struct {
	Name    string
	Source  string   // as language.ProviderSource spells it
	Version string   // a constraint, or ""
	Aliases []string // the configurations that callers pass in, such as aws.west

	Item *hclwrite.Item // nil for a provider that the module does not list
}

// Settings returns what the module's terraform blocks say.
func (m *Module) Settings() *Settings {
	if m.settings != nil {
		return m.settings
	}
	m.settings = &Settings{Requirements: map[string]Requirement{}}
	for _, b := range m.OfKind("terraform") {
		m.settings.add(b)
	}
	return m.settings
}

func (s *Settings) add(b *Block) {
	for i := range b.Body.Items {
		item := &b.Body.Items[i]
		switch {
		case item.Body == nil:
		case item.Name == "cloud", item.Name == "backend" && len(item.Labels) == 1:
			s.Backend = item
			s.BackendIn = b
		case item.Name == "required_providers":
			if s.RequiredIn == nil {
				s.RequiredIn = b
			}
			for j := range item.Body.Items {
				entry := &item.Body.Items[j]
				s.Requirements[entry.Name] = readRequirement(entry)
			}
		}
	}
}

func readRequirement(item *hclwrite.Item) Requirement {
	r := Requirement{Name: item.Name, Source: language.ProviderSource(item.Name), Item: item}
	if version, isOldForm := syntax.Text(item.Value); isOldForm {
		r.Version = version
		return r
	}
	if source, ok := syntax.Text(syntax.Entry(item.Value, "source")); ok {
		r.Source = language.ProviderSource(source)
	}
	r.Version, _ = syntax.Text(syntax.Entry(item.Value, "version"))
	aliases, _ := syntax.Elements(syntax.Entry(item.Value, "configuration_aliases"))
	for _, alias := range aliases {
		if address, ok := syntax.Traversal(alias); ok {
			r.Aliases = append(r.Aliases, address)
		}
	}
	return r
}

// Requirement returns the provider that a local name stands for, whether the
// module lists it or not.
func (m *Module) Requirement(name string) Requirement {
	if r, listed := m.Settings().Requirements[name]; listed {
		return r
	}
	return Requirement{Name: name, Source: language.ProviderSource(name)}
}

// A ProviderConfig names one configuration of a provider inside a module.
type ProviderConfig struct {
	Name  string        // the local name
	Alias string        // or "" for the default configuration
	Key   hclwrite.Expr // chooses an instance of OpenTofu's for_each, or is nil
}

// String returns aws, or aws.west.
func (p ProviderConfig) String() string { return strings.TrimSuffix(p.Name+"."+p.Alias, ".") }

// Address returns the address of the provider block.
func (p ProviderConfig) Address() string { return "provider." + p.String() }

// ParseProviderConfig reads aws, aws.west, aws.west[key] or "aws.west".
func ParseProviderConfig(x hclwrite.Expr) (config ProviderConfig, ok bool) {
	x = syntax.Unquote(x)
	if index, hasKey := x.(*hclwrite.Index); hasKey {
		config.Key = index.Key
		x = index.X
	}
	if attr, hasAlias := x.(*hclwrite.Attr); hasAlias {
		config.Alias = attr.Name
		x = attr.X
	}
	config.Name = syntax.Word(x)
	return config, config.Name != "" // here null is the name of a provider
}

// ProviderConfig returns the configuration that a resource, a data source or the
// like goes to, or that a provider block declares. For other blocks, ok is false.
func (b *Block) ProviderConfig() (config ProviderConfig, ok bool) {
	switch {
	case b.Kind == "provider" && b.Address != "":
		alias, _ := syntax.Text(b.Argument("alias"))
		return ProviderConfig{Name: b.Labels[0], Alias: alias}, true
	case !b.HasProvider():
		return ProviderConfig{}, false
	case b.Argument("provider") != nil:
		return ParseProviderConfig(b.Argument("provider"))
	}
	return ProviderConfig{Name: language.ImpliedProvider(b.Labels[0])}, true
}

// ProviderOf returns the provider that a block belongs to. For a block that has none, ok is false.
func (m *Module) ProviderOf(b *Block) (r Requirement, ok bool) {
	config, ok := b.ProviderConfig()
	if !ok {
		return Requirement{}, false
	}
	return m.Requirement(config.Name), true
}
