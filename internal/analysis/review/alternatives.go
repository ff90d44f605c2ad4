package review

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/analysis/expand"
	"github.com/tfgo-dev/tfgo/internal/analysis/refactor"
)

// dropDisputedMoves takes out of a result the moves that hold only for the last
// -var-file. A moved block applies to every state of its stack, so one that is
// right for prod.tfvars must not give an instance of staging.tfvars another's place.
func (c *Comparison) dropDisputedMoves(result *refactor.Result) error {
	given := c.options.Variables
	last := -1
	for i, flag := range given {
		if flag.File != "" {
			last = i
		}
	}
	if last < 0 || len(result.Moves) == 0 {
		return nil
	}
	defer func() { c.options.Variables = given }()
	for _, file := range c.otherVariableFiles(given) {
		c.options.Variables = slices.Clone(given)
		c.options.Variables[last] = expand.Flag{File: file}
		other, err := c.compareInstances()
		if err != nil {
			return err
		}
		result.Dispute(other.Moves, fmt.Sprintf("with %s they need other moves, and a moved block holds for every state; use `state mv` in each", file))
	}
	return nil
}

// otherVariableFiles returns those that could be given in place of some flags, by their paths from their stacks.
func (c *Comparison) otherVariableFiles(given []expand.Flag) []string {
	var files []string
	for _, root := range c.roots(c.after) {
		for _, name := range c.variableFilesOf(root) {
			isGiven := slices.ContainsFunc(given, func(flag expand.Flag) bool {
				return flag.File != "" && absolute(c.after.path(root), flag.File) == c.after.path(name)
			})
			relative, err := filepath.Rel(root, name)
			if err == nil && c.affected[root] && !isGiven && !isAutomaticIn(root, name) {
				files = append(files, relative)
			}
		}
	}
	return union(files)
}
