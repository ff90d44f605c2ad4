package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/tfgo-dev/tfgo/internal/generate/bindgen"
	"github.com/tfgo-dev/tfgo/internal/generate/carry"
	"github.com/tfgo-dev/tfgo/internal/generate/importer"
	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
	"github.com/tfgo-dev/tfgo/internal/project/config"
)

// firstImportFlags only make sense for an import that makes a project.
var firstImportFlags = []string{"out", "module", "no-verify", "fold", "restyle", "keep-hcl"}

// projectToImportInto returns the project that an import changes, or nil if it makes a new one.
func projectToImportInto(c *cli.Context) (project *config.Config, err error) {
	target := c.Args().First()
	switch {
	case target == "-":
		project, err = carry.ProjectOf(cmp.Or(c.String("stack"), "."))
		if project == nil && err == nil {
			project, err = config.Find(".")
		}
	case c.IsSet("stack"):
		err = usageError(c, errors.New("--stack goes with -, which reads a snippet"), true)
	case !c.IsSet("out"):
		project, err = carry.ProjectOf(target)
	}
	if err != nil {
		return nil, err
	}
	if project == nil && c.Bool("check") {
		return nil, fmt.Errorf("--check compares with the Go of a project, and %s belongs to none; leave it out to make one", target)
	}
	for _, flag := range firstImportFlags {
		if project != nil && c.IsSet(flag) {
			return nil, fmt.Errorf("--%s is for a first import, and %s belongs to the project in %s; leave it out", flag, target, project.Dir)
		}
	}
	return project, nil
}

func importIntoProject(ctx context.Context, c *cli.Context, project *config.Config) error {
	opts := carry.Options{
		Options: bindgen.Options{Schemas: c.String("schemas"), Engine: cmp.Or(c.String("engine"), project.Engine), Progress: os.Stderr},
		Project: project, Output: writeOptions(project), Force: c.Bool("force"),
	}
	if c.Args().First() == "-" {
		return importSnippet(ctx, c, opts)
	}
	result, err := carry.Plan(ctx, opts, c.Args().First())
	if err != nil {
		return err
	}
	if !c.Bool("check") {
		if err := result.Write(); err != nil {
			return err
		}
	}
	if c.Bool("json") {
		err = printJSON(c.App.Writer, result)
	} else {
		err = printCarried(c, result)
	}
	if err == nil && c.Bool("check") && len(result.Changes) > 0 {
		fmt.Fprintln(os.Stderr, "tfgo: the Go lacks changes of the HCL; run `tfgo import` without --check")
		return errDifferences
	}
	return err
}

// printCarried keeps standard output for the diff under --check, so that it works as a patch.
func printCarried(c *cli.Context, result *carry.Result) error {
	printNotes(result.Notes)
	for _, warning := range result.Warnings {
		fmt.Fprintln(os.Stderr, warning)
	}
	text := result.String() + "\nThe Go now synthesizes this HCL, and everything else as before. Run `tfgo synth`, and commit both.\n"
	switch {
	case len(result.Changes) == 0:
		fmt.Fprintln(os.Stderr, "the Go is up to date")
		return nil
	case c.Bool("check") && useColor(c.App.Writer):
		text = colorDiff(result.Diff())
	case c.Bool("check"):
		text = result.Diff()
	}
	_, err := io.WriteString(c.App.Writer, text)
	return err
}

func printNotes(notes []importer.Note) {
	for _, note := range notes {
		fmt.Fprintln(os.Stderr, note)
	}
}

func importSnippet(ctx context.Context, c *cli.Context, opts carry.Options) error {
	content, err := io.ReadAll(io.LimitReader(os.Stdin, hclfile.MaxSize+1)) // the parser refuses what is too large
	if err != nil {
		return fmt.Errorf("cannot read standard input: %w", err)
	}
	snippet, err := carry.Translate(ctx, opts, cmp.Or(c.String("stack"), "."), !c.IsSet("stack"), content)
	if err != nil {
		return err
	}
	if c.Bool("json") {
		return printJSON(c.App.Writer, snippet)
	}
	if _, err := fmt.Fprintln(c.App.Writer, snippet.Go); err != nil {
		return err
	}
	printNotes(snippet.Notes)
	for _, source := range snippet.Missing {
		if slices.ContainsFunc(opts.Project.Providers, func(p config.Provider) bool { return p.Source == source }) {
			fmt.Fprintf(os.Stderr, "The project lacks types of %s that this uses; paste it, and then run `tfgo get`.\n", source)
		} else {
			fmt.Fprintf(os.Stderr, "The project lacks bindings that this uses; run `tfgo get %s`.\n", source)
		}
	}
	if snippet.Place != "" {
		fmt.Fprintf(os.Stderr, "It is written for the place after %s.\n", snippet.Place)
	}
	if len(snippet.Imports) > 0 {
		fmt.Fprintf(os.Stderr, "Import %s there.\n", strings.Join(snippet.Imports, ", "))
	}
	return nil
}

func printJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
