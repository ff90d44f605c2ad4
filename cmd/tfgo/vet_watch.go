package main

import (
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/tfgo-dev/tfgo/internal/output/bundle"
	"github.com/tfgo-dev/tfgo/internal/project/config"
)

// mostWatchInstalls keeps a watch from initializing a whole large repository unasked.
const mostWatchInstalls = 3

// newWatchVetter returns a vetter that runs init only where few stacks need it,
// and only once for the same need.
func newWatchVetter(c *cli.Context) *vetter {
	tried := map[string]string{}
	return &vetter{c: c, mayInstall: func(lacking map[string]string) []string {
		var stacks []string
		for stack, need := range lacking {
			if tried[stack] != need {
				stacks = append(stacks, stack)
			}
			tried[stack] = need
		}
		if len(stacks) > mostWatchInstalls {
			fmt.Fprintf(os.Stderr, "tfgo: %d stacks need init before they can be vetted; run `tfgo vet` once\n", len(stacks))
			return nil
		}
		slices.Sort(stacks)
		return stacks
	}}
}

// afterSynth vets one round of a watch.
func (v *vetter) afterSynth(ctx context.Context, project *config.Config, b *bundle.Bundle) error {
	report, err := v.vet(ctx, project, b)
	if err != nil {
		return err
	}
	return printVetReport(ctx, "text", report)
}
