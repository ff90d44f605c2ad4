package outdir

import "os"

// Git takes a generated version away when someone discards an edit or leaves its
// branch. A hotfix may then make the same change by hand. The content cannot show
// that, but the times of the file do.

// savedAt returns the time of a file in Unix nanoseconds, or 0 if there is no such file.
func (d *disk) savedAt(name string) int64 {
	info, err := os.Lstat(d.abs(name))
	if err != nil {
		return 0
	}
	return info.ModTime().UnixNano()
}

// recordTimes notes the time of each file of the program, once all are written.
func (p *plan) recordTimes() {
	for name := range p.want {
		v := p.record.latest(name)
		v.saved = p.disk.savedAt(name)
		p.record.add(name, v)
	}
}

// forgetDiscarded takes out of the record the versions that git has taken away, where
// the Go generates the committed file. Git would have brought them back with their Go.
func (p *plan) forgetDiscarded(changes []Change) {
	for _, change := range changes {
		name := change.Path
		if change.Content() == nil || p.record.latest(name).saved == p.disk.savedAt(name) {
			continue
		}
		if !p.past().Holds(name, change.after.text()) {
			continue
		}
		checkedOut := p.past().CheckedOutAt(name)
		committed := change.after.sum()
		p.record.remove(name, func(v version) bool { return v.sum != committed && v.saved != 0 && v.saved < checkedOut })
	}
}
