package lower

import (
	"maps"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/build/source"
	"github.com/tfgo-dev/tfgo/internal/model"
)

// versionsFile gets the required_providers of a stack that has no terraform block.
const versionsFile = "versions.tf"

// listProviders adds to required_providers each of some providers, by local name,
// that it does not list, and the source of one that it lists without.
func (s *stack) listProviders(providers map[string]*expr.Requirement) {
	if len(providers) == 0 {
		return
	}
	host := s.terraformBlock()
	item := expr.Item{Name: "required_providers", Nested: []expr.Nested{{Body: &expr.Body{}}}}
	if own := host.body.Item(item.Name); own != nil && len(own.Nested) > 0 {
		item.Field = own.Field
		item.Nested = slices.Clone(own.Nested)
	}
	required := &item.Nested[0]
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(providers))) {
		if listed := required.Body.Item(name); listed == nil {
			required.Body = required.Body.With(expr.Item{Name: name, Value: requirement(providers[name])})
		} else if listed.Value != nil {
			required.Body = required.Body.With(expr.Item{Name: name, Value: withSource(listed.Value, providers[name].Source)})
		}
	}
	host.body = host.body.With(item)
}

// lacksSource reports whether the program lists a local name and leaves its source to synthesis.
func (s *stack) lacksSource(name string) bool {
	for _, b := range s.blocks {
		for _, required := range b.body.Blocks("required_providers") {
			if listed := required.Body.Value(name); b.Type == "terraform" && listed != nil {
				return !b.isOverride() && unsetSource(listed) != nil
			}
		}
	}
	return false
}

// unsetSource returns the field Source of a synth.Requirement that leaves it out, and else nil.
func unsetSource(listed *expr.Node) *expr.Field {
	if listed.Kind != expr.Object || listed.Detail == nil {
		return nil
	}
	field := expr.StructOf(listed.GoType).Field("source")
	if slices.Contains(listed.Fields, field) {
		return nil
	}
	return field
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
	field := unsetSource(listed)
	if field == nil {
		return listed
	}
	args := append([]*expr.Node{expr.Of(field.Name), expr.Of(source)}, listed.Args...)
	return expr.New(expr.Object, "", args...).With(&expr.Detail{GoType: listed.GoType, Fields: append([]*expr.Field{field}, listed.Fields...)})
}

// terraformBlock returns the block that holds or should hold required_providers.
func (s *stack) terraformBlock() *block {
	var host *block
	for _, b := range s.blocks {
		if b.Type == "terraform" && !b.isOverride() && (host == nil || b.body.Item("required_providers") != nil) {
			host = b
		}
	}
	if host != nil {
		return host
	}
	name := versionsFile
	if slices.ContainsFunc(s.handWrittenFiles(), func(f *model.File) bool { return f.Name == name }) {
		name = "tfgo_" + name
	}
	i := slices.IndexFunc(s.files, func(f *stackFile) bool { return f.name == name })
	if i < 0 {
		i = len(s.files)
		s.files = append(s.files, &stackFile{name: name})
	}
	site := &source.Site{Position: s.Site.Position}
	host = &block{Block: &expr.Block{Type: "terraform", Site: site}, body: &expr.Body{}, file: s.files[i]}
	s.files[i].blocks = slices.Insert(s.files[i].blocks, 0, host)
	return host
}
