package main

import (
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/tfgo-dev/tfgo/internal/engine"
	"github.com/tfgo-dev/tfgo/internal/engine/driver"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
	"github.com/tfgo-dev/tfgo/internal/output/outdir"
	"github.com/tfgo-dev/tfgo/internal/project/config"
	"github.com/tfgo-dev/tfgo/internal/project/program"
)

// meanings returns the directories that a stack's name may mean, the likelier
// first: a path from the working directory, and one from the output root.
func meanings(project *config.Config, name string) []string {
	dirs := []string{path.Clean(filepath.ToSlash(name))}
	absolute, _ := filepath.Abs(name) // the project was found from the working directory
	if relative, err := filepath.Rel(project.Root(), absolute); err == nil {
		dirs = slices.Insert(dirs, 0, filepath.ToSlash(relative))
	}
	return dirs
}

// synthesizeFor runs the program for the stacks that some names may mean. The
// bundle has every stack if that is what writing it takes, if no name is a stack,
// or if one is a pattern.
func synthesizeFor(ctx context.Context, project *config.Config, names []string, opts outdir.Options) (*bundle.Bundle, error) {
	var dirs []string
	for _, name := range names {
		dirs = append(dirs, meanings(project, name)...)
	}
	isPattern := func(name string) bool { return strings.Contains(name, "...") }
	if len(dirs) > 0 && !slices.ContainsFunc(names, isPattern) {
		// The program may run again, and should be heard once.
		var said strings.Builder
		b, err := program.RunFor(ctx, project, dirs, &said)
		if err != nil || len(b.Skipped) == 0 || hasAny(b, dirs) && !outdir.NeedsAll(b, opts) {
			fmt.Fprint(os.Stderr, said.String())
			return b, err
		}
	}
	return program.Run(ctx, project.Dir, os.Stderr)
}

// synthOutdated brings all the files up to date. In a large project it runs only
// the stacks that may have changed.
func synthOutdated(ctx context.Context, project *config.Config, opts outdir.Options) (*bundle.Bundle, error) {
	survey, err := program.NewSurvey(project)
	if err != nil {
		return nil, err
	}
	b, err := survey.Run(ctx, opts, os.Stderr)
	if err != nil {
		return nil, err
	}
	result, err := outdir.Write(b, opts)
	if err != nil {
		return nil, err
	}
	result.Unchanged += survey.FilesIn(b.Skipped)
	fmt.Println(result)
	survey.Remember(b)
	return b, nil
}

func hasAny(b *bundle.Bundle, dirs []string) bool {
	return slices.ContainsFunc(b.Stacks, func(stack bundle.Stack) bool { return slices.Contains(dirs, stack.Dir) })
}

// namedStacks returns the directories of the stacks that --stack names, and of their modules.
func namedStacks(project *config.Config, b *bundle.Bundle, names []string) ([]string, error) {
	var dirs []string
	for _, name := range names {
		candidates := meanings(project, name)
		i := slices.IndexFunc(candidates, func(dir string) bool { return hasAny(b, []string{dir}) })
		if i < 0 {
			const most = 20
			all := slices.Compact(slices.Sorted(slices.Values(b.Dirs())))
			if len(all) > most {
				all = append(all[:most], fmt.Sprintf("and %d more", len(all)-most))
			}
			return nil, fmt.Errorf("there is no stack %q; the stacks are: %s", name, strings.Join(all, ", "))
		}
		dirs = append(dirs, candidates[i])
	}
	return program.WithModules(project, b, dirs), nil
}

// prepareRun synthesizes as few stacks as the engine's command needs.
func prepareRun(c *cli.Context, project *config.Config, e *engine.Engine) (driver.Job, *driver.Run, error) {
	job := askedJob(c, project, e)
	var err error
	if names := job.LikelyStacks(); len(names) > 0 && !c.IsSet("changed") {
		if job.Bundle, err = synthesizeFor(c.Context, project, names, writeOptions(project)); err != nil {
			return job, nil, err
		}
		run, err := job.Prepare()
		if len(job.Bundle.Skipped) == 0 || err == nil && !run.NeedsAllStacks() {
			return job, run, err
		}
	}
	if job, err = newJob(c, project, e); err != nil {
		return job, nil, err
	}
	run, err := job.Prepare()
	return job, run, err
}
