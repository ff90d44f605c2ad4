package main

import (
	"cmp"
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
	"github.com/tfgo-dev/tfgo/internal/project/config"
	"github.com/tfgo-dev/tfgo/internal/project/program"
)

func diffCommand() *cli.Command {
	return &cli.Command{
		Name:      "diff",
		Usage:     "show what a change means, block by block",
		UsageText: "tfgo diff [options] [REVISION]\ntfgo diff [options] OLD_DIR NEW_DIR",
		Description: `Compares what the program writes now with the .tf files of a git revision, HEAD by
default, or else compares two directories. Layout and comments do not count, and
sensitive values are masked. It writes nothing, and exits 2 if there are changes.

Examples:
   tfgo diff                                 what is not yet committed
   tfgo diff origin/main --format markdown   for a pull request comment
   tfgo diff envs/staging envs/prod`,
		Flags: []cli.Flag{
			choiceFlag("format", "print as `FORMAT`", "text", "markdown", "json"),
			projectFlag(),
			schemasFlag(),
		},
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
	compare := diffProgram
	if c.NArg() == 2 {
		compare = diffDirectories
	}
	report, err := compare(c, review.NewSchemas(resolver.AtHand))
	if err != nil {
		return err
	}
	switch c.String("format") {
	case "json":
		encoder := json.NewEncoder(os.Stdout)
		encoder.SetIndent("", "  ")
		err = encoder.Encode(report)
	case "markdown":
		_, err = io.WriteString(os.Stdout, report.Markdown())
	default:
		_, err = io.WriteString(os.Stdout, report.Text(useColor(os.Stdout)))
	}
	if err == nil && len(report.Changes) > 0 {
		return errDifferences
	}
	return err
}

func diffDirectories(c *cli.Context, schemas *review.Schemas) (*review.Report, error) {
	before, beforeErr := review.ReadDir(c.Args().Get(0))
	after, afterErr := review.ReadDir(c.Args().Get(1))
	if errors.Is(beforeErr, review.ErrNotDirectory) || errors.Is(afterErr, review.ErrNotDirectory) {
		return nil, fmt.Errorf("%w; give two directories, or one git revision to compare the program with", cmp.Or(beforeErr, afterErr))
	}
	if err := errors.Join(beforeErr, afterErr); err != nil {
		return nil, err
	}
	if before.Empty() && after.Empty() {
		return nil, fmt.Errorf("there are no .tf files under %s or %s", c.Args().Get(0), c.Args().Get(1))
	}
	return review.Compare(before, after, schemas)
}

func diffProgram(c *cli.Context, schemas *review.Schemas) (*review.Report, error) {
	project, err := config.Find(c.String("project"))
	if err != nil {
		return nil, err
	}
	before, err := review.ReadRevision(c.Context, project, c.Args().First())
	if err != nil {
		return nil, err
	}
	b, err := program.Run(c.Context, project.Dir, os.Stderr)
	if err != nil {
		return nil, err
	}
	after, err := review.ReadProgram(c.Context, project, b)
	if err != nil {
		return nil, err
	}
	schemas.AddBundle(b)
	report, err := review.Compare(before, after, schemas)
	if err != nil {
		return nil, err
	}
	report.FitProgram(project.Dir, b)
	return report, nil
}
