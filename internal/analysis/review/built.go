package review

import (
	"path"
	"path/filepath"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/analysis/meaning"
	"github.com/tfgo-dev/tfgo/internal/analysis/snapshot"
	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
)

// compareBuiltFiles reports the files that the program builds, if anything that a
// build could read has changed. Git has no version of them, and their sources are not declared.
func (c *Comparison) compareBuiltFiles(pair *snapshot.Pair, b *bundle.Bundle) {
	if !slices.ContainsFunc(b.Stacks, func(stack bundle.Stack) bool { return len(stack.Built) > 0 }) {
		return
	}
	source := c.changedSource(pair)
	for _, stack := range b.Stacks {
		for _, built := range stack.Built {
			name := path.Join(stack.Dir, bundle.BuiltDir, built)
			delete(c.unread, name)
			if source == "" {
				continue
			}
			note := "built by Go, and may differ since " + source + " does"
			c.files[name] = Change{Kind: meaning.Changed, Dir: path.Dir(name), File: built, Note: note}
			c.affected[stack.Dir] = true
			c.affectCallers(stack.Dir)
		}
	}
}

// changedSource returns a file of the repository that differs and could go into a build, or "".
func (c *Comparison) changedSource(pair *snapshot.Pair) string {
	for _, absolute := range pair.Suspects() {
		base := filepath.Base(absolute)
		if housekeeping.MatchString(base) || hclfile.IsConfig(base) || isVariableFile(base) {
			continue
		}
		if same, err := snapshot.Same(pair.Before, absolute, pair.After, absolute); same && err == nil {
			continue
		}
		root, _ := filepath.EvalSymlinks(c.after.root) // without it, the file keeps its whole path
		if relative, err := filepath.Rel(root, absolute); err == nil {
			return filepath.ToSlash(relative)
		}
		return absolute
	}
	return ""
}
