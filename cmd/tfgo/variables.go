package main

import (
	"errors"
	"os"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/tfgo-dev/tfgo/internal/analysis/expand"
	"github.com/tfgo-dev/tfgo/internal/analysis/review"
	"github.com/tfgo-dev/tfgo/internal/engine"
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/model/load"
	"github.com/tfgo-dev/tfgo/internal/model/problem"
	"github.com/tfgo-dev/tfgo/internal/model/state"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
	"github.com/tfgo-dev/tfgo/internal/project/config"
	"github.com/tfgo-dev/tfgo/internal/project/program"
)

// A variableFlag is -var or -var-file. Both add to one list, since the later wins.
type variableFlag struct {
	all    *[]expand.Flag
	isFile bool
}

// Set implements cli.Generic.
func (f *variableFlag) Set(text string) error {
	switch {
	case text == "":
		return errors.New("it is empty")
	case f.isFile:
		*f.all = append(*f.all, expand.Flag{File: text})
	default:
		*f.all = append(*f.all, expand.Flag{Var: text})
	}
	return nil
}

func (*variableFlag) String() string { return "" }

// variableFlags returns the flags that expandStack reads.
func variableFlags() []cli.Flag {
	all := new([]expand.Flag)
	return []cli.Flag{
		&cli.GenericFlag{Name: "var", Usage: "give a variable a value, as `NAME=VALUE`", Value: &variableFlag{all, false}},
		&cli.GenericFlag{Name: "var-file", Usage: "read values from `FILE`, a path from the stack's directory", Value: &variableFlag{all, true}},
	}
}

// A stackLoader reads the directories of a project, and knows the Go behind them.
type stackLoader struct {
	*load.Loader
	projectDir string
}

// newStackLoader returns the loader of a project, whose bundle may be nil.
func newStackLoader(c *cli.Context, project *config.Config, b *bundle.Bundle) stackLoader {
	loader := &load.Loader{Root: program.Locate(project.Root(), "."), Bundle: b, DataDir: os.Getenv("TF_DATA_DIR")}
	loader.Engine = loadingEngine(c, project)
	return stackLoader{loader, project.Dir}
}

// loadingEngine returns the engine whose choice of files counts. It need not be installed.
func loadingEngine(c *cli.Context, project *config.Config) model.Engine {
	choice := engine.Choice(c.String("engine"), project)
	if found, err := engine.Find(choice); choice == engine.Terraform || err == nil && found.Name == engine.Terraform {
		return model.Terraform
	}
	return model.OpenTofu
}

// locate turns a line of a generated file into the line of Go that made it.
func (l stackLoader) locate(at problem.Position) problem.Position {
	if inGo, ok := l.GoPosition(at); ok {
		return problem.Position{File: program.Locate(l.projectDir, inGo.File), Line: inGo.Line}
	}
	return at
}

// located returns problems with their origins as locate gives them.
func (l stackLoader) located(problems problem.List) problem.List {
	problems = slices.Clone(problems)
	for n, p := range problems {
		problems[n].Origins = nil
		for _, origin := range p.Origins {
			problems[n].Origins = append(problems[n].Origins, l.locate(origin))
		}
	}
	return problems
}

// expandStack expands a directory with the variables and the workspace that the
// engine would take there. The problems are those of its files and of the values.
func expandStack(c *cli.Context, loader stackLoader, dir string) (*expand.Expansion, problem.List) {
	return expandWith(loader, dir, givenVariables(c))
}

func givenVariables(c *cli.Context) []expand.Flag { return *c.Generic("var").(*variableFlag).all }

// expandWith is expandStack with other flags than those of the command line.
func expandWith(loader stackLoader, dir string, flags []expand.Flag) (*expand.Expansion, problem.List) {
	root := loader.Tree(dir)
	disk := expand.DiskOf(loader.Loader, dir)
	inputs, problems := expand.ReadInputs(root.Module, disk, os.Environ(), flags)
	problems = append(problems, root.Problems...)
	options := expand.Options{Variables: inputs, Disk: disk, Workspace: state.Selected(disk.Dir), Suspect: review.NewSchemas(nil).Suspects}
	return expand.New(root, options), problems
}
