package lower

import (
	"maps"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/build/source"
)

// versionsFile gets the required_providers of a stack that has no terraform block.
const versionsFile = "versions.tf"

// requireProviders adds to required_providers each provider whose bindings the
// stack uses and that it does not list, and the source of one that it lists without.
func (s *stack) requireProviders() {
	if s.Exact {
		return
	}
	used := s.usedProviders()
	if len(used) == 0 || s.handWritten().requiresProviders {
		return // a module has one required_providers block at most
	}
	host := s.terraformBlock()
	item := expr.Item{Name: "required_providers", Nested: []expr.Nested{{Body: &expr.Body{}}}}
	if own := host.body.Item(item.Name); own != nil && len(own.Nested) > 0 {
		item.Field, item.Nested = own.Field, slices.Clone(own.Nested)
	}
	required := &item.Nested[0]
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(used))) {
		if listed := required.Body.Item(name); listed == nil {
			required.Body = required.Body.With(expr.Item{Name: name, Value: requirement(used[name])})
		} else if listed.Value != nil {
			required.Body = required.Body.With(expr.Item{Name: name, Value: withSource(listed.Value, used[name].Source)})
		}
	}
	host.body = host.body.With(item)
}

func (s *stack) usedProviders() map[string]*expr.Requirement {
	used := map[string]*expr.Requirement{}
	findCalls := func(value *expr.Node) {
		value.Walk(func(n *expr.Node) bool {
			if n.Kind == expr.Call && n.Detail != nil {
				used[n.Requires.Name] = n.Requires
			}
			return n.CallsProvider && !n.TooLarge()
		})
	}
	for _, b := range s.blocks {
		// The built-in provider has to be listed only for its functions.
		if b.Requires != nil && b.Requires.Name != "terraform" {
			used[b.Requires.Name] = b.Requires
		}
		if b.body.Values(findCalls); b.Repeat != nil {
			findCalls(b.Repeat.Value)
		}
	}
	return used
}

// requirement allows the later releases of the major version of some bindings.
func requirement(r *expr.Requirement) *expr.Node {
	settings := map[string]string{"source": r.Source}
	if parts := strings.Split(r.Version, "."); len(parts) == 3 && !strings.Contains(r.Version, "-") {
		settings["version"] = "~> " + parts[0] + "." + parts[1]
	} else if r.Version != "" {
		settings["version"] = r.Version
	}
	return expr.Of(settings)
}

// withSource gives a source to a synth.Requirement that has none, for which the
// engines would look in the namespace hashicorp.
func withSource(listed *expr.Node, source string) *expr.Node {
	if listed.Kind != expr.Object || listed.Detail == nil {
		return listed
	}
	field := expr.StructOf(listed.GoType).Field("source")
	if field == nil || slices.Contains(listed.Fields, field) {
		return listed
	}
	args := append([]*expr.Node{expr.Of(field.Name), expr.Of(source)}, listed.Args...)
	return expr.New(expr.Object, "", args...).With(&expr.Detail{GoType: listed.GoType, Fields: append([]*expr.Field{field}, listed.Fields...)})
}

// terraformBlock returns the block that holds or should hold required_providers.
func (s *stack) terraformBlock() *block {
	var host *block
	for _, b := range s.blocks {
		if b.Type == "terraform" && !b.partial && (host == nil || b.body.Item("required_providers") != nil) {
			host = b
		}
	}
	if host != nil {
		return host
	}
	name := versionsFile
	if s.handWritten().files[name] {
		name = "tfgo_" + name
	}
	i := slices.IndexFunc(s.files, func(f *file) bool { return f.name == name })
	if i < 0 {
		i, s.files = len(s.files), append(s.files, &file{name: name})
	}
	site := &source.Site{Position: s.Site.Position}
	host = &block{Block: &expr.Block{Type: "terraform", Site: site}, body: &expr.Body{}, file: s.files[i]}
	s.files[i].blocks = slices.Insert(s.files[i].blocks, 0, host)
	return host
}

// receivesProvider reports whether configuration_aliases lists an address.
func (s *stack) receivesProvider(address string) bool {
	if s.aliases != nil {
		return s.aliases[address]
	}
	s.aliases = map[string]bool{}
	for _, b := range s.blocks {
		if b.Type != "terraform" {
			continue
		}
		b.body.Values(func(value *expr.Node) {
			value.Walk(func(n *expr.Node) bool {
				s.aliases[n.Text] = s.aliases[n.Text] || n.Kind == expr.Address || n.Kind == expr.Provider
				return !n.TooLarge()
			})
		})
	}
	return s.aliases[address]
}
