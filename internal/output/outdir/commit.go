package outdir

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/output/bundle"
)

// A guard is a file that no engine can parse. It lies in a directory for as
// long as the directory may hold a mix of old and new files. The engines quote
// its line in their error.
const (
	guardName = bundle.GuardName
	guardText = "! tfgo synth has not finished writing this directory. Run it again; do not delete this file.\n"
)

const temporarySuffix = ".tfgo-tmp"

// temporary names the file in which a new version waits. The engines ignore
// it, as it starts with a dot.
func temporary(name string) string {
	return path.Join(path.Dir(name), "."+path.Base(name)+temporarySuffix)
}

// afterStep runs after each change to the disk. Tests set it, to stop a write there.
var afterStep = func() error { return nil }

func step(err error) error {
	if err != nil {
		return err
	}
	return afterStep()
}

// commit carries the plan out. The process may be killed at any point: each
// directory is then wholly old, wholly new, or guarded.
func (p *plan) commit() error {
	if err := p.recordWanted(); err != nil {
		return err
	}
	if len(p.changes)+len(p.leftovers) > 0 {
		if err := step(p.record.save()); err != nil {
			return err
		}
		if err := p.changeTree(); err != nil {
			return err
		}
	}
	if p.opts.Out == "" {
		if err := step(p.saveManifest()); err != nil {
			return err
		}
	}
	p.forgetReplaced()
	p.recordTimes()
	if err := p.record.save(); err != nil {
		return err
	}
	return p.record.dropUnusedCopies()
}

func (p *plan) changeTree() error {
	if err := os.MkdirAll(p.disk.root, 0o777); err != nil {
		return err
	}
	// An os.Root cannot be led outside, whatever has changed since the plan was made.
	root, err := os.OpenRoot(p.disk.root)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()

	guarded := p.dirsToGuard()
	if err := p.prepare(root, guarded); err != nil {
		p.abandon(root, guarded)
		return fmt.Errorf("%w; no generated file was changed", err)
	}
	if err := p.publish(root, guarded); err != nil {
		return fmt.Errorf("%w; fix that and run synth again, since only some of the files were changed", err)
	}
	return nil
}

// dirsToGuard returns the directories whose meaning changes. Replacing or
// removing a single file is one step, and needs no guard.
func (p *plan) dirsToGuard() []string {
	if len(p.changes) == 1 && p.changes[0].before != nil && path.Base(p.changes[0].Path) != guardName {
		return nil
	}
	dirs := map[string]bool{}
	for _, change := range p.changes {
		dirs[path.Dir(change.Path)] = true
		for _, sharer := range p.sharers[change.Path] {
			dirs[path.Dir(sharer)] = true
		}
	}
	return slices.Sorted(maps.Keys(dirs))
}

// prepare does all that needs disk space, and nothing that cannot be undone.
func (p *plan) prepare(root *os.Root, guarded []string) error {
	for _, name := range p.leftovers {
		if err := root.Remove(name); err != nil {
			return err
		}
	}
	for _, dir := range guarded {
		if p.wasGuarded(dir) {
			continue
		}
		if err := root.MkdirAll(dir, 0o777); err != nil {
			return err
		}
		if err := step(create(root, path.Join(dir, guardName), []byte(guardText))); err != nil {
			return fmt.Errorf("cannot write in %s: %w", p.disk.abs(dir), err)
		}
	}
	for _, change := range p.changes {
		if change.after == nil {
			continue
		}
		if err := step(stage(root, change)); err != nil {
			return fmt.Errorf("cannot write %s: %w", change.Path, err)
		}
	}
	return nil
}

// wasGuarded reports whether an earlier synth left a guard in dir.
func (p *plan) wasGuarded(dir string) bool {
	guard, _ := p.disk.read(path.Join(dir, guardName))
	return guard != nil && len(guard.content) > 0
}

// abandon undoes prepare, as far as it can.
func (p *plan) abandon(root *os.Root, guarded []string) {
	for _, change := range p.changes {
		_ = root.Remove(temporary(change.Path))
	}
	for _, dir := range guarded {
		if !p.wasGuarded(dir) {
			_ = root.Remove(path.Join(dir, guardName))
		}
		for dir != "." && !p.disk.listings[dir].exists && root.Remove(dir) == nil {
			dir = path.Dir(dir)
		}
	}
}

func (p *plan) publish(root *os.Root, guarded []string) error {
	// Removals come first: Main.tf may be giving way to main.tf.
	for _, change := range p.changes {
		if change.after == nil && path.Base(change.Path) != guardName {
			if err := step(root.Remove(change.Path)); err != nil {
				return err
			}
		}
	}
	for _, change := range p.changes {
		if change.after != nil {
			if err := step(root.Rename(temporary(change.Path), change.Path)); err != nil {
				return err
			}
		}
	}
	for _, dir := range guarded {
		if err := step(root.Remove(path.Join(dir, guardName))); err != nil {
			return err
		}
	}
	// A dropped stack's directory goes too, unless something is left in it.
	for name := range p.removed() {
		for dir := path.Dir(name); dir != "." && !p.dirs[dir] && root.Remove(dir) == nil; {
			dir = path.Dir(dir)
		}
	}
	return nil
}

// stage writes the new version of a file under its temporary name.
func stage(root *os.Root, c Change) error {
	name := temporary(c.Path)
	if c.after.link != "" {
		return root.Symlink(filepath.FromSlash(c.after.link), name)
	}
	if err := create(root, name, c.after.content); err != nil {
		return err
	}
	if c.before != nil && c.before.link == "" {
		return root.Chmod(name, c.before.mode)
	}
	return nil
}

// create writes a new file. It follows no link, and leaves no partial file when it fails.
func create(root *os.Root, name string, content []byte) error {
	if err := root.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := root.WriteFile(name, content, 0o666); err != nil {
		_ = root.Remove(name)
		return err
	}
	return nil
}
