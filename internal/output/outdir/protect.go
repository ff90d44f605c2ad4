package outdir

import (
	"bytes"
	"fmt"
	"os"
	"path"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/output/bundle"
)

// protect fails if a change would undo what someone did by hand.
func (p *plan) protect(b *bundle.Bundle) error {
	edited := p.unexplained()
	deleted := p.deletedInGit()
	var message strings.Builder
	diff := withheldDiff
	if len(edited) > 0 && p.opts.Mask != nil {
		diff = p.opts.Mask(p.opts.destination(), b, p.changes)
	}
	for _, change := range p.changes {
		if edited[change.Path] {
			fmt.Fprintf(&message, "%s\n%s\n", p.objection(change), diff(change))
		}
		if deleted[change.Path] != nil {
			fmt.Fprintf(&message, "%s was deleted by hand, and synth would bring it back\n", change.Path)
		}
	}
	if message.Len() == 0 {
		return nil
	}
	if err := p.past().Trouble(); err != nil {
		fmt.Fprintf(&message, "tfgo could not read all of the history: %v\n", err)
	}
	return fmt.Errorf("%sNothing was written. `tfgo import .`%s carries hand edits into the Go, and `tfgo synth --force` discards them", &message, p.whereToImport())
}

// withheldDiff stands in for a diff whose secrets cannot be masked.
func withheldDiff(Change) string {
	return "  `tfgo synth --check` shows the difference, with its secrets masked"
}

// whereToImport names the output root, unless it is the working directory.
func (p *plan) whereToImport() string {
	root, err := relative(".", p.opts.Root)
	if err != nil || root == "." {
		return ""
	}
	if len(root) > len(p.opts.Root) {
		root = p.opts.Root
	}
	return " in " + root
}

// losesNothing reports whether a change is safe wherever the old version came from.
func (p *plan) losesNothing(c Change) bool {
	switch {
	case c.before == nil, path.Base(c.Path) == guardName:
		return true
	case c.before.link != "":
		return c.after == nil || p.madeLink(c.Path, c.before.link) || p.leadsToSameFile(c)
	}
	return c.after != nil && c.after.link == "" && bytes.Equal(c.before.body(), c.after.body())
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
	recorded := p.record.files[c.Path] != nil
	var reason string
	switch {
	case !c.before.generated() && recorded:
		reason = "has changed since tfgo imported or wrote it"
	case !c.before.generated():
		reason = "was not written by tfgo"
	case !recorded && p.claimed()[path.Dir(c.Path)]:
		reason = "may belong to the other project that lists its directory in " + ManifestName
	case p.past().Trouble() != nil || !recorded && p.past().Head() == "":
		reason = "may have been edited by hand"
	case p.past().Holds(c.Path, c.before.text()):
		reason = "was edited by hand in a commit"
	default:
		reason = "was edited by hand"
	}
	return fmt.Sprintf("%s %s, and synth would %s it:", c.Path, reason, verb)
}
