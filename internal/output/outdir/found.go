package outdir

import (
	"path"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/output/history"
)

// Once the Go has caught up with a hand edit, the file enters the record as if tfgo
// had written it. That Go may then stay behind on a branch or in a stash, while the
// file remains. It is then a hand edit again.

// asFound completes the version of a file that the program generates and that is on disk already.
func (p *plan) asFound(name string, v version) version {
	known, isKnown := p.record.find(name, v.sum)
	v.isFound = !isKnown || known.isFound
	v.provedBy = known.provedBy
	if v.isFound && v.provedBy != v.commit && p.past().IsCommitted(p.packagesOf(name)) {
		v.provedBy = v.commit
	}
	return v
}

// packagesOf returns the folders of the project whose Go declares a file.
func (p *plan) packagesOf(name string) []string {
	var dirs []string
	for _, sharer := range append([]string{name}, p.sharers[name]...) {
		if p.declared[sharer] == nil {
			continue
		}
		for _, origin := range p.declared[sharer].Origins {
			if dir := path.Dir(origin.Go.File); !slices.Contains(dirs, dir) && inside(dir) {
				dirs = append(dirs, dir)
			}
		}
	}
	return dirs
}

// forgetUncarried takes out of the record each found version that is a hand edit,
// and that the Go would undo.
func (p *plan) forgetUncarried(changes []Change) {
	for _, change := range changes {
		name := change.Path
		v, _ := p.record.find(name, change.before.sum())
		if !v.isFound || !change.before.generated() || change.Link() != "" || p.past().Head() == "" {
			continue
		}
		if v.provedBy != "" && p.past().HasGoOf(v.provedBy, p.packagesOf(name)) {
			continue
		}
		edited := change.before.text()
		wanted := history.Text(change.Content())
		if p.respells(name, edited, wanted) {
			continue
		}
		p.record.remove(name, func(known version) bool { return known.sum == v.sum })
		if change.after != nil && !p.past().Undoes(name, edited, wanted) {
			p.record.add(name, v)
		}
	}
}
