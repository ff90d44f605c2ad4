package review

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/output/bundle"
	"github.com/tfgo-dev/tfgo/internal/output/outdir"
	"github.com/tfgo-dev/tfgo/internal/project/config"
)

// ReadRevision reads the output root of a project as a git revision has it.
// No revision means HEAD, which is empty before the first commit.
func ReadRevision(ctx context.Context, project *config.Config, revision string) (*Tree, error) {
	named := revision != ""
	revision = cmp.Or(revision, "HEAD")
	if _, err := git(ctx, project, "", "rev-parse", "--git-dir"); err != nil {
		return nil, fmt.Errorf("cannot read revision %q: %w; put the project in a git repository, or name two directories", revision, err)
	}
	id, err := git(ctx, project, "", "rev-parse", "--verify", "--end-of-options", revision+"^{tree}")
	if err != nil {
		if !named && ctx.Err() == nil {
			return newTree(project.Root(), ""), nil
		}
		return nil, fmt.Errorf("cannot read revision %q: git does not know it; name one commit or branch (a shallow clone may have to fetch it), or two directories", revision)
	}
	treeID := strings.TrimSpace(string(id))
	names, err := listFiles(ctx, project, "ls-tree", "-r", "--name-only", "-z", treeID)
	if err != nil {
		return nil, err
	}
	var requests strings.Builder
	for _, name := range names {
		fmt.Fprintf(&requests, "%s:./%s\n", treeID, path.Join(project.Output, name))
	}
	replies, err := git(ctx, project, requests.String(), "cat-file", "--batch=%(objecttype) %(objectsize)", "--follow-symlinks")
	if err != nil {
		return nil, err
	}
	tree := newTree(project.Root(), revision+":")
	for _, name := range names {
		header, rest, _ := bytes.Cut(replies, []byte("\n"))
		size, err := strconv.Atoi(strings.TrimPrefix(string(header), "blob "))
		if err != nil || size >= len(rest) {
			return nil, fmt.Errorf("%s:%s: not a file in the repository; check out the revision and compare two directories", revision, name)
		}
		tree.add(name, rest[:size])
		replies = rest[size+1:]
	}
	return tree, nil
}

// ReadProgram returns the output root as it would be after synthesis: the
// files of the bundle, and the hand-written ones that git does not ignore.
func ReadProgram(ctx context.Context, project *config.Config, b *bundle.Bundle) (*Tree, error) {
	pending, err := outdir.Check(b, outdir.Options{Project: project.Dir, Root: project.Root()})
	if err != nil {
		return nil, err
	}
	settled := map[string]bool{} // synthesis writes or removes these
	tree := newTree(project.Root(), "")
	for _, change := range pending.Changes {
		settled[change.Path] = true
		if content := change.Content(); content != nil { // the target of a link may be in no stack
			tree.add(change.Path, content)
		}
	}
	for _, stack := range b.Stacks {
		for _, file := range stack.Files {
			name := path.Join(stack.Dir, file.Name)
			tree.add(name, file.Content)
			settled[name] = true
		}
	}
	names, err := listFiles(ctx, project, "ls-files", "--cached", "--others", "--exclude-standard", "-z")
	if err != nil {
		return nil, err
	}
	var errs []error
	for _, name := range names {
		if settled[name] {
			continue
		}
		if err := tree.read(name); !errors.Is(err, fs.ErrNotExist) {
			errs = append(errs, err)
		}
	}
	return tree, errors.Join(errs...)
}

// listFiles runs a git command that lists the output root, and returns the
// paths of the configuration files under it, but for those that init downloaded.
func listFiles(ctx context.Context, project *config.Config, args ...string) ([]string, error) {
	listing, err := git(ctx, project, "", append(args, "--", path.Clean(project.Output)+"/")...)
	if err != nil {
		return nil, err
	}
	var names []string
	for listed := range strings.SplitSeq(string(listing), "\x00") {
		name, err := filepath.Rel(project.Root(), filepath.Join(project.Dir, listed))
		name = filepath.ToSlash(name)
		if listed == "" || err != nil || !isConfig(name) || strings.Contains("/"+name, "/.terraform/") {
			continue
		}
		if strings.Contains(name, "\n") {
			return nil, fmt.Errorf("%q: a line break in a file's name; rename it", name)
		}
		names = append(names, name)
	}
	return slices.Compact(names), nil // a file in conflict is listed once for each side
}

// git runs in the project, which exists even if the output root does not yet.
func git(ctx context.Context, project *config.Config, input string, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, "git", append([]string{"--literal-pathspecs"}, args...)...)
	cmd.Dir, cmd.Stdin = project.Dir, strings.NewReader(input)
	// A hook in a linked worktree gets GIT_DIR alone, with which git would take the
	// project for the top of the repository.
	if os.Getenv("GIT_WORK_TREE") == "" {
		cmd.Env = slices.DeleteFunc(cmd.Environ(), func(setting string) bool { return strings.HasPrefix(setting, "GIT_DIR=") })
	}
	output, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return nil, fmt.Errorf("git says %q", strings.TrimSpace(string(exit.Stderr)))
	}
	return output, err
}
