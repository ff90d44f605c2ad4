package driver

import (
	"fmt"
	"os"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/engine"
)

// installModules fetches the remote modules of some stacks ahead of init, because a
// module may read another stack's state. It returns the stacks in which that failed.
func (r *Run) installModules(stacks []string) (failed []string, err error) {
	for _, stack := range stacks {
		before := r.survey(stack)
		if !r.hasUnseenModules(stack) {
			continue
		}
		args := append([]string{"get"}, r.argumentsFor(stack).only("no-color").words()...)
		if r.job.Engine.Name == engine.OpenTofu { // it evaluates a module's source
			args = append(args, r.argumentsFor(stack).only("var", "var-file").words()...)
		}
		status, err := r.engine(stack, ownTerminal{}, os.Stderr, args)
		if err != nil {
			return nil, err
		}
		if status != 0 {
			failed = append(failed, stack)
			continue
		}
		delete(r.surveyed, stack)
		if after := r.survey(stack); after.readers == before.readers && len(after.uninstalled) == 0 {
			for _, module := range before.uninstalled {
				r.readsNothing[module] = true
			}
		}
	}
	return failed, nil
}

// installChosenModules is installModules for stacks that have to be put in order.
func (r *Run) installChosenModules() error {
	if len(r.chosen) < 2 {
		return nil
	}
	failed, err := r.installModules(r.chosen)
	if len(failed) > 0 {
		return fmt.Errorf("`%s get` failed in %s, so there is no telling which states its modules read; no stack was run", r.job.Engine.Name, list(failed))
	}
	return err
}

// hasUnseenModules reports whether a stack calls a module that is not at hand, and that may read a state.
func (r *Run) hasUnseenModules(stack string) bool {
	return slices.ContainsFunc(r.survey(stack).uninstalled, func(module string) bool { return !r.readsNothing[module] })
}

// tryToInstallModules is installModules for choosing stacks, which also works with no engine or no network.
func (r *Run) tryToInstallModules(stacks []string) {
	defer r.processes.watchSignals()()
	for _, stack := range stacks {
		if r.job.Engine.Path == "" {
			break
		}
		if failed, err := r.installModules([]string{stack}); err != nil || len(failed) > 0 {
			break // the others would most likely fail alike
		}
	}
	if unseen := slices.DeleteFunc(slices.Clone(stacks), func(stack string) bool { return !r.hasUnseenModules(stack) }); len(unseen) > 0 {
		fmt.Fprintf(os.Stderr, "tfgo: an engine could not fetch the remote modules of %s, so a state that they read is not seen\n", list(unseen))
	}
}
