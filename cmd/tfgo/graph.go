package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"github.com/tfgo-dev/tfgo/internal/analysis/graph"
	"github.com/tfgo-dev/tfgo/internal/engine"
	"github.com/tfgo-dev/tfgo/internal/engine/driver"
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
	"github.com/tfgo-dev/tfgo/internal/project/config"
)

func graphCommand() *cli.Command {
	return &cli.Command{
		Name:      "graph",
		Usage:     "draw what depends on what, as Mermaid or DOT",
		UsageText: "tfgo graph [options] [STACK]",
		Description: `Draws the resources, data sources and modules of a stack, with an arrow from each
to what needs it. STACK is a stack's directory. In a project with several stacks,
leave it out to draw the one that you stand in, or else the stacks themselves.

Examples:
   tfgo graph --format dot | dot -Tsvg > graph.svg
   tfgo graph envs/prod --group type
   tfgo graph --focus 'aws_subnet.private*' --depth 1
   tfgo graph --focus var.region --all`,
		Flags: []cli.Flag{
			choiceFlag("format", "print as `FORMAT`", "mermaid", "dot"),
			choiceFlag("group", "frame each file, or merge each type, as `HOW` says", string(graph.ByFile), string(graph.ByType), string(graph.Ungrouped)),
			&cli.StringSliceFlag{Name: "focus", Usage: "draw only `ADDRESS`, what it needs and what needs it; * is any text"},
			&cli.UintFlag{Name: "depth", Usage: "go at most `N` steps from the focus", DefaultText: "no limit"},
			&cli.BoolFlag{Name: "all", Usage: "also draw variables, locals, outputs, providers and implied arrows", DisableDefaultText: true},
			projectFlag(),
		},
		Action: runGraph,
	}
}

// manyNodes is the size above which a drawing is hard to read.
const manyNodes = 50

func runGraph(c *cli.Context) error {
	if err := limitArguments(c, 1); err != nil {
		return err
	}
	if c.IsSet("depth") && !c.IsSet("focus") {
		return usageError(c, errors.New("--depth needs --focus"), true)
	}
	project, err := config.Find(c.String("project"))
	if err != nil {
		return err
	}
	b, err := synthesizeFor(c.Context, project, c.Args().Slice(), writeOptions(project))
	if err != nil {
		return err
	}
	g, err := draw(c, project, b)
	if err != nil {
		return err
	}
	if c.String("format") == "dot" {
		_, err = io.WriteString(os.Stdout, g.DOT())
		return err
	}
	note, err := g.FitMermaid()
	if err != nil {
		return err
	}
	if note != "" {
		fmt.Fprintln(os.Stderr, "tfgo:", note)
	}
	_, err = io.WriteString(os.Stdout, g.Mermaid())
	return err
}

func draw(c *cli.Context, project *config.Config, b *bundle.Bundle) (*graph.Graph, error) {
	loader := newStackLoader(c, project, b)
	simplified := c.IsSet("focus") || c.IsSet("group")
	if len(b.Stacks) != 1 && !c.Args().Present() && !simplified && !c.IsSet("all") && !standsInStack(project, b) {
		fmt.Fprintln(os.Stderr, "tfgo: these are the stacks; `tfgo graph STACK` draws the blocks of one")
		return drawStacks(loader, project, b)
	}
	stack, err := graphStack(c.Args().First(), project, b)
	if err != nil {
		return nil, err
	}
	root := loader.Tree(stack.Dir)
	if err := root.Problems.Err(); err != nil {
		return nil, err
	}
	g, err := graph.OfBlocks(root.Module, graph.Options{
		Focus: c.StringSlice("focus"), Depth: int(c.Uint("depth")), All: c.Bool("all"), Group: graph.Grouping(c.String("group")),
	})
	if err == nil && g.Size() > manyNodes && !simplified {
		fmt.Fprintf(os.Stderr, "tfgo: %d blocks are a lot to read; try --group type or --focus ADDRESS\n", g.Size())
	}
	return g, err
}

// drawStacks draws which stacks call which, and which have to run first.
func drawStacks(loader stackLoader, project *config.Config, b *bundle.Bundle) (*graph.Graph, error) {
	job := driver.Job{Engine: &engine.Engine{Name: engine.OpenTofu}, Project: project, Bundle: b, Command: "stacks"}
	if loader.Engine == model.Terraform {
		job.Engine.Name = engine.Terraform
	}
	needs, err := job.Needs()
	if err != nil {
		return nil, err
	}
	var dirs []string
	for _, stack := range b.Stacks {
		dirs = append(dirs, stack.Dir)
	}
	return graph.OfStacks(dirs, func(dir string) []string {
		needed := needs[dir]
		for _, callee := range loader.Tree(dir).Children() {
			needed = append(needed, callee.Dir)
		}
		return needed
	}), nil
}

// standsInStack reports whether the working directory is a stack other than the output root.
func standsInStack(project *config.Config, b *bundle.Bundle) bool {
	stack, err := graphStack(".", project, b)
	return err == nil && stack.Dir != "."
}

// graphStack reads name as a path from the working directory, or else from the output root.
func graphStack(name string, project *config.Config, b *bundle.Bundle) (*bundle.Stack, error) {
	if name == "" && len(b.Stacks) == 1 {
		return &b.Stacks[0], nil
	}
	fromHere, err := filepath.Abs(name)
	if err != nil {
		return nil, err
	}
	for _, dir := range []string{fromHere, filepath.Join(project.Root(), name)} {
		for i, stack := range b.Stacks {
			if filepath.Join(project.Root(), stack.Dir) == dir {
				return &b.Stacks[i], nil
			}
		}
	}
	return nil, fmt.Errorf("there is no stack in %q; name one of those that `tfgo stacks` lists", cmp.Or(name, "."))
}
