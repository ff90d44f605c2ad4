package driver

import (
	"errors"
	"fmt"
	"slices"
	"strings"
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
