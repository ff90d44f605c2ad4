package snapshot

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/git"
)

// A Pair is the file system at a git revision, and now.
type Pair struct {
	// Before has the files of the revision, as a checkout would write them.
	Before *Snapshot
	// After has the work tree, and what a sparse checkout leaves out of it.
	After *Snapshot

	unchanged map[string]committed // by path: the files that Before takes from the disk
}

// committed is a file of the revision, with the batch that would read it.
type committed struct {
	entry git.Entry
	batch *batch
}

// Open returns the file system at a revision of the project's repository, and
// now. If the output root is in another repository that is no submodule of that
// one, the revision is one of the root's. No revision means HEAD, which is
// empty before the first commit.
func Open(ctx context.Context, projectDir, root, revision string) (*Pair, error) {
	name := cmp.Or(revision, "HEAD")
	repo, err := findRepository(ctx, projectDir, root)
	if errors.Is(err, git.ErrNoRepository) {
		return nil, fmt.Errorf("cannot read revision %q: %s is %w; put it in one", name, root, err)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read revision %q: %w", name, err)
	}
	commit, err := repo.Commit(ctx, name)
	if err != nil {
		return nil, fmt.Errorf("cannot read revision %q: %w", name, err)
	}
	if commit == "" && revision != "" {
		return nil, fmt.Errorf("cannot read revision %q: git does not know it; name one commit or branch, which a shallow clone may have to fetch", name)
	}
	p := newPair(Disk())
	p.After.held = map[string]bool{}
	return p, p.addRepository(repo, commit)
}

func newPair(after *Snapshot) *Pair {
	before := Disk()
	before.held = map[string]bool{}
	return &Pair{Before: before, After: after, unchanged: map[string]committed{}}
}

// addRepository lays a commit over Before, wherever it may differ from the disk.
// The commit is "" for a repository that the revision lacks.
func (p *Pair) addRepository(repo *repository, commit string) error {
	files, err := repo.list(commit)
	if err != nil {
		return err
	}
	// A partial clone may lack what is not checked out, which must not spoil the rest.
	changed, leftOut := &batch{repo: repo}, &batch{repo: repo}
	for _, name := range files.names() {
		if (files.untracked[name] || files.nested[name]) && strings.Contains("/"+name, "/.terraform/") {
			continue // what init has installed serves both sides, even if git does not ignore it
		}
		path := filepath.Join(repo.Top, filepath.FromSlash(name))
		old, wasThere := files.committed[name]
		current := files.staged[name]
		p.After.hold(path)
		if old.Mode == git.ModeSubmodule || current.Mode == git.ModeSubmodule || files.nested[name] {
			if err := p.addSubmodule(repositoryAt(repo.ctx, path), old, current); err != nil {
				return err
			}
			continue
		}
		isLeftOut := files.sparse[name] && kindOnDisk(path) == absent
		if isLeftOut {
			staged := leftOut.add(current)
			p.After.set(path, staged.entry(staged.plain))
		}
		switch {
		case !wasThere:
			p.Before.set(path, fixed(absent, nil))
			continue
		case isLeftOut && old.ID == current.ID:
			p.Before.set(path, p.After.overlay[path])
		case files.suspect[name]:
			p.restore(path, changed.add(old))
		default:
			p.unchanged[path] = committed{old, changed}
		}
		p.Before.hold(path)
	}
	return nil
}

// restore lays the committed version of a file over Before.
func (p *Pair) restore(path string, old blob) {
	p.Before.set(path, old.entry(func() ([]byte, error) {
		// A checkout may add carriage returns. Those are no change, so the old
		// version gets them only if the new one has them too.
		if current, _ := p.After.ReadFile(path); bytes.Contains(current, crlf) {
			return old.checkedOut()
		}
		return old.plain()
	}))
}

// addSubmodule adds a repository inside another, given its entries in the revision and the index.
func (p *Pair) addSubmodule(repo *repository, old, current git.Entry) error {
	p.Before.hold(repo.Top)
	oldCommit := ""
	if old.Mode == git.ModeSubmodule {
		oldCommit = old.ID
	}
	isCheckedOut := exists(filepath.Join(repo.Top, ".git"))
	if isCheckedOut && (oldCommit == "" || repo.has(oldCommit)) {
		return p.addRepository(repo, oldCommit)
	}

	if oldCommit != "" {
		p.Before.set(repo.Top, fixed(unavailable, []byte(oldCommit)))
	} else {
		p.Before.set(repo.Top, fixed(absent, nil))
	}
	if isCheckedOut {
		return newPair(p.After).addRepository(repo, "")
	}
	if current.Mode == git.ModeSubmodule {
		p.After.set(repo.Top, fixed(unavailable, []byte(current.ID)))
	}
	return nil
}

// Suspects returns, in order, the files of the repository that may differ from the revision.
func (p *Pair) Suspects() []string { return slices.Sorted(maps.Keys(p.Before.overlay)) }

// Generate puts in After a file that synthesis has yet to write. Call it before reading either snapshot.
func (p *Pair) Generate(path string, content []byte) {
	path = p.After.locate(path).path
	if old, ok := p.unchanged[path]; ok {
		if onDisk, _ := os.ReadFile(path); bytes.Contains(onDisk, crlf) {
			p.restore(path, old.batch.add(old.entry))
		}
	}
	p.After.Put(path, content)
}

// Claim makes a generated file count even if git ignores it. It reports whether
// the file is on the disk but not in git, so that its past cannot be known.
func (p *Pair) Claim(path string) (unversioned bool) {
	found := p.After.locate(path)
	if p.After.held[found.path] {
		return false
	}
	p.Before.set(found.path, fixed(absent, nil))
	p.After.hold(found.path)
	return found.kind != absent
}
