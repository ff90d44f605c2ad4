package main

import (
	"encoding/json"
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
		Usage:     "turn existing Terraform files into a Go project",
		UsageText: "tfgo import [--schemas PATH] [--out GODIR] [--no-verify] [--json] DIR",
		Description: `Reads every directory of Terraform under DIR, changes none of it, and writes one Go
module to DIR/tfgo. It then builds the Go and checks that it synthesizes the same
configuration. Run "tfgo synth" afterwards to hand the .tf files over to the Go.

To add a directory to an existing project, import again with --out to a temporary
folder, copy that directory's package into the project, and list it in synth.Main.

Examples:
   tfgo import .
   tfgo import infra --out infra-go
   tfgo import . --schemas schemas.json --json`,
		Flags: []cli.Flag{
			schemasFlag(),
			engineFlag(),
			&cli.StringFlag{Name: "out", Usage: "write the project to `GODIR`"},
			&cli.StringFlag{Name: "module", Usage: "name the Go module `PATH`", Value: "infra"},
			&cli.BoolFlag{Name: "no-verify", Usage: "do not build the Go and compare its output with the input"},
			&cli.BoolFlag{Name: "json", Usage: "print the report as JSON"},
		},
		Action: runImport,
	}
}

func runImport(c *cli.Context) error {
	if c.NArg() != 1 {
		return errors.New("import takes one directory; run, for instance, \"tfgo import .\"")
	}
	ctx, stop := signal.NotifyContext(c.Context, os.Interrupt)
	defer stop()
	report, err := importer.Import(ctx, importer.Options{
		Options: bindgen.Options{Schemas: c.String("schemas"), Engine: c.String("engine"), Progress: os.Stderr},
		Dir:     c.Args().First(), Out: c.String("out"), Module: c.String("module"), NoVerify: c.Bool("no-verify"),
	})
	if err != nil {
		return err
	}
	if c.Bool("json") {
		encoder := json.NewEncoder(c.App.Writer)
		encoder.SetIndent("", "  ")
		err = encoder.Encode(report)
	} else {
		_, err = fmt.Fprint(c.App.Writer, report)
	}
	if len(report.Failures) > 0 {
		return fmt.Errorf("some directories were left out:\n%s", strings.Join(report.Failures, "\n"))
	}
	return err
}
