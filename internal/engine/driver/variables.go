package driver

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/output/bundle"
)

// argumentsFor returns the command line for one stack. Of several stacks, each
// gets only the variables that it declares, since the engine refuses any other.
func (r *Run) argumentsFor(stack string) arguments {
	args := r.args
	if !r.isMany && r.isChosen[stack] {
		return args
	}
	args.options = slices.DeleteFunc(slices.Clone(args.options), func(o option) bool {
		value, _ := o.value()
		switch o.name() {
		case "var":
			return !r.surveyed[stack].declares[variableIn(value)]
		case "var-file":
			return !r.isChosen[stack] && !isFile(r.pathIn(stack, value))
		}
		return false
	})
	return args
}

// SetsVariables reports whether the engine gets a -var or a -var-file, from the
// command line or from the environment. It needs no bundle.
func (j Job) SetsVariables() bool {
	args, _ := fromEnvironment(j.Command) // Prepare reports the error
	args.options = append(args.options, parseArguments(j.Args).options...)
	return len(args.only("var", "var-file").options) > 0
}

// Variables returns the flags that set variables in each of the chosen stacks.
func (r *Run) Variables() bundle.Variables {
	inherited, _ := fromEnvironment(r.job.Command) // Prepare has reported the error
	variables := bundle.Variables{}
	for _, stack := range r.chosen {
		folder := r.job.folder(stack)
		variables[stack] = slices.Concat(inherited.variables(folder), r.argumentsFor(stack).variables(folder))
	}
	return variables
}

// variables returns the options that set variables, in their order, for an engine that runs in a folder.
func (a arguments) variables(folder string) []bundle.VariableFlag {
	var flags []bundle.VariableFlag
	for _, o := range a.only("var", "var-file").options {
		value, _ := o.value()
		if o.name() == "var" {
			flags = append(flags, bundle.VariableFlag{Var: value})
		} else {
			flags = append(flags, bundle.VariableFlag{File: value, IsStream: isStream(folder, value)})
		}
	}
	return flags
}

// isStream reports whether reading a file would take its content from the
// engine, as with the shell's <(command).
func isStream(folder, name string) bool {
	if !filepath.IsAbs(name) {
		name = filepath.Join(folder, name)
	}
	info, err := os.Stat(name)
	return name == "/dev/stdin" || err == nil && info.Mode()&os.ModeNamedPipe != 0
}

// variableIn returns the address of the variable that NAME=VALUE sets.
func variableIn(assignment string) string {
	name, _, _ := strings.Cut(assignment, "=")
	return "var." + name
}

// checkVariables refuses a -var that would go to none of the stacks.
func (r *Run) checkVariables(stacks []string) error {
	surveys := r.surveys(stacks...)
	var errs []error
	for _, assignment := range r.args.values("var") {
		variable := variableIn(assignment)
		if !slices.ContainsFunc(stacks, func(stack string) bool { return surveys[stack].declares[variable] }) {
			errs = append(errs, fmt.Errorf("-var sets %s, which none of the stacks declares; correct the name, or leave it out. The stacks are: %s", variable, list(stacks)))
		}
	}
	return errors.Join(errs...)
}
