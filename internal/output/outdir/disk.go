package outdir

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// A disk reads the tree under an output root, which need not exist. It finds
// names in directory listings, so it follows no link and tells upper case from
// lower on every file system.
type disk struct {
	root     string
	listings map[string]*listing
}

// A listing is one directory. It is empty for one that does not exist.
type listing struct {
	exists  bool
	entries map[string]fs.DirEntry
	folded  map[string]string // fold(name) to name
}

func newDisk(root string) *disk {
	return &disk{root: root, listings: map[string]*listing{}}
}

func (d *disk) abs(name string) string { return filepath.Join(d.root, filepath.FromSlash(name)) }

func (d *disk) list(dir string) (*listing, error) {
	if l := d.listings[dir]; l != nil {
		return l, nil
	}
	l := &listing{entries: map[string]fs.DirEntry{}, folded: map[string]string{}}
	present, err := d.hasDir(dir)
	if err != nil {
		return nil, err
	}
	if present {
		entries, err := os.ReadDir(d.abs(dir))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		l.exists = err == nil
		for _, entry := range entries {
			l.entries[entry.Name()] = entry
			l.folded[fold(entry.Name())] = entry.Name()
		}
	}
	d.listings[dir] = l
	return l, nil
}

// hasDir reports whether dir is worth reading, and fails if something else is in its place.
func (d *disk) hasDir(dir string) (bool, error) {
	if dir == "." {
		return true, nil
	}
	entry, err := d.entry(dir)
	switch {
	case err != nil:
		return false, err
	case entry == nil:
		if twin := d.twin(dir); twin != "" {
			return false, twinError(dir, twin)
		}
		return false, nil
	case entry.Type()&fs.ModeSymlink != 0:
		return false, fmt.Errorf("%s is a symbolic link, and synth does not write through one; give the stack the directory that it points to", dir)
	case !entry.IsDir():
		return false, fmt.Errorf("%s must be a directory, but is a file; move it away", dir)
	}
	return true, nil
}

// entry returns nil for a name that does not exist.
func (d *disk) entry(name string) (fs.DirEntry, error) {
	l, err := d.list(path.Dir(name))
	if err != nil {
		return nil, err
	}
	return l.entries[path.Base(name)], nil
}

// twin returns the path on disk that folds to the same as name, if there is one.
// The directory of name has been listed.
func (d *disk) twin(name string) string {
	dir := path.Dir(name)
	if twin := d.listings[dir].folded[fold(path.Base(name))]; twin != "" {
		return path.Join(dir, twin)
	}
	return ""
}

// link returns the target of a symbolic link, relative to the link's
// directory, and "" for anything else.
func (d *disk) link(name string) (string, error) {
	entry, err := d.entry(name)
	if err != nil || entry == nil || entry.Type()&fs.ModeSymlink == 0 {
		return "", err
	}
	target, err := os.Readlink(d.abs(name))
	if err == nil && filepath.IsAbs(target) {
		target, err = filepath.Rel(d.abs(path.Dir(name)), target)
	}
	return path.Clean(filepath.ToSlash(target)), err
}

// read returns nil for a name that does not exist.
func (d *disk) read(name string) (*fileOrLink, error) {
	entry, err := d.entry(name)
	if err != nil || entry == nil {
		return nil, err
	}
	if entry.Type()&fs.ModeSymlink != 0 {
		target, err := d.link(name)
		return &fileOrLink{link: target}, err
	}
	if !entry.Type().IsRegular() {
		return nil, fmt.Errorf("%s is a directory or a special file, where a generated file belongs; move it away", name)
	}
	info, err := entry.Info()
	if err != nil {
		return nil, err
	}
	content, err := os.ReadFile(d.abs(name))
	return &fileOrLink{content: content, mode: info.Mode().Perm()}, err
}

// fold gives one spelling to the names that macOS or Windows takes for the same.
func fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }

func twinError(name, twin string) error {
	if !strings.EqualFold(name, twin) {
		return fmt.Errorf("%+q and %+q differ only in how an accent is encoded, so on macOS they are the same; rename one of them", name, twin)
	}
	return fmt.Errorf("%s and %s differ only in case, so on macOS and Windows they are the same; rename one of them", name, twin)
}

// inside reports whether a clean, slash-separated path stays under its root.
func inside(name string) bool {
	return filepath.IsLocal(filepath.FromSlash(name)) && !strings.Contains(name, `\`)
}
