package outdir

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/model/state"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
)

// NeedsAll reports whether a bundle with skipped stacks is too little to write
// safely. To tell a renamed stack from a new one, to see that two stacks come to
// share a state, or to change a file that links share, takes all the stacks.
func NeedsAll(b *bundle.Bundle, opts Options) bool {
	if len(b.Skipped) == 0 {
		return false
	}
	p, err := newPlan(b, opts)
	if err != nil {
		return true // the whole program gives the best message
	}
	defer p.close()
	skipped := slices.Sorted(slices.Values(b.Skipped))
	isDropped := func(dir string) bool {
		_, isSkipped := slices.BinarySearch(skipped, dir)
		return !isSkipped
	}
	isNew := func(stack bundle.Stack) bool { return !p.manifest.dirs[stack.Dir] }
	return slices.ContainsFunc(p.formerDirs(), isDropped) || slices.ContainsFunc(b.Stacks, isNew) ||
		len(p.mayChangeBackend()) > 0 || slices.ContainsFunc(p.changes, p.mayConcernOthers) || p.sharesStateWithSkipped(b)
}

// sharesStateWithSkipped reports whether a stack has the state that the files of
// a skipped one name. A merge can bring that about with no change for synth to see.
func (p *plan) sharesStateWithSkipped(b *bundle.Bundle) bool {
	states := newStates(p, b)
	ids := map[string]bool{}
	var clues []string // one of these is in any backend that could name such a state
	for _, stack := range b.Stacks {
		for _, s := range states.wanted(stack.Dir) {
			if !s.Partial || s.Name().ID() == "" {
				continue // it has no backend, or gets its key at init
			}
			ids[s.Name().ID()] = true
			clue := strings.Trim(s.Settings[s.Identifier()], "./")
			if s.OnDisk() {
				clue = `"local"` // a path is spelled differently from each directory
			}
			clues = append(clues, clue, "local.", "var.")
		}
	}
	if len(ids) == 0 {
		return false
	}
	return slices.ContainsFunc(b.Skipped, func(dir string) bool {
		sources, _ := states.before.Sources(dir) // a file that cannot be read declares nothing
		isShared := func(s state.State) bool { return ids[s.Name().ID()] }
		return mentionsAny(sources, clues) && slices.ContainsFunc(states.declaredBy(sources, dir), isShared)
	})
}

// mentionsAny reports whether the terraform blocks of some files may hold any of some texts.
func mentionsAny(sources map[string][]byte, texts []string) bool {
	for name, content := range sources {
		blocks := string(terraformBlocks(&fileOrLink{content: content}))
		if isJSON(name) || blocks != "" && slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(blocks, text) }) {
			return true
		}
	}
	return false
}

func (p *plan) mayConcernOthers(c Change) bool {
	switch {
	case c.after == nil:
		return true // a skipped stack may link to it
	case c.before == nil && len(terraformBlocks(c.after)) > 0:
		return true
	}
	return !slices.Equal(p.sharers[c.Path], []string{c.Path})
}

// narrow takes out of the plan all but the directories in Options.Only, and those
// that share files with them. A bundle with skipped stacks has no say on the rest.
func (p *plan) narrow() {
	if p.opts.Only == nil && !p.isPartial {
		return
	}
	p.isPartial = true
	if p.opts.Only != nil {
		scope := p.withSharers(p.opts.Only)
		maps.DeleteFunc(p.dirs, func(dir string, _ bool) bool { return !scope[dir] })
	}
	isOutside := func(name string) bool { return !p.dirs[path.Dir(name)] }
	maps.DeleteFunc(p.want, func(name string, _ *fileOrLink) bool { return isOutside(name) })
	p.changes = slices.DeleteFunc(p.changes, func(c Change) bool { return isOutside(c.Path) })
	p.leftovers = slices.DeleteFunc(p.leftovers, isOutside)
	p.kept = slices.DeleteFunc(p.kept, isOutside)
}

// withSharers returns some directories, and those that share a file with them through links.
func (p *plan) withSharers(start []string) map[string]bool {
	dirs := map[string]bool{}
	for _, dir := range start {
		dirs[dir] = true
	}
	for size := 0; size < len(dirs); {
		size = len(dirs)
		for target, sharers := range p.sharers {
			names := append([]string{target}, sharers...)
			if slices.ContainsFunc(names, func(name string) bool { return dirs[path.Dir(name)] }) {
				for _, name := range names {
					dirs[path.Dir(name)] = true
				}
			}
		}
	}
	return dirs
}
