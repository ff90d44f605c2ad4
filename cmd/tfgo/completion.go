package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/urfave/cli/v2"
)

func completionCommand() *cli.Command {
	return &cli.Command{
		Name:      "completion",
		Usage:     "print a completion script for bash, zsh or fish",
		UsageText: "tfgo completion bash|zsh|fish",
		Description: `Examples:
   eval "$(tfgo completion bash)"   in ~/.bashrc
   eval "$(tfgo completion zsh)"    in ~/.zshrc
   tfgo completion fish | source    in ~/.config/fish/config.fish`,
		Action: func(c *cli.Context) error {
			script, err := completionScript(c.App, c.Args().First())
			if err != nil {
				return err
			}
			_, err = io.WriteString(c.App.Writer, script)
			return err
		},
	}
}

func completionScript(app *cli.App, shell string) (string, error) {
	switch shell {
	case "bash":
		return bashCompletion(app), nil
	case "zsh":
		return "(( $+functions[compdef] )) || { autoload -U compinit && compinit }\nautoload -U bashcompinit && bashcompinit\n" + bashCompletion(app), nil
	case "fish":
		return app.ToFishCompletion()
	}
	return "", errors.New("name a shell: tfgo completion bash, zsh or fish")
}

// bashCompletion completes commands and their flags, and leaves file names to the shell.
func bashCompletion(app *cli.App) string {
	var names []string
	var cases strings.Builder
	for _, command := range app.VisibleCommands() {
		names = append(names, command.Name)
		fmt.Fprintf(&cases, "      %s) offers='--help", command.Name)
		for _, flag := range command.VisibleFlags() {
			if flag != cli.HelpFlag {
				cases.WriteString(" --" + flag.Names()[0])
			}
		}
		cases.WriteString("' ;;\n")
	}
	return fmt.Sprintf(`_tfgo() {
  local word=${COMP_WORDS[COMP_CWORD]} offers=
  if [[ $COMP_CWORD == 1 || ${COMP_WORDS[1]} == help ]]; then
    offers='%s'
  elif [[ $word == -* ]]; then
    case ${COMP_WORDS[1]} in
%s    esac
  fi
  COMPREPLY=($(compgen -W "$offers" -- "$word"))
}
complete -o default -F _tfgo tfgo
`, strings.Join(names, " "), &cases)
}
