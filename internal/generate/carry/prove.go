package carry

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/analysis/meaning"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
)

// A difference is one way in which a file is not synthesized as it is wanted.
type difference struct {
	file    string
	address string // "" if it is not about one block
	what    string
}

// blocksEditedByRules returns the addresses of the blocks that differ and that a rule has edited.
func blocksEditedByRules(b *bundle.Bundle, differences []difference) []string {
	var addresses []string
	for _, stack := range b.Stacks {
		for _, block := range stack.Blocks {
			differs := func(d difference) bool { return d.address == block.Address && path.Dir(d.file) == stack.Dir }
			if block.Edited && slices.ContainsFunc(differences, differs) {
				addresses = append(addresses, block.Address)
			}
		}
	}
	return addresses
}

// compare returns how the files that some Go synthesizes differ from those that
// are wanted, in anything but layout.
func (r *run) compare(got map[string]source) (all []difference) {
	for _, name := range pathsOf(r.wanted, got) {
		want, isWanted := r.wanted[name]
		have, isThere := got[name]
		if isWanted == isThere && want.equals(have) {
			continue
		}
		add := func(address, format string, args ...any) {
			all = append(all, difference{name, address, fmt.Sprintf(format, args...)})
		}
		changes, err := changesBetween(name, want, have)
		if err != nil {
			add("", "%v", err)
		}
		implied := false
		for _, change := range changes {
			switch {
			case r.isImplied(name, change):
				implied = true
			case change.Kind == meaning.Added:
				add(change.Block().Address, "would be there")
			case change.Kind == meaning.Removed:
				add(change.Block().Address, "would be missing")
			default:
				for _, edit := range change.Edits {
					add(change.Block().Address, "would differ in %s", cmp.Or(edit.Path, "its value"))
				}
			}
		}
		wantedComments, comments := meaning.Comments(want.content), meaning.Comments(have.content)
		for _, text := range slices.Sorted(maps.Keys(wantedComments)) {
			if comments[text] < wantedComments[text] {
				add("", "would lack the comment %q", text)
			}
		}
		for _, text := range slices.Sorted(maps.Keys(comments)) {
			if comments[text] > wantedComments[text] {
				add("", "would have the comment %q", text)
			}
		}
		switch {
		case isWanted && !isThere && !implied:
			add("", "would be missing")
		case isThere && !isWanted && !implied:
			add("", "would be written")
		case path.Clean(want.link) != path.Clean(have.link):
			add("", "would not link to the same file")
		}
	}
	return all
}

func changesBetween(name string, before, after source) ([]meaning.Change, error) {
	return meaning.Compare(map[string][]byte{name: before.content}, map[string][]byte{name: after.content})
}

// isImplied reports whether a change only adds or drops entries of required_providers
// that nobody has edited. Synthesis does that as a stack starts or ceases to use a provider.
func (r *run) isImplied(name string, change meaning.Change) bool {
	const address = "terraform.required_providers"
	if change.Block().Address != address || r.program.IsExact(path.Dir(name)) {
		return false
	}
	byHand, _ := changesBetween(name, r.ours[name], r.wanted[name]) // both have parsed
	for _, edit := range change.Edits {
		if edit.Before != nil && edit.After != nil || edit.Path != edit.Argument {
			return false
		}
		for _, other := range byHand {
			if other.Block().Address == address && slices.ContainsFunc(other.Edits, func(e meaning.Edit) bool { return e.Argument == edit.Argument }) {
				return false
			}
		}
	}
	return true
}
