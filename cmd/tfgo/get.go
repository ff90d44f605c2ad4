package main

import (
	"context"
	"os"
	"os/signal"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/tfgo-dev/tfgo/internal/engine"
	"github.com/tfgo-dev/tfgo/internal/generate/bindgen"
	"github.com/tfgo-dev/tfgo/internal/generate/importer"
	"github.com/tfgo-dev/tfgo/internal/generate/migrate"
	"github.com/tfgo-dev/tfgo/internal/project/config"
	"github.com/tfgo-dev/tfgo/internal/project/get"
)

func getCommand() *cli.Command {
	return &cli.Command{
		Name:      "get",
		Usage:     "add or upgrade the Go bindings of providers and modules",
		UsageText: "tfgo get [--schemas PATH] [--package NAME] [--resources TYPES] [--library MODULE[@VERSION]] [SOURCE[@VERSION]...]",
		Description: `Generates a Go package for each source, records it in tfgo.hcl, and refreshes the
project's copy of the library. With no source, it makes what tfgo.hcl lists.
It also adds the types that the program uses, and what its libraries need.

A provider with no version gets the one in .terraform.lock.hcl, or else the
newest, and never changes its major version. When a version changes, tfgo lists
what the program uses that is now removed, deprecated or required.

Examples:
   tfgo get aws
   tfgo get hashicorp/aws@6.46.0
   tfgo get aws@5 --package aws5
   tfgo get aws --resources aws_vpc,aws_subnet,data.aws_ami
   tfgo get --resources all
   tfgo get --library example.com/components@v1.2.0
   tfgo get --library ../components
   tfgo get ./modules/network
   tfgo get terraform-aws-modules/vpc/aws@6
   tfgo get`,
		Flags: []cli.Flag{
			schemasFlag(),
			engineFlag(),
			&cli.StringFlag{Name: "package", Usage: "put the bindings in the Go package `NAME`"},
			&cli.StringSliceFlag{Name: "resources", Usage: "limit a provider to the comma-separated `TYPES` and those in use; \"all\" lifts the limit, of every provider if none is named"},
			&cli.StringSliceFlag{Name: "library", Usage: "add or upgrade the library of components in the Go module `MODULE[@VERSION]`, or in a folder such as ../parts"},
		},
		Action: runGet,
	}
}

func schemasFlag() cli.Flag {
	return &cli.StringFlag{Name: "schemas", Usage: "read schemas from `PATH`, the output of \"providers schema -json\" or a folder of them, and not from the engine"}
}

func runGet(c *cli.Context) error {
	project, err := config.Find(".")
	if err != nil {
		return err
	}
	options := get.Options{
		Options: bindgen.Options{
			Schemas:  c.String("schemas"),
			Engine:   engine.Choice(c.String("engine"), project),
			Progress: os.Stderr,
		},
		Sources:   c.Args().Slice(),
		Package:   c.String("package"),
		Libraries: c.StringSlice("library"),
	}
	options.ModuleBindings = func(ctx context.Context, dir, packageName, source, version string) ([]byte, error) {
		return importer.ModuleBindings(ctx, options.Options, dir, packageName, source, version)
	}
	options.ReviewUpgrades = func(ctx context.Context, upgrades []get.Upgrade) string {
		return reviewUpgrades(ctx, c, project, upgrades)
	}
	for _, list := range c.StringSlice("resources") {
		options.Resources = append(options.Resources, strings.Fields(strings.ReplaceAll(list, ",", " "))...)
	}
	// An interrupt stops the engine and lets the scratch folder be removed.
	ctx, stop := signal.NotifyContext(c.Context, os.Interrupt)
	defer stop()
	needsMigration := migrate.IsDue(project.Dir)
	if err := get.Run(ctx, project, options, c.App.Writer); err != nil || !needsMigration {
		return err
	}
	return migrate.Run(ctx, project.Dir, c.App.Writer)
}
