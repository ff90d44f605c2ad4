package outdir

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
	"github.com/tfgo-dev/tfgo/internal/model"
)

// checkDropped fails if a stack that the program no longer has may still have
// resources. Without its files, nothing would manage them.
func (p *plan) checkDropped() error {
	dropped := map[string]bool{}
	for name := range p.removed() {
		if dir := path.Dir(name); !p.dirs[dir] {
			dropped[dir] = true
		}
	}
	var errs []error
	for _, dir := range slices.Sorted(maps.Keys(dropped)) {
		if sign := p.signOfState(dir); sign != "" {
			errs = append(errs, fmt.Errorf("the program no longer has the stack %s, and %s\n"+
				"Nothing was written. Put the stack back in synth.Main and run `tfgo destroy %[1]s` first; if its state is empty or has moved, `tfgo synth --force` goes ahead", dir, sign))
		}
	}
	return errors.Join(errs...)
}

// signOfState says why a directory may have resources, or returns "".
func (p *plan) signOfState(dir string) string {
	tree := os.DirFS(p.disk.abs(dir))
	states, _ := fs.Glob(tree, "terraform.tfstate.d/*/terraform.tfstate") // the pattern is valid
	for _, name := range append(states, "terraform.tfstate") {
		if holdsResources(tree, name) {
			return path.Join(dir, name) + " still holds resources"
		}
	}
	for _, name := range slices.Sorted(maps.Keys(p.disk.listings[dir].entries)) {
		if !hclfile.IsConfig(name) {
			continue
		}
		src, _ := fs.ReadFile(tree, name) // a file that cannot be read declares nothing
		if outline, _ := model.Outline(src, name); outline.HasBackend {
			return "the backend in " + path.Join(dir, name) + " may still hold resources"
		}
	}
	return ""
}

// holdsResources reports whether a file of local state lists any resource.
func holdsResources(tree fs.FS, name string) bool {
	content, err := fs.ReadFile(tree, name)
	if errors.Is(err, fs.ErrNotExist) {
		return false
	}
	var state struct{ Resources []json.RawMessage }
	return json.Unmarshal(content, &state) != nil || len(state.Resources) > 0
}
