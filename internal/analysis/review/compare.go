package review

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/tfgo-dev/tfgo/internal/analysis/meaning"
	"github.com/tfgo-dev/tfgo/internal/analysis/reads"
	"github.com/tfgo-dev/tfgo/internal/analysis/snapshot"
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/model/state"
	"github.com/tfgo-dev/tfgo/internal/output/applied"
)

// A Comparison is two trees of Terraform, and what differs between them.
// Directories and files are named by slash-separated paths from the root of either.
type Comparison struct {
	before, after *tree
	options       Options
	stacks        map[string]bool          // the directories that the program writes
	projectDir    string                   // which holds the Go, or ""
	project       fs.FS                    // its files, or nil
	notes         applied.Notes            // of what was applied in this checkout, or ""
	setters       func() map[string]string // see settersIn

	dirs          []string                    // those under the root, and the local modules that they call
	callers       map[string][]string         // on either side
	callsAnything map[string]bool             // the directories with a call whose source is not known
	edited        map[string]bool             // the directories whose text differs
	blocks        map[string][]meaning.Change // by directory
	files         map[string]Change           // those that are no configuration, by name
	affected      map[string]bool             // the directories whose plan may differ
	doubts        map[string]string           // by directory: why its past is not known
	unread        map[string]bool             // the files that a plan reads, and that git cannot show

	changedReads map[string][]reads.Read // by root module: those whose files differ

	// These are worked out when they are first needed.
	rootDirs      map[*tree][]string
	variableFiles map[string][]string // by root module
}

func newComparison(before, after *tree, options Options) *Comparison {
	return &Comparison{
		before: before, after: after, options: options, stacks: map[string]bool{}, rootDirs: map[*tree][]string{},
		callers: map[string][]string{}, callsAnything: map[string]bool{}, edited: map[string]bool{}, blocks: map[string][]meaning.Change{},
		files: map[string]Change{}, affected: map[string]bool{}, doubts: map[string]string{}, unread: map[string]bool{},
		changedReads: map[string][]reads.Read{},
		setters:      func() map[string]string { return nil },
	}
}

func (c *Comparison) compare() error {
	var errs []error
	c.dirs = union(keysOf(c.before.dirs), keysOf(c.after.dirs))
	c.after.loader.Preload(c.dirs)
	listed := map[string]bool{}
	for _, dir := range c.dirs {
		listed[dir] = true
	}
	for i := 0; i < len(c.dirs); i++ {
		dir := c.dirs[i]
		errs = append(errs, c.compareDirectory(dir))
		for _, t := range c.sidesOf(dir) {
			for _, callee := range c.calleesOf(t, dir) {
				c.callers[callee] = append(c.callers[callee], dir)
				if !listed[callee] {
					listed[callee] = true
					c.dirs = append(c.dirs, callee)
				}
			}
		}
	}
	slices.Sort(c.dirs)
	if err := errors.Join(errs...); err != nil {
		return err
	}
	c.compareSubmodules()
	c.compareBackendFiles()
	err := errors.Join(c.compareValueFiles(), c.compareLocks(), c.compareReadFiles())
	if len(c.blocks) > 0 {
		maps.Copy(c.affected, c.callsAnything)
	}
	for _, dir := range keysOf(c.affected) {
		c.affectCallers(dir)
	}
	return err
}

// sidesOf returns the trees that have to be read to know a directory on both sides.
func (c *Comparison) sidesOf(dir string) []*tree {
	if c.edited[dir] {
		return []*tree{c.before, c.after}
	}
	return []*tree{c.after}
}

func (c *Comparison) affectCallers(dir string) {
	for _, caller := range c.callers[dir] {
		if !c.affected[caller] {
			c.affected[caller] = true
			c.affectCallers(caller)
		}
	}
}

func (c *Comparison) isSame(name string) (bool, error) {
	same, err := snapshot.Same(c.before.files, c.before.path(name), c.after.files, c.after.path(name))
	if err != nil {
		return false, fmt.Errorf("%s: %w", name, err)
	}
	return same, nil
}

