package lower

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/model"
)

// providerNames says which local names lead to which providers in a stack. The
// engines go by local names alone, so a block from bindings has to use the right one.
type providerNames struct {
	sources  map[string]string // by local name, for those that are listed or will be
	names    map[string]string // by source, for the providers whose bindings the stack uses
	refusals map[string]string // by source: why no name leads to it
}

// sourceOf returns the provider that a local name leads to.
func (p *providerNames) sourceOf(name string) string {
	return cmp.Or(p.sources[name], language.ProviderSource(name))
}

// nameOf returns the local name for the provider of some bindings.
func (p *providerNames) nameOf(r *expr.Requirement) string {
	return cmp.Or(p.names[language.ProviderSource(r.Source)], r.Name)
}

// chooseProviders finds a local name for each provider whose bindings the stack
// uses, and lists those that the stack does not list itself.
func (s *stack) chooseProviders() {
	s.providers = providerNames{sources: map[string]string{}, names: map[string]string{}, refusals: map[string]string{}}
	used := s.usedProviders()
	if len(used) == 0 {
		return
	}
	settings := s.settings()
	for name, listed := range settings.Requirements {
		s.providers.sources[name] = listed.Source
	}
	obstacle := s.obstacleToListing()
	toList := map[string]*expr.Requirement{}
	for _, source := range inOrderOfClaim(used) {
		r := used[source]
		name, isListed := s.providers.find(r, source)
		switch _, isTaken := s.providers.sources[r.Name]; {
		case isListed:
		case obstacle != "" && s.providers.sourceOf(r.Name) == source: // the engines imply it
		case obstacle != "":
			s.providers.refusals[source] = fmt.Sprintf("the engines would take it to %s, since %s and lacks %s; list that there",
				s.providers.sourceOf(r.Name), obstacle, r.Source)
			continue
		case !isTaken, s.lacksSource(r.Name) && toList[r.Name] == nil && used[s.providers.sourceOf(r.Name)] == nil:
		case used[s.providers.sourceOf(r.Name)] != nil:
			name = s.providers.freeName(source)
		default:
			s.providers.refusals[source] = fmt.Sprintf("the stack gives the name %s to %s; use the bindings of that provider, or list %s under another name",
				r.Name, s.providers.sourceOf(r.Name), r.Source)
			continue
		}
		s.providers.names[source] = name
		s.providers.sources[name] = source
		toList[name] = r
	}
	if obstacle == "" {
		s.listProviders(toList)
	}
}

// find returns the listed name of a provider, which is that of its bindings where
// that will do. If the provider is not listed, it returns the name of the bindings.
func (p *providerNames) find(r *expr.Requirement, source string) (name string, isListed bool) {
	for _, name := range append([]string{r.Name}, slices.Sorted(maps.Keys(p.sources))...) {
		if p.sources[name] == source {
			return name, true
		}
	}
	return r.Name, false
}

// freeName returns a name such as acme-null, for a provider whose own name another has.
func (p *providerNames) freeName(source string) string {
	parts := strings.Split(source, "/")
	name := strings.Join(parts[len(parts)-2:], "-")
	for p.sources[name] != "" || !language.IsIdentifier(name) {
		name = "other-" + name
	}
	return name
}

// inOrderOfClaim sorts sources so that, of two providers with one name, the one
// that the engines imply by that name keeps it.
func inOrderOfClaim(used map[string]*expr.Requirement) []string {
	var implied, others []string
	for _, source := range slices.Sorted(maps.Keys(used)) {
		if source == language.ProviderSource(used[source].Name) {
			implied = append(implied, source)
		} else {
			others = append(others, source)
		}
	}
	return append(implied, others...)
}

// usedProviders returns the bindings that the stack's blocks and calls come from, by source.
func (s *stack) usedProviders() map[string]*expr.Requirement {
	var all []*expr.Requirement
	add := func(r *expr.Requirement) {
		if len(all) == 0 || all[len(all)-1] != r {
			all = append(all, r)
		}
	}
	findCalls := func(value *expr.Node) {
		value.Walk(func(n *expr.Node) bool {
			if n.Kind == expr.Call && n.Detail != nil {
				add(n.Requires)
			}
			return n.CallsProvider && !n.TooLarge()
		})
	}
	for _, b := range s.blocks {
		// The built-in provider has to be listed only for its functions.
		if b.Requires != nil && b.Requires.Source != language.BuiltinProvider {
			add(b.Requires)
		}
		b.body.Values(findCalls)
		if b.Repeat != nil {
			findCalls(b.Repeat.Value)
		}
	}
	used := map[string]*expr.Requirement{}
	for _, r := range all {
		used[language.ProviderSource(r.Source)] = r
	}
	return used
}

// settings returns what the terraform blocks say, in Go and hand-written, before synthesis adds to them.
func (s *stack) settings() *model.Settings {
	files := slices.Clone(s.handWrittenFiles())
	for _, f := range s.files {
		body := &hclwrite.Body{}
		for _, b := range f.blocks {
			if b.Type == "terraform" {
				body.Items = append(body.Items, s.lowerBlock(b))
			}
		}
		lowered, _ := model.NewFile(f.name, body) // it holds only blocks
		files = append(files, lowered)
	}
	return model.NewDirectory(s.Dir, files).For(model.OpenTofu).Settings()
}

// obstacleToListing says why synthesis cannot add to required_providers, or returns "".
func (s *stack) obstacleToListing() string {
	// A module has one required_providers block at most.
	if in := model.NewDirectory(s.Dir, s.handWrittenFiles()).For(model.OpenTofu).Settings().RequiredIn; in != nil {
		return "required_providers is in the hand-written file " + in.File.Name
	}
	if s.Exact {
		return "synth.ExactProviders leaves required_providers as it is"
	}
	return ""
}

// reachProvider sends a block from bindings to the provider of those bindings,
// unless the program has chosen one itself.
func (l *lowering) reachProvider() {
	b := l.block
	providers := &l.stack.providers
	if b.Requires == nil || b.body.Item("provider") != nil && b.Type != "provider" {
		return
	}
	source := language.ProviderSource(b.Requires.Source)
	switch {
	case providers.refusals[source] != "":
		l.lint("it is for the provider %s, but %s", b.Requires.Source, providers.refusals[source])
	case b.Type != "provider" && !b.isOverride() && providers.sourceOf(language.ImpliedProvider(b.Labels[0])) != source:
		b.body = b.body.With(expr.FirstValue("provider", expr.New(expr.Provider, providers.nameOf(b.Requires))))
	}
}

// providerLabels returns the local name and any alias of a provider block.
func (s *stack) providerLabels(b *expr.Block) []string {
	if b.Requires == nil {
		return b.Labels
	}
	return append([]string{s.providers.nameOf(b.Requires)}, b.Labels[1:]...)
}

// functionName returns the name of a call, with the local name of its provider if it has one.
func (l *lowering) functionName(call *expr.Node) string {
	if call.Detail == nil {
		return call.Text
	}
	r := call.Requires
	providers := &l.stack.providers
	if why := providers.refusals[language.ProviderSource(r.Source)]; why != "" {
		l.lint("the function is of the provider %s, but %s", r.Source, why)
	}
	return strings.Replace(call.Text, "::"+r.Name+"::", "::"+providers.nameOf(r)+"::", 1)
}
