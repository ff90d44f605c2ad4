package driver

import (
	"os"
	"path/filepath"
	"slices"
)

// LikelyStacks returns the words among which the job's stacks are, if it seems to
// need no others, and else nil. It needs no bundle.
func (j Job) LikelyStacks() []string {
	args := parseArguments(j.Args)
	switch {
	case j.All, j.Changed != nil, j.Command == "destroy", args.isSet("destroy"):
		return nil
	case j.Command == "apply" && len(args.operands) == 2 && j.hasFile(args.operands[0], args.operands[1]):
		return args.operands[:1] // the other is a saved plan
	case len(args.operands) > 1 && (j.Command == "plan" || j.Command == "apply"):
		return nil
	case len(args.operands) == 0 && j.fromRoot(".") != ".":
		here, _ := os.Getwd() // the project was found from it
		return []string{here}
	}
	return args.operands
}

// hasFile reports whether the stack that a name seems to mean has a file.
func (j Job) hasFile(name, file string) bool {
	return isFile(filepath.Join(name, file)) || isFile(filepath.Join(j.folder(name), file))
}

// NeedsAllStacks reports whether the run depends on stacks that it was not given:
// to choose its own, to put them in order, to find who reads one that it
// destroys, or to see that a backend which is new to this checkout is no other stack's.
func (r *Run) NeedsAllStacks() bool {
	isOrdered := len(r.chosen) > 1 && (r.job.Command == "plan" || r.changesState())
	mayDestroy := r.job.Command == "destroy" || r.understood.isSet("destroy")
	if r.planFile != "" {
		destroys, isKnown := madeToDestroy(r.planMember(r.chosen[0], "tfplan"))
		mayDestroy = destroys || !isKnown
	}
	return r.knownRoots != nil || isOrdered || mayDestroy || r.changesState() && slices.ContainsFunc(r.chosen, r.hasNewBackend)
}

func (r *Run) hasNewBackend(stack string) bool {
	return r.survey(stack).hasBackend() && !r.isInitialized(r.initNeeds(stack))
}
