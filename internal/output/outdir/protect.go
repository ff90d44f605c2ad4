package outdir

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path"
	"strings"
)

// protect fails if a change would lose something that cannot be had back.
func (p *plan) protect() error {
	var doubtful []Change
	var recoverable []string // if git holds them
	for _, change := range p.changes {
		if p.losesNothing(change) {
			continue
		}
		doubtful = append(doubtful, change)
		if change.before.generated() && !p.mayBeAnothers(change) || p.onlyRespells(change) {
			recoverable = append(recoverable, change.Path)
		}
	}
	inGit := heldByGit(p.disk.root, recoverable)

	var message strings.Builder
	for _, change := range doubtful {
		if !inGit[change.Path] {
			fmt.Fprintf(&message, "%s\n%s\n", p.objection(change), change.Diff())
		}
	}
	if message.Len() == 0 {
		return nil
	}
	return errors.New(message.String() + "Nothing was written. Move what you want to keep into Go or into another .tf file; then `tfgo synth --force` goes ahead")
}

// mayBeAnothers reports whether a file that this project is not known to have
// written lies in a directory that it shares. That git holds it would not be
// enough: the next apply would destroy the other project's resources.
func (p *plan) mayBeAnothers(c Change) bool {
	return p.record.files[c.Path] == nil && p.claimed()[path.Dir(c.Path)]
}

// losesNothing reports whether a change is safe whatever git holds.
func (p *plan) losesNothing(c Change) bool {
	switch {
	case c.before == nil, path.Base(c.Path) == guardName, p.record.holds(c.Path, c.before):
		return true
	case c.before.link != "":
		return c.after == nil || p.madeLink(c.Path, c.before.link) || p.leadsToSameFile(c)
	}
	return c.after != nil && c.after.link == "" && bytes.Equal(c.before.body(), c.after.body())
}

// onlyRespells reports whether a file with no header says what the program
// says. That git holds it would not be enough: a change committed to an original
// after the import would be undone unseen, and the next apply would act on that.
func (p *plan) onlyRespells(c Change) bool {
	if p.opts.Respells == nil || c.after == nil || c.before.link != "" || c.after.link != "" {
		return false
	}
	return p.opts.Respells(path.Base(c.Path), c.before.text(), c.after.text())
}

// leadsToSameFile reports whether two links differ only in the way they take.
func (p *plan) leadsToSameFile(c Change) bool {
	before, err := os.Stat(p.disk.abs(c.Path))
	if err != nil {
		return true // it leads nowhere
	}
	after, err := os.Stat(p.disk.abs(path.Join(path.Dir(c.Path), c.after.link)))
	return err == nil && os.SameFile(before, after)
}

func (p *plan) objection(c Change) string {
	verb := "replace"
	if c.after == nil {
		verb = "remove"
	}
	reason := "was not written by tfgo"
	switch recorded := p.record.files[c.Path] != nil; {
	case c.before.generated() && recorded:
		reason = "was edited by hand"
	case c.before.generated() && p.mayBeAnothers(c):
		reason = "may belong to the other project that lists its directory in " + ManifestName
	case c.before.generated():
		reason = "may have been edited by hand: neither git nor tfgo's record holds this version"
	case recorded:
		reason = "has changed since tfgo imported or wrote it"
	}
	return fmt.Sprintf("%s %s, and synth would %s it:", c.Path, reason, verb)
}
