package history

import (
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
)

// neighbours is how many changes of the Go, before and after a file's commit,
// are asked whether they generate it. Each costs a build.
const neighbours = 3

// Generated reports whether the content of a file on disk is free of hand edits.
func (h *History) Generated(name string, content []byte) bool {
	for _, commit := range h.latestPrograms() {
		if h.produces(commit, name, content) {
			return true
		}
	}
	if h.Holds(name, content) {
		return h.generatedIn(h.head, name)
	}
	return h.head != "" && h.joinedOnDisk(name, content)
}

// generatedIn reports whether a file is free of hand edits in a commit.
func (h *History) generatedIn(tip, name string) bool {
	key := version{tip, name}
	if verdict, known := h.verdicts[key]; known {
		return verdict
	}
	h.verdicts[key] = false // the search may come back to this version
	h.verdicts[key] = h.search(tip, name)
	return h.verdicts[key]
}

func (h *History) search(tip, name string) bool {
	content := h.at(tip, name)
	if content == nil {
		return false
	}
	if same(content, h.opts.Present[name]) {
		return true
	}
	change := h.lastChange(tip, name)
	if change == "" {
		return false
	}
	produces := func(commit string) bool { return h.produces(commit, name, content) }
	found := produces(change) || produces(tip) || h.joinedIn(change, name) ||
		slices.ContainsFunc(h.programsAround(change, tip, name), produces)
	if !found && len(h.parents(change)) == 0 && first(h.ask("rev-parse", "--is-shallow-repository")) == "true" {
		h.note(errors.New("this clone is shallow, so the Go of earlier commits cannot be asked; `git fetch --unshallow` brings it"))
	}
	return found
}

// programsAround returns the commits whose Go may have generated a change to a
// file, if the two were committed apart. It stops at the file's change before
// that one: to bring back an earlier version, with no Go for it, is a hand edit.
func (h *History) programsAround(change, tip, name string) []string {
	if !h.sharesRepository() {
		return nil
	}
	project := h.programs.projectPath()
	later := h.ask("rev-list", "--reverse", tip, "^"+change, "--", project)
	commits := slices.Clone(later[:min(len(later), neighbours)])

	parent := first(h.parents(change))
	if parent == "" {
		return commits
	}
	if h.projectDiffers(parent, change) {
		commits = append(commits, parent)
	}
	args := []string{"rev-list", "--max-count=" + strconv.Itoa(neighbours), parent}
	if previous := h.lastChange(parent, name); previous != "" {
		args = append(args, "^"+previous)
	}
	return append(commits, h.ask(append(args, "--", project)...)...)
}

// projectDiffers reports whether the project's folder differs between two
// commits, or between one and the disk.
func (h *History) projectDiffers(commits ...string) bool {
	if !h.sharesRepository() {
		return true
	}
	return len(h.ask(slices.Concat([]string{"diff", "--name-only", "--no-renames"}, commits, []string{"--", h.programs.projectPath()})...)) > 0
}

// produces reports whether the Go of a commit generates this version of a file.
func (h *History) produces(commit, name string, content []byte) bool {
	files := h.outputOf(commit)
	if generated := files[name]; generated != nil {
		return same(generated, content) || h.opts.Respells(name, content, generated) && h.Holds(name, content)
	}
	for other, generated := range files {
		if same(generated, content) && Moved(h.opts.Root, other, name) {
			return true
		}
	}
	return false
}

// Moved reports whether a file under root may have gone from one directory to
// another, as the files of a renamed stack do.
func Moved(root, from, to string) bool {
	if path.Base(from) != path.Base(to) {
		return false
	}
	_, err := os.Lstat(filepath.Join(root, from))
	return err != nil
}
