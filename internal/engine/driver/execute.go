package driver

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/tfgo-dev/tfgo/internal/engine"
	"github.com/tfgo-dev/tfgo/internal/engine/console"
	"github.com/tfgo-dev/tfgo/internal/output/outdir"
)

// A terminal is where an engine talks to the user.
type terminal interface {
	Stdin() *os.File
	Stdout() io.Writer
	Stderr() io.Writer
	Close() error
}

// ownTerminal is tfgo's, for an engine that has it alone.
type ownTerminal struct{}

func (ownTerminal) Stdin() *os.File   { return os.Stdin }
func (ownTerminal) Stdout() io.Writer { return os.Stdout }
func (ownTerminal) Stderr() io.Writer { return os.Stderr }
func (ownTerminal) Close() error      { return nil }

func (r *Run) shareProviders() error {
	if len(r.chosen) < 2 {
		return nil
	}
	return r.providers.useCache(filepath.Join(outdir.LocalDir(r.job.Project.Dir), "providers"))
}

// runStacks runs the command in each stack, and returns how each ended.
func (r *Run) runStacks(o order, destroys bool) (map[string]outcome, error) {
	var screen *console.Console
	var failedEarly map[string]outcome
	if r.job.Parallel > 1 && len(o.stacks) > 1 {
		screen = console.New(os.Stdin, os.Stdout, os.Stderr)
		failedEarly = r.fillCache(o.stacks, screen)
	}
	if err := r.forgetEmptied(); err != nil {
		return nil, err
	}
	outcomes := schedule{
		order: o,
		limit: max(r.job.Parallel, 1),
		stops: func(latest outcome) bool {
			return r.processes.wasInterrupted() || latest.kind == failed && r.job.Parallel == 0
		},
		run: func(stack string) outcome {
			if result, found := failedEarly[stack]; found {
				return result
			}
			return r.step(stack, r.job.Command, screen, r.runCommand)
		},
	}.execute()

	if !r.changesState() {
		return outcomes, nil
	}
	if !destroys {
		return outcomes, r.noteApplied(outcomes)
	}
	var errs []error
	for _, stack := range o.stacks {
		if outcomes[stack].kind == succeeded {
			errs = append(errs, r.noteIfEmpty(stack))
		}
	}
	return outcomes, errors.Join(errs...)
}

func (r *Run) forgetEmptied() error {
	var errs []error
	for _, stack := range r.chosen {
		if r.changesState() {
			errs = append(errs, outdir.ForgetEmptied(r.job.Project.Dir, r.stateOf(stack)))
		}
	}
	return errors.Join(errs...)
}

// fillCache runs, one at a time and ahead of all else, each init that may
// download a provider. The engines cannot write to their cache side by side, nor
// replace a provider that is running. It returns the failures.
func (r *Run) fillCache(stacks []string, screen *console.Console) map[string]outcome {
	failures := map[string]outcome{}
	for _, stack := range stacks {
		needs := r.initNeeds(stack)
		if r.isInitialized(needs) || r.providers.areCached(needs) {
			continue
		}
		if result := r.step(stack, "init", screen, r.initialize); result.kind == failed {
			failures[stack] = result
		}
	}
	return failures
}

// step does one thing in a stack, on a pane of the screen if there is one.
func (r *Run) step(stack, name string, screen *console.Console, do func(stack string, at terminal) (int, error)) outcome {
	if r.processes.wasInterrupted() {
		return outcome{kind: skipped}
	}
	heading := fmt.Sprintf("==> %s %s in %s", r.job.Engine.Name, name, stack)
	var at terminal = ownTerminal{}
	switch {
	case screen != nil:
		pane, err := screen.Open(stack, r.paneOptions())
		if err != nil {
			return outcome{kind: failed, err: err}
		}
		at = pane
		screen.Say(heading)
	case r.isMany:
		fmt.Fprintln(os.Stderr, heading)
	}

	start := time.Now()
	status, err := do(stack, at)
	result := outcome{status: status, took: time.Since(start)}
	result.err = errors.Join(err, at.Close())

	const planHasChanges = 2 // under -detailed-exitcode
	switch {
	case result.err == nil && status == planHasChanges && name == "plan" && r.understood.isSet("detailed-exitcode"):
		result.kind = hasChanges
	case result.err != nil || status != 0:
		result.kind = failed
	}
	return result
}

func (r *Run) paneOptions() console.Options {
	isForPrograms := r.job.Command == "output" || r.understood.isSet("json")
	asksFirst := r.planFile == "" && !r.understood.isSet("auto-approve")
	return console.Options{Live: r.changesState() && !asksFirst && !isForPrograms, PlainStdout: isForPrograms}
}

func (r *Run) runCommand(stack string, at terminal) (int, error) {
	status, err := r.initialize(stack, at)
	if err != nil || status != 0 {
		return status, err
	}
	return r.engine(stack, at, at.Stdout(), slices.Concat([]string{r.job.Command}, r.argumentsFor(stack).words()))
}

// engine runs one engine command in a stack.
func (r *Run) engine(stack string, at terminal, stdout io.Writer, args []string) (int, error) {
	stderr := &annotator{out: at.Stderr(), run: r, stack: stack}
	cmd := r.command(r.job.folder(stack), args)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = at.Stdin(), stdout, stderr
	status, err := r.processes.run(cmd)
	err = errors.Join(err, stderr.flush())
	if err != nil {
		return 0, fmt.Errorf("%s %s in %s: %w", r.job.Engine.Name, args[0], stack, err)
	}
	return status, nil
}

func (r *Run) command(folder string, args []string) *exec.Cmd {
	cmd := exec.Command(r.job.Engine.Path, args...)
	cmd.Dir = folder
	cmd.Env = engine.Environ(cmd.Dir)
	if r.providers.cache != "" {
		cmd.Env = append(cmd.Env, cacheEnv+"="+r.providers.cache)
	}
	return cmd
}
