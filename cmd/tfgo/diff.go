package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/tfgo-dev/tfgo/internal/analysis/review"
	"github.com/tfgo-dev/tfgo/internal/generate/bindgen"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
	"github.com/tfgo-dev/tfgo/internal/project/config"
)

func diffCommand() *cli.Command {
	return &cli.Command{
		Name:      "diff",
		Usage:     "show what a change does to blocks and instances",
		UsageText: "tfgo diff [options] [REVISION]\ntfgo diff [options] OLD_DIR NEW_DIR",
		Description: `Compares what the program writes now with the .tf files of a git revision, HEAD by
default, or else compares two directories. It lists the blocks and files that differ,
and the instances that would be created, changed, moved or destroyed. Layout and
comments do not count, and sensitive values are masked. It writes nothing, and exits 2
if there are changes.

Examples:
   tfgo diff                                 what is not yet committed
   tfgo diff origin/main --format markdown   for a pull request comment
   tfgo diff origin/main --keeps-state       in CI: fail if anything may be destroyed
   tfgo diff envs/staging envs/prod`,
		Flags: append([]cli.Flag{
			&cli.BoolFlag{Name: "keeps-state", Usage: "exit 2 only if an instance may be destroyed or forgotten", DisableDefaultText: true},
			choiceFlag("format", "print as `FORMAT`", "text", "markdown", "json"),
			projectFlag(),
			schemasFlag(),
			engineFlag(),
		}, variableFlags()...),
		Action: runDiff,
	}
}

// choiceFlag returns a flag that takes one of the choices, the first by default.
func choiceFlag(name, usage string, choices ...string) cli.Flag {
	list := strings.Join(choices, ", ")
	return &cli.StringFlag{Name: name, Usage: usage + ": " + list, Value: choices[0], Action: func(_ *cli.Context, value string) error {
		if !slices.Contains(choices, value) {
			return fmt.Errorf("--%s cannot be %q; use one of: %s", name, value, list)
		}
		return nil
	}}
}

func runDiff(c *cli.Context) error {
	if err := limitArguments(c, 2); err != nil {
		return err
	}
	resolver := bindgen.NewResolver(bindgen.Options{Schemas: c.String("schemas"), Progress: os.Stderr})
	schemas := review.NewSchemas(resolver.AtHand)
	compare := matchProgram
	if c.NArg() == 2 {
		compare = matchDirectories
	}
	found, err := compare(c)
	if err != nil {
		return err
	}
	schemas.AddBundle(found.bundle)
	report, err := found.comparison.Report(found.Result, schemas)
	if err != nil {
		return err
	}
	if err := printReport(c, report); err != nil {
		return err
	}
	differs := report.HasChanges()
	if c.Bool("keeps-state") {
		differs = !report.KeepsState()
	}
	if differs {
		return errDifferences
	}
	return nil
}

func printReport(c *cli.Context, report *review.Report) error {
	var text string
	switch format := c.String("format"); {
	case format == "json":
		encoder := json.NewEncoder(os.Stdout)
		encoder.SetIndent("", "  ")
		return encoder.Encode(report)
	case format == "markdown":
		text = report.Markdown()
	case c.Bool("keeps-state"):
		text = report.KeptState(useColor(os.Stdout))
	default:
		text = report.Text(useColor(os.Stdout))
	}
	_, err := io.WriteString(os.Stdout, text)
	return err
}

func matchDirectories(c *cli.Context) (match, error) {
	comparison, err := review.Directories(c.Args().Get(0), c.Args().Get(1), reviewOptions(c, &config.Config{}))
	if errors.Is(err, review.ErrNotDirectory) {
		err = fmt.Errorf("%w; give two directories, or one git revision to compare the program with", err)
	}
	if err != nil {
		return match{}, err
	}
	result, err := comparison.Instances()
	return match{result, new(bundle.Bundle), comparison}, err
}

func matchProgram(c *cli.Context) (match, error) {
	project, err := config.Find(c.String("project"))
	if err != nil {
		return match{}, err
	}
	s, err := newSynthesis(c, project, os.Stderr)
	if err != nil {
		return match{}, err
	}
	return s.match(c)
}

// reviewOptions leaves the workspace unknown unless the environment names one, since a change goes to all of them.
func reviewOptions(c *cli.Context, project *config.Config) review.Options {
	return review.Options{
		Engine:      loadingEngine(c, project),
		Environment: os.Environ(),
		Variables:   *c.Generic("var").(*variableFlag).all,
		Workspace:   os.Getenv("TF_WORKSPACE"),
	}
}
