package main

import (
	"fmt"
	"os"

	"github.com/urfave/cli/v2"

	"github.com/tfgo-dev/tfgo/internal/engine"
	"github.com/tfgo-dev/tfgo/internal/engine/driver"
	"github.com/tfgo-dev/tfgo/internal/output/outdir"
	"github.com/tfgo-dev/tfgo/internal/project/config"
	"github.com/tfgo-dev/tfgo/internal/project/program"
)

func planCommand() *cli.Command {
	return engineCommand("plan", "synthesize, then show what would change", `
   tfgo plan
   tfgo plan envs/prod -var region=eu-west-1 -out next.plan
   tfgo plan --all -detailed-exitcode`)
}

func applyCommand() *cli.Command {
	return engineCommand("apply", "synthesize, then create or update the infrastructure", `
   tfgo apply
   tfgo apply envs/prod next.plan
   tfgo apply --all -auto-approve`)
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
		UsageText: "tfgo " + name + " [STACK | --all] [--engine ENGINE] [--project DIR] [engine arguments]",
		Description: `STACK is a stack's directory; a project with one stack needs none. The engine
runs there, after init if that is needed. It gets all other arguments, and all
that follow --, and its exit status is tfgo's.

Examples:` + examples,
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "all", Usage: "run every stack that is not a module, in dependency order", DisableDefaultText: true},
			engineFlag(),
			projectFlag(),
		},
		Action: runEngine,
	}
}

func runEngine(c *cli.Context) error {
	project, err := config.Find(c.String("project"))
	if err != nil {
		return err
	}
	e, err := engine.Find(engine.Choice(c.String("engine"), project))
	if err != nil {
		return err
	}
	b, err := program.Run(c.Context, project.Dir, os.Stderr)
	if err != nil {
		return err
	}
	job := driver.Job{Engine: e, Project: project, Bundle: b, Command: c.Command.Name, Args: c.Args().Slice(), All: c.Bool("all"), NoColor: noColor()}
	run, err := job.Prepare()
	if err != nil {
		return err
	}
	result, err := outdir.Write(b, writeOptions(project))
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
