package outdir

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/output/bundle"
)

// A stack's built files lie in a folder that is tfgo's alone, and that git
// ignores. They can always be built again, so nothing protects them.

// build has the program build the files of the stacks that are written, and
// returns the changes that bring their folders up to date.
func (p *plan) build(b *bundle.Bundle) ([]Change, error) {
	names := map[string][]string{}
	for _, stack := range b.Stacks {
		if p.dirs[stack.Dir] && len(stack.Built) > 0 {
			names[stack.Dir] = stack.Built
		}
	}
	want, err := p.builtFiles(names)
	if err != nil {
		return nil, err
	}
	var changes []Change
	for name, after := range want {
		before, err := p.disk.read(name)
		if err != nil {
			return nil, err
		}
		if before == nil || !bytes.Equal(before.content, after.content) || isExecutable(before) != isExecutable(after) {
			changes = append(changes, Change{Path: name, before: before, after: after})
		}
	}
	for _, stack := range b.Stacks {
		dir := stack.Dir
		if !p.dirs[dir] {
			continue
		}
		folder, err := p.disk.list(path.Join(dir, bundle.BuiltDir))
		if err != nil {
			return nil, err
		}
		for base, entry := range folder.entries {
			if name := path.Join(dir, bundle.BuiltDir, base); want[name] == nil && !entry.IsDir() {
				changes = append(changes, Change{Path: name, before: &fileOrLink{}})
			}
		}
	}
	// The .gitignore comes first, so that git never sees a file without it.
	slices.SortFunc(changes, byPath)
	return changes, nil
}

func isExecutable(f *fileOrLink) bool { return f.mode&0o100 != 0 }

// builtFiles builds the files of some names, by directory, and returns them by path.
func (p *plan) builtFiles(names map[string][]string) (map[string]*fileOrLink, error) {
	if len(names) == 0 {
		return nil, nil
	}
	scratch, err := os.MkdirTemp("", "tfgo-built-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	if err := p.opts.Build(slices.Sorted(maps.Keys(names)), scratch); err != nil {
		return nil, err
	}
	files := map[string]*fileOrLink{}
	for dir, bases := range names {
		files[path.Join(dir, bundle.BuiltDir, ".gitignore")] = &fileOrLink{content: []byte("*\n"), mode: 0o644}
		for _, base := range bases {
			content, readErr := os.ReadFile(filepath.Join(scratch, dir, base))
			info, statErr := os.Stat(filepath.Join(scratch, dir, base))
			if err := errors.Join(readErr, statErr); err != nil {
				return nil, err
			}
			files[path.Join(dir, bundle.BuiltDir, base)] = &fileOrLink{content: content, mode: info.Mode().Perm()}
		}
	}
	return files, nil
}

// writeBuilt carries out the changes that build returned, each in one step.
func (p *plan) writeBuilt(changes []Change) error {
	if len(changes) == 0 {
		return nil
	}
	root, err := os.OpenRoot(p.disk.root)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	for _, change := range changes {
		if err := writeOneBuilt(root, change); err != nil {
			return err
		}
	}
	return nil
}

func writeOneBuilt(root *os.Root, c Change) error {
	if c.after == nil {
		err := root.Remove(c.Path)
		_ = root.Remove(path.Dir(c.Path)) // this fails until the folder is empty
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		return err
	}
	if err := root.MkdirAll(path.Dir(c.Path), 0o777); err != nil {
		return err
	}
	if err := create(root, temporary(c.Path), c.after.content); err != nil {
		return err
	}
	if err := root.Chmod(temporary(c.Path), c.after.mode); err != nil {
		return err
	}
	return root.Rename(temporary(c.Path), c.Path)
}
