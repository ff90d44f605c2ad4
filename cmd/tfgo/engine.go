package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/urfave/cli/v2"

	"github.com/tfgo-dev/tfgo/internal/analysis/review"
	"github.com/tfgo-dev/tfgo/internal/engine"
	"github.com/tfgo-dev/tfgo/internal/engine/driver"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
	"github.com/tfgo-dev/tfgo/internal/project/config"
	"github.com/tfgo-dev/tfgo/internal/project/program"
)

func planCommand() *cli.Command {
	return engineCommand("plan", "synthesize, then show what would change", `
   tfgo plan
   tfgo plan envs/prod -var region=eu-west-1 -out next.plan
   tfgo plan --changed origin/main -detailed-exitcode`)
}

func applyCommand() *cli.Command {
	return engineCommand("apply", "synthesize, then create or update the infrastructure", `
   tfgo apply
   tfgo apply envs/prod next.plan
   tfgo apply dev/... --parallel 4 -auto-approve`)
}

func destroyCommand() *cli.Command {
	return engineCommand("destroy", "synthesize, then destroy the infrastructure", `
   tfgo destroy envs/staging
   tfgo destroy --all   readers of a stack's state go before that stack`)
}

func validateCommand() *cli.Command {
	return engineCommand("validate", "synthesize, then validate, with no backend", `
   tfgo validate
   tfgo validate --all --engine terraform`)
}

func outputCommand() *cli.Command {
	return engineCommand("output", "synthesize, then print the outputs in the state", `
   tfgo output
   tfgo output envs/prod -raw vpc_id`)
}

// engineCommand returns a command that hands over to the engine's command of the same name.
func engineCommand(name, usage, examples string) *cli.Command {
	return &cli.Command{
		Name:      name,
		Category:  engineCategory,
		Usage:     usage,
		UsageText: "tfgo " + name + " [STACK... | --all] [--changed REVISION] [--parallel N] [--engine ENGINE] [--project DIR] [engine arguments]",
		Description: `STACK is a stack's directory, or a pattern such as dev/...; a project with one
stack needs none. The engine runs there, after init if that is needed. It gets
all other arguments, and all that follow --, and its exit status is tfgo's.
Each stack runs after those whose state it reads.

Examples:` + examples,
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "all", Usage: "run the stacks at or below the working directory", DisableDefaultText: true},
			changedFlag(),
			&cli.IntFlag{Name: "parallel", Usage: "run up to `N` stacks at once, and after a failure skip only what depends on it", DefaultText: "one, until one fails"},
			engineFlag(),
			projectFlag(),
		},
		Action: runEngine,
	}
}

func runEngine(c *cli.Context) error {
	if c.IsSet("parallel") && c.Int("parallel") < 1 {
		return usageError(c, errors.New("--parallel needs a number from 1 up"), true)
	}
	project, err := config.Find(c.String("project"))
	if err != nil {
		return err
	}
	e, err := engine.Find(engine.Choice(c.String("engine"), project))
	if err != nil {
		return err
	}
	run, result, err := writeForRun(c, project, e)
	if err != nil {
		return err
	}
	if len(result.Changes) > 0 {
		fmt.Fprintln(os.Stderr, result) // standard output is the engine's
	}
	status, err := run.Execute()
	if err == nil && status != 0 {
		return exitStatus(status)
	}
	return err
}

// newJob runs the program, and returns what the command line asks of its stacks.
func newJob(c *cli.Context, project *config.Config, e *engine.Engine) (driver.Job, error) {
	if c.IsSet("changed") && c.String("changed") == "" {
		return driver.Job{}, usageError(c, errors.New("--changed needs a revision, such as origin/main"), true)
	}
	b, err := program.Run(c.Context, project.Dir, os.Stderr)
	if err != nil {
		return driver.Job{}, err
	}
	job := askedJob(c, project, e)
	job.Bundle = b
	if c.IsSet("changed") {
		job.Changed = func(variables []bundle.VariableFlag) ([]string, error) {
			return review.ChangedDirs(c.Context, project, b, c.String("changed"), review.Options{Engine: loadingEngine(c, project), Variables: variables})
		}
	}
	return job, nil
}

// askedJob returns what the command line asks for, with no bundle yet.
func askedJob(c *cli.Context, project *config.Config, e *engine.Engine) driver.Job {
	return driver.Job{
		Engine: e, Project: project, Command: c.Command.Name, Args: c.Args().Slice(),
		All: c.Bool("all"), Parallel: c.Int("parallel"), NoColor: noColor(),
	}
}

func changedFlag() cli.Flag {
	return &cli.StringFlag{Name: "changed", Usage: "only the stacks that changed in meaning since `REVISION`, and those that read them"}
}
