package snapshot

import (
	"context"
	"iter"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/git"
)

// maxRewound is how many commits Rewind takes back.
const maxRewound = 1000

// Rewind takes back the changes to the Terraform files below a folder, first those
// that are not committed and then one commit at a time. After each step it yields
// the snapshot, which is always the same one, and the paths that the step changed.
// It ends where git has no more to tell.
func Rewind(ctx context.Context, folder string) iter.Seq2[*Snapshot, []string] {
	return func(yield func(*Snapshot, []string) bool) {
		here, err := git.Open(ctx, folder)
		if err != nil {
			return
		}
		// Before the first commit both fail, and a partial clone may give only a part.
		uncommitted, _ := here.Run(ctx, nil, "diff-index", "--raw", "-z", "--no-renames", "HEAD", "--", ".")
		committed, _ := here.Run(ctx, nil, "log", "--raw", "-z", "--no-renames", "--no-abbrev", "--no-relative", "--no-show-signature",
			"--topo-order", "--format=%H", "--max-count="+strconv.Itoa(maxRewound), "HEAD", "--", ".")

		repo := repositoryAt(ctx, here.Top)
		s := Disk()
		for _, step := range append(oldVersions(uncommitted), oldVersions(committed)...) {
			if !yield(s, s.takeBack(repo, step)) {
				return
			}
		}
	}
}

// takeBack lays some old versions over the snapshot, and returns their paths.
func (s *Snapshot) takeBack(repo *repository, versions []git.Entry) []string {
	const noFile = "000000"
	together := &batch{repo: repo}
	var paths []string
	for _, version := range versions {
		path := filepath.Join(repo.Top, filepath.FromSlash(version.Path))
		paths = append(paths, path)
		if version.Mode == noFile {
			s.set(path, fixed(absent, nil))
		} else {
			old := together.add(version)
			s.set(path, old.entry(old.plain))
		}
	}
	return paths
}

// oldVersions reads git's raw list of changes. For each commit that changed
// Terraform files, it returns what they were before.
func oldVersions(output []byte) [][]git.Entry {
	var commits [][]git.Entry
	isNewCommit := true
	records := git.Records(output)
	for i := 0; i+1 < len(records); i++ {
		// A change is two records: both modes, both blobs and its kind; and then the path.
		facts := strings.Fields(records[i])
		if len(facts) != 5 {
			isNewCommit = true
			continue
		}
		i++
		old := git.Entry{Path: records[i], Mode: strings.TrimPrefix(facts[0], ":"), ID: facts[2]}
		if !isTerraform(old.Path) {
			continue
		}
		if isNewCommit {
			commits = append(commits, nil)
			isNewCommit = false
		}
		commits[len(commits)-1] = append(commits[len(commits)-1], old)
	}
	return commits
}
