package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/tfgo-dev/tfgo/internal/analysis/expand"
	"github.com/tfgo-dev/tfgo/internal/analysis/preview"
	"github.com/tfgo-dev/tfgo/internal/generate/bindgen"
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/model/check"
	"github.com/tfgo-dev/tfgo/internal/model/problem"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
	"github.com/tfgo-dev/tfgo/internal/project/config"
	"github.com/tfgo-dev/tfgo/internal/project/program"
)

func expandCommand() *cli.Command {
	return &cli.Command{
		Name:      "expand",
		Usage:     "show the instances that a stack will create, with no cloud",
		UsageText: "tfgo expand [options] [STACK|DIR]",
		Description: `Lists each instance of a stack, or of any directory of HCL, with its arguments:
through modules, count, for_each and dynamic blocks. Variables come from tfvars
files, TF_VAR_ and the flags, as for the engine. What only a provider can know is
shown as unknown, with its cause. Secrets are masked.

Examples:
   tfgo expand envs/prod -var-file prod.tfvars
   tfgo expand --format json | conftest test -`,
		Flags: append(variableFlags(),
			choiceFlag("format", "print as `FORMAT`", "text", "json"),
			schemasFlag(),
			engineFlag(),
			projectFlag(),
		),
		Action: runExpand,
	}
}

func runExpand(c *cli.Context) error {
	if err := limitArguments(c, 1); err != nil {
		return err
	}
	isDraft := false
	loader, dir, err := findExpandable(c, func(project *config.Config) (*bundle.Bundle, error) {
		b, failure := synthesizeFor(c.Context, project, c.Args().Slice(), writeOptions(project))
		if failure == nil {
			return b, nil
		}
		// A stack that breaks a rule is just the one that a user wants to look into.
		draft, err := program.RunDraft(c.Context, project.Dir)
		if err != nil {
			return nil, failure
		}
		report(failure)
		isDraft = true
		return draft, nil
	})
	if err != nil {
		return err
	}
	shapes := &bindgen.Shapes{Find: bindgen.NewResolver(bindgen.Options{Schemas: c.String("schemas"), Progress: os.Stderr}).AtHand}
	loader.Schemas = shapes.Of
	x, problems := expandStack(c, loader, dir)
	if err := problems.Err(); err != nil {
		return err
	}
	if len(x.Root().Module.Directory.Files) == 0 {
		return fmt.Errorf("there is no configuration in %s; name a stack, or a directory of .tf files", loader.DiskPath(dir))
	}
	if err := cmp.Or(loader.located(problem.From(x.TooLarge())).Err(), shapes.Err()); err != nil {
		return err
	}
	problems = slices.Concat(problems, malformed(x), x.Problems())
	if err := printExpansion(c, loader, x); err != nil {
		return err
	}
	for _, p := range loader.located(append(problems, gapWarnings(x)...)).Sorted() {
		fmt.Fprintln(os.Stderr, p)
	}
	if missing := shapes.Missing(); len(missing) > 0 {
		fmt.Fprintf(os.Stderr, "tfgo: with no schema of %s, values keep the types that they are written in, and secrets are found by name; run `tfgo get` for it, or pass --schemas\n",
			strings.Join(missing, ", "))
	}
	if problems.Err() != nil || isDraft {
		return exitStatus(1)
	}
	return nil
}

// findExpandable returns the directory that the argument names. In a project,
// the files that run returns stand in place of the generated ones.
func findExpandable(c *cli.Context, run func(*config.Config) (*bundle.Bundle, error)) (loader stackLoader, dir string, err error) {
	name := c.Args().First()
	folder, err := filepath.Abs(name)
	if err != nil {
		return loader, "", err
	}
	start := c.String("project")
	info, err := os.Stat(folder)
	if err == nil && !info.IsDir() {
		return loader, "", fmt.Errorf("%s is a file; name its directory", name)
	}
	if err == nil && !c.IsSet("project") {
		start = folder
	}
	project, err := config.Find(start)
	if errors.Is(err, config.ErrNotFound) && !c.IsSet("project") {
		return newStackLoader(c, &config.Config{Dir: folder}, nil), ".", nil
	}
	if err != nil {
		return loader, "", err
	}
	b, err := run(project)
	if err != nil {
		return loader, "", err
	}
	loader = newStackLoader(c, project, b)
	stack, noStack := graphStack(name, project, b)
	if noStack == nil {
		return loader, stack.Dir, nil
	}
	dir, err = filepath.Rel(project.Root(), folder)
	dir = filepath.ToSlash(dir)
	if sources, _ := loader.Sources(dir); err != nil || len(sources) == 0 {
		return loader, "", noStack
	}
	return loader, dir, nil
}

func printExpansion(c *cli.Context, loader stackLoader, x *expand.Expansion) error {
	if c.String("format") == "json" {
		encoder := json.NewEncoder(os.Stdout)
		encoder.SetEscapeHTML(false)
		return encoder.Encode(preview.Plan(x))
	}
	_, err := io.WriteString(os.Stdout, preview.Text(x, loader.locate))
	return err
}

// malformed returns the mistakes that keep a block out of the expansion, such as a second one of an address.
func malformed(x *expand.Expansion) problem.List {
	var problems problem.List
	checked := map[*model.Directory]bool{}
	for _, scope := range x.Modules() {
		d := scope.Module.Directory
		if checked[d] {
			continue
		}
		checked[d] = true
		for _, finding := range check.Directory(d) {
			if !finding.Waivable {
				problems = append(problems, finding.Problem)
			}
		}
	}
	return problems
}

func gapWarnings(x *expand.Expansion) problem.List {
	var warnings problem.List
	for _, gap := range x.Gaps() {
		i := gap.Instance
		warning := problem.New(i.Address, "its instances are not known: "+gap.Reason, i.Block.Position())
		warning.Severity = problem.Warning
		warnings = append(warnings, warning)
	}
	return warnings
}
