package main

import (
	"cmp"

	"github.com/urfave/cli/v2"

	"github.com/tfgo-dev/tfgo/internal/engine"
	"github.com/tfgo-dev/tfgo/internal/project/config"
)

// findProject returns the project of a command whose only argument is [PROJECT].
func findProject(c *cli.Context) (*config.Config, error) {
	if err := limitArguments(c, 1); err != nil {
		return nil, err
	}
	return config.Find(cmp.Or(c.Args().First(), "."))
}

func engineFlag() cli.Flag {
	return &cli.StringFlag{
		Name:        "engine",
		Usage:       "run `ENGINE`: tofu, terraform or a path",
		DefaultText: "as tfgo.hcl says, or else the one installed",
		EnvVars:     []string{engine.ChoiceEnv},
	}
}

func projectFlag() cli.Flag {
	return &cli.StringFlag{Name: "project", Usage: "find the project from `DIR`", Value: "."}
}
