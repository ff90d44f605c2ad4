package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/tfgo-dev/tfgo/internal/analysis/meaning"
	"github.com/tfgo-dev/tfgo/internal/analysis/review"
	"github.com/tfgo-dev/tfgo/internal/engine/driver"
	"github.com/tfgo-dev/tfgo/internal/generate/bindgen"
	"github.com/tfgo-dev/tfgo/internal/model/state"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
	"github.com/tfgo-dev/tfgo/internal/output/outdir"
	"github.com/tfgo-dev/tfgo/internal/project/config"
	"github.com/tfgo-dev/tfgo/internal/project/program"
)

func synthCommand() *cli.Command {
	return &cli.Command{
		Name:      "synth",
		Usage:     "run the Go program and write its .tf files",
		UsageText: "tfgo synth [--stack STACK]... [--out DIR] [--check | --force | --watch] [PROJECT]",
		Description: `PROJECT is the Go module, the folder that holds tfgo/, or any folder below
either. It is the working directory by default.

Examples:
   tfgo synth                 bring the .tf files up to date
   tfgo synth --stack prod    only that stack and its modules
   tfgo synth --check         in CI: exit 2, with a diff, if they are stale
   tfgo synth --watch         synthesize and vet after every edit
   tfgo synth infra --out x   write the whole tree under x/ instead`,
		Flags: []cli.Flag{
			&cli.StringSliceFlag{Name: "stack", Usage: "synthesize only `STACK` and the modules that it calls; may be repeated"},
			&cli.StringFlag{Name: "out", Usage: "write under `DIR` instead of the output root"},
			&cli.BoolFlag{Name: "check", Usage: "write nothing; print a diff and exit 2 if the files are stale", DisableDefaultText: true},
			&cli.BoolFlag{Name: "force", Usage: "replace hand edits and files that tfgo did not write", DisableDefaultText: true},
			&cli.BoolFlag{Name: "watch", Usage: "synthesize and vet whenever the project changes", DisableDefaultText: true},
			&cli.BoolFlag{Name: "undecided", Usage: "list the instances that rules could not decide or reach", DisableDefaultText: true},
			engineFlag(),
		},
		Action: runSynth,
	}
}

func runSynth(c *cli.Context) error {
	if c.Bool("check") && c.Bool("force") || c.Bool("watch") && (c.Bool("check") || c.Bool("force")) {
		return usageError(c, errors.New("use only one of --check, --force and --watch"), true)
	}
	project, err := findProject(c)
	if err != nil {
		return err
	}
	if c.Bool("undecided") {
		if err := os.Setenv(bundle.UndecidedEnv, "1"); err != nil {
			return err
		}
	}
	// Ctrl-C ends a watch, and lets a write finish.
	ctx, stop := signal.NotifyContext(c.Context, os.Interrupt)
	defer stop()
	if !c.Bool("watch") {
		_, err := synthOnce(ctx, c, project)
		return err
	}
	vetter := newWatchVetter(c)
	vetter.names = c.StringSlice("stack")
	defer vetter.providers.Close()
	vetter.warm(ctx, project)
	program.Watch(ctx, project.Dir, func() {
		project, err := findProject(c) // tfgo.hcl may be what changed
		var b *bundle.Bundle
		if err == nil {
			b, err = synthOnce(ctx, c, project)
		}
		if err == nil && !c.IsSet("out") {
			err = vetter.afterSynth(ctx, project, b)
		}
		if ctx.Err() != nil {
			return
		}
		if err != nil {
			report(err)
		}
		fmt.Fprintln(os.Stderr, "watching for changes; Ctrl-C stops")
	})
	return nil
}

func synthOnce(ctx context.Context, c *cli.Context, project *config.Config) (*bundle.Bundle, error) {
	opts := writeOptions(project)
	opts.Out = c.String("out")
	opts.Force = c.Bool("force")
	names := c.StringSlice("stack")
	if len(names) == 0 && opts.Out == "" && !opts.Force && !c.Bool("check") && !c.Bool("watch") {
		return synthOutdated(ctx, project, opts)
	}
	b, err := synthesizeFor(ctx, project, names, opts)
	if err != nil {
		return nil, err
	}
	if len(names) > 0 {
		if opts.Only, err = namedStacks(project, b, names); err != nil {
			return nil, err
		}
	}
	return b, writeOrCheck(c, b, opts)
}

func writeOrCheck(c *cli.Context, b *bundle.Bundle, opts outdir.Options) error {
	if c.Bool("check") {
		result, err := outdir.Check(b, opts)
		if err != nil {
			return err
		}
		return reportStale(result, b, cmp.Or(opts.Out, opts.Root))
	}
	result, err := outdir.Write(b, opts)
	if err != nil {
		return err
	}
	fmt.Println(result)
	return nil
}

func writeOptions(project *config.Config) outdir.Options {
	build := func(dirs []string, folder string) error {
		return program.BuildFiles(context.Background(), project.Dir, dirs, folder, os.Stderr)
	}
	holdsResources := func(s state.State, emptied outdir.Emptied) (bool, error) {
		return driver.HoldsResources(project, s, emptied)
	}
	return outdir.Options{
		Project: project.Dir, Root: project.Root(),
		Respells: meaning.Respells, Mask: maskedDiff, Run: program.RunDraft, Build: build, HoldsResources: holdsResources,
	}
}

// maskedDiff returns a function that gives the diff of one of some changes, with its secrets masked.
func maskedDiff(root string, b *bundle.Bundle, changes []outdir.Change) func(outdir.Change) string {
	schemas := review.NewSchemas(bindgen.NewResolver(bindgen.Options{}).AtHand)
	schemas.AddBundle(b)
	diff, err := review.MaskedDiff(root, b, changes, schemas)
	if err != nil {
		return func(change outdir.Change) string {
			return fmt.Sprintf("the differences in %s are not shown, since its secrets cannot be found: %v\n", change.Path, err)
		}
	}
	return diff
}

// reportStale keeps standard output for the diff, in which secrets are masked.
func reportStale(result outdir.Result, b *bundle.Bundle, root string) error {
	if len(result.Changes) == 0 {
		fmt.Fprintln(os.Stderr, result)
		return nil
	}
	masked := maskedDiff(root, b, result.Changes)
	for _, change := range result.Changes {
		diff := masked(change)
		if useColor(os.Stdout) {
			diff = colorDiff(diff)
		}
		if _, err := io.WriteString(os.Stdout, diff); err != nil {
			return err
		}
	}
	fmt.Fprintln(os.Stderr, "tfgo: the generated files are stale; run `tfgo synth` and commit the result")
	return errDifferences
}

func colorDiff(diff string) string {
	colors := map[byte]string{'-': "\x1b[31m", '+': "\x1b[32m", '@': "\x1b[36m"}
	var colored strings.Builder
	for line := range strings.Lines(diff) {
		if color, ok := colors[line[0]]; ok {
			line = color + strings.TrimSuffix(line, "\n") + "\x1b[0m\n"
		}
		colored.WriteString(line)
	}
	return colored.String()
}
