package driver

import (
	"os"
	"path"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
	"github.com/tfgo-dev/tfgo/internal/model/problem"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
)

// roots returns the stacks that are meant to be run: all but the modules, and
// the directories that only keep files for others to link to. It reads every stack.
func (r *Run) roots() []string {
	if r.knownRoots != nil {
		return r.knownRoots
	}
	var dirs []string
	for _, stack := range r.job.Bundle.Stacks {
		dirs = append(dirs, stack.Dir)
	}
	surveys := r.surveys(dirs...)
	called, linked := map[string]bool{}, map[string]bool{}
	for _, stack := range r.job.Bundle.Stacks {
		for _, module := range slices.Concat(stack.Calls, surveys[stack.Dir].calls) {
			called[module] = true
		}
		// A test may also run a stack that stands on its own, such as an example.
		for _, module := range surveys[stack.Dir].testCalls {
			if isWithin(module, path.Join(stack.Dir, defaultTestFolder)) {
				called[module] = true
			}
		}
		for _, file := range stack.Files {
			if target := path.Join(stack.Dir, file.Link); file.Link != "" && path.Dir(target) != stack.Dir {
				linked[target] = true
			}
		}
	}
	r.isCalled = called
	r.knownRoots = []string{}
	for _, stack := range r.job.Bundle.Stacks {
		if !called[stack.Dir] && !r.onlyShares(stack, linked) {
			r.knownRoots = append(r.knownRoots, stack.Dir)
		}
	}
	return r.knownRoots
}

// keepsState reports whether a stack shows by itself that it is a root: it has a
// backend, or has been applied in some workspace.
func (r *Run) keepsState(stack string) bool {
	s := r.survey(stack)
	return s.hasBackend() || slices.ContainsFunc(s.state.Workspaces(), func(workspace string) bool {
		return isFile(s.state.In(workspace).File())
	})
}

// checkOpenCalls refuses to apply a stack that the user did not name, and that
// may be the module of a call whose source is not known.
func (r *Run) checkOpenCalls(unnamed []string) error {
	var problems problem.List
	for _, caller := range r.roots() {
		for _, call := range r.survey(caller).openCalls {
			suspect := slices.IndexFunc(unnamed, func(stack string) bool { return stack != caller && !r.keepsState(stack) })
			if suspect >= 0 {
				problems = append(problems, call.problem("its source is not known, so the stack %s may be its module and no root; "+
					"give its variables a value, or name the stacks to run", unnamed[suspect]))
			}
		}
	}
	return problems.Err()
}

// onlyShares reports whether a stack creates nothing, and other stacks link to
// all its files. Were it run, a shared backend could give it another stack's
// state, and an apply would destroy all that is in it.
func (r *Run) onlyShares(stack bundle.Stack, linked map[string]bool) bool {
	creates := func(b bundle.Block) bool { return b.Type == "resource" || b.Type == "module" }
	isOwn := func(name string) bool { return hclfile.IsConfig(name) && !linked[path.Join(stack.Dir, name)] }
	return len(stack.Files) > 0 && !slices.ContainsFunc(stack.Blocks, creates) &&
		!slices.ContainsFunc(stack.Files, func(f bundle.File) bool { return isOwn(f.Name) }) &&
		!holds(r.job.folder(stack.Dir), isOwn)
}

// holds reports whether a directory has an entry whose name matches.
func holds(dir string, matches func(name string) bool) bool {
	entries, _ := os.ReadDir(dir) // synth may be about to make it
	return slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return matches(entry.Name()) })
}
