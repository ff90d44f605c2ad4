// Package gorun starts the go command in a project. Programs link it, so it
// holds only what they share with the tfgo command.
package gorun

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/tfgo-dev/tfgo/internal/output/bundle"
)

// Command returns a go command that builds for this machine, whatever system
// the user has chosen for other builds.
func Command(ctx context.Context, dir string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = dir
	cmd.WaitDelay = time.Second // killing go leaves the program running, with our pipes
	cmd.Env = append(cmd.Environ(), "GOOS="+runtime.GOOS, "GOARCH="+runtime.GOARCH)
	return cmd
}

// outsideWorkspace reports whether go failed because the project lies inside a
// workspace that it is no part of.
func outsideWorkspace(output string) bool {
	return strings.Contains(output, "listed in go.work") || strings.Contains(output, "does not contain package")
}

// Synthesize runs the program in a project and returns what it synthesizes.
// Package program does the same faster and with better errors, but is too
// large to link into every program.
func Synthesize(ctx context.Context, dir string) (*bundle.Bundle, error) {
	scratch, err := os.MkdirTemp("", "tfgo-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	emitted := filepath.Join(scratch, "bundle.json")

	run := func(settings ...string) (string, error) {
		cmd := Command(ctx, dir, "run", "-trimpath", ".")
		cmd.Env = append(cmd.Env, bundle.EmitEnv+"="+emitted, bundle.DraftEnv+"=1")
		cmd.Env = append(cmd.Env, settings...)
		output, err := cmd.CombinedOutput()
		return string(output), err
	}
	output, err := run()
	if err != nil && outsideWorkspace(output) {
		output, err = run("GOWORK=off")
	}
	if err != nil {
		return nil, fmt.Errorf("go run: %w\n%s", err, strings.TrimSpace(output))
	}
	return bundle.Load(emitted)
}
