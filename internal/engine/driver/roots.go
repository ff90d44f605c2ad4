package driver

import (
	"os"
	"path"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
)

// rootStacks returns the stacks that are meant to be run: all but the modules,
// and the directories that only keep files for others to link to.
func (r *Run) rootStacks() []string {
	called, linked := map[string]bool{}, map[string]bool{}
	for _, stack := range r.job.Bundle.Stacks {
		for _, module := range stack.Calls {
			called[module] = true
		}
		for _, file := range stack.Files {
			if target := path.Join(stack.Dir, file.Link); file.Link != "" && path.Dir(target) != stack.Dir {
				linked[target] = true
			}
		}
	}
	var roots []string
	for _, stack := range r.job.Bundle.Stacks {
		if !called[stack.Dir] && !r.onlyShares(stack, linked) {
			roots = append(roots, stack.Dir)
		}
	}
	return roots
}

// onlyShares reports whether a stack creates nothing, and other stacks link to
// all its files. Were it run, a shared backend could give it another stack's
// state, and an apply would destroy all that is in it.
func (r *Run) onlyShares(stack bundle.Stack, linked map[string]bool) bool {
	creates := func(b bundle.Block) bool { return b.Type == "resource" || b.Type == "module" }
	isOwn := func(name string) bool { return hclfile.IsConfig(name) && !linked[path.Join(stack.Dir, name)] }
	return len(stack.Files) > 0 && !slices.ContainsFunc(stack.Blocks, creates) &&
		!slices.ContainsFunc(stack.Files, func(f bundle.File) bool { return isOwn(f.Name) }) &&
		!holds(r.dir(stack.Dir), isOwn)
}

// holds reports whether a directory has an entry whose name matches.
func holds(dir string, matches func(name string) bool) bool {
	entries, _ := os.ReadDir(dir) // synth may be about to make it
	return slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return matches(entry.Name()) })
}
