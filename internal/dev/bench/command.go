package main

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/tfgo-dev/tfgo/internal/engine/cache"
)

// A command describes a process, and can be run many times.
type command struct {
	bench  *bench
	dir    string
	args   []string
	env    []string // added to the environment
	output string   // the file for standard output; "" is a scratch file
	status int      // the exit status to expect
}

func (b *bench) command(dir, name string, args ...string) command {
	return command{
		bench: b, dir: dir, args: append([]string{name}, args...),
		env: []string{cache.Env + "=" + b.path("cache"), "GOWORK=off"},
	}
}

func (c command) with(variable string, value any) command {
	c.env = append(slices.Clip(c.env), fmt.Sprintf("%s=%v", variable, value))
	return c
}

func (c command) writing(file string) command {
	c.output = file
	return c
}

// differing expects tfgo's exit status for "differences found".
func (c command) differing() command {
	c.status = 2
	return c
}

func (c command) String() string {
	return fmt.Sprintf("cd %s && %s", cmp.Or(c.dir, "."), strings.Join(slices.Concat(c.env, c.args), " "))
}

// process returns the process, not yet started. It ends, with its children,
// when ctx does.
func (c command) process(ctx context.Context) *exec.Cmd {
	cmd := exec.CommandContext(ctx, c.args[0], c.args[1:]...)
	cmd.Dir = c.dir
	cmd.Env = append(cmd.Environ(), c.env...)
	cmd.WaitDelay = time.Second
	cancelWithChildren(cmd)
	return cmd
}

// run is the command as a step.
func (c command) run() error {
	_, err := c.time()
	return err
}

// time is the command as a job.
func (c command) time() (sample, error) {
	stdout, err := os.Create(cmp.Or(c.output, c.bench.path("stdout")))
	if err != nil {
		return sample{}, err
	}
	defer func() { _ = stdout.Close() }()
	ctx, cancel := context.WithTimeout(c.bench.ctx, c.bench.timeout)
	defer cancel()
	var stderr strings.Builder
	cmd := c.process(ctx)
	cmd.Stdout = stdout
	cmd.Stderr = &stderr

	start := time.Now()
	err = cmd.Run()
	elapsed := time.Since(start)
	if c.bench.verbose {
		log.Printf("%8.3f s  %s", elapsed.Seconds(), c)
	}
	switch {
	case ctx.Err() != nil:
		return sample{}, fmt.Errorf("%s: stopped after %s: %w", c, elapsed.Round(time.Second), ctx.Err())
	case cmd.ProcessState == nil:
		return sample{}, fmt.Errorf("%s: %w", c, err)
	case cmd.ProcessState.ExitCode() != c.status:
		return sample{}, fmt.Errorf("%s: %s, not %d\n%.2000s", c, cmd.ProcessState, c.status, stderr.String())
	}
	return sample{elapsed, peakMemory(cmd.ProcessState)}, nil
}
