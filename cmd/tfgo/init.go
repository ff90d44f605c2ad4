package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
	"github.com/tfgo-dev/tfgo/internal/project"
	"github.com/tfgo-dev/tfgo/internal/project/config"
)

func initCommand() *cli.Command {
	return &cli.Command{
		Name:      "init",
		Usage:     "start a project",
		UsageText: "tfgo init [--module PATH] [DIR]",
		Description: `Writes a small Go module to DIR/tfgo/. Its .tf files go to DIR, which is the
current folder unless you name one. DIR/.gitignore gets lines for the state.

Examples:
   tfgo init demo
   tfgo init --module example.com/infra`,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "module", Usage: "name the Go module `PATH`", Value: "infra"},
		},
		Action: runInit,
	}
}

func runInit(c *cli.Context) error {
	if err := limitArguments(c, 1); err != nil {
		return err
	}
	root := filepath.Clean(cmp.Or(c.Args().First(), "."))
	entries, _ := os.ReadDir(root) // Create reports a folder that cannot be used
	if slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return entry.Name() == config.FileName }) {
		return project.CheckVacant(root)
	}
	spec, err := project.Starter(c.Context, c.String("module"), root)
	if err != nil {
		return err
	}
	dir := filepath.Join(root, config.DefaultDir)
	if err := project.Create(dir, spec); err != nil {
		return err
	}
	if err := project.IgnoreState(root); err != nil {
		return fmt.Errorf("created %s, but cannot keep the state out of git: %w", dir, err)
	}

	next := "tfgo synth    write the .tf files\n   tfgo apply    apply them\n   tfgo get aws  add a provider"
	if root != "." {
		next = "cd " + root + "\n   " + next
	}
	message := fmt.Sprintf("Created %s. Next:\n   %s\n", filepath.Join(dir, "main.go"), next)
	if slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return hclfile.IsConfig(entry.Name()) }) {
		message += fmt.Sprintf("The .tf files already there stay hand-written. To turn them into Go instead, remove %s and run `tfgo import %s`.\n", dir, root)
	}
	_, err = fmt.Fprint(c.App.Writer, message)
	return err
}
