package outdir

import (
	"path"

	"github.com/tfgo-dev/tfgo/internal/output/bundle"
)

// An Edit is a file that is not as tfgo generated it. Its contents have LF line
// endings and no byte order mark.
type Edit struct {
	Path    string // slash-separated, under the output root
	Base    []byte // the generated or adopted version that was edited; nil if none is known
	Current []byte // nil if the file was deleted

	// Doubt is empty if all that tfgo needed could be read. Otherwise it says why
	// Base may be wrong or missing.
	Doubt string
}

// HandEdits returns, in order of path, the hand edits of the files that b has
// or that start with tfgo's header. A file that is merely stale is not among them.
func HandEdits(b *bundle.Bundle, opts Options) ([]Edit, error) {
	p, err := newPlan(b, opts)
	if err != nil {
		return nil, err
	}
	defer p.close()
	p.narrow()
	edited := p.unexplained()
	deleted := p.deletedInGit()

	var edits []Edit
	for _, change := range p.changes {
		edit := Edit{Path: change.Path}
		if change.before == nil {
			last := deleted[change.Path]
			if last == nil {
				last = p.deletedOnDisk(change)
			}
			if last == nil {
				continue
			}
			p.findBase(&edit, last)
		} else {
			if !edited[change.Path] || change.before.link != "" {
				continue
			}
			edit.Current = change.before.text()
			p.findBase(&edit, edit.Current)
		}
		edits = append(edits, edit)
	}
	return edits, nil
}

// findBase sets the version from which some content was edited, and any doubt about it.
func (p *plan) findBase(edit *Edit, content []byte) {
	latest := p.draft(edit.Path, p.record.latest(edit.Path))
	if latest.Content != nil && p.past().IsLatest(edit.Path, latest) {
		edit.Base = latest.Content
		return
	}
	edit.Base = p.past().Base(edit.Path, content)
	edit.Doubt = p.doubt(*edit)
}

func (p *plan) doubt(edit Edit) string {
	if err := p.past().Trouble(); err != nil {
		return err.Error()
	}
	if edit.Base == nil && p.want[edit.Path] != nil && p.manifest.dirs[path.Dir(edit.Path)] && p.past().Head() == "" {
		return "neither git nor tfgo's record has the version that was last generated"
	}
	return ""
}

// deletedOnDisk returns the last content of a generated file that someone has
// deleted without telling git, or nil.
func (p *plan) deletedOnDisk(c Change) []byte {
	if !p.mayBeDeleted(c) {
		return nil
	}
	last, meantToBeMissing := p.past().Tracked(c.Path)
	if draft := p.draft(c.Path, p.record.latest(c.Path)); last == nil && draft.Commit == p.past().Head() {
		last = draft.Content
	}
	if meantToBeMissing || !(&fileOrLink{content: last}).generated() {
		return nil
	}
	return last
}
