package outdir

import (
	"bytes"
	"context"
	"maps"
	"path"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/output/history"
	"github.com/tfgo-dev/tfgo/internal/project/gorun"
)

// past returns the history of the output root.
func (p *plan) past() *history.History {
	if p.history != nil {
		return p.history
	}
	opts := history.Options{
		Project:  p.opts.Project,
		Root:     p.disk.root,
		Present:  make(map[string][]byte, len(p.want)),
		Run:      p.opts.Run,
		Drafts:   p.drafts,
		Respells: p.respells,
	}
	if opts.Run == nil {
		opts.Run = gorun.Synthesize
	}
	for name, f := range p.want {
		if f.link == "" {
			opts.Present[name] = f.text()
		}
	}
	p.history = history.Open(context.Background(), opts)
	return p.history
}

func (p *plan) close() {
	if p.history != nil {
		p.history.Close()
	}
}

// drafts returns the versions in the record whose content is at hand.
func (p *plan) drafts(name string) []history.Draft {
	var drafts []history.Draft
	for _, v := range slices.Backward(p.record.files[name]) {
		if draft := p.draft(name, v); draft.Content != nil {
			drafts = append(drafts, draft)
		}
	}
	return drafts
}

func (p *plan) draft(name string, v version) history.Draft {
	if f := p.want[name]; f != nil && f.link == "" && f.sum() == v.sum {
		return history.Draft{Content: f.text(), Commit: v.commit}
	}
	return history.Draft{Content: p.record.copyOf(v), Commit: v.commit}
}

// respells reports whether a generated text loses nothing of another but its layout.
func (p *plan) respells(name string, text, generated []byte) bool {
	before := &fileOrLink{content: text}
	after := &fileOrLink{content: generated}
	if bytes.Equal(before.body(), after.body()) {
		return true
	}
	// Import may spell an original otherwise. In a generated file, even the place
	// of a comment is someone's choice.
	if before.generated() && !bytes.Equal(bytes.Join(bytes.Fields(text), nil), bytes.Join(bytes.Fields(generated), nil)) {
		return false
	}
	return p.opts.Respells != nil && p.opts.Respells(path.Base(name), text, generated)
}

// unexplained returns the paths of the changes that would replace or remove what
// tfgo cannot show that it generated.
func (p *plan) unexplained() map[string]bool {
	doubtful := slices.DeleteFunc(slices.Clone(p.changes), p.losesNothing)
	p.forgetDiscarded(doubtful)
	p.forgetUncarried(doubtful)
	recorded := p.recorded(doubtful)
	paths := map[string]bool{}
	for _, change := range doubtful {
		if !recorded[change.Path] && !p.explainedByGit(change) {
			paths[change.Path] = true
		}
	}
	return paths
}

// recorded returns the paths of the changes whose old version is in the record.
// One that a commit has replaced since does not count: to bring it back is to
// roll a change back, which the Go has to do too.
func (p *plan) recorded(changes []Change) map[string]bool {
	byCommit := map[string][]string{}
	texts := map[string][]byte{}
	for _, change := range changes {
		if v, found := p.findInRecord(change); found {
			byCommit[v.commit] = append(byCommit[v.commit], change.Path)
			texts[change.Path] = change.before.text()
		}
	}
	paths := map[string]bool{}
	for commit, names := range byCommit {
		replaced := p.past().ReplacedSince(commit, p.past().Head(), names)
		for _, name := range names {
			paths[name] = !replaced.Has(name, texts[name])
		}
	}
	return paths
}

// findInRecord also finds a file that was moved along with its stack.
func (p *plan) findInRecord(c Change) (version, bool) {
	sum := c.before.sum()
	if p.record.files[c.Path] != nil || !c.before.generated() {
		return p.record.find(c.Path, sum)
	}
	for other := range p.record.files {
		if v, found := p.record.find(other, sum); found && history.Moved(p.disk.root, other, c.Path) {
			return v, true
		}
	}
	return version{}, false
}

func (p *plan) explainedByGit(c Change) bool {
	if c.before.link != "" {
		return false
	}
	text := c.before.text()
	if c.after != nil && c.after.link == "" && p.respells(c.Path, text, c.after.text()) && p.past().Holds(c.Path, text) {
		return true
	}
	return p.past().Generated(c.Path, text)
}

// deletedInGit returns the last content of the files that synth would bring
// back, although their deletion is staged or committed.
func (p *plan) deletedInGit() map[string][]byte {
	lastSeen := map[string]string{} // by directory, the commit of its last synth
	for name := range p.record.files {
		if latest := p.record.latest(name); latest.sum != deletedSum {
			lastSeen[path.Dir(name)] = latest.commit
		}
	}
	byCommit := map[string][]string{}
	for _, change := range p.changes {
		since := lastSeen[path.Dir(change.Path)]
		if p.record.latest(change.Path).sum == deletedSum {
			since = "" // the Go that carried its deletion may be gone
		}
		if p.mayBeDeleted(change) {
			byCommit[since] = append(byCommit[since], change.Path)
		}
	}
	deleted := map[string][]byte{}
	for commit, names := range byCommit {
		maps.Copy(deleted, p.past().DeletedByHand(commit, names))
	}
	return deleted
}

// mayBeDeleted reports whether a change creates a file in a stack that is not new.
func (p *plan) mayBeDeleted(c Change) bool {
	return c.before == nil && c.after.link == "" && p.opts.Out == "" && p.manifest.dirs[path.Dir(c.Path)]
}