func (c *Comparison) compareDirectory(dir string) error {
	names := union(c.before.configurationIn(dir), c.after.configurationIn(dir))
	for _, name := range names {
		same, err := c.isSame(name)
		if err != nil {
			return err
		}
		c.edited[dir] = c.edited[dir] || !same
		c.noteIfIgnored(name)
	}
	if !c.edited[dir] {
		return nil // even if it does not parse
	}
	var old *model.Directory
	var oldErr error
	var parsing sync.WaitGroup
	parsing.Go(func() { old, oldErr = c.before.directory(dir) }) // each side has a loader of its own
	current, currentErr := c.after.directory(dir)
	parsing.Wait()
	if err := errors.Join(oldErr, currentErr); err != nil {
		return err
	}
	versioned := func(d *model.Directory) meaning.Directory {
		files := slices.DeleteFunc(slices.Clone(d.Files), func(f *model.File) bool { return c.unread[path.Join(dir, f.Name)] })
		return meaning.Of(model.NewDirectory(d.Path, files))
	}
	if changes := versioned(current).Since(versioned(old)); len(changes) > 0 {
		c.blocks[dir] = changes
		c.affected[dir] = true
	}
	return nil
}

// noteIfIgnored notes a file that a plan reads, if git has no version of it.
func (c *Comparison) noteIfIgnored(name string) {
	isInstalled := strings.Contains("/"+name, "/.terraform/")
	if !isInstalled && c.after.has(name) && c.after.files.Ignores(c.after.path(name)) {
		c.unread[name] = true
	}
}

// addFile reports a file that is no configuration, and marks the directories that it affects.
func (c *Comparison) addFile(name, note string, dirs ...string) {
	kind := meaning.Changed
	if !c.before.has(name) {
		kind = meaning.Added
	} else if !c.after.has(name) {
		kind = meaning.Removed
	}
	if _, reported := c.files[name]; !reported {
		c.files[name] = Change{Kind: kind, Dir: path.Dir(name), File: path.Base(name), Note: note}
	}
	for _, dir := range dirs {
		c.affected[dir] = true
	}
}

// compareSubmodules reports what lies in a submodule that is at another commit, and whose files are not here.
func (c *Comparison) compareSubmodules() {
	for _, name := range union(c.before.names, c.after.names, c.dirs) {
		old, _ := c.before.files.Unavailable(c.before.path(name))
		current, _ := c.after.files.Unavailable(c.after.path(name))
		isDirectory := c.callers[name] != nil || c.before.isDir(name) || c.after.isDir(name)
		if old == current || !isDirectory {
			continue
		}
		c.files[name] = Change{
			Kind: meaning.Changed, Dir: path.Dir(name), File: path.Base(name),
			Note: "in a submodule that is at another commit, and is not fully here",
		}
		c.affected[name] = true
		c.doubts[name] = name + " is in a submodule whose files are not here; run `git submodule update --init`, with the whole history"
	}
}

// roots returns the root modules of a tree: the directories under its root that
// have a backend or a local state, or that nothing calls on either side.
func (c *Comparison) roots(t *tree) []string {
	if c.rootDirs[t] == nil {
		c.rootDirs[t] = slices.DeleteFunc(keysOf(t.dirs), func(dir string) bool {
			isTestData := c.isInProject(dir) && !c.stacks[dir]
			return isTestData || c.callers[dir] != nil && !c.keepsState(t, dir)
		})
	}
	return c.rootDirs[t]
}

func (c *Comparison) keepsState(t *tree, dir string) bool {
	return c.moduleIn(t, dir).Settings().Backend != nil || c.after.has(path.Join(dir, state.LocalFile))
}

// isInProject reports whether a file or directory lies among the project's Go.
func (c *Comparison) isInProject(name string) bool {
	return c.projectDir != "" && strings.HasPrefix(name, c.projectDir+"/")
}

// moduleIn returns a directory of one side. It parses no text twice.
func (c *Comparison) moduleIn(t *tree, dir string) *model.Module {
	if !c.edited[dir] {
		t = c.after
	}
	d, _ := t.directory(dir)
	return d.For(c.options.Engine)
}
