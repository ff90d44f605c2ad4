package outdir

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/bundle"
	"github.com/tfgo-dev/tfgo/internal/hclfile"
)

// checkJSON refuses to write a stack beside the .tf.json or .tofu.json file
// that it was converted from, since the engines would load both.
func (p *plan) checkJSON(stack *bundle.Stack) {
	l, err := p.disk.list(path.Clean(stack.Dir))
	if p.failed(err) {
		return
	}
	for _, base := range slices.Sorted(maps.Keys(l.entries)) {
		if !isJSON(base) || l.entries[base].IsDir() {
			continue
		}
		name := path.Join(stack.Dir, base)
		content, err := os.ReadFile(p.disk.abs(name))
		if p.failed(err) {
			continue
		}
		const advice = "and the engine would load both; retire the JSON file: delete it or move it away, and stop whatever generates it"
		f := &file{content: content}
		if native := replacement(stack, base, f); native != "" {
			p.failed(fmt.Errorf("%s declares what the program now writes to %s, %s", name, path.Join(stack.Dir, native), advice))
		} else if p.record.holds(name, f) { // its blocks have been renamed since
			p.failed(fmt.Errorf("%s was imported into the program, %s", name, advice))
		}
	}
}

// replacement returns the file of the stack that repeats the JSON file, or "".
func replacement(stack *bundle.Stack, base string, f *file) string {
	namesake := strings.TrimSuffix(base, ".json")
	addresses := jsonAddresses(f.text())
	for _, block := range stack.Blocks {
		// An override file repeats the addresses of other files by design.
		overrides := hclfile.IsOverride(base) || hclfile.IsOverride(block.File)
		if addresses[block.Address] && !overrides {
			return block.File
		}
	}
	// Settings, moved blocks and overrides have no address to compare.
	if len(addresses) == 0 || hclfile.IsOverride(base) {
		if slices.ContainsFunc(stack.Files, func(f bundle.File) bool { return f.Name == namesake }) {
			return namesake
		}
	}
	return ""
}

// addressForms gives, for each kind of block, the prefix of its address and
// the number of names that follow.
var addressForms = map[string]struct {
	prefix string
	names  int
}{
	"resource": {"", 2}, "data": {"data.", 2}, "ephemeral": {"ephemeral.", 2}, "action": {"action.", 2},
	"module": {"module.", 1}, "variable": {"var.", 1}, "locals": {"local.", 1},
	"output": {"output.", 1}, "check": {"check.", 1},
}

// jsonAddresses returns the addresses that a configuration in JSON syntax
// declares. A file that does not parse, which the engine will report, has none.
func jsonAddresses(content []byte) map[string]bool {
	addresses := map[string]bool{}
	var collect func(value any, prefix string, names int)
	collect = func(value any, prefix string, names int) {
		eachMember(value, func(name string, value any) {
			if names == 1 {
				addresses[prefix+name] = true
			} else {
				collect(value, prefix+name+".", names-1)
			}
		})
	}
	var document any
	if json.Unmarshal(content, &document) != nil {
		return nil
	}
	eachMember(document, func(kind string, value any) {
		if form, ok := addressForms[kind]; ok {
			collect(value, form.prefix, form.names)
		}
		if kind == "provider" {
			eachMember(value, func(name string, body any) { addProviders(addresses, "provider."+name, body) })
		}
	})
	return addresses
}

func addProviders(addresses map[string]bool, address string, body any) {
	switch body := body.(type) {
	case []any:
		for _, item := range body {
			addProviders(addresses, address, item)
		}
	case map[string]any:
		if alias, ok := body["alias"].(string); ok {
			address += "." + alias
		}
		addresses[address] = true
	}
}

// eachMember visits the members of an object, or of each object in an array.
func eachMember(value any, visit func(name string, value any)) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			eachMember(item, visit)
		}
	case map[string]any:
		for name, member := range value {
			if name != "//" {
				visit(name, member)
			}
		}
	}
}
