package main

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/tfgo-dev/tfgo/internal/analysis/upgrade"
	"github.com/tfgo-dev/tfgo/internal/generate/bindgen"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/model/load"
	"github.com/tfgo-dev/tfgo/internal/model/problem"
	"github.com/tfgo-dev/tfgo/internal/project/config"
	"github.com/tfgo-dev/tfgo/internal/project/get"
	"github.com/tfgo-dev/tfgo/internal/project/program"
)

// reviewUpgrades runs the program with the bindings that it still has, and says
// what it uses that the new versions change.
func reviewUpgrades(ctx context.Context, c *cli.Context, project *config.Config, upgrades []get.Upgrade) string {
	b, err := program.Run(ctx, project.Dir, io.Discard)
	if err != nil {
		return "The program did not run with the old bindings, so there is no list of what the upgrade changes for it. `tfgo vet` finds that too.\n"
	}
	loader := newStackLoader(c, project, b)
	var report strings.Builder
	for _, u := range upgrades {
		var problems problem.List
		seen := map[string]bool{}
		for _, stack := range b.Stacks {
			root := loader.Tree(stack.Dir)
			if !usesBindings(root.Module, u) {
				continue
			}
			root.Walk(func(node *load.Node) {
				if node.Module != nil && !seen[node.Dir] {
					seen[node.Dir] = true
					problems = append(problems, upgrade.Check(node.Module, u.To.Source, u.To.Schema)...)
				}
			})
		}
		if len(problems) == 0 {
			fmt.Fprintf(&report, "The program uses nothing that %s %s removes or deprecates, and sets all that it requires.\n", u.To.Source, u.To.Version)
			continue
		}
		fmt.Fprintf(&report, "In %s %s:\n", u.To.Source, u.To.Version)
		for _, p := range loader.located(problems).Sorted() {
			fmt.Fprintln(&report, p)
		}
	}
	return report.String()
}

// usesBindings reports whether a stack may use the package that is upgraded. Where
// a project has several for one provider, the stack's constraint tells.
func usesBindings(m *model.Module, u get.Upgrade) bool {
	for _, required := range m.Settings().Requirements {
		wanted := bindgen.Requirement{Constraints: []string{required.Version}}
		if u.HasSiblings && required.Source == language.ProviderSource(u.To.Source) && !wanted.Allows(u.From) {
			return false
		}
	}
	return true
}
