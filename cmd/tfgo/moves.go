package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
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
	"github.com/tfgo-dev/tfgo/internal/project"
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
	s, failure := newSynthesis(c, project, os.Stderr)
	if s == nil {
		return failure
	}
	if failure != nil {
		s.bundle, err = program.RunDraft(c.Context, project.Dir)
		if err != nil {
			return failure
		}
	}
	found, err := s.match(c)
	if err != nil {
		return cmp.Or(failure, err)
	}
	changes, err := moves.Add(os.DirFS(project.Dir), stacksToMove(project, found.bundle, found.Moves))
	if err != nil {
		return err
	}
	if len(changes) > 0 {
		found, err = addMoves(c, project, changes, found.Moves)
		if err != nil {
			return err
		}
		return finishMoves(project, found, true)
	}
	if failure != nil {
		fmt.Print(found.comparison.Remaining(found.Result, useColor(os.Stdout)))
		return failure
	}
	fmt.Println("no move was added")
	return finishMoves(project, found, found.isSettled())
}

// finishMoves synthesizes if asked to, and says what is left to the user.
func finishMoves(project *config.Config, found match, synthesize bool) error {
	if synthesize {
		written, err := outdir.Write(found.bundle, writeOptions(project))
		if err != nil {
			return err
		}
		fmt.Println(written)
	}
	if remaining := found.comparison.Remaining(found.Result, useColor(os.Stdout)); remaining != "" {
		fmt.Print("\n" + remaining)
	}
	if !found.isSettled() {
		return errDifferences
	}
	return nil
}

// addMoves writes the Go that declares some moves, and matches the program that
// results. If that fails, it puts the files back.
func addMoves(c *cli.Context, settings *config.Config, changes map[string][]byte, wanted []refactor.Move) (match, error) {
	originals := map[string][]byte{} // of the files that exist
	for name := range changes {
		content, err := os.ReadFile(filepath.Join(settings.Dir, name))
		if err == nil {
			originals[name] = content
		} else if !errors.Is(err, fs.ErrNotExist) {
			return match{}, err
		}
	}
	var s *synthesis
	var printed strings.Builder // unless the program fails, its first run has said the same
	written, err := project.WriteFiles(settings.Dir, changes)
	if err == nil {
		s, err = newSynthesis(c, settings, &printed)
	}
	if err != nil {
		fmt.Fprint(os.Stderr, printed.String())
		return match{}, errors.Join(fmt.Errorf("no move was added: %w", err), putBack(settings.Dir, written, originals))
	}
	found, err := s.match(c)
	if err != nil {
		return match{}, err
	}
	fmt.Print(review.Added(slices.DeleteFunc(wanted, func(move refactor.Move) bool { return slices.Contains(found.Moves, move) })))
	for _, name := range written {
		verb := "updated"
		if originals[name] == nil {
			verb = "created"
		}
		fmt.Println(verb, program.Locate(settings.Dir, name))
	}
	return found, nil
}

func putBack(projectDir string, written []string, originals map[string][]byte) error {
	_, err := project.WriteFiles(projectDir, originals)
	for _, name := range written {
		if originals[name] == nil {
			err = errors.Join(err, os.Remove(filepath.Join(projectDir, name)))
		}
	}
	return err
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
