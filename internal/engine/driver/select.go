package driver

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
	"github.com/tfgo-dev/tfgo/internal/model/state"
)

// choose returns the stacks that the command line asks for, before --changed
// narrows them, and takes their names out of the operands.
func (r *Run) choose() ([]string, error) {
	names := r.takeNames()
	switch {
	case len(names) > 0 && r.job.All:
		return nil, errors.New("name stacks or use --all, not both")
	case len(names) > 0:
		return r.chooseNamed(names)
	case r.job.All || r.job.Changed != nil:
		r.isMany = true
		stacks, err := r.chooseAll()
		if err == nil {
			stacks, err = r.withoutUncalledModules(stacks)
		}
		if err != nil || !r.leadsToChanges() {
			return stacks, err
		}
		return stacks, r.checkOpenCalls(stacks)
	}
	stack, err := r.chooseImplied()
	return []string{stack}, err
}

// leadsToChanges reports whether the chosen stacks are applied or destroyed, here or by CI.
func (r *Run) leadsToChanges() bool { return r.changesState() || r.job.Command == "stacks" }

// takeNames removes the operands that name stacks. The last one of apply may be a
// saved plan instead, and that of output the name of an output.
func (r *Run) takeNames() []string {
	names := r.args.operands
	r.args.operands = nil
	if len(names) == 0 || len(r.args.verbatim) > 0 || r.job.Command != "apply" && r.job.Command != "output" {
		return names
	}
	others, last := names[:len(names)-1], names[len(names)-1]
	if !r.isEngineOperand(last, others) {
		return names
	}
	r.args.operands = []string{last}
	return others
}

func (r *Run) isEngineOperand(word string, before []string) bool {
	if strings.Contains(word, wildcard) {
		return false
	}
	if r.stackNamed(word) == "" {
		// Alone, a folder of stacks is a slip for a pattern, unless it is also the name of a plan here.
		isSlip := r.job.Command == "apply" && len(before) == 0 && !isFile(word) && r.holdsStacks(word) && len(r.roots()) > 1
		return !isSlip
	}
	// A plan or an output of the first stack may have the name of a stack.
	if len(before) == 0 || r.stackNamed(before[0]) == "" {
		return false
	}
	first := r.stackNamed(before[0])
	if r.job.Command == "output" {
		return r.survey(first).declares["output."+word]
	}
	return isFile(r.pathIn(first, word))
}

func (r *Run) chooseNamed(names []string) ([]string, error) {
	var stacks, matched []string
	var errs []error
	for _, name := range names {
		if stack := r.stackNamed(name); stack != "" {
			stacks = append(stacks, stack)
		} else if r.holdsStacks(name) {
			errs = append(errs, fmt.Errorf("there is no stack %q, so write %s for those below it", name, patternBelow(name)))
		} else if !strings.Contains(name, wildcard) {
			errs = append(errs, fmt.Errorf("there is no stack %q", name))
		} else if found := r.stacksMatching(name); len(found) > 0 {
			roots, err := r.withoutUncalledModules(found)
			if err != nil {
				return nil, err
			}
			stacks = append(stacks, roots...)
			matched = append(matched, roots...)
		} else {
			errs = append(errs, fmt.Errorf("no stack matches %q", name))
		}
	}
	if len(errs) > 0 {
		return nil, fmt.Errorf("%w; the stacks are: %s", errors.Join(errs...), list(r.roots()))
	}
	r.isMany = len(names) > 1 || len(matched) > 0 || r.job.Changed != nil
	if len(matched) > 0 && r.leadsToChanges() {
		return unique(stacks), r.checkOpenCalls(matched)
	}
	return unique(stacks), nil
}

// stackNamed reads name as a path from the working directory or else from the
// output root, and returns "" if neither is a stack.
func (r *Run) stackNamed(name string) string {
	for _, dir := range []string{r.job.fromRoot(name), path.Clean(filepath.ToSlash(name))} {
		if r.stacks[dir] != nil {
			return dir
		}
	}
	return ""
}

// holdsStacks reports whether a name, read as stackNamed reads it, is a folder above some stack.
func (r *Run) holdsStacks(name string) bool {
	for _, dir := range r.job.Bundle.Dirs() {
		if isWithin(dir, r.job.fromRoot(name)) || isWithin(dir, path.Clean(filepath.ToSlash(name))) {
			return true
		}
	}
	return false
}

