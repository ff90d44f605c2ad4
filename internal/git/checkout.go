package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Checkout makes a directory outside the repository hold some entries, as a
// checkout would write them. The directory holds the entries in old so far.
// The repository does not change, and r.Dir must be its top.
//
// A submodule is written if this checkout has it, at the commit of its entry.
func (r *Repository) Checkout(ctx context.Context, dir string, old, entries []Entry) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	if err := removeAll(dir, without(old, entries)); err != nil {
		return err
	}
	var files []Entry
	for _, entry := range without(entries, old) {
		if entry.Mode != ModeSubmodule {
			files = append(files, entry)
		} else if err := r.checkoutSubmodule(ctx, dir, entry); err != nil {
			return err
		}
	}
	return r.checkoutFiles(ctx, dir, entries, files)
}

// without returns the entries that are not among others.
func without(entries, others []Entry) []Entry {
	known := make(map[Entry]bool, len(others))
	for _, entry := range others {
		known[entry] = true
	}
	var rest []Entry
	for _, entry := range entries {
		if !known[entry] {
			rest = append(rest, entry)
		}
	}
	return rest
}

func removeAll(dir string, entries []Entry) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	for _, entry := range entries {
		if err := root.RemoveAll(entry.Path); err != nil {
			return err
		}
	}
	return nil
}

func (r *Repository) checkoutSubmodule(ctx context.Context, dir string, entry Entry) error {
	home := filepath.Join(r.Dir, filepath.FromSlash(entry.Path))
	if _, err := os.Lstat(filepath.Join(home, ".git")); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	submodule := &Repository{Dir: home, Top: home}
	entries, err := submodule.Tree(ctx, entry.ID)
	if err != nil {
		return fmt.Errorf("the submodule %s: %w", entry.Path, err)
	}
	return submodule.Checkout(ctx, filepath.Join(dir, filepath.FromSlash(entry.Path)), nil, entries)
}

// checkoutFiles writes some of the entries. It goes through an index of its
// own, so that the attributes among all the entries apply.
func (r *Repository) checkoutFiles(ctx context.Context, dir string, all, files []Entry) error {
	scratch, err := os.MkdirTemp("", "tfgo-index-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	settings := []string{"GIT_INDEX_FILE=" + filepath.Join(scratch, "index"), "GIT_LFS_SKIP_SMUDGE=1"}

	var listing, names bytes.Buffer
	for _, entry := range all {
		fmt.Fprintf(&listing, "%s %s\t%s\x00", entry.Mode, entry.ID, entry.Path)
	}
	for _, entry := range files {
		names.WriteString(entry.Path + "\x00")
	}
	if _, err := run(ctx, r.Dir, settings, listing.Bytes(), "update-index", "--no-split-index", "-z", "--index-info"); err != nil {
		return err
	}
	_, err = run(ctx, r.Dir, settings, names.Bytes(), "checkout-index", "--force", "--prefix="+filepath.ToSlash(dir)+"/", "-z", "--stdin")
	return err
}

// LeftOut returns the files that a sparse checkout does not write.
func (r *Repository) LeftOut(ctx context.Context) (map[string]bool, error) {
	listing, err := r.Run(ctx, nil, "ls-files", "-t", "-z")
	names := map[string]bool{}
	for _, record := range Records(listing) {
		name, skipped := strings.CutPrefix(record, "S ")
		if !skipped {
			continue
		}
		if _, err := os.Lstat(filepath.Join(r.Dir, name)); err != nil {
			names[name] = true
		}
	}
	return names, err
}
