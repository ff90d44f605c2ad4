package snapshot

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/git"
)

// A repository is a git work tree, seen from its top.
type repository struct {
	*git.Repository
	ctx context.Context // files are read on demand, through an interface that has no context
}

func repositoryAt(ctx context.Context, top string) *repository {
	top = filepath.FromSlash(top)
	return &repository{&git.Repository{Dir: top, Top: top}, ctx}
}

// findRepository returns the repository whose revisions apply to an output root.
func findRepository(ctx context.Context, projectDir, root string) (*repository, error) {
	for !exists(root) && root != filepath.Dir(root) {
		root = filepath.Dir(root)
	}
	ofRoot, err := git.Open(ctx, root)
	if err != nil {
		return nil, err
	}
	// Where the root is in a submodule, the project's repository says which commit of it counts.
	if ofProject, err := git.Open(ctx, projectDir); err == nil {
		for top := ofRoot.Top; top != ""; top = superproject(ctx, top) {
			if top == ofProject.Top {
				return repositoryAt(ctx, top), nil
			}
		}
	}
	return repositoryAt(ctx, ofRoot.Top), nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// superproject returns the top of the repository that has another as a submodule, or "".
func superproject(ctx context.Context, top string) string {
	answer, _ := git.Run(ctx, top, nil, "rev-parse", "--show-superproject-working-tree")
	return strings.TrimSuffix(string(answer), "\n")
}

func (r *repository) has(commit string) bool {
	found, err := r.Commit(r.ctx, commit)
	return err == nil && found != ""
}

// A listing is what git knows of the files of a repository, by name.
type listing struct {
	committed, staged map[string]git.Entry

	untracked map[string]bool // and not ignored
	nested    map[string]bool // repositories that are no submodules
	sparse    map[string]bool // git does not look for these on the disk
	suspect   map[string]bool // the disk may not have what is committed
}

func (l *listing) names() []string {
	names := slices.Collect(maps.Keys(l.committed))
	names = slices.AppendSeq(names, maps.Keys(l.staged))
	names = slices.AppendSeq(names, maps.Keys(l.untracked))
	names = slices.AppendSeq(names, maps.Keys(l.nested))
	slices.Sort(names)
	return slices.Compact(names)
}

// list compares the work tree with a commit, which may be "" for an empty one.
func (r *repository) list(commit string) (*listing, error) {
	l := &listing{untracked: map[string]bool{}, nested: map[string]bool{}, sparse: map[string]bool{}, suspect: map[string]bool{}}
	staged, indexErr := r.Index(r.ctx)
	l.staged = byPath(staged)

	tagged, listErr := r.Run(r.ctx, nil, "ls-files", "-z", "-v", "--cached", "--others", "--exclude-standard")
	for _, record := range git.Records(tagged) {
		tag, name, _ := strings.Cut(record, " ")
		switch {
		case tag == "?" && strings.HasSuffix(name, "/"):
			l.nested[strings.TrimSuffix(name, "/")] = true
		case tag == "?":
			l.untracked[name] = true
			l.suspect[name] = true
		case tag != "H": // it is in conflict, or git was told not to look at it
			l.suspect[name] = true
			l.sparse[name] = strings.EqualFold(tag, "S")
		}
	}
	if commit == "" {
		return l, errors.Join(indexErr, listErr)
	}

	changed, diffErr := r.Run(r.ctx, nil, "diff-index", "-z", "--name-only", "--no-renames", "--ignore-submodules", commit, "--")
	for _, name := range git.Records(changed) {
		l.suspect[name] = true
	}
	committed, treeErr := r.Tree(r.ctx, commit)
	l.committed = byPath(committed)
	return l, errors.Join(indexErr, listErr, diffErr, treeErr)
}

func byPath(entries []git.Entry) map[string]git.Entry {
	indexed := make(map[string]git.Entry, len(entries))
	for _, entry := range entries {
		indexed[entry.Path] = entry
	}
	return indexed
}
