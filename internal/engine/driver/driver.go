// Package driver runs an engine command on synthesized stacks: it chooses the
// stacks, initializes them when needed, hands the terminal over, and adds Go
// positions to the engine's errors.
package driver

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/engine"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
	"github.com/tfgo-dev/tfgo/internal/project/config"
)

// A Job is what the user asked for.
type Job struct {
	Engine  *engine.Engine
	Project *config.Config
	Bundle  *bundle.Bundle
	Command string   // plan, apply, destroy, validate or output
	Args    []string // the engine's arguments, and perhaps a stack's name
	All     bool
	NoColor bool
}

// A Run is a Job whose arguments have been understood.
type Run struct {
	job    Job
	stacks []string // directories, in the order to run them
	args   arguments
}

// Prepare works out what the job would run, and runs nothing.
func (j Job) Prepare() (*Run, error) {
	r := &Run{job: j, args: parseArguments(j.Args)}
	if j.NoColor && !r.args.isSet("no-color") {
		r.args.options = slices.Insert(r.args.options, 0, []string{"-no-color"})
	}
	return r, r.chooseStacks()
}

// Execute runs the engine in each stack until it fails in one, and returns its
// exit status. The error is for an engine that could not be run at all.
func (r *Run) Execute() (int, error) {
	const hasChanges = 2 // plan's status under -detailed-exitcode, which may come from TF_CLI_ARGS
	result := 0
	if r.job.All {
		fmt.Fprintf(os.Stderr, "Stacks, in order: %s\n", strings.Join(r.stacks, ", "))
	}
	for _, stack := range r.stacks {
		if r.job.All {
			fmt.Fprintf(os.Stderr, "==> %s %s in %s\n", r.job.Engine.Name, r.job.Command, stack)
		}
		status, err := r.initialize(stack)
		if err != nil || status != 0 {
			return status, err
		}
		status, err = r.engine(stack, os.Stdout, slices.Concat([]string{r.job.Command}, r.args.all()))
		switch {
		case err == nil && status == hasChanges && r.job.Command == "plan":
			result = status
		case err != nil || status != 0:
			return status, err
		}
	}
	return result, nil
}

func (r *Run) dir(stack string) string {
	return filepath.Join(r.job.Project.Root(), filepath.FromSlash(stack))
}

// engine runs one engine command in a stack.
func (r *Run) engine(stack string, stdout io.Writer, args []string) (int, error) {
	stderr := &annotator{out: os.Stderr, job: &r.job, stack: stack}
	cmd := exec.Command(r.job.Engine.Path, args...)
	cmd.Dir = r.dir(stack)
	cmd.Env = engine.Environ(cmd.Dir)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, stdout, stderr
	status, err := handOver(cmd)
	if flushErr := stderr.flush(); err == nil {
		err = flushErr
	}
	if err != nil {
		return 0, fmt.Errorf("%s %s in %s: %w", r.job.Engine.Name, args[0], stack, err)
	}
	return status, nil
}
