package history

import (
	"bytes"
	"slices"
)

// Base returns the generated version from which a hand edit started, or nil if
// none is known. The content is that on disk.
func (h *History) Base(name string, content []byte) []byte {
	var committed []byte
	if h.head != "" {
		committed = h.baseIn(h.head, name, map[string][]byte{})
	}
	candidates := [][]byte{committed}
	for _, draft := range h.opts.Drafts(name) {
		if !h.isReplaced(name, draft, h.head) {
			candidates = append(candidates, draft.Content)
		}
	}
	if committed == nil || !h.Holds(name, content) {
		for _, commit := range h.latestPrograms() {
			candidates = append(candidates, h.outputOf(commit)[name])
		}
	}
	return nearest(content, candidates)
}

// IsLatest reports whether git has brought no other version of a file since
// tfgo wrote a draft.
func (h *History) IsLatest(name string, draft Draft) bool {
	if draft.Commit == h.head {
		return true
	}
	if h.isReplaced(name, draft, h.head) {
		return false
	}
	committed := h.at(h.head, name)
	if committed == nil || same(committed, draft.Content) {
		return true
	}
	return draft.Commit != "" && same(committed, h.at(draft.Commit, name))
}

// baseIn is Base for a file as a commit has it. The results so far are in known.
func (h *History) baseIn(tip, name string, known map[string][]byte) []byte {
	content := h.at(tip, name)
	if content == nil || h.untouchedIn(tip, name) {
		return content
	}
	change := h.lastChange(tip, name)
	if base, ok := known[change]; ok || change == "" {
		return base
	}
	// The commit may have brought a newly generated version along with the edit.
	// On a tie the older one wins, with which a doubt shows as a conflict.
	var candidates [][]byte
	if h.hasProject(change) {
		for _, parent := range h.parents(change) {
			candidates = append(candidates, h.baseIn(parent, name, known))
		}
	}
	known[change] = nearest(content, append(candidates, h.outputOf(change)[name]))
	return known[change]
}

// Undoes reports whether a new version of a file is more like the one from which a
// hand edit started than like the edited one.
func (h *History) Undoes(name string, edited, version []byte) bool {
	base := h.at(h.head, name)
	if same(base, edited) { // only a committed edit takes a run of the Go to find its base
		base = h.Base(name, edited)
	}
	return base != nil && distance(version, base) < distance(version, edited)
}

// nearest returns the first of the candidates that differ from content in the fewest lines.
func nearest(content []byte, candidates [][]byte) []byte {
	candidates = slices.DeleteFunc(candidates, func(candidate []byte) bool { return candidate == nil })
	if len(candidates) == 0 {
		return nil
	}
	return slices.MinFunc(candidates, func(a, b []byte) int { return distance(content, a) - distance(content, b) })
}

// distance counts the lines that only one of two texts has, whatever their alignment.
func distance(a, b []byte) int {
	surplus := map[string]int{}
	for line := range bytes.Lines(a) {
		surplus[string(bytes.Join(bytes.Fields(line), nil))]++
	}
	for line := range bytes.Lines(b) {
		surplus[string(bytes.Join(bytes.Fields(line), nil))]--
	}
	total := 0
	for _, count := range surplus {
		total += max(count, -count)
	}
	return total
}
