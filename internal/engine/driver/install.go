package driver

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
)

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
		at := &unattended{}
		fmt.Fprintf(os.Stderr, "Installing what the stack %s needs, with `%s init -backend=false`...\n", stack, r.job.Engine.Name)
		status, err := r.initialize(stack, at)
		if status != 0 || err != nil {
			fmt.Fprint(os.Stderr, at.output.String())
		}
		if err != nil {
			return nil, err
		}
		if status != 0 {
			failed = append(failed, stack)
		}
	}
	return failed, nil
}

// unattended is a terminal for an engine that is to ask nothing, and whose
// output matters only if it fails.
type unattended struct {
	mutex  sync.Mutex
	output strings.Builder
}

func (u *unattended) Write(text []byte) (int, error) {
	u.mutex.Lock()
	defer u.mutex.Unlock()
	return u.output.Write(text)
}

func (u *unattended) Stdin() *os.File   { return nil }
func (u *unattended) Stdout() io.Writer { return u }
func (u *unattended) Stderr() io.Writer { return u }
func (u *unattended) Close() error      { return nil }
