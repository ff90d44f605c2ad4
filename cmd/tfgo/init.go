package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
	"github.com/tfgo-dev/tfgo/internal/project"
	"github.com/tfgo-dev/tfgo/internal/project/config"
	"github.com/tfgo-dev/tfgo/internal/project/gofiles"
)

func initCommand() *cli.Command {
	return &cli.Command{
		Name:      "init",
		Usage:     "start a project",
		UsageText: "tfgo init [--module PATH] [--library | --program FOLDER] [DIR]",
		Description: `Writes a small Go module to DIR/tfgo/. Its .tf files go to DIR, which is the
current folder unless you name one. DIR/.gitignore gets lines for the state.

Examples:
   tfgo init demo
   tfgo init --module example.com/infra
   tfgo init infra --program cmd/infra       inside an application's module
   tfgo init parts --library --module example.com/parts`,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "module", Usage: "name the Go module `PATH`", Value: "infra"},
			&cli.StringFlag{Name: "program", Usage: "write the program to `FOLDER`, as a package of the Go module that holds it"},
			&cli.BoolFlag{Name: "library", Usage: "start a library of components in DIR, for other projects to import", DisableDefaultText: true},
		},
		Action: runInit,
	}
}

func runInit(c *cli.Context) error {
	if err := limitArguments(c, 1); err != nil {
		return err
	}
	root := filepath.Clean(cmp.Or(c.Args().First(), "."))
	if c.IsSet("program") && (c.IsSet("module") || c.Bool("library")) {
		return usageError(c, errors.New("--program uses the module that is there, so it takes neither --module nor --library"), true)
	}
	if c.Bool("library") {
		return initLibrary(c, root)
	}
	entries, _ := os.ReadDir(root) // Create reports a folder that cannot be used
	if slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return entry.Name() == config.FileName }) {
		return project.CheckVacant(root)
	}
	spec, err := project.Starter(c.Context, c.String("module"), root)
	if err != nil {
		return err
	}
	dir := filepath.Join(root, config.DefaultDir)
	if c.IsSet("program") {
		dir = filepath.Clean(c.String("program"))
		if err := placeInModule(&spec, dir, root); err != nil {
			return err
		}
	}
	if err := project.Create(dir, spec); err != nil {
		return err
	}
	if err := os.MkdirAll(root, 0o777); err != nil {
		return err
	}
	if err := project.IgnoreState(root); err != nil {
		return fmt.Errorf("created %s, but cannot keep the state out of git: %w", dir, err)
	}

	next := "tfgo synth    write the .tf files\n   tfgo apply    apply them\n   tfgo get aws  add a provider"
	if c.IsSet("program") && filepath.ToSlash(dir) != config.ApplicationDir {
		next = "cd " + dir + "\n   " + next
	} else if !c.IsSet("program") && root != "." {
		next = "cd " + root + "\n   " + next
	}
	message := fmt.Sprintf("Created %s. Next:\n   %s\n", filepath.Join(dir, "main.go"), next)
	if slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return hclfile.IsConfig(entry.Name()) }) {
		message += fmt.Sprintf("The .tf files already there stay hand-written. To turn them into Go instead, remove %s and run `tfgo import %s`.\n", dir, root)
	}
	_, err = fmt.Fprint(c.App.Writer, message)
	return err
}

// placeInModule makes a project a package in dir of the module that holds it.
func placeInModule(spec *project.Spec, dir, root string) error {
	dir, dirErr := filepath.Abs(dir)
	root, rootErr := filepath.Abs(root)
	output, err := filepath.Rel(dir, root)
	if err := errors.Join(dirErr, rootErr, err); err != nil {
		return err
	}
	if gofiles.ModuleRoot(dir) == dir {
		return fmt.Errorf("there is no go.mod above %s; leave out --program to start a module of its own", dir)
	}
	spec.InModule = true
	spec.Output = filepath.ToSlash(output)
	return nil
}

func initLibrary(c *cli.Context, dir string) error {
	if !c.IsSet("module") {
		return usageError(c, errors.New("a library needs the path that projects will import, such as --module example.com/components"), true)
	}
	spec, err := project.StarterLibrary(c.Context, c.String("module"))
	if err != nil {
		return err
	}
	if err := project.Create(dir, spec); err != nil {
		return err
	}
	const next = "   go test ./...                     test it\n" +
		"   tfgo get aws --resources aws_vpc  declare a provider, and the types that it uses\n"
	_, err = fmt.Fprintf(c.App.Writer, "Created %s. Next, in %s:\n%s", filepath.Join(dir, "components.go"), dir, next)
	return err
}
