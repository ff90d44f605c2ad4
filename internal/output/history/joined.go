package history

import (
	"bytes"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/git"
)

// Git can join two generated versions into one that no Go generates: one branch
// tags every resource, and the other adds a resource. That is no hand edit.

// joinedIn reports whether a commit has what git makes of two generated versions.
func (h *History) joinedIn(commit, name string) bool {
	parents := h.parents(commit)
	if len(parents) == 0 {
		return false
	}
	content := h.at(commit, name)
	ours := parents[0]
	if len(parents) > 1 {
		return h.joins(name, content, ours, parents[1:])
	}
	// A rebase, a squash or a cherry-pick brings the Go along, and a hand edit does not.
	if !h.projectDiffers(ours, commit) {
		return false
	}
	return h.joins(name, content, ours, h.sideCommits(ours, name)) || h.joinsDraft(name, content, ours)
}

// joinedOnDisk is joinedIn for a merge that is not committed, or is in conflict.
func (h *History) joinedOnDisk(name string, content []byte) bool {
	merging := h.ask("rev-list", "--no-walk", "--ignore-missing", "MERGE_HEAD", "CHERRY_PICK_HEAD", "REBASE_HEAD", "--")
	if h.joins(name, content, h.head, merging) {
		return true
	}
	if !h.projectDiffers(h.head) {
		return false
	}
	return h.joins(name, content, h.head, h.sideCommits(h.head, name)) || h.joinsDraft(name, content, h.head)
}

// sideCommits returns recent changes to a file that ours does not descend from.
// They are all from this checkout's own past, since their Go may be run.
func (h *History) sideCommits(ours, name string) []string {
	visited := h.ask("rev-list", "--walk-reflogs", "--max-count=100", "HEAD", "--")
	return h.ask(slices.Concat([]string{"rev-list", "--max-count=20", "--ignore-missing", "refs/stash"}, visited, []string{"^" + ours, "--", name})...)
}

// joins reports whether content joins the generated versions of ours and one of the others.
func (h *History) joins(name string, content []byte, ours string, others []string) bool {
	for _, theirs := range others {
		// A merge starts from where the two forked, and a rebase from the commit's parent.
		bases := slices.Concat(h.ask("merge-base", ours, theirs), h.parents(theirs))
		fits := slices.ContainsFunc(slices.Compact(bases), func(base string) bool {
			return h.isMerge(content, h.at(base, name), h.at(ours, name), h.at(theirs, name))
		})
		if (fits || h.isConflict(name, content, theirs)) && h.untouchedIn(ours, name) && h.untouchedIn(theirs, name) {
			return true
		}
		// Whoever resolves a conflict may take one side whole.
		if same(content, h.at(theirs, name)) && h.generatedIn(theirs, name) {
			return true
		}
	}
	return false
}

// joinsDraft is joins for a version that was stashed, and brought back after a pull.
func (h *History) joinsDraft(name string, content []byte, ours string) bool {
	for _, draft := range h.opts.Drafts(name) {
		if draft.Commit == "" || same(h.at(draft.Commit, name), h.at(ours, name)) {
			continue
		}
		if h.isMerge(content, h.at(draft.Commit, name), h.at(ours, name), draft.Content) && h.untouchedIn(ours, name) {
			return true
		}
	}
	return false
}

// untouchedIn reports whether a commit brings no hand edit of a file to a merge.
func (h *History) untouchedIn(commit, name string) bool {
	content := h.at(commit, name)
	isDraft := slices.ContainsFunc(h.opts.Drafts(name), func(draft Draft) bool {
		return same(draft.Content, content) && !h.isReplaced(name, draft, commit)
	})
	return content == nil || isDraft || h.generatedIn(commit, name)
}

// isMerge reports whether content is git's merge of two versions, with each of
// its conflicts left open or all of them resolved in one way.
func (h *History) isMerge(content, base, ours, theirs []byte) bool {
	merges, err := git.Merges(h.ctx, base, ours, theirs)
	h.note(err)
	for _, side := range sides(content) {
		if !slices.ContainsFunc(merges, func(merge []byte) bool { return bytes.Equal(merge, side) }) {
			return false
		}
	}
	return true
}

// isConflict reports whether content is the conflict with a commit, as git wrote
// it. A merge of commits may draw a conflict otherwise than isMerge does.
func (h *History) isConflict(name string, content []byte, theirs string) bool {
	const theirStage = ":3"
	return same(h.at(theirStage, name), h.at(theirs, name)) && same(h.at("AUTO_MERGE", name), content)
}

// sides returns a text with its conflicts resolved for our side, and for theirs.
func sides(content []byte) [][]byte {
	var ours, theirs []byte
	marker := ">>>>>>>" // the last one seen
	for line := range bytes.Lines(content) {
		if next := nextMarker(marker, line); next != "" {
			marker = next
			continue
		}
		if marker == ">>>>>>>" || marker == "<<<<<<<" {
			ours = append(ours, line...)
		}
		if marker == ">>>>>>>" || marker == "=======" {
			theirs = append(theirs, line...)
		}
	}
	return [][]byte{ours, theirs}
}

// markersAfter gives the conflict markers that may follow each one.
var markersAfter = map[string][]string{
	">>>>>>>": {"<<<<<<<"},
	"<<<<<<<": {"|||||||", "======="},
	"|||||||": {"======="},
	"=======": {">>>>>>>"},
}

func nextMarker(last string, line []byte) string {
	for _, marker := range markersAfter[last] {
		if bytes.HasPrefix(line, []byte(marker)) {
			return marker
		}
	}
	return ""
}
