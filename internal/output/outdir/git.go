package outdir

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// heldByGit returns those of the named files under root whose present content
// git can give back: it is staged, committed, stashed, or a conflict as git
// wrote it. Without git, or outside a repository, there are none.
//
// That the content is in the object store is not enough. An edit stays there,
// with no name, after `git stash pop` or `git reset`, until git collects it.
func heldByGit(root string, names []string) map[string]bool {
	held := map[string]bool{}
	blobs := storedBlobs(root, names)
	if len(blobs) == 0 {
		return held
	}
	staged, conflicts := readIndex(root)
	var rest []string
	for name, ids := range blobs {
		held[name] = conflicts[name] || anyIn(staged, ids)
		if !held[name] {
			rest = append(rest, name)
		}
	}
	if len(rest) > 0 { // a long history is slow to search
		committed := pastVersions(root, rest)
		for _, name := range rest {
			held[name] = anyIn(committed, blobs[name])
		}
	}
	return held
}

func anyIn(set map[string]bool, ids []string) bool {
	return slices.ContainsFunc(ids, func(id string) bool { return set[id] })
}

// storedBlobs returns, by name, the objects that have a file's present content.
func storedBlobs(root string, names []string) map[string][]string {
	if len(names) == 0 {
		return nil
	}
	quote := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)
	paths := make([]string, len(names))
	for i, name := range names {
		paths[i] = `"` + quote.Replace(filepath.Join(root, name)) + `"`
	}
	// hash-object converts line endings as `git add` would, which git does not
	// do for a file that was committed with CRLF. So ask for both forms.
	ids := strings.Fields(git(root, paths, "hash-object", "--stdin-paths") + git(root, paths, "hash-object", "--stdin-paths", "--no-filters"))
	answers := slices.Collect(strings.Lines(git(root, ids, "cat-file", "--batch-check=%(objecttype)")))
	if len(answers) != 2*len(names) {
		return nil
	}
	blobs := map[string][]string{}
	for i, answer := range answers {
		if name := names[i%len(names)]; answer == "blob\n" {
			blobs[name] = append(blobs[name], ids[i])
		}
	}
	return blobs
}

// readIndex returns the objects that are staged under root, and the names of
// the files in conflict.
func readIndex(root string) (staged, conflicts map[string]bool) {
	staged, conflicts = map[string]bool{}, map[string]bool{}
	for entry := range strings.SplitSeq(git(root, nil, "ls-files", "--stage", "-z"), "\x00") {
		info, name, _ := strings.Cut(entry, "\t")
		if words := strings.Fields(info); len(words) == 3 { // mode, object and stage
			staged[words[1]] = true
			conflicts[name] = words[2] != "0"
		}
	}
	return staged, conflicts
}

// pastVersions returns the objects that the named files are in any commit that
// a branch, a tag, a stash or a reflog leads to.
func pastVersions(root string, names []string) map[string]bool {
	objects := map[string]bool{}
	listing := git(root, slices.Concat([]string{"--"}, names), "--literal-pathspecs", "rev-list", "--objects", "--all", "--reflog", "--full-history", "--stdin")
	for line := range strings.Lines(listing) {
		id, _, _ := strings.Cut(line, " ")
		objects[id] = true
	}
	return objects
}

// git feeds lines to a git command and returns its answer, or "" if it fails.
func git(dir string, input []string, args ...string) string {
	cmd := exec.Command("git", args...)
	cmd.Dir = dir
	cmd.Stdin = strings.NewReader(strings.Join(input, "\n") + "\n")
	output, err := cmd.Output()
	if err != nil {
		return ""
	}
	return string(output)
}
