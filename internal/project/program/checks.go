package program

import (
	"context"
	"io"

	"github.com/tfgo-dev/tfgo/internal/output/bundle"
)

// RunChecks runs the checks that a bundle awaits. They see the flags in
// variablesFile, which bundle.Variables wrote. What the program prints goes to stderr.
func RunChecks(ctx context.Context, projectDir string, b *bundle.Bundle, variablesFile string, stderr io.Writer) error {
	code, err := read(projectDir)
	if err != nil {
		return err
	}
	p := &program{dir: projectDir, env: []string{bundle.VariablesEnv + "=" + variablesFile}}
	if len(b.Skipped) == 0 {
		_, err = p.synthesize(ctx, code, stderr)
		return err
	}
	var dirs []string
	for _, stack := range b.Stacks {
		dirs = append(dirs, stack.Dir)
	}
	_, err = p.synthesizeOnly(ctx, code, dirs, stderr)
	return err
}
