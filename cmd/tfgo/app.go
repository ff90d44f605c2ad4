package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/urfave/cli/v2"
)

func commands() []*cli.Command {
	return []*cli.Command{
		initCommand(),
		getCommand(),
		importCommand(),
		synthCommand(),
		vetCommand(),
		diffCommand(),
		movesCommand(),
		expandCommand(),
		graphCommand(),
		stacksCommand(),
		planCommand(),
		applyCommand(),
		destroyCommand(),
		validateCommand(),
		outputCommand(),
		versionCommand(),
		completionCommand(),
	}
}

// An exitStatus is an error that ends tfgo with that status and no message.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// errDifferences ends a command that has found and printed differences.
const errDifferences exitStatus = 2

// run runs one command line and returns the exit status.
func run(args []string) int {
	app := newApp()
	err := app.Run(flagsFirst(app, args))
	if err == nil {
		return 0
	}
	var status exitStatus
	if errors.As(err, &status) {
		return int(status)
	}
	report(err)
	return 1
}

func report(err error) { fmt.Fprintln(os.Stderr, "tfgo:", err) }

func newApp() *cli.App {
	app := &cli.App{
		Name:      "tfgo",
		HelpName:  "tfgo",
		Usage:     "write Terraform and OpenTofu in Go, and review plain .tf files",
		UsageText: "tfgo COMMAND [options] [arguments]",
		Description: `Exit status: 0 success, 1 error, 2 differences found.

Examples:
   tfgo init demo       start a project
   tfgo import infra/   turn existing Terraform into Go
   tfgo synth           write the .tf files
   tfgo apply           write them, then apply them
   tfgo help synth      explain one command`,
		Commands:                  commands(),
		Action:                    helpOrUnknown,
		OnUsageError:              usageError,
		ExitErrHandler:            func(*cli.Context, error) {}, // run decides the status
		DisableSliceFlagSeparator: true,
		Flags:                     []cli.Flag{&cli.BoolFlag{Name: "version", Hidden: true}},
	}
	for _, command := range app.Commands {
		command.OnUsageError = usageError
		command.HideHelpCommand = true // a directory may be called "help"
	}
	return app
}

func helpOrUnknown(c *cli.Context) error {
	if c.Bool("version") {
		return printVersion(c)
	}
	if !c.Args().Present() {
		return cli.ShowAppHelp(c)
	}
	name := c.Args().First()
	if slices.Contains(engineOnly, name) {
		return fmt.Errorf("%s is a command of the engine; run `tofu %[1]s` or `terraform %[1]s` in the stack's directory", name)
	}
	return fmt.Errorf("unknown command %q; `tfgo help` lists the commands", name)
}

// engineOnly are the commands of the engines that tfgo does not hand over.
var engineOnly = []string{"console", "force-unlock", "login", "providers", "refresh", "show", "state", "taint", "untaint", "workspace"}

func usageError(c *cli.Context, err error, _ bool) error {
	return fmt.Errorf("%w; see `%s --help`", err, c.Command.HelpName)
}

func limitArguments(c *cli.Context, most int) error {
	if c.NArg() > most {
		return usageError(c, fmt.Errorf("unexpected argument %q", c.Args().Get(most)), true)
	}
	return nil
}

// useColor reports whether w is a terminal whose user has not turned colour off.
func useColor(w io.Writer) bool {
	file, ok := w.(*os.File)
	if !ok || noColor() || os.Getenv("TERM") == "dumb" {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}

func noColor() bool { return os.Getenv("NO_COLOR") != "" }
