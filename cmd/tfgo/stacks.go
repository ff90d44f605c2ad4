package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"

	"github.com/urfave/cli/v2"

	"github.com/tfgo-dev/tfgo/internal/engine"
	"github.com/tfgo-dev/tfgo/internal/project/config"
)

func stacksCommand() *cli.Command {
	return &cli.Command{
		Name:      "stacks",
		Usage:     "list the stacks that plan and apply would run, in order",
		UsageText: "tfgo stacks [STACK...] [--changed REVISION] [--format text|json] [-var NAME=VALUE] [-var-file FILE] [--project DIR]",
		Description: `With no STACK it lists those at or below the working directory, by their paths
from the output root. In the JSON, the stacks of one level need only those of
earlier levels. An engine is run only to fetch modules, which may read a state.

Examples:
   tfgo stacks
   tfgo stacks dev/...
   tfgo stacks --changed origin/main --format json`,
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "all", Hidden: true}, // as in the commands that run them
			changedFlag(),
			&cli.StringFlag{Name: "format", Usage: "print as `FORMAT`: text or json", Value: "text"},
			&cli.StringSliceFlag{Name: "var", Usage: "set a variable that names a state, as `NAME=VALUE`"},
			&cli.StringSliceFlag{Name: "var-file", Usage: "read such variables from `FILE` in each stack"},
			engineFlag(),
			projectFlag(),
		},
		Action: runStacks,
	}
}

func runStacks(c *cli.Context) error {
	format := c.String("format")
	if format != "text" && format != "json" {
		return usageError(c, fmt.Errorf("the format is text or json, not %q", format), true)
	}
	project, err := config.Find(c.String("project"))
	if err != nil {
		return err
	}
	// The engine only says whether .tofu files count.
	choice := engine.Choice(c.String("engine"), project)
	e, err := engine.Find(choice)
	if err != nil {
		e = &engine.Engine{Name: engine.NameOf(cmp.Or(choice, engine.OpenTofu))}
	}
	job, err := newJob(c, project, e)
	if err != nil {
		return err
	}
	job.All = job.All || !c.Args().Present()
	for _, flag := range []string{"var-file", "var"} {
		for _, value := range c.StringSlice(flag) {
			job.Args = append(job.Args, "-"+flag+"="+value)
		}
	}
	run, err := job.Prepare()
	if err != nil {
		return err
	}
	if format == "text" {
		for _, stack := range run.Stacks() {
			fmt.Println(stack)
		}
		return nil
	}
	levels, err := run.Levels()
	if err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(struct {
		Stacks []string   `json:"stacks"`
		Levels [][]string `json:"levels"`
	}{append([]string{}, run.Stacks()...), levels})
}
