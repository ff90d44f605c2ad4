package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/tfgo-dev/tfgo/internal/analysis/refactor"
	"github.com/tfgo-dev/tfgo/internal/analysis/review"
	"github.com/tfgo-dev/tfgo/internal/generate/moves"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
	"github.com/tfgo-dev/tfgo/internal/output/outdir"
	"github.com/tfgo-dev/tfgo/internal/project/config"
	"github.com/tfgo-dev/tfgo/internal/project/program"
)

func movesCommand() *cli.Command {
	return &cli.Command{
		Name:      "moves",
		Usage:     "declare the moves that keep the state after a refactoring",
		UsageText: "tfgo moves [options] [REVISION]",
		Description: `Matches the instances of a git revision, HEAD by default, with those of the program,
by their values and references. It adds synth.Moved to the Go for each that has a new
address, and synthesizes. It exits 2 if it leaves something to you: look-alikes that it
cannot tell apart, keys that are not known, or a move to another stack.

Examples:
   tfgo moves                          after a refactoring that is not yet committed
   tfgo moves origin/main              for a whole branch
   tfgo moves -var-file prod.tfvars    where variables decide the keys`,
		Flags:  append([]cli.Flag{projectFlag(), engineFlag()}, variableFlags()...),
		Action: runMoves,
	}
}

func runMoves(c *cli.Context) error {
	if err := limitArguments(c, 1); err != nil {
		return err
	}
	project, err := config.Find(c.String("project"))
	if err != nil {
		return err
	}
	// A program fails while an earlier move leads to a name that has changed again. The new move mends that.
	b, failure := program.Run(c.Context, project.Dir, os.Stderr)
	if failure != nil {
		if b, err = program.RunDraft(c.Context, project.Dir); err != nil {
			return failure
		}
	}
	found, err := matchInstances(c, project, b)
	if err != nil {
		return cmp.Or(failure, err)
	}
	wanted := found.Moves
	changes, err := moves.Add(os.DirFS(project.Dir), stacksToMove(project, found.bundle, wanted))
	if err != nil {
		return err
	}
	if len(changes) > 0 {
		if found, err = addAndMatch(c, project, changes); err != nil {
			return err
		}
	} else if failure != nil {
		fmt.Print(found.comparison.Remaining(found.Result, useColor(os.Stdout)))
		return failure
	}
	reportAdded(project, changes, wanted, found.Moves)

	isSettled := len(found.Moves)+len(found.Transfers)+len(found.Questions)+found.Count(refactor.Undecided) == 0
	if isSettled || len(changes) > 0 { // else it has nothing to add, and leaves every file alone
		written, err := outdir.Write(found.bundle, writeOptions(project))
		if err != nil {
			return err
		}
		fmt.Println(written)
	}
	if remaining := found.comparison.Remaining(found.Result, useColor(os.Stdout)); remaining != "" {
		fmt.Print("\n" + remaining)
	}
	if !isSettled {
		return errDifferences
	}
	return nil
}

// A match is what the program, as it stands, does to the instances of a revision.
type match struct {
	*refactor.Result
	bundle     *bundle.Bundle
	comparison *review.Comparison
}

func matchInstances(c *cli.Context, project *config.Config, b *bundle.Bundle) (match, error) {
	comparison, err := review.Program(c.Context, project, b, c.Args().First(), reviewOptions(c, project))
	if err != nil {
		return match{}, err
	}
	result, err := comparison.Instances()
	return match{result, b, comparison}, err
}

// addAndMatch writes files of Go, and matches the program that results. If that fails, it puts the files back.
func addAndMatch(c *cli.Context, project *config.Config, changes map[string][]byte) (match, error) {
	restore, err := writeGo(project.Dir, changes)
	if err != nil {
		return match{}, errors.Join(err, restore())
	}
	b, err := program.Run(c.Context, project.Dir, os.Stderr)
	if err != nil {
		return match{}, errors.Join(fmt.Errorf("no move was added, since with the moves %w", err), restore())
	}
	return matchInstances(c, project, b)
}

// stacksToMove groups the moves that the program can declare by their stacks.
func stacksToMove(project *config.Config, b *bundle.Bundle, all []refactor.Move) []moves.Stack {
	var stacks []moves.Stack
	for _, stack := range b.Stacks {
		own := slices.DeleteFunc(slices.Clone(all), func(move refactor.Move) bool { return move.Dir != stack.Dir })
		if len(own) > 0 {
			stacks = append(stacks, moves.Stack{Dir: stack.Dir, FileName: movedFileName(project, stack), Moves: own})
		}
	}
	return stacks
}

// movedFileName returns moved.tf, unless that is a link, is written by hand or is hidden by a .tofu file.
func movedFileName(project *config.Config, stack bundle.Stack) string {
	isGenerated := func(name string) bool {
		return slices.ContainsFunc(stack.Files, func(f bundle.File) bool { return f.Name == name && f.Link == "" })
	}
	exists := func(name string) bool {
		_, err := os.Lstat(filepath.Join(project.Root(), stack.Dir, name))
		return err == nil || slices.ContainsFunc(stack.Files, func(f bundle.File) bool { return f.Name == name })
	}
	name := moves.FileName
	for n := 2; exists(name) && !isGenerated(name) || exists(strings.TrimSuffix(name, ".tf")+".tofu"); n++ {
		name = fmt.Sprintf("moved_%d.tf", n)
	}
	return name
}

// writeGo writes files of a project. It returns a function that puts back what they held.
func writeGo(projectDir string, files map[string][]byte) (restore func() error, err error) {
	var undo []func() error
	restore = func() error {
		var errs []error
		for _, step := range undo {
			errs = append(errs, step())
		}
		return errors.Join(errs...)
	}
	for name, content := range files {
		path := filepath.Join(projectDir, name)
		old, err := os.ReadFile(path)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			undo = append(undo, func() error { return os.Remove(path) })
		case err != nil:
			return restore, err
		default:
			undo = append(undo, func() error { return os.WriteFile(path, old, 0o666) })
		}
		if err := os.WriteFile(path, content, 0o666); err != nil {
			return restore, err
		}
	}
	return restore, nil
}

func reportAdded(project *config.Config, changes map[string][]byte, wanted, stillWanted []refactor.Move) {
	added := slices.DeleteFunc(slices.Clone(wanted), func(move refactor.Move) bool { return slices.Contains(stillWanted, move) })
	fmt.Print(review.Added(added))
	for _, name := range slices.Sorted(maps.Keys(changes)) {
		fmt.Println("updated", program.Locate(project.Dir, name))
	}
}
