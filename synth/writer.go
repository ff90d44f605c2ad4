package synth

import (
	"fmt"
	"os"

	"github.com/tfgo-dev/tfgo/internal/output/bundle"
	"github.com/tfgo-dev/tfgo/internal/output/outdir"
	"github.com/tfgo-dev/tfgo/internal/project/config"
	"github.com/tfgo-dev/tfgo/internal/project/gorun"
	"github.com/tfgo-dev/tfgo/internal/project/leftout"
)

func init() { writeFiles = writeToRoot }

// writeToRoot writes the files of a program that runs without the tfgo command.
func writeToRoot(project *config.Config, stacks []*Stack, result *bundle.Bundle) error {
	if err := leftout.Check(project.Dir, "."); err != nil {
		return err
	}
	if err := gorun.CheckLibrary(project.Dir); err != nil {
		return err
	}
	build := func(dirs []string, folder string) error {
		// The functions run in the project, as they do under the tfgo command.
		if err := os.Chdir(project.Dir); err != nil {
			return err
		}
		return buildFiles(stacks, dirs, folder)
	}
	written, err := outdir.Write(result, outdir.Options{Project: project.Dir, Root: project.Root(), Build: build})
	if err == nil {
		fmt.Println(written)
	}
	return err
}
