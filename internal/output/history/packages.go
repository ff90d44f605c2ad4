package history

import (
	"path"
	"path/filepath"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/git"
)

// Packages are named by their slash-separated folders in the project.

// IsCommitted reports whether some packages are on disk as the last commit has them.
func (h *History) IsCommitted(packages []string) bool {
	if h.head == "" {
		return false
	}
	if h.uncommitted == nil {
		h.uncommitted = h.uncommittedFolders()
	}
	return !slices.ContainsFunc(packages, func(dir string) bool { return h.uncommitted[dir] })
}

// uncommittedFolders returns those of the project that hold a changed Go file. It
// returns none if the Go is not in the repository of its files.
func (h *History) uncommittedFolders() map[string]bool {
	folders := map[string]bool{}
	status, err := git.Run(h.ctx, h.opts.Project, nil, "status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--", ".")
	if err != nil || len(status) == 0 || !h.sharesRepository() {
		return folders
	}
	const flags = len("XY ")
	for _, line := range git.Records(status) {
		name, err := filepath.Rel(h.programs.repository.Prefix+".", line[flags:])
		if err == nil && path.Ext(name) == ".go" {
			folders[path.Dir(filepath.ToSlash(name))] = true
		}
	}
	return folders
}

// HasGoOf reports whether the last commit has every change that led another commit to its version of some packages.
func (h *History) HasGoOf(commit string, packages []string) bool {
	if commit == h.head || !h.sharesRepository() {
		return true
	}
	args := []string{"rev-list", "--ignore-missing", "--max-count=1", commit, "^" + h.head, "--"}
	for _, dir := range packages {
		args = append(args, filepath.Join(h.programs.projectPath(), filepath.FromSlash(dir)))
	}
	return len(h.ask(args...)) == 0
}
