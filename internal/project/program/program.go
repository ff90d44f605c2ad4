// Package program builds and runs the Go program of a project, and explains
// its failures.
package program

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"

	"github.com/tfgo-dev/tfgo/internal/output/bundle"
	"github.com/tfgo-dev/tfgo/internal/project"
	"github.com/tfgo-dev/tfgo/internal/project/gofiles"
	"github.com/tfgo-dev/tfgo/internal/project/gorun"
	"github.com/tfgo-dev/tfgo/internal/project/leftout"
	"github.com/tfgo-dev/tfgo/internal/project/outline"
)

// Run builds and runs the program in projectDir and returns what it
// synthesizes. No file of the project changes. What the program prints goes to
// stderr, except for the reason of a failure, which is in the error.
func Run(ctx context.Context, projectDir string, stderr io.Writer) (*bundle.Bundle, error) {
	code, err := read(projectDir)
	if err != nil {
		return nil, err
	}
	p := &program{dir: projectDir}
	return p.synthesize(ctx, code, stderr)
}

// read outlines a project's Go, and refuses files that a build may leave out.
func read(projectDir string) (outline.Project, error) {
	var code outline.Project
	var reading sync.WaitGroup
	reading.Go(func() { code = outline.Read(projectDir) })
	err := leftout.Check(projectDir, Locate(projectDir, "."))
	reading.Wait()
	return code, err
}

// synthesize runs the program, built in the quickest way that works.
func (p *program) synthesize(ctx context.Context, code outline.Project, stderr io.Writer) (*bundle.Bundle, error) {
	scratch, err := os.MkdirTemp("", "tfgo-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	emitted := filepath.Join(scratch, "bundle.json")

	if err := gofiles.CheckVendor(p.dir); err != nil {
		return nil, err
	}
	workspace, err := project.GoWork(p.dir, scratch)
	if err != nil {
		return nil, err
	}
	p.env = append(p.env, bundle.EmitEnv+"="+emitted, "GOWORK="+workspace, "GOTRACEBACK=single")
	code = code.With(p.replaced)
	quick := newOverlay(scratch, p.replaced)
	quick.hideWriter()
	quick.hideBindings(project.UnusedBindings(p.dir, code, slices.Collect(maps.Keys(p.replaced))))
	if err := p.rewriteBulky(ctx, code, quick); err != nil {
		return nil, err
	}
	output, err := p.run(ctx, quick, stderr, collectorSettings(code, quick)...)
	if err != nil && quick.mayHaveCaused(output) {
		// Only a plain build tells whose fault that is.
		output, err = p.run(ctx, newOverlay(scratch, p.replaced), stderr)
	}
	var exit *exec.ExitError
	switch {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case errors.Is(err, exec.ErrNotFound):
		return nil, errors.New("go is not on PATH; tfgo needs it to build your program, so install Go 1.26 or later")
	case errors.As(err, &exit):
		return nil, p.explain(ctx, output)
	case err != nil:
		return nil, fmt.Errorf("cannot run go: %w", err)
	}
	if output != "" {
		output = p.relocate(output) + "\n" // warnings name files too
	}
	if _, err := io.WriteString(stderr, output); err != nil {
		return nil, err
	}
	return readBundle(emitted, p.dir)
}

// collectorSettings has the go command and the linker collect garbage less often,
// which saves a tenth of an edit's time. A large build needs the memory more.
func collectorSettings(code outline.Project, o *overlay) []string {
	const manyFiles = 200
	if os.Getenv("GOGC") != "" || len(code) > manyFiles || len(o.rewritten) > 0 {
		return nil
	}
	return []string{"GOGC=400"}
}

type program struct {
	dir string
	env []string // added to the environment of the go command

	// replaced has the file to build in place of each changed one, or "" to leave it out.
	replaced map[string]string
}

// run returns what the go command and the program wrote to standard error.
func (p *program) run(ctx context.Context, o *overlay, stderr io.Writer, settings ...string) (string, error) {
	flags, err := o.buildFlags()
	if err != nil {
		return "", err
	}
	// go run leaves out debug information and version stamps, and does not link
	// an unchanged program again.
	cmd := p.goCommand(ctx, slices.Concat([]string{"run"}, flags, []string{"."})...)
	cmd.Env = append(cmd.Env, settings...)
	output := &transcript{live: stderr}
	cmd.Stdout = liveWriter{output}
	cmd.Stderr = output
	err = cmd.Run()
	return output.held.String(), err
}

func (p *program) goCommand(ctx context.Context, args ...string) *exec.Cmd {
	cmd := gorun.Command(ctx, p.dir, args...)
	cmd.Env = append(cmd.Env, p.env...)
	return cmd
}

func readBundle(file, projectDir string) (*bundle.Bundle, error) {
	b, err := bundle.Load(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("the program in %s ended without synthesizing; call synth.Main(stack) in func main", Locate(projectDir, "."))
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read what the program synthesized: %w; run `tfgo get` to refresh the project's copy of the library", err)
	}
	return b, nil
}
