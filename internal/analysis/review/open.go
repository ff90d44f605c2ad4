package review

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"sync"

	"github.com/tfgo-dev/tfgo/internal/analysis/expand"
	"github.com/tfgo-dev/tfgo/internal/analysis/snapshot"
	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
	"github.com/tfgo-dev/tfgo/internal/output/outdir"
	"github.com/tfgo-dev/tfgo/internal/project/config"
)

// Options are what an engine would get from outside the configuration. They hold for both sides.
type Options struct {
	Engine      model.Engine
	Environment []string      // for TF_VAR_NAME
	Variables   []expand.Flag // each for the root modules that have its variable or its file
	Workspace   string        // or "" if it is not known
}

// ErrNotDirectory is the error of Directories for a root that is missing, or a file.
var ErrNotDirectory = errors.New("not a directory")

// Directories compares all the Terraform under two directories, but for hidden ones.
func Directories(oldRoot, newRoot string, options Options) (*Comparison, error) {
	here, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	for _, root := range []string{oldRoot, newRoot} {
		if info, err := os.Stat(root); err != nil || !info.IsDir() {
			return nil, fmt.Errorf("%s is %w", root, ErrNotDirectory)
		}
	}
	disk := snapshot.Disk()
	c := newComparison(newTree(disk, here, oldRoot, options), newTree(disk, here, newRoot, options), options)
	if err := errors.Join(c.before.list(isHidden), c.after.list(isHidden)); err != nil {
		return nil, err
	}
	if len(c.before.dirs)+len(c.after.dirs) == 0 {
		return nil, fmt.Errorf("there are no .tf files under %s or %s", oldRoot, newRoot)
	}
	for _, name := range c.after.names {
		if hclfile.IsConfig(path.Base(name)) && !c.stacks[path.Dir(name)] {
			text, _ := c.after.text(name) // the comparison reports a file that cannot be read
			c.stacks[path.Dir(name)] = bundle.IsGenerated(text)
		}
	}
	return c, c.compare()
}

// Program compares the output root as it would be after synthesis with a git
// revision of it. No revision means HEAD, which is empty before the first commit.
// The stacks that the bundle skips must have on disk all their files, and no others.
func Program(ctx context.Context, project *config.Config, b *bundle.Bundle, revision string, options Options) (*Comparison, error) {
	root := project.Root()
	pair, err := snapshot.Open(ctx, project.Dir, root, revision)
	if err != nil {
		return nil, err
	}
	pending, err := outdir.Check(b, outdir.Options{Project: project.Dir, Root: root})
	if err != nil {
		return nil, err
	}
	c := newComparison(newTree(pair.Before, root, ".", options), newTree(pair.After, root, ".", options), options)
	c.before.revision = cmp.Or(revision, "HEAD")
	if relative, err := filepath.Rel(root, project.Dir); err == nil {
		c.projectDir = filepath.ToSlash(relative)
	}
	c.project = os.DirFS(project.Dir)
	c.notes = outdir.Applied(project.Dir)
	c.setters = sync.OnceValue(func() map[string]string { return settersIn(ctx, project.Dir) })
	for _, dir := range b.Dirs() {
		c.stacks[dir] = true
	}
	for _, name := range c.generatedFiles(b) {
		if pair.Claim(c.after.path(name)) {
			c.doubts[path.Dir(name)] = "git ignores " + name + ", so what it declared before is not known"
		}
	}
	c.after.lay(pending.Changes, pair.Generate)

	none := func(string) bool { return false }
	if err := errors.Join(c.before.list(none), c.after.list(none)); err != nil {
		return nil, err
	}
	for _, t := range []*tree{c.before, c.after} {
		for dir := range c.stacks { // a link to a directory is not listed
			if len(t.configurationIn(dir)) > 0 {
				t.dirs[dir] = true
			}
		}
	}
	if err := c.compare(); err != nil {
		return nil, err
	}
	c.compareBuiltFiles(pair, b)
	return c, nil
}

func (c *Comparison) generatedFiles(b *bundle.Bundle) []string {
	var names []string
	for _, stack := range b.Stacks {
		for _, file := range stack.Files {
			names = append(names, path.Join(stack.Dir, file.Name))
		}
	}
	for _, dir := range b.Skipped {
		names = append(names, c.after.configurationIn(dir)...)
	}
	return names
}

// lay makes the changes of a synthesis in the tree's snapshot. It writes files with put.
func (t *tree) lay(changes []outdir.Change, put func(path string, content []byte)) {
	for _, change := range changes {
		switch target := t.path(change.Path); {
		case change.Link() != "":
			t.files.Link(target, change.Link())
		case change.Content() != nil:
			put(target, change.Content())
		default:
			t.files.Remove(target)
		}
	}
}

// ChangedDirs returns the directories whose plan may differ from that at a git
// revision: those that are new or gone, and those whose configuration, local
// modules, variable files, provider versions or read files changed in meaning.
// It has modules as well as root modules, and needs no file to be written.
func ChangedDirs(ctx context.Context, project *config.Config, b *bundle.Bundle, revision string, options Options) ([]string, error) {
	c, err := Program(ctx, project, b, revision, options)
	if err != nil {
		return nil, err
	}
	return keysOf(c.affected), nil
}
