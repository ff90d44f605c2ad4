package outdir

import (
	"os/exec"
	"path/filepath"
	"strings"
)

// heldByGit returns those of the named files under root whose present content
// is in git's object store: committed, staged, stashed or made by a merge.
// Without git, or outside a repository, there are none.
func heldByGit(root string, names []string) map[string]bool {
	held := map[string]bool{}
	if len(names) == 0 {
		return held
	}
	quote := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)
	paths := make([]string, len(names))
	for i, name := range names {
		paths[i] = `"` + quote.Replace(filepath.Join(root, name)) + `"`
	}
	// hash-object converts line endings as `git add` would, which git does not
	// do for a file that was committed with CRLF. So ask for both forms.
	ids := git(root, paths, "hash-object", "--stdin-paths")
	ids = append(ids, git(root, paths, "hash-object", "--stdin-paths", "--no-filters")...)
	answers := git(root, ids, "cat-file", "--batch-check=%(objecttype)")
	if len(answers) != 2*len(names) {
		return held
	}
	for i, answer := range answers {
		if answer == "blob" {
			held[names[i%len(names)]] = true
		}
	}
	return held
}

// git feeds lines to a git command and returns the lines of its answer, or nil if it fails.
func git(dir string, input []string, args ...string) []string {
	cmd := exec.Command("git", args...)
	cmd.Dir = dir
	cmd.Stdin = strings.NewReader(strings.Join(input, "\n") + "\n")
	output, err := cmd.Output()
	if err != nil {
		return nil
	}
	return strings.Split(strings.TrimSpace(string(output)), "\n")
}
