package outdir

import (
	"bytes"
	"fmt"
	"maps"
	"path"

	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
	"github.com/tfgo-dev/tfgo/internal/model/state"
)

// findSwitches notes the stacks whose backend comes to name another state. In a
// fresh clone the engine would not notice, and would start from nothing.
func (c *stateCheck) findSwitches() {
	for dir := range c.mayChangeBackend() {
		if _, _, found := c.switchOf(dir); found {
			c.switched[dir] = true
		}
	}
}

func (c *stateCheck) switchOf(dir string) (before, after state.State, found bool) {
	olds, news := c.states.onDisk(dir, dir), c.states.wanted(dir)
	for i, old := range olds {
		// With no backend before, init finds the local state by itself and offers to move it.
		if i < len(news) && old.Partial && movesAway(old, news[i]) {
			return old, news[i], true
		}
	}
	return before, after, false
}

// movesAway reports whether a backend certainly lacks a state that another had.
func movesAway(before, after state.State) bool {
	if !before.OnDisk() {
		return before.IsElsewhereThan(after)
	}
	for _, workspace := range before.Workspaces() {
		old := before.In(workspace)
		if old.Name().Match(after.In(workspace).Name()) != state.Different {
			continue
		}
		if contents, err := old.ReadContents(); err != nil || contents.Resources {
			return true
		}
	}
	return false
}

func (c *stateCheck) checkSwitch(dir string) error {
	before, after, _ := c.switchOf(dir)
	sign := c.signOfResources(before)
	if sign == "" || c.isKept(before) {
		return nil
	}
	c.reported[before.Name().String()] = true
	return fmt.Errorf("the backend of the stack %s changes to %s, and %s\n"+
		"Nothing was written. To move the state, run `tofu init` in %[1]s, then `tfgo synth --force`, then `tofu init -migrate-state` there (or the same with terraform); "+
		"otherwise keep the %[4]s of the backend as it was", dir, after.Name(), sign, before.Identifier())
}

// mayChangeBackend returns the stacks that are worth parsing, which is too slow
// to do on every edit: those whose terraform blocks change, or refer to other blocks.
func (p *plan) mayChangeBackend() map[string]bool {
	changed, suspects := map[string]bool{}, map[string]bool{}
	for _, change := range p.changes {
		isLink := change.before != nil && change.before.link != ""
		differs := isLink || change.before != nil && !bytes.Equal(terraformBlocks(change.before), terraformBlocks(change.after))
		isNewOverride := change.before == nil && hclfile.IsOverride(path.Base(change.Path))
		for _, name := range append([]string{change.Path}, p.sharers[change.Path]...) {
			if dir := path.Dir(name); p.dirs[dir] {
				changed[dir] = true
				suspects[dir] = suspects[dir] || differs || isNewOverride
			}
		}
	}
	for target, names := range p.sharers {
		for _, name := range names {
			if dir := path.Dir(name); changed[dir] && !suspects[dir] {
				suspects[dir] = bytes.Contains(terraformBlocks(p.want[target]), []byte("local."))
			}
		}
	}
	maps.DeleteFunc(suspects, func(_ string, isSuspect bool) bool { return !isSuspect })
	return suspects
}

// terraformBlocks returns the lines from each that starts with "terraform" to the
// next that starts with "}". In a formatted file, those are its terraform blocks.
func terraformBlocks(f *fileOrLink) []byte {
	if f == nil {
		return nil
	}
	var blocks []byte
	inside := false
	for line := range bytes.Lines(f.content) {
		inside = inside || bytes.HasPrefix(bytes.TrimLeft(line, " \t\ufeff"), []byte("terraform"))
		if inside {
			blocks = append(blocks, bytes.TrimSpace(line)...)
			inside = line[0] != '}'
		}
	}
	return blocks
}
