package outdir

import (
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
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
		f := &fileOrLink{content: content}
		if native := replacement(stack, base, f); native != "" {
			p.failed(fmt.Errorf("%s declares what the program now writes to %s, %s", name, path.Join(stack.Dir, native), advice))
		} else if p.record.holds(name, f) { // its blocks have been renamed since
			p.failed(fmt.Errorf("%s was imported into the program, %s", name, advice))
		}
	}
}

// replacement returns the file of the stack that repeats the JSON file, or "".
func replacement(stack *bundle.Stack, base string, f *fileOrLink) string {
	namesake := strings.TrimSuffix(base, ".json")
	declared, _ := model.Parse("", map[string][]byte{base: f.text()}, nil) // the engine reports a file that does not parse
	addresses := map[string]bool{}
	for _, json := range declared.Files {
		for _, block := range json.Blocks {
			if block.Address != "" {
				addresses[block.Address] = true
			}
		}
	}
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
