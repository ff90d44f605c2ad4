// Package git runs git for all of tfgo. It only reads, and it never fetches.
package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// ErrNoRepository means that a directory is in no repository, or that git is
// not installed. A repository that git refuses to read gives an [Error] instead.
var ErrNoRepository = errors.New("not in a git repository")

// An Error is a failure of git, in git's own words.
type Error struct {
	Command  string // such as "ls-files"
	ExitCode int
	Stderr   string
}

func (e *Error) Error() string {
	if e.Stderr == "" {
		return fmt.Sprintf("git %s exits with %d", e.Command, e.ExitCode)
	}
	return fmt.Sprintf("git %s says: %s", e.Command, e.Stderr)
}

// A Repository is a work tree, seen from one of its directories.
type Repository struct {
	Dir    string // where commands run
	Top    string // the top of the work tree, with symbolic links resolved
	Prefix string // the slash-separated path from Top to Dir: empty, or ending in a slash
}

// Open finds the repository that holds a directory.
func Open(ctx context.Context, dir string) (*Repository, error) {
	output, err := Run(ctx, dir, nil, "rev-parse", "--show-toplevel", "--show-prefix")
	if err != nil {
		return nil, err
	}
	top, prefix, _ := strings.Cut(strings.TrimSuffix(string(output), "\n"), "\n")
	return &Repository{Dir: dir, Top: top, Prefix: prefix}, nil
}

// AtTop returns the same repository, seen from the top of its work tree.
func (r *Repository) AtTop() *Repository { return &Repository{Dir: r.Top, Top: r.Top} }

// Run runs a command in r.Dir. See the function [Run].
func (r *Repository) Run(ctx context.Context, input []byte, args ...string) ([]byte, error) {
	return Run(ctx, r.Dir, input, args...)
}

// Run runs a git command in a directory, and returns its standard output.
// Paths among the arguments are names, never patterns. An object that a
// partial clone lacks is an error, or is reported as missing.
func Run(ctx context.Context, dir string, input []byte, args ...string) ([]byte, error) {
	return run(ctx, dir, nil, input, args...)
}

// run is Run with some more environment variables.
func run(ctx context.Context, dir string, settings []string, input []byte, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, "git", args...)
	cmd.Dir = dir
	cmd.Stdin = bytes.NewReader(input)
	cmd.Env = append(environment(cmd.Environ()), settings...)
	output, err := cmd.Output()
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if errors.Is(err, exec.ErrNotFound) {
		return nil, fmt.Errorf("%w: git is not installed", ErrNoRepository)
	}
	exit, failed := errors.AsType[*exec.ExitError](err)
	if !failed {
		return output, err
	}
	stderr := strings.TrimSpace(string(exit.Stderr))
	if strings.HasPrefix(stderr, "fatal: not a git repository (or any") {
		return nil, ErrNoRepository
	}
	return output, &Error{Command: args[0], ExitCode: exit.ExitCode(), Stderr: stderr}
}

func environment(inherited []string) []string {
	// A hook gets variables that describe its repository as seen from the top.
	// With them, git would take any directory for that top, even a submodule.
	if os.Getenv("GIT_WORK_TREE") == "" {
		inherited = slices.DeleteFunc(inherited, func(setting string) bool {
			return strings.HasPrefix(setting, "GIT_DIR=") || strings.HasPrefix(setting, "GIT_INDEX_FILE=")
		})
	}
	return append(inherited,
		"GIT_NO_LAZY_FETCH=1",
		"GIT_ALLOW_PROTOCOL=", // stops a git that is too old for the line above
		"GIT_OPTIONAL_LOCKS=0",
		"GIT_LITERAL_PATHSPECS=1",
		"LC_ALL=C", // Run recognizes one message
	)
}

// Records splits the output of a command that was given -z.
func Records(output []byte) []string {
	return strings.FieldsFunc(string(output), func(r rune) bool { return r == 0 })
}
