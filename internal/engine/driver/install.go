package driver

import "os"

// Chosen is Stacks without the work of ordering them.
func (r *Run) Chosen() []string { return r.chosen }

// Install runs `init -backend=false` in some of the stacks of a job for validate,
// unless nothing that init reads has changed. It returns those in which it failed.
func (r *Run) Install(stacks []string) (failed []string, err error) {
	defer r.processes.watchSignals()()
	if err := r.shareProviders(); err != nil {
		return nil, err
	}
	for _, stack := range stacks {
		if r.processes.wasInterrupted() {
			return append(failed, stack), nil
		}
		status, err := r.initialize(stack, unattended{})
		if err != nil {
			return nil, err
		}
		if status != 0 {
			failed = append(failed, stack)
		}
	}
	return failed, nil
}

// unattended is tfgo's terminal for an engine that is to ask nothing.
type unattended struct{ ownTerminal }

func (unattended) Stdin() *os.File { return nil }
