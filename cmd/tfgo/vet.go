package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"github.com/tfgo-dev/tfgo/internal/analysis/vet"
	"github.com/tfgo-dev/tfgo/internal/git"
	"github.com/tfgo-dev/tfgo/internal/model/problem"
	"github.com/tfgo-dev/tfgo/internal/project/config"
)

func vetCommand() *cli.Command {
	return &cli.Command{
		Name:      "vet",
		Usage:     "have the providers check every instance, with no credentials",
		UsageText: "tfgo vet [options] [STACK...]",
		Description: `Expands each stack, and has its real providers validate every instance. That finds
wrong values behind variables, tfvars files, loops and modules, which otherwise
appear only at plan or apply. No provider is configured.

STACK is a stack's directory, or a pattern such as dev/...; with none, the stacks
at or below the working directory are vetted. Outside a project, STACK is one
directory of HCL. A stack that lacks a provider or a module is synthesized, and
gets init -backend=false. The exit status is 1 if there is an error.

Examples:
   tfgo vet
   tfgo vet envs/prod -var-file prod.tfvars
   tfgo vet --format github`,
		Flags: append(variableFlags(),
			choiceFlag("format", "print as `FORMAT`", "text", "json", "github"),
			engineFlag(),
			projectFlag(),
		),
		Action: runVet,
	}
}

func runVet(c *cli.Context) error {
	ctx, stop := signal.NotifyContext(c.Context, os.Interrupt)
	v := &vetter{c: c, names: c.Args().Slice(), flags: givenVariables(c)}
	defer v.providers.Close()
	defer stop() // first, so that no provider goes on starting

	report, err := v.vetProject(ctx)
	if ctx.Err() != nil {
		return errors.New("interrupted")
	}
	if err != nil {
		return err
	}
	if err := printVetReport(ctx, c.String("format"), report); err != nil {
		return err
	}
	if report.Count(problem.Error) > 0 {
		return exitStatus(1)
	}
	return nil
}

func (v *vetter) vetProject(ctx context.Context) (*vet.Report, error) {
	namesAFolder := len(v.names) == 1 && isDirectory(v.names[0])
	folder := "."
	if namesAFolder {
		folder = v.names[0]
	}
	project, err := config.Find(v.c.String("project"))
	if errors.Is(err, config.ErrNotFound) && !v.c.IsSet("project") && (namesAFolder || len(v.names) == 0) {
		project, err = config.Find(folder)
		if errors.Is(err, config.ErrNotFound) {
			return v.vetDirectory(ctx, folder)
		}
	}
	if err != nil {
		return nil, err
	}
	v.warm(ctx, project)
	b, err := synthesizeFor(ctx, project, v.names, writeOptions(project))
	if err != nil {
		return nil, err
	}
	return v.vet(ctx, project, b)
}

// vetDirectory vets a directory of HCL that is in no project.
func (v *vetter) vetDirectory(ctx context.Context, folder string) (*vet.Report, error) {
	absolute, err := filepath.Abs(folder)
	if err != nil {
		return nil, err
	}
	project := &config.Config{Dir: absolute}
	if sources, _ := newStackLoader(v.c, project, nil).Sources("."); len(sources) == 0 {
		return nil, fmt.Errorf("there is no project here, and no configuration in %s; name a directory of .tf files", folder)
	}
	v.names = []string{absolute}
	v.warm(ctx, project)
	return v.vet(ctx, project, nil)
}

func isDirectory(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

func printVetReport(ctx context.Context, format string, report *vet.Report) error {
	var err error
	switch format {
	case "json":
		return json.NewEncoder(os.Stdout).Encode(report)
	case "github":
		_, err = io.WriteString(os.Stdout, report.GitHub(repositoryTop(ctx)))
	default:
		_, err = io.WriteString(os.Stdout, report.Text())
	}
	fmt.Fprintln(os.Stderr, report.Summary())
	return err
}

// repositoryTop returns the top of the git repository, or else the working directory.
func repositoryTop(ctx context.Context) string {
	if repository, err := git.Open(ctx, "."); err == nil {
		return repository.Top
	}
	here, _ := os.Getwd() // with none, paths stay as they are
	return here
}
