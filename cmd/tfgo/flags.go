package main

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
)

// engineCategory marks the commands that pass unknown flags on to the engine.
const engineCategory = "Run OpenTofu or Terraform"

// flagsFirst moves a command's flags in front of its arguments, because the
// cli package stops reading flags at the first argument.
func flagsFirst(app *cli.App, args []string) []string {
	if len(args) < 2 || app.Command(args[1]) == nil {
		return args
	}
	command := app.Command(args[1])
	forwards := command.Category == engineCategory
	flags, rest := slices.Clone(args[:2]), []string{"--"}
	for i := 2; i < len(args); i++ {
		arg := args[i]
		if arg == "--" {
			if !forwards {
				i++
			}
			return slices.Concat(flags, rest, args[i:])
		}
		name, hasValue := flagName(arg)
		flag := findFlag(command, name)
		if flag == cli.HelpFlag {
			return append(flags[:2], arg)
		}
		if name == "" || flag == nil && forwards {
			rest = append(rest, arg)
			continue
		}
		flags = append(flags, arg)
		if valued, ok := flag.(cli.DocGenerationFlag); ok && valued.TakesValue() && !hasValue {
			i++
			if i == len(args) {
				return flags // the cli package reports the missing value
			}
			flags = append(flags, args[i])
		}
	}
	return append(flags, rest...)
}

// flagName returns the name in -name, --name or --name=value, and "" for an
// argument that is not a flag.
func flagName(arg string) (name string, hasValue bool) {
	if !strings.HasPrefix(arg, "-") {
		return "", false
	}
	name, _, hasValue = strings.Cut(strings.TrimLeft(arg, "-"), "=")
	return name, hasValue
}

func findFlag(command *cli.Command, name string) cli.Flag {
	for _, flag := range append([]cli.Flag{cli.HelpFlag}, command.Flags...) {
		if slices.Contains(flag.Names(), name) {
			return flag
		}
	}
	return nil
}
