package outdir

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/model/state"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
)

// checkStates fails if the write would leave a state that may hold resources
// with no stack to manage it: because a stack is dropped, renamed or moved, or
// because its backend changes. An apply would then create everything again.
func (p *plan) checkStates(b *bundle.Bundle) error {
	c := &stateCheck{plan: p, states: newStates(p, b), reported: map[string]bool{}, switched: map[string]bool{}, findings: map[string]string{}}
	c.findSwitches()
	var errs []error
	for _, dir := range slices.Sorted(maps.Keys(c.switched)) {
		errs = append(errs, c.checkSwitch(dir))
	}
	for _, dir := range p.formerDirs() {
		errs = append(errs, c.checkDropped(dir))
	}
	return errors.Join(errs...)
}

type stateCheck struct {
	*plan
	states   *states
	switched map[string]bool   // the stacks that stay, and get another state
	reported map[string]bool   // the states that a refusal has named
	findings map[string]string // the answers of lookInto, by the path of the note
}

// formerDirs returns the directories that the project had and no longer has.
func (p *plan) formerDirs() []string {
	former := map[string]bool{}
	for name := range p.removed() {
		former[path.Dir(name)] = true
	}
	if p.opts.Out == "" {
		maps.Copy(former, p.manifest.dirs)
		maps.Copy(former, p.record.dirs())
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(former)), func(dir string) bool { return p.dirs[dir] || p.claimed()[dir] })
}

func (r *record) dirs() map[string]bool {
	dirs := map[string]bool{}
	for name := range r.files {
		dirs[path.Dir(name)] = true
	}
	return dirs
}

// hasCarriedDeletion reports whether the last that happened to each file of a
// directory is that an import took its deletion into the Go.
func (r *record) hasCarriedDeletion(dir string) bool {
	found := false
	for name := range r.files {
		if path.Dir(name) == dir && r.latest(name).sum != deletedSum {
			return false
		}
		found = found || path.Dir(name) == dir
	}
	return found
}

// addedDirs returns the directories that are new to the project, or to this checkout of it.
func (p *plan) addedDirs() []string {
	seen := p.record.dirs()
	return slices.DeleteFunc(slices.Sorted(maps.Keys(p.dirs)), func(dir string) bool { return p.manifest.dirs[dir] && seen[dir] })
}

func (c *stateCheck) checkDropped(dir string) error {
	for _, old := range c.statesOfDropped(dir) {
		if !old.OnDisk() && c.record.hasCarriedDeletion(dir) && !c.wasInUse(dir, old) {
			continue // its files were deleted by hand, and the import of that has warned of the state
		}
		if c.reported[old.Name().String()] {
			continue
		}
		sign := c.signOfResources(old)
		if sign == "" || c.isKept(old) {
			continue
		}
		c.reported[old.Name().String()] = true
		return fmt.Errorf("the program no longer has the stack %s, and %s\n"+
			"Nothing was written. To remove the stack, put it back in synth.Main and run `tfgo destroy %[1]s` first. To rename it, %[3]s. "+
			"If its state is empty or has moved, `tfgo synth --force` goes ahead", dir, sign, howToRename(old))
	}
	return nil
}

// wasInUse reports whether this checkout shows that a stack has been run on its state.
func (c *stateCheck) wasInUse(dir string, s state.State) bool {
	return s.IsInitialized() || len(c.appliedStates(dir)) > 0
}

// appliedStates returns the state on which tfgo last applied a stack here, if it has.
func (c *stateCheck) appliedStates(dir string) []state.State {
	versions := Applied(c.opts.Project).Load(c.disk.root, dir).Versions
	if len(versions) == 0 {
		return nil
	}
	return []state.State{versions[len(versions)-1].State.In(state.DefaultWorkspace)}
}

func howToRename(old state.State) string {
	if old.Backend == "local" {
		return "move its state to where the new stack looks for it"
	}
	return "keep the " + old.Identifier() + " of its backend"
}

// statesOfDropped returns the states that a former directory may have had.
func (c *stateCheck) statesOfDropped(dir string) []state.State {
	losesFile := slices.ContainsFunc(c.changes, func(change Change) bool { return change.after == nil && path.Dir(change.Path) == dir })
	switch {
	case losesFile:
		return c.states.onDisk(dir, dir)
	case len(c.states.onDisk(dir, dir)) > 0:
		return nil // someone has taken its files over
	case c.manifest.dirs[dir]:
		// It was deleted or moved by hand. A path of a local backend then leads elsewhere.
		found := c.states.inGit(dir)
		if len(found) == 0 {
			found = c.appliedStates(dir)
		}
		found = append(found, c.states.byDefault(dir))
		for _, added := range c.addedDirs() {
			if !c.manifest.dirs[added] {
				found = append(found, slices.DeleteFunc(c.states.onDisk(added, dir), func(s state.State) bool { return !s.OnDisk() })...)
			}
		}
		return found
	case len(c.addedDirs()) > 0:
		// Git has brought a rename, perhaps, and has not moved the state that it ignores.
		return []state.State{c.states.byDefault(dir)}
	}
	return nil
}

// isKept reports whether one of the program's stacks has a state, and had no other before.
func (c *stateCheck) isKept(old state.State) bool {
	id := old.Name().ID()
	isOld := func(s state.State) bool { return s.Name().ID() == id && !movesAway(old, s) }
	for _, dir := range slices.Concat(c.addedDirs(), slices.Sorted(maps.Keys(c.dirs))) { // the likely ones first
		if id != "" && !c.switched[dir] && slices.ContainsFunc(c.states.wanted(dir), isOld) {
			return true
		}
	}
	return false
}

// signOfResources says why a state may hold resources, or returns "".
func (c *stateCheck) signOfResources(s state.State) string {
	if !s.OnDisk() {
		return c.signOfHidden(s, fmt.Sprintf("its state (%s)", s.Name()))
	}
	for _, workspace := range s.Workspaces() {
		name, _ := relative(c.disk.root, s.In(workspace).File())
		contents, err := s.In(workspace).ReadContents()
		switch {
		case contents.Resources:
			return name + " still holds resources"
		case err != nil:
			return c.signOfHidden(s, name+" cannot be read, and")
		}
	}
	return ""
}

// signOfHidden is signOfResources for a state that only the engine can read, which is asked once.
func (c *stateCheck) signOfHidden(s state.State, subject string) string {
	note := notePath(c.opts.Project, s)
	if _, isKnown := c.findings[note]; !isKnown {
		c.findings[note] = c.lookInto(s)
	}
	if c.findings[note] == "" {
		return ""
	}
	return subject + " " + c.findings[note]
}
