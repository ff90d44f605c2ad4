package main

import (
	"context"
	"os"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"github.com/tfgo-dev/tfgo/internal/engine"
	"github.com/tfgo-dev/tfgo/internal/engine/driver"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
	"github.com/tfgo-dev/tfgo/internal/output/outdir"
	"github.com/tfgo-dev/tfgo/internal/project/config"
	"github.com/tfgo-dev/tfgo/internal/project/program"
)

// writeForRun synthesizes what an engine command needs, and writes it once the
// checks of rules have passed with the variables that the engine will get.
//
// Which stacks get a -var is known only from the bundle. So a program with rules
// then runs twice: first without its checks, and again with them.
func writeForRun(c *cli.Context, project *config.Config, e *engine.Engine) (*driver.Run, outdir.Result, error) {
	// Writing may run the program once more, so the setting lasts until then. The engine does not get it.
	defer func() { _ = os.Unsetenv(bundle.VariablesEnv) }()
	if askedJob(c, project, e).SetsVariables() {
		if err := os.Setenv(bundle.VariablesEnv, bundle.VariablesLater); err != nil {
			return nil, outdir.Result{}, err
		}
	}
	job, run, err := prepareRun(c, project, e)
	if err == nil && job.Bundle.AwaitsChecks {
		err = checkWith(c.Context, project, job.Bundle, run.Variables())
	}
	if err != nil {
		return nil, outdir.Result{}, err
	}
	result, err := outdir.Write(job.Bundle, writeOptions(project))
	return run, result, err
}

// checkWith runs the program again for the stacks of a bundle, with checks that see some variables.
func checkWith(ctx context.Context, project *config.Config, b *bundle.Bundle, variables bundle.Variables) error {
	scratch, err := os.MkdirTemp("", "tfgo-variables-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	file := filepath.Join(scratch, "variables.json")
	if err := variables.Save(file); err != nil {
		return err
	}
	return program.RunChecks(ctx, project.Dir, b, file, os.Stderr)
}
