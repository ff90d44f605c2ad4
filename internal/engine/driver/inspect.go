package driver

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/engine"
	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
	"github.com/tfgo-dev/tfgo/internal/model/state"
	"github.com/tfgo-dev/tfgo/internal/output/outdir"
	"github.com/tfgo-dev/tfgo/internal/project/config"
)

// An inspector looks into a state, through the engine unless it can read the files.
type inspector struct {
	state state.State
	ask   func(env []string, args ...string) ([]byte, error)
}

// inspect returns the inspector of a stack's present state.
func (r *Run) inspect(stack string) inspector {
	return inspector{r.stateOf(stack), func(env []string, args ...string) ([]byte, error) { return r.ask(stack, env, args...) }}
}

func (i inspector) workspaces() ([]string, error) {
	if i.state.OnDisk() {
		return i.state.Workspaces(), nil
	}
	if !i.state.HasWorkspaces() {
		return []string{i.state.Workspace}, nil
	}
	output, err := i.ask(nil, "workspace", "list")
	var workspaces []string
	for line := range strings.Lines(string(output)) {
		// A remark may follow the list, whose lines start with a mark or are indented.
		if strings.HasPrefix(line, "* ") || strings.HasPrefix(line, "  ") {
			workspaces = append(workspaces, strings.TrimSpace(line[2:]))
		}
	}
	return workspaces, err
}

// contents returns what one workspace holds.
func (i inspector) contents(workspace string) (state.Contents, error) {
	if i.state.OnDisk() {
		if contents, err := i.state.In(workspace).ReadContents(); err == nil {
			return contents, nil
		}
		// The engine may be able to decrypt it.
	}
	var env []string
	if i.state.HasWorkspaces() {
		env = []string{"TF_WORKSPACE=" + workspace}
	}
	output, err := i.ask(env, "state", "pull")
	if err != nil {
		return state.Contents{}, err
	}
	return state.ParseContents(output, i.state.Folder)
}

// anyWorkspace reports whether the contents of some workspace pass a test.
func (i inspector) anyWorkspace(test func(state.Contents) bool) (bool, error) {
	workspaces, err := i.workspaces()
	if err != nil {
		return false, err
	}
	for _, workspace := range workspaces {
		contents, err := i.contents(workspace)
		if err != nil || test(contents) {
			return err == nil, err
		}
	}
	return false, nil
}

func (i inspector) holdsResources() (bool, error) {
	return i.anyWorkspace(func(contents state.Contents) bool { return contents.Resources })
}

// ask returns what an engine command that changes nothing prints in a stack.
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
	return r.askIn(r.job.folder(stack), env, args...)
}

// askIn is ask for a folder that is initialized.
func (r *Run) askIn(folder string, env []string, args ...string) ([]byte, error) {
	var stdout bytes.Buffer
	cmd := r.command(folder, args)
	// Those arguments are meant for the command that the user typed.
	cmd.Env = slices.Concat(cmd.Env, []string{"TF_CLI_ARGS="}, env)
	cmd.Stdout, cmd.Stderr = &stdout, os.Stderr
	status, err := r.processes.run(cmd)
	if err == nil && status != 0 {
		err = fmt.Errorf("`%s %s` failed", r.job.Engine.Name, strings.Join(args, " "))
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

// formerStateHoldsResources looks into a state that a stack no longer has. The
// engine runs in a temporary folder, which has nothing but the state's backend block.
func (r *Run) formerStateHoldsResources(stack string, s state.State, backend string) (bool, error) {
	if s.OnDisk() {
		return inspector{s, func([]string, ...string) ([]byte, error) { return nil, errors.New("its file cannot be read") }}.holdsResources()
	}
	scratch, err := os.MkdirTemp("", "tfgo-state-")
	if err != nil {
		return false, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	if err := os.WriteFile(filepath.Join(scratch, "main.tf"), []byte("terraform {\n"+backend+"}\n"), 0o600); err != nil {
		return false, err
	}
	ask := func(env []string, args ...string) ([]byte, error) {
		return r.askIn(scratch, slices.Concat([]string{"TF_DATA_DIR=", "TF_WORKSPACE=", "TF_CLI_ARGS_init="}, env), args...)
	}
	init := []string{"init", "-input=false"}
	for _, given := range r.forInit.values("backend-config") {
		if !strings.Contains(given, "=") {
			given = r.pathIn(stack, given)
		}
		init = append(init, "-backend-config="+given)
	}
	if _, err := ask(nil, init...); err != nil {
		return false, errors.New("the engine cannot reach it") // the arguments may hold a secret
	}
	return inspector{s, ask}.holdsResources()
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
	if isLeft, err := r.inspect(stack).holdsResources(); isLeft || err != nil {
		return nil
	}
	return outdir.NoteEmptied(r.job.Project.Dir, s, outdir.Emptied{Stack: stack, Engine: r.job.Engine.Path, Backend: r.survey(stack).version.Backend})
}

// HoldsResources looks once more into a state that a destroy has emptied.
func HoldsResources(project *config.Config, s state.State, emptied outdir.Emptied) (bool, error) {
	e, err := engine.Find(emptied.Engine)
	if err != nil {
		return false, err
	}
	r := &Run{job: &Job{Engine: e, Project: project}, providers: newSharedProviders(e.Name)}
	r.forInit, err = fromEnvironment("init")
	if err != nil {
		return false, err
	}
	// The stack's own folder also has its variables and its encryption.
	folder := r.job.folder(emptied.Stack)
	if !holds(folder, hclfile.IsConfig) || !s.OnDisk() && !s.IsInitialized() {
		return r.formerStateHoldsResources(emptied.Stack, s, emptied.Backend)
	}
	return inspector{s, func(env []string, args ...string) ([]byte, error) { return r.askIn(folder, env, args...) }}.holdsResources()
}
