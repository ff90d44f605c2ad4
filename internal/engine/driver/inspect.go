package driver

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/model/state"
	"github.com/tfgo-dev/tfgo/internal/output/outdir"
)

// workspaces lists the workspaces of a stack.
func (r *Run) workspaces(stack string) ([]string, error) {
	s := r.stateOf(stack)
	if s.OnDisk() {
		return s.Workspaces(), nil
	}
	if !s.HasWorkspaces() {
		return []string{s.Workspace}, nil
	}
	output, err := r.ask(stack, nil, "workspace", "list")
	var workspaces []string
	for line := range strings.Lines(string(output)) {
		// A remark may follow the list, whose lines start with a mark or are indented.
		if strings.HasPrefix(line, "* ") || strings.HasPrefix(line, "  ") {
			workspaces = append(workspaces, strings.TrimSpace(line[2:]))
		}
	}
	return workspaces, err
}

// contents returns what one workspace of a stack holds.
func (r *Run) contents(stack, workspace string) (state.Contents, error) {
	s := r.stateOf(stack)
	if s.OnDisk() {
		if contents, err := s.In(workspace).ReadContents(); err == nil {
			return contents, nil
		}
		// The engine may be able to decrypt it.
	}
	var env []string
	if s.HasWorkspaces() {
		env = []string{"TF_WORKSPACE=" + workspace}
	}
	output, err := r.ask(stack, env, "state", "pull")
	if err != nil {
		return state.Contents{}, err
	}
	return state.ParseContents(output, s.Folder)
}

// ask returns what an engine command that changes nothing prints.
func (r *Run) ask(stack string, env []string, args ...string) ([]byte, error) {
	if r.mayInitialize(stack) {
		status, err := r.initialize(stack, ownTerminal{})
		if err != nil {
			return nil, err
		}
		if status != 0 {
			return nil, fmt.Errorf("`%s init` failed there", r.job.Engine.Name)
		}
	}
	var stdout bytes.Buffer
	cmd := r.command(stack, args)
	// Those arguments are meant for the command that the user typed.
	cmd.Env = slices.Concat(cmd.Env, []string{"TF_CLI_ARGS="}, env)
	cmd.Stdout, cmd.Stderr = &stdout, os.Stderr
	status, err := r.processes.run(cmd)
	if err == nil && status != 0 {
		err = fmt.Errorf("`%s %s` failed in %s", r.job.Engine.Name, strings.Join(args, " "), stack)
	}
	return stdout.Bytes(), err
}

// mayInitialize reports whether init would give a stack its own state. The
// arguments for init may be meant for the chosen stacks alone, so they must
// neither name another stack's state nor replace what it was initialized with.
func (r *Run) mayInitialize(stack string) bool {
	if r.isChosen[stack] {
		return true
	}
	s := r.stateOf(stack)
	for name, given := range r.backendConfig(stack) {
		if s.Settings[name] != "" && s.Settings[name] != given {
			return false
		}
	}
	return state.IsKnown(s.Name().Key())
}

// noteIfEmpty tells synth when a destroy has left nothing in a remote or encrypted state,
// so that the stack can be dropped. If that cannot be found out, synth stays careful.
func (r *Run) noteIfEmpty(stack string) error {
	s := r.stateOf(stack)
	if !r.survey(stack).state.Name().IsCertain() {
		return nil
	}
	if s.OnDisk() {
		if _, err := s.ReadContents(); err == nil {
			return nil // synth can see for itself
		}
	}
	workspaces, err := r.workspaces(stack)
	if err != nil {
		return nil
	}
	for _, workspace := range workspaces {
		if contents, err := r.contents(stack, workspace); err != nil || contents.Resources {
			return nil
		}
	}
	return outdir.NoteEmptied(r.job.Project.Dir, s)
}
