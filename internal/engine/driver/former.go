package driver

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/model/state"
	"github.com/tfgo-dev/tfgo/internal/output/applied"
)

// checkFormerStates refuses to start a stack from nothing while a state that it
// used to have holds its resources. However the backend came to change, the engine
// notices it only in a folder that was initialized before.
func (r *Run) checkFormerStates(stacks []string) error {
	fresh := slices.DeleteFunc(slices.Clone(stacks), func(stack string) bool {
		s := r.stateOf(stack)
		return s.IsInitialized() || s.OnDisk() && isFile(s.File())
	})
	pasts := r.pasts(fresh)
	var errs []error
	for _, stack := range fresh {
		former := r.formerStates(stack, pasts[stack])
		if len(former) == 0 {
			continue
		}
		if err := r.checkStartsAfresh(stack, former); err != nil {
			// Looking has initialized the stack, which would let the next run pass.
			_ = os.Remove(r.stateOf(stack).InitRecord())
			_ = os.Remove(r.initNeeds(stack).stampFile())
			errs = append(errs, err)
		}
	}
	return errors.Join(errs...)
}

// formerStates returns the versions of a stack whose states no stack has now, one for each state.
func (r *Run) formerStates(stack string, past []applied.Version) []applied.Version {
	present := r.stateOf(stack)
	var former []applied.Version
	for _, version := range past {
		if version.Backend == "" {
			continue // init finds a state in the default place by itself
		}
		if r.isChosen[stack] {
			version.State = version.State.With(r.backendConfig(stack))
		}
		version.State.Workspace = present.Workspace
		isListed := slices.ContainsFunc(former, func(known applied.Version) bool { return !known.State.IsElsewhereThan(version.State) })
		if !isListed && version.State.IsElsewhereThan(present) && !r.belongsToAnother(version.State, stack) {
			former = append(former, version)
		}
	}
	return former
}

// belongsToAnother reports whether a stack other than one has a state. Those that were not synthesized count too.
func (r *Run) belongsToAnother(s state.State, stack string) bool {
	others := slices.DeleteFunc(r.job.Bundle.Dirs(), func(dir string) bool { return dir == stack })
	surveys := r.surveys(others...)
	name := s.In(state.DefaultWorkspace).Name()
	return slices.ContainsFunc(others, func(other string) bool {
		return name.Match(surveys[other].state.In(state.DefaultWorkspace).Name()) >= state.Likely
	})
}

func (r *Run) checkStartsAfresh(stack string, former []applied.Version) error {
	present := r.inspect(stack)
	isInUse, err := present.anyWorkspace(func(contents state.Contents) bool { return contents.WasApplied })
	if err != nil {
		return fmt.Errorf("the stack %s had another state before, and its present one cannot be read: %w", stack, err)
	}
	if isInUse {
		return nil
	}
	for _, version := range former {
		isStranded, err := r.formerStateHoldsResources(stack, version.State, version.Backend)
		finding := "still holds resources"
		if err != nil {
			finding = fmt.Sprintf("may still hold resources (%v)", err)
		}
		if isStranded || err != nil {
			return fmt.Errorf("the state of the stack %s (%s) is new, and the one that it had before (%s) %s; an apply would create them all again\n"+
				"No stack was run. Put the backend back as it was. To move the state, then run `%s init` in %[1]s, change the backend again, and run `%[5]s init -migrate-state`. "+
				"To start from nothing, apply the stack once with %[5]s itself",
				stack, present.state.Name(), version.State.Name(), finding, r.job.Engine.Name)
		}
	}
	return nil
}
