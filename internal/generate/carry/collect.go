package carry

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/analysis/meaning"
	"github.com/tfgo-dev/tfgo/internal/generate/carry/hclmerge"
	"github.com/tfgo-dev/tfgo/internal/git"
	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
	"github.com/tfgo-dev/tfgo/internal/output/outdir"
	"github.com/tfgo-dev/tfgo/internal/project/program"
)

// A collector works out what the Go is to synthesize, from what is on disk.
type collector struct {
	*run
	scope   scope
	listing outdir.Listing
	returns git.Returns
	edits   map[string]outdir.Edit
	skipped map[string]bool // the directories that the bundle skips
	errs    []error
}

// collect fills in wanted and adopted. Its error has all the bad HCL and all the conflicts.
func (r *run) collect(s scope) error {
	c := &collector{run: r, scope: s, edits: map[string]outdir.Edit{}, skipped: map[string]bool{}}
	for _, dir := range r.bundle.Skipped {
		c.skipped[dir] = true
	}
	var err error
	if c.listing, err = outdir.Listed(r.Output); err != nil {
		return err
	}
	relinked := c.collectLinks()
	edits, err := outdir.HandEdits(without(r.bundle, relinked), r.Output)
	if err != nil {
		return err
	}
	for _, edit := range edits {
		c.edits[edit.Path] = edit
	}
	for _, name := range slices.Sorted(maps.Keys(r.ours)) {
		if !relinked[name] {
			c.collectEdit(name)
		}
	}
	c.collectNewFiles()
	c.followLinks()
	c.warnOfStates()
	if _, err := os.Lstat(r.onDisk(string(s))); errors.Is(err, fs.ErrNotExist) && len(r.editedFiles()) == 0 {
		return fmt.Errorf("%s does not exist; name a .tf file or a directory of them", r.locate(string(s)))
	}
	return errors.Join(c.errs...)
}

// warnOfStates names the root stacks all of whose files are gone.
func (c *collector) warnOfStates() {
	remaining := byDirectory(c.wanted)
	for _, stack := range c.bundle.Stacks {
		if len(stack.Files) > 0 && remaining[stack.Dir] == nil && !c.isCalled(stack.Dir) {
			c.warn("%s is no longer a stack. Nothing is destroyed: unless its state is empty or another stack has it, its resources live on with no configuration", c.locate(stack.Dir))
		}
	}
}

func (r *run) isCalled(dir string) bool {
	return slices.ContainsFunc(r.bundle.Stacks, func(caller bundle.Stack) bool { return slices.Contains(caller.Calls, dir) })
}

// without returns a bundle that lacks some files.
func without(b *bundle.Bundle, names map[string]bool) *bundle.Bundle {
	rest := *b
	rest.Stacks = slices.Clone(b.Stacks)
	for i, stack := range rest.Stacks {
		rest.Stacks[i].Files = slices.DeleteFunc(slices.Clone(stack.Files), func(f bundle.File) bool { return names[path.Join(stack.Dir, f.Name)] })
	}
	return &rest
}

func withoutHeader(content []byte) []byte {
	return bytes.TrimPrefix(content, []byte(bundle.HeaderText))
}

func (c *collector) failed(err error) bool {
	if err != nil && !slices.ContainsFunc(c.errs, func(known error) bool { return known.Error() == err.Error() }) {
		c.errs = append(c.errs, err)
	}
	return err != nil
}

// read returns the content of a file on disk if it is valid HCL, and notes it as adopted.
func (c *collector) read(name string) ([]byte, bool) {
	content, err := hclfile.Read(c.locate(name))
	if c.failed(err) {
		return nil, false
	}
	c.adopted[name] = content
	content, err = c.returns.Stored(c.ctx, c.onDisk(name), content)
	if c.failed(err) {
		return nil, false
	}
	_, err = hclwrite.Parse(content, c.locate(name))
	return withoutHeader(content), !c.failed(err)
}

// take has the Go synthesize a file as it is on disk.
func (c *collector) take(name string) {
	link := c.linkOnDisk(name)
	if c.skipped[path.Dir(c.holder(name))] {
		c.failed(program.ErrNeedsAll)
		return
	}
	if link != "" && (path.IsAbs(link) || !filepath.IsLocal(c.holder(name))) {
		c.failed(fmt.Errorf("%s: it links to %s, which is not a relative path inside the output root; replace the link by a copy", c.locate(name), link))
	} else if content, ok := c.read(name); ok {
		c.wanted[name] = source{content, link}
	}
}

