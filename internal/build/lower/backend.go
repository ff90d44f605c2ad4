package lower

import (
	"fmt"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
)

// A backend is where a stack keeps its state. With none declared, kind is "".
type backend struct {
	kind     string
	settings map[string]any // each a node, or a map of this kind
	block    *block
}

// backend returns what the stack declares. An override file has the last word.
func (s *stack) backend() backend {
	found := backend{settings: map[string]any{}}
	for _, overrides := range []bool{false, true} {
		for _, b := range s.blocks {
			if b.Type != "terraform" || b.isOverride() != overrides {
				continue
			}
			for _, cloud := range b.body.Blocks("cloud") {
				found = backend{"remote", settingsOf(cloud.Body), b}
			}
			for _, nested := range b.body.Blocks("backend") {
				if len(nested.Labels) == 1 {
					found = backend{nested.Labels[0].Text, settingsOf(nested.Body), b}
				}
			}
		}
	}
	return found
}

// settingsOf returns a backend's body as the config of terraform_remote_state
// takes it, with objects for nested blocks.
func settingsOf(b *expr.Body) map[string]any {
	settings := map[string]any{}
	for _, item := range b.Items {
		if item.Value != nil {
			settings[item.Name] = item.Value
		} else {
			settings[item.Name] = settingsOf(item.Nested[0].Body)
		}
	}
	return settings
}

// stateNames lists the settings that together name a state. Where one is left
// out, init may be given it.
var stateNames = map[string][]string{
	"azurerm":    {"storage_account_name", "container_name", "key"},
	"consul":     {"address", "path"},
	"gcs":        {"bucket", "prefix"},
	"http":       {"address"},
	"kubernetes": {"namespace", "secret_suffix"},
	"pg":         {"conn_str", "schema_name"},
	"remote":     {"organization", "workspaces.name"},
	"s3":         {"bucket", "key"},
}

// location returns a text that two backends share only if they hold the same
// state, or "" if that is not certain.
func (b backend) location() string {
	literals := map[string]string{}
	if !addLiterals(literals, "", b.settings) || stateNames[b.kind] == nil ||
		slices.ContainsFunc(stateNames[b.kind], func(name string) bool { return literals[name] == "" }) {
		return ""
	}
	return fmt.Sprintf("%s %q", b.kind, literals)
}

// addLiterals reports whether all the settings are literals.
func addLiterals(literals map[string]string, prefix string, settings map[string]any) bool {
	for name, setting := range settings {
		literal := false
		switch setting := setting.(type) {
		case map[string]any:
			literal = addLiterals(literals, prefix+name+".", setting)
		case *expr.Node:
			literals[prefix+name], literal = setting.AsText()
		}
		if !literal {
			return false
		}
	}
	return true
}

// checkSharedState refuses one line of Go that gives several stacks the same state.
func (r *run) checkSharedState() {
	type use struct {
		at       bundle.Position
		location string
	}
	first := map[use]*stack{}
	for _, s := range r.order {
		b := s.backend()
		if b.location() == "" || b.block.Unchecked {
			continue
		}
		key := use{r.position(b.block.Site, 0), b.location()}
		if other := first[key]; other != nil {
			r.report(b.block.Site, 0, "", "the stacks %q and %q get the same state, so an apply of one would destroy the other's resources; "+
				"give each its own %s, or wrap the call in synth.Unchecked if workspaces keep them apart",
				other.Dir, s.Dir, stateNames[b.kind][len(stateNames[b.kind])-1])
		} else {
			first[key] = s
		}
	}
}
