// Package driver runs an engine command on synthesized stacks: it chooses the
// stacks, puts them in order, initializes them when needed, hands the terminal
// over, and adds Go positions to the engine's errors.
package driver

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/tfgo-dev/tfgo/internal/engine"
	"github.com/tfgo-dev/tfgo/internal/output/applied"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
	"github.com/tfgo-dev/tfgo/internal/project/config"
)

// A Job is what the user asked for.
type Job struct {
	Engine  *engine.Engine
	Project *config.Config
	Bundle  *bundle.Bundle
	Command string   // plan, apply, destroy, validate or output; or stacks, which only chooses
	Args    []string // the stacks and patterns, and the engine's arguments
	All     bool
	// Changed, if set, returns the stacks that have changed, given the flags that set
	// variables. Only those and their readers run.
	Changed func(variables []bundle.VariableFlag) ([]string, error)
	// Parallel is how many stacks may run at once. With 0 they take turns at the
	// terminal, and the first failure ends the run.
	Parallel int
	NoColor  bool
}

// A Run is a Job whose arguments have been understood.
type Run struct {
	job    *Job
	stacks map[string]*bundle.Stack // by directory

	args       arguments // from the command line, without the stacks
	understood arguments // those and the ones from the environment
	forInit    arguments // what init gets from the environment
	planFile   string    // the saved plan to apply, or ""

	chosen   []string
	isChosen map[string]bool
	isMany   bool // the user asked for a set of stacks, if perhaps of one

	// These are filled in as they are needed, before any stacks run side by side.
	surveyed     map[string]*survey
	knownRoots   []string
	isCalled     map[string]bool // as a module; filled in with knownRoots
	knownOwners  []owner
	readsNothing map[string]bool // the remote modules that were fetched for one stack, and need not be for the next
	knownPasts   map[string][]applied.Version

	processes   processes
	providers   *sharedProviders
	initialized sync.Map // the stacks in which this run has run init
}

// Prepare works out which stacks the job is for. It runs nothing, and needs no file written.
func (j Job) Prepare() (*Run, error) {
	r, err := j.newRun()
	if err != nil {
		return nil, err
	}
	stacks, err := r.choose()
	if err != nil {
		return nil, err
	}
	if r.isMany {
		if err := r.checkVariables(stacks); err != nil {
			return nil, err
		}
	}
	if j.Changed != nil {
		stacks, err = r.onlyChanged(stacks)
		if err != nil {
			return nil, err
		}
	}
	r.chosen = stacks
	r.isChosen = setOf(stacks)
	r.knownOwners = nil // the arguments for init now count for the chosen stacks
	if operands := slices.Concat(r.args.verbatim, r.args.operands); j.Command == "apply" && len(operands) > 0 {
		r.planFile = operands[len(operands)-1]
	}
	return r, r.checkOwnFiles()
}

func (j Job) newRun() (*Run, error) {
	r := &Run{
		job: &j, args: parseArguments(j.Args),
		stacks: map[string]*bundle.Stack{}, surveyed: map[string]*survey{},
		knownPasts: map[string][]applied.Version{}, readsNothing: map[string]bool{},
		providers: newSharedProviders(j.Engine.Name),
	}
	for i := range j.Bundle.Stacks {
		r.stacks[j.Bundle.Stacks[i].Dir] = &j.Bundle.Stacks[i]
	}
	if j.NoColor && !r.args.isSet("no-color") {
		r.args.options = slices.Insert(r.args.options, 0, option{"-no-color"})
	}
	var err error
	r.forInit, err = fromEnvironment("init")
	if err != nil {
		return nil, err
	}
	r.understood, err = fromEnvironment(j.Command)
	if err != nil {
		return nil, err
	}
	r.understood.options = append(r.understood.options, r.args.options...)
	if j.Command == "apply" && len(r.understood.operands) > 0 {
		r.planFile = r.understood.operands[0]
	}
	return r, nil
}

// changesState reports whether the command can create or destroy anything.
func (r *Run) changesState() bool { return r.job.Command == "apply" || r.job.Command == "destroy" }

// checkOwnFiles refuses to give several stacks one plan, one state or one data directory.
func (r *Run) checkOwnFiles() error {
	if len(r.chosen) < 2 {
		return nil
	}
	var errs []error
	if r.job.Parallel > 1 && filepath.IsAbs(os.Getenv("TF_DATA_DIR")) {
		errs = append(errs, errors.New("TF_DATA_DIR is one folder for all the stacks, so they cannot run in parallel; make it a relative path"))
	}
	names := []string{r.planFile}
	for _, flag := range []string{"out", "state", "state-out"} {
		names = append(names, r.understood.values(flag)...)
	}
	for _, name := range names {
		users := map[string]string{}
		for _, stack := range r.chosen {
			file := r.pathIn(stack, name)
			if other, isTaken := users[file]; isTaken && file != os.DevNull {
				errs = append(errs, fmt.Errorf("%s is the same file for the stacks %s and %s; give a path inside each stack's directory, such as %s", name, other, stack, filepath.Base(name)))
				break
			}
			users[file] = stack
		}
	}
	return errors.Join(errs...)
}

// Execute runs the engine in the chosen stacks, and returns its exit status. The
// error is for a refusal, or an engine that could not be run at all.
func (r *Run) Execute() (int, error) {
	if len(r.chosen) == 0 {
		fmt.Fprintln(os.Stderr, "No stack has changed.")
		return 0, nil
	}
	defer r.processes.watchSignals()()
	if err := r.shareProviders(); err != nil {
		return 0, err
	}
	r.surveys(r.chosen...)
	if r.job.Command != "validate" { // it needs no state
		if err := r.checkFormerStates(r.chosen); err != nil {
			return 0, err
		}
	}
	o, destroys, err := r.safeOrder()
	if err != nil {
		return 0, err
	}
	if r.isMany {
		fmt.Fprintf(os.Stderr, "Stacks, in order: %s\n", strings.Join(o.stacks, ", "))
	}
	outcomes, err := r.runStacks(o, destroys)
	if len(o.stacks) > 1 {
		fmt.Fprint(os.Stderr, summary(o.stacks, outcomes))
	}
	fmt.Fprint(os.Stderr, r.explainUnapplied(o.stacks, outcomes))
	if err != nil {
		return 0, err
	}
	return overall(o.stacks, outcomes)
}

// safeOrder returns the order in which to run the stacks and whether they are
// destroyed, or why they must not run.
func (r *Run) safeOrder() (o order, destroys bool, err error) {
	destroys, err = r.destroys()
	if err != nil {
		return o, false, err
	}
	switch {
	case r.changesState():
		o, err = r.checkedOrder(destroys)
	case r.job.Command == "plan":
		o = r.looseOrder()
	default: // no stack's result depends on another's
		o = order{stacks: r.Stacks()}
	}
	if destroys {
		o = o.reversed()
	}
	return o, destroys, err
}

func (r *Run) checkedOrder(destroys bool) (order, error) {
	if err := r.installChosenModules(); err != nil {
		return order{}, err
	}
	if destroys || r.planFile != "" {
		if err := r.addRecordedReads(destroys); err != nil {
			return order{}, err
		}
	}
	o, err := r.strictOrder()
	err = errors.Join(r.checkOwnStates(), err)
	if err != nil || !destroys {
		return o, err
	}
	return o, r.checkReaders()
}