// followLinks gives each link the content that the Go is to give its target.
func (c *collector) followLinks() {
	for name, wanted := range c.wanted {
		if wanted.link == "" {
			continue
		}
		if target, isGenerated := c.wanted[c.holder(name)]; isGenerated {
			c.wanted[name] = source{target.content, wanted.link}
		}
	}
}

// collectEdit merges the hand edit of a file that the Go synthesizes, if there is one.
func (c *collector) collectEdit(name string) {
	holder := c.holder(name)
	edit, isEdited := c.edits[holder]
	if !isEdited || !c.reaches(holder) {
		return
	}
	ours := c.ours[name]
	base := c.baseOf(edit, ours.content)
	if edit.Current == nil {
		if !respells(name, ours.content, base) {
			c.failed(fmt.Errorf("%s: conflict: the file was deleted, and its Go has changed since the last synth; restore the file, or remove its Go", c.locate(name)))
		}
		delete(c.wanted, name)
		c.adopted[holder] = nil
		return
	}
	theirs, ok := c.read(holder)
	if !ok {
		return
	}
	if bytes.Count(theirs, []byte("\r\n")) == bytes.Count(theirs, []byte("\n")) {
		theirs = withoutHeader(edit.Current) // an editor has saved it with its own line ends
	}
	merged, conflicts, err := hclmerge.Merge(c.locate(holder), base, ours.content, theirs)
	c.failed(err)
	for _, conflict := range conflicts {
		c.failed(c.conflictError(name, conflict))
	}
	c.wanted[name] = source{merged, ours.link}
}

// reaches reports whether the scope has a file, or a link to it.
func (c *collector) reaches(holder string) bool {
	for name := range c.ours {
		if c.scope.has(name) && c.holder(name) == holder {
			return true
		}
	}
	return c.scope.has(holder)
}

// baseOf returns the version of a file that was edited.
func (c *collector) baseOf(edit outdir.Edit, ours []byte) []byte {
	isUnknown := edit.Base == nil && (edit.Doubt != "" || bytes.HasPrefix(edit.Current, []byte(bundle.HeaderText)))
	isInDoubt := edit.Doubt != "" || isUnknown
	if isInDoubt && ours != nil && !c.Force {
		c.failed(fmt.Errorf("%s: a hand edit cannot be told from a change of the Go that was never synthesized: %s. `tfgo import --force` takes every difference for a hand edit",
			c.locate(edit.Path), cmp.Or(edit.Doubt, "the version that was last generated is not known")))
	}
	base := withoutHeader(edit.Base)
	if isUnknown || bytes.Equal(base, bytes.ReplaceAll(ours, []byte("\r\n"), []byte("\n"))) {
		return ours
	}
	// An original that was imported and never synthesized differs from ours in layout.
	if !bytes.HasPrefix(edit.Base, []byte(bundle.HeaderText)) && edit.Base != nil && respells(edit.Path, ours, base) {
		return ours
	}
	return base
}

// respells reports whether two versions of a file have the same meaning and the same comments.
func respells(name string, a, b []byte) bool {
	return bytes.Equal(a, b) || meaning.Respells(path.Base(name), a, b) && meaning.Respells(path.Base(name), b, a)
}

func (c *collector) conflictError(name string, conflict hclmerge.Conflict) error {
	where := c.locate(name)
	if conflict.Theirs.Line > 0 {
		where = fmt.Sprintf("%s:%d", where, conflict.Theirs.Line)
	}
	verb := func(side hclmerge.Side) string {
		if side.Removed {
			return "removed"
		}
		return "changed"
	}
	inGo := "in the Go"
	if at, known := c.program.Origin(name, conflict.Ours.Line); known {
		inGo = "at " + c.locateGo(at)
	}
	return fmt.Errorf("%s: conflict: %s was %s here, and %s %s since the last synth; make the two agree, or undo one of them",
		where, cmp.Or(conflict.Path, "a comment"), verb(conflict.Theirs), verb(conflict.Ours), inGo)
}
