package lower

import (
	"cmp"
	"path"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/model/state"
)

// checkSharedState refuses stacks that have one state between them.
func (r *run) checkSharedState() {
	if len(r.order) < 2 {
		return
	}
	linked := r.linkTargets()
	for _, engine := range []model.Engine{model.OpenTofu, model.Terraform} {
		var roots []*stack
		var states []state.State
		for _, s := range r.order {
			declared := s.backendBlock(engine)
			if len(s.callers()) > 0 || s.onlyShares(linked) || declared != nil && declared.Unchecked {
				continue
			}
			roots = append(roots, s)
			states = append(states, state.Of(s.excerpt().For(engine), state.Run{Folder: r.loader.DiskPath(s.Dir), Workspace: state.DefaultWorkspace}))
		}
		for _, group := range state.Shared(states) {
			first := roots[group[0]]
			for _, i := range group[1:] {
				r.reportSharedState(first, roots[i], engine, states[i].Identifier())
			}
		}
	}
}

func (r *run) reportSharedState(first, second *stack, engine model.Engine, identifier string) {
	if first.Dir == second.Dir {
		return // that is reported as such
	}
	const message = "the stacks %q and %q get the same state, so an apply of one would destroy the other's resources; give each its own %s"
	if declared := cmp.Or(second.backendBlock(engine), first.backendBlock(engine)); declared != nil {
		r.report(declared.Site, 0, "", message+", or wrap the call in synth.Unchecked if workspaces keep them apart", first.Dir, second.Dir, identifier)
		return
	}
	file := cmp.Or(second.excerpt().For(engine).Settings().BackendIn, first.excerpt().For(engine).Settings().BackendIn).File
	r.report(second.Site, 0, "", message+" in the hand-written %s", first.Dir, second.Dir, identifier, file.Name)
}

// backendBlock returns the block that declares the stack's backend, or nil if none in Go does.
func (s *stack) backendBlock(engine model.Engine) *block {
	return s.excerpt().owners[s.excerpt().For(engine).Settings().BackendIn]
}

// linkTargets returns the files that a stack in another directory links to.
func (r *run) linkTargets() map[string]bool {
	linked := map[string]bool{}
	for _, s := range r.order {
		for _, f := range s.files {
			if f.declared == nil || f.declared.Link() == "" {
				continue
			}
			if target := path.Join(s.Dir, f.declared.Link()); path.Dir(target) != s.Dir {
				linked[target] = true
			}
		}
	}
	return linked
}

// onlyShares reports whether a stack creates nothing, and only keeps files for others to link to.
func (s *stack) onlyShares(linked map[string]bool) bool {
	creates := func(b *block) bool { return b.Type == "resource" || b.Type == "module" }
	isOwn := func(f *model.File) bool { return !linked[path.Join(s.Dir, f.Name)] }
	files := s.excerpt().Files
	return len(files) > 0 && !slices.ContainsFunc(files, isOwn) && !slices.ContainsFunc(s.blocks, creates)
}
