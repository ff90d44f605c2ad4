package history

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/git"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
)

// Versions holds some contents of each of some files.
type Versions map[string][][]byte

// Has reports whether content is among the versions of a file.
func (v Versions) Has(name string, content []byte) bool {
	return slices.ContainsFunc(v[name], func(known []byte) bool { return same(known, content) })
}

// ReplacedSince returns the versions of some files that the commits after since
// and up to tip have replaced. An empty since is the start of the history.
func (h *History) ReplacedSince(since, tip string, names []string) Versions {
	var owners, blobs []string
	for _, change := range h.log(since, tip, names, "M") {
		owners = append(owners, change.name)
		blobs = append(blobs, change.oldBlob)
	}
	if len(blobs) == 0 {
		return nil
	}
	versions := Versions{}
	for i, content := range h.read(blobs...) {
		versions[owners[i]] = append(versions[owners[i]], content)
	}
	return versions
}

// isReplaced reports whether a commit up to tip has replaced a draft since it was written.
func (h *History) isReplaced(name string, draft Draft, tip string) bool {
	return h.ReplacedSince(draft.Commit, tip, []string{name}).Has(name, draft.Content)
}

// DeletedByHand returns the last content of those missing files that were
// generated, and whose removal was staged, or committed after since, with no
// change of the Go to match.
func (h *History) DeletedByHand(since string, names []string) map[string][]byte {
	if h.head == "" {
		return nil
	}
	deleted := map[string][]byte{}
	staged := h.changes(names, nil, "diff-index", "--cached", "--diff-filter=D", h.head)
	for _, change := range staged {
		if h.wanted(change, index) {
			deleted[change.name] = h.read(change.oldBlob)[0]
		}
	}
	seen := map[string]bool{}
	for _, change := range h.log(since, h.head, names, "D") {
		name := change.name
		if seen[name] || h.at(h.head, name) != nil || h.at(index, name) != nil {
			continue
		}
		seen[name] = true
		if h.wanted(change, h.lastChange(h.head, name)) && h.outputOf(h.head)[name] != nil {
			deleted[name] = h.read(change.oldBlob)[0]
		}
	}
	return deleted
}

// wanted reports whether a removed file was generated, belongs in git, and was
// still produced by the Go of the commit that removed it.
func (h *History) wanted(removal change, commit string) bool {
	if !bytes.HasPrefix(h.read(removal.oldBlob)[0], []byte(bundle.HeaderText)) {
		return false
	}
	ignored, err := h.files.Ignores(h.ctx, removal.name)
	h.note(err)
	return !ignored && h.outputOf(commit)[removal.name] != nil
}

// A change is what a commit did to one file.
type change struct {
	name    string
	oldBlob string
}

// log returns the changes of one kind to some files, the newest first.
func (h *History) log(since, tip string, names []string, kind string) []change {
	if h.head == "" || since == tip {
		return nil
	}
	revisions := tip + "\n"
	if since != "" {
		revisions += "^" + since + "\n"
	}
	commits, err := h.files.Run(h.ctx, []byte(revisions+"--\n"+pathLines(names)), "rev-list", "--ignore-missing", "--stdin")
	h.note(err)
	if len(commits) == 0 {
		return nil
	}
	return h.changes(names, commits, "diff-tree", "--stdin", "-r", "-m", "--no-commit-id", "--diff-filter="+kind)
}

// pathLines returns the paths to which git limits a search. It matches each
// path against each file, so many names give way to the whole output root.
func pathLines(names []string) string {
	const most = 50
	if len(names) > most {
		return ".\n"
	}
	return strings.Join(names, "\n") + "\n"
}

// changes runs one of git's diff commands, and returns what it says of some files.
func (h *History) changes(names []string, input []byte, args ...string) []change {
	output, err := h.files.Run(h.ctx, input, slices.Concat(args, []string{"--raw", "-z", "--relative", "--no-renames"})...)
	h.note(err)
	asked := map[string]bool{}
	for _, name := range names {
		asked[name] = true
	}
	var changes []change
	for pair := range slices.Chunk(git.Records(output), 2) {
		// The first of a pair has both modes, both blobs and the kind of change.
		facts := strings.Fields(pair[0])
		if len(pair) < 2 || len(facts) < 5 {
			h.note(errors.New("git " + args[0] + " gives an answer of an unknown form"))
			break
		}
		if asked[pair[1]] {
			changes = append(changes, change{name: pair[1], oldBlob: facts[2]})
		}
	}
	return changes
}

// Tracked returns the staged content of a file that is missing from the disk, or
// nil. It also reports whether the file is meant to be missing: git ignores it,
// or a sparse checkout leaves it out.
func (h *History) Tracked(name string) (content []byte, meantToBeMissing bool) {
	if h.files == nil {
		return nil, false
	}
	content = h.at(index, name)
	if content != nil {
		return content, first(h.ask("ls-files", "-t", "--", name)) == "S"
	}
	ignored, err := h.files.Ignores(h.ctx, name)
	h.note(err)
	return nil, ignored
}
