package outdir

import (
	"context"
	"path"
	"path/filepath"

	"github.com/tfgo-dev/tfgo/internal/output/history"
)

// recordWanted adds the files of the program to the record, before they are written.
func (p *plan) recordWanted() error {
	head := p.past().Head()
	changed := map[string]bool{}
	for _, change := range p.changes {
		changed[change.Path] = true
	}
	stored := p.record.storedCopies()
	for name, f := range p.want {
		v := version{sum: f.sum(), commit: head}
		if !changed[name] {
			v = p.asFound(name, v)
		}
		p.record.add(name, v)

		// A file that is up to date has most likely come from git, which keeps it.
		needsCopy := p.opts.Out == "" && f.link == "" && (changed[name] || head == "")
		if needsCopy && !stored[v.copyName()] {
			stored[v.copyName()] = true
			if err := p.record.keepCopy(f); err != nil {
				return err
			}
		}
	}
	return nil
}

// forgetReplaced takes out of the record what the finished write has replaced.
func (p *plan) forgetReplaced() {
	replaced := map[string]string{}
	for _, change := range p.changes {
		if change.before != nil {
			replaced[change.Path] = change.before.sum()
		}
	}
	for name := range p.record.files {
		if p.isPartial && !p.dirs[path.Dir(name)] || p.awaitsItsStack(name) {
			continue
		}
		var current string
		if p.want[name] != nil {
			current = p.record.latest(name).sum
		}
		// Only git brings a version back, and only a generated one: whoever restores
		// an original takes the file over.
		mayReturn := p.past().Head() != "" && p.dirs[path.Dir(name)] && !p.opts.Force
		p.record.remove(name, func(v version) bool {
			if v.sum == deletedSum {
				return !mayReturn || current != ""
			}
			return v.sum != current && (!mayReturn || !isGeneratedSum(v.sum) || v.sum == replaced[name])
		})
	}
}

// awaitsItsStack reports whether a file is an original of a stack that the
// program leaves out for now. It stays adopted.
func (p *plan) awaitsItsStack(name string) bool {
	dir := path.Dir(name)
	if p.dirs[dir] || p.manifest.dirs[dir] || p.opts.Out != "" {
		return false
	}
	entry, _ := p.disk.entry(name) // what cannot be read is not there
	return entry != nil
}

// Adopt records files whose content the Go now has, by slash-separated path
// under root. Write may replace them for as long as they do not change, and
// they are the base of the next hand edit. Nil stands for a deleted file.
func Adopt(project, root string, files map[string][]byte) error {
	return adopt(project, root, files, false)
}

// AdoptCarried is Adopt for a project that had Go before. If that Go comes back,
// Write leaves the files alone again.
func AdoptCarried(project, root string, files map[string][]byte) error {
	return adopt(project, root, files, true)
}

func adopt(project, root string, files map[string][]byte, isFound bool) error {
	unlock, err := lock(project)
	if err != nil {
		return err
	}
	defer unlock()
	r, err := loadRecord(project, root)
	if err != nil {
		return err
	}
	realRoot, err := filepath.EvalSymlinks(root)
	if err != nil {
		return err
	}
	past := history.Open(context.Background(), history.Options{Project: project, Root: root})
	defer past.Close()
	for name, content := range files {
		// What Write replaces is the target of a link.
		if target, err := filepath.EvalSymlinks(filepath.Join(root, name)); err == nil {
			if name, err = relative(realRoot, target); err != nil {
				return err
			}
		}
		v := version{sum: deletedSum, commit: past.Head(), isFound: isFound}
		if content != nil {
			f := &fileOrLink{content: content}
			v.sum = f.sum()
			if err := r.keepCopy(f); err != nil {
				return err
			}
		}
		r.files[path.Clean(name)] = []version{v}
	}
	return r.save()
}