// patternBelow returns the pattern for the stacks below a folder.
func patternBelow(folder string) string {
	return strings.TrimSuffix(filepath.ToSlash(folder), "/") + "/" + wildcard
}

// stacksMatching reads a pattern as stackNamed reads a name. One that starts with
// a dot, such as ./..., never reaches out to the output root.
func (r *Run) stacksMatching(pattern string) []string {
	if r.job.isAboveRoot() && path.Clean(filepath.ToSlash(pattern)) == wildcard {
		return r.roots()
	}
	found := matching(r.job.fromRoot(pattern), r.roots())
	if len(found) == 0 && !strings.HasPrefix(pattern, ".") {
		return matching(path.Clean(filepath.ToSlash(pattern)), r.roots())
	}
	return found
}

// isAboveRoot reports whether the working directory holds the output root.
func (j *Job) isAboveRoot() bool { return path.Base(j.fromRoot(".")) == ".." }

// chooseAll chooses the stacks at or below the working directory. In the
// project's own folder, or outside the output root, that is all of them.
func (r *Run) chooseAll() ([]string, error) {
	roots := r.roots()
	if len(roots) == 0 {
		return nil, errNoStack
	}
	here := r.job.fromRoot(".")
	if below := matching(path.Join(here, wildcard), roots); len(below) > 0 {
		return below, nil
	}
	project := r.job.fromRoot(r.job.Project.Dir)
	if isWithin(here, "..") || isWithin(here, project) {
		return roots, nil
	}
	return nil, fmt.Errorf("--all means the stacks at or below the working directory, and %s has none; the stacks are: %s", here, list(roots))
}

var errNoStack = errors.New("the program has no stack to run; pass one to synth.Main")

// chooseImplied returns the stack that is meant when none is named.
func (r *Run) chooseImplied() (string, error) {
	here := r.job.fromRoot(".")
	standsInStack := here != "." && r.stacks[here] != nil // to stand in the output root is no choice
	if standsInStack && r.keepsState(here) {
		return here, nil
	}
	roots := r.roots()
	switch {
	case len(roots) == 0:
		return "", errNoStack
	case r.stacks[here] == nil && here != "." && !isWithin(here, "..") && holds(".", isTerraform):
		// Whoever types `tfgo destroy` there does not mean the project's only stack.
		return "", fmt.Errorf("this directory is not a stack of the project; run the engine here yourself, or name one of the stacks: %s", list(roots))
	case len(roots) == 1:
		return roots[0], nil
	case standsInStack && slices.Contains(roots, here):
		return here, nil
	}
	return "", fmt.Errorf("the project has several stacks; name one, as in `tfgo %s %s`, or use --all. The stacks are: %s", r.job.Command, roots[0], list(roots))
}

// isTerraform reports whether a file shows that the engine runs in its directory, or once did.
func isTerraform(name string) bool {
	return hclfile.IsConfig(name) || slices.Contains([]string{".terraform", lockFile, state.LocalFile}, name)
}

// onlyChanged keeps the stacks that have changed, or that read one that has.
func (r *Run) onlyChanged(stacks []string) ([]string, error) {
	changed, err := r.job.Changed(r.understood.variables(r.job.Project.Root()))
	if err != nil || len(changed) == 0 {
		return nil, err
	}
	isChanged := setOf(changed)
	unchanged := slices.DeleteFunc(slices.Clone(stacks), func(stack string) bool { return isChanged[stack] })
	if r.job.Command != "validate" { // it does not depend on what a stack reads
		r.tryToInstallModules(unchanged)
	}
	readers := map[string][]string{}
	for reader, needs := range r.dependencies(r.roots()) {
		for _, other := range needs.allPossible() {
			readers[other] = append(readers[other], reader)
		}
	}
	affected := setOf(reach(changed, func(stack string) []string { return readers[stack] }))
	return slices.DeleteFunc(slices.Clone(stacks), func(stack string) bool { return !affected[stack] }), nil
}

// unique returns the first mention of each name.
func unique(names []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		isRepeat := seen[name]
		seen[name] = true
		return isRepeat
	})
}

// list names some stacks in a message.
func list(stacks []string) string {
	const most = 20
	if len(stacks) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(stacks[:most], ", "), len(stacks)-most)
	}
	return strings.Join(stacks, ", ")
}
