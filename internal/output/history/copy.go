package history

import (
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/git"
)

// A workingCopy is a temporary checkout of the whole repository, since a
// program may read any file of it. It moves from commit to commit.
type workingCopy struct {
	scratch string // empty until it is first needed
	entries []git.Entry
}

func (c *workingCopy) remove() {
	if c.scratch != "" {
		_ = os.RemoveAll(c.scratch)
	}
	*c = workingCopy{}
}

// update makes the copy hold some entries, and returns the project's folder in it.
func (c *workingCopy) update(ctx context.Context, project *git.Repository, entries []git.Entry) (string, error) {
	isNew := c.scratch == ""
	if isNew {
		scratch, err := os.MkdirTemp("", "tfgo-history-")
		if err != nil {
			return "", err
		}
		c.scratch = scratch
	}
	top := filepath.Join(c.scratch, filepath.Base(project.Top))
	leftOut, err := project.AtTop().LeftOut(ctx)
	if err == nil && isNew {
		linkNeighbours(project.Top, top)
		err = copyIgnored(ctx, project, top)
	}
	if err == nil {
		entries = slices.DeleteFunc(slices.Clone(entries), func(entry git.Entry) bool { return leftOut[entry.Path] })
		err = project.AtTop().Checkout(ctx, top, c.entries, entries)
	}
	if err != nil {
		c.remove()
		return "", err
	}
	c.entries = entries
	return filepath.Join(top, filepath.FromSlash(project.Prefix)), nil
}

// linkNeighbours gives the copy of a repository the Go modules and the workspace
// that lie beside the repository. A link that cannot be made is for the build to miss.
func linkNeighbours(top, copied string) {
	modules, _ := fs.Glob(os.DirFS(filepath.Dir(top)), "*/go.mod") // the pattern is valid
	for _, module := range append(modules, "go.work") {
		if name, _, _ := strings.Cut(module, "/"); name != filepath.Base(top) {
			_ = os.Symlink(filepath.Join(filepath.Dir(top), name), filepath.Join(filepath.Dir(copied), name))
		}
	}
}

// copyIgnored copies what git ignores and a build may need: the files in the
// project's folder, such as generated Go or local settings, and a workspace.
func copyIgnored(ctx context.Context, project *git.Repository, top string) error {
	args := []string{"ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--", "./" + project.Prefix}
	for dir := path.Clean(project.Prefix); dir != "."; {
		dir = path.Dir(dir)
		args = append(args, path.Join(dir, "go.work"), path.Join(dir, "go.work.sum"))
	}
	listing, err := project.AtTop().Run(ctx, nil, args...)
	if err != nil {
		return err
	}
	for _, name := range git.Records(listing) {
		if strings.Contains("/"+name, "/.tfgo-local/") || strings.Contains("/"+name, "/.terraform/") {
			continue
		}
		content, err := os.ReadFile(filepath.Join(project.Top, name))
		if err != nil {
			continue // a link to nothing, or a repository of its own
		}
		target := filepath.Join(top, name)
		if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(target, content, 0o600); err != nil {
			return err
		}
	}
	return nil
}
