package main

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/tfgo-dev/tfgo/internal/generate/bindgen"
	"github.com/tfgo-dev/tfgo/internal/generate/importer"
)

func importCommand() *cli.Command {
	return &cli.Command{
		Name:      "import",
		Usage:     "turn Terraform files into Go: a new project, or the one you have",
		UsageText: "tfgo import [--schemas PATH] [--out GODIR] [--fold] [--restyle] [--check] [--stack DIR] [--json] PATH|-",
		Description: `Outside a project, it reads every directory of Terraform under PATH and writes one Go
module to PATH/tfgo. Inside a project, it brings the Go up to date with the HCL at
PATH: hand edits of generated files, hand-written files and new directories.

Either way it changes no HCL, and first checks that the Go synthesizes the same
configuration. Run "tfgo synth" afterwards to hand the .tf files over to the Go.

Examples:
   tfgo import .                     make a project, or carry all new HCL into it
   tfgo import . --fold --restyle    make one with as little Go as can be
   tfgo import . --check             show that edit of the Go, and exit 2 if there is one
   tfgo import app/generated.tf      make one file Go
   tfgo import - --stack app <x.tf   print the Go for a snippet
   tfgo import infra --out infra-go  make a project in another folder`,
		Flags: []cli.Flag{
			schemasFlag(),
			engineFlag(),
			&cli.StringFlag{Name: "out", Usage: "write the project to `GODIR`"},
			&cli.StringFlag{Name: "module", Usage: "name the Go module `PATH`", Value: "infra"},
			&cli.BoolFlag{Name: "fold", Usage: "turn directories and files that are alike into functions"},
			&cli.BoolFlag{Name: "restyle", Usage: "write no layout hints, and let the first synth lay the files out anew"},
			&cli.StringSliceFlag{Name: "keep-hcl", Usage: "leave `DIR` as HCL, and call it through bindings"},
			&cli.BoolFlag{Name: "no-verify", Usage: "do not build the Go and compare its output with the input"},
			&cli.BoolFlag{Name: "check", Usage: "in a project: write nothing; print a diff and exit 2 if the Go would change", DisableDefaultText: true},
			&cli.BoolFlag{Name: "force", Usage: "in a project: where the last generated version is not known, take every difference for a hand edit"},
			&cli.StringFlag{Name: "stack", Usage: "write a snippet for the stack in `DIR`"},
			&cli.BoolFlag{Name: "json", Usage: "print the report as JSON"},
		},
		Action: runImport,
	}
}

func runImport(c *cli.Context) error {
	if c.NArg() != 1 {
		return errors.New("import takes one path; run, for instance, \"tfgo import .\"")
	}
	ctx, stop := signal.NotifyContext(c.Context, os.Interrupt)
	defer stop()
	project, err := projectToImportInto(c)
	if err != nil {
		return err
	}
	if project != nil {
		return importIntoProject(ctx, c, project)
	}
	report, err := importer.Import(ctx, importer.Options{
		Options: bindgen.Options{Schemas: c.String("schemas"), Engine: c.String("engine"), Progress: os.Stderr},
		Dir:     c.Args().First(), Out: c.String("out"), Module: c.String("module"), NoVerify: c.Bool("no-verify"),
		Fold: c.Bool("fold"), Restyle: c.Bool("restyle"), KeepHCL: c.StringSlice("keep-hcl"),
	})
	if err != nil {
		return err
	}
	if c.Bool("json") {
		err = printJSON(c.App.Writer, report)
	} else {
		_, err = fmt.Fprint(c.App.Writer, report)
	}
	if len(report.Failures) > 0 {
		return fmt.Errorf("some directories were left out:\n%s", strings.Join(report.Failures, "\n"))
	}
	return err
}
