package program

import (
	"context"
	"io"

	"github.com/tfgo-dev/tfgo/internal/output/bundle"
)

// BuildFiles has the program build the files of the stacks in some directories,
// each at its stack's directory under a folder. What it prints goes to stderr.
func BuildFiles(ctx context.Context, projectDir string, dirs []string, folder string, stderr io.Writer) error {
	code, err := read(projectDir)
	if err != nil {
		return err
	}
	p := &program{dir: projectDir, env: []string{bundle.BuildEnv + "=" + folder}}
	_, err = p.synthesizeOnly(ctx, code, dirs, stderr)
	return err
}
