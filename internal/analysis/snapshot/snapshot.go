// Package snapshot shows the file system as it was at a git revision, or as it
// will be after synthesis, without writing anything.
//
// A Snapshot is the disk with some files laid over it. So whatever git does not
// hold, such as the modules that init installed, is the same in every snapshot.
package snapshot

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
)

// A Snapshot is a view of the file system. It takes absolute paths, and follows
// the symbolic links that it has. Once built, it is safe for concurrent use.
type Snapshot struct {
	overlay  map[string]*entry          // by a path that leads through no link
	children map[string]map[string]bool // the names that the overlay puts in each directory
	held     map[string]bool            // the files and directories that git does not ignore; nil without git
	resolved sync.Map                   // a cache: the node of each directory
}

// An entry takes the place of whatever the disk has at one path.
type entry struct {
	kind    kind
	content func() ([]byte, error) // of a link, its target
}

type kind int

const (
	absent kind = iota
	regular
	link
	directory
	// unavailable is a submodule whose files are not here. Its content is its commit.
	unavailable
)

func fixed(kind kind, content []byte) *entry {
	return &entry{kind: kind, content: func() ([]byte, error) { return content, nil }}
}

// Disk returns the file system as it is.
func Disk() *Snapshot {
	return &Snapshot{overlay: map[string]*entry{}, children: map[string]map[string]bool{}}
}

func (s *Snapshot) set(path string, e *entry) {
	s.overlay[path] = e
	s.resolved.Clear()
	if e.kind == absent {
		return
	}
	for dir := filepath.Dir(path); dir != path; path, dir = dir, filepath.Dir(dir) {
		if s.children[dir] == nil {
			s.children[dir] = map[string]bool{}
		}
		s.children[dir][filepath.Base(path)] = true
	}
}

// hold notes that git does not ignore a file, nor the directories above it.
func (s *Snapshot) hold(path string) {
	for ; s.held != nil && !s.held[path]; path = filepath.Dir(path) {
		s.held[path] = true
	}
}

// Put replaces the file or link at a path with an ordinary file.
func (s *Snapshot) Put(path string, content []byte) { s.replace(path, fixed(regular, content)) }

// Link replaces the file or link at a path with a symbolic link.
func (s *Snapshot) Link(path, target string) { s.replace(path, fixed(link, []byte(target))) }

// Remove hides the file or link at a path.
func (s *Snapshot) Remove(path string) { s.replace(path, fixed(absent, nil)) }

func (s *Snapshot) replace(path string, e *entry) {
	path = s.locate(path).path
	s.set(path, e)
	s.hold(path)
}

// Ignores reports whether a file shows through from the disk because git does not hold it.
func (s *Snapshot) Ignores(path string) bool { return s.held != nil && !s.held[s.resolve(path).path] }

// ReadFile returns the content of a file.
func (s *Snapshot) ReadFile(path string) ([]byte, error) {
	switch found := s.resolve(path); {
	case found.kind == absent:
		return nil, &fs.PathError{Op: "open", Path: path, Err: fs.ErrNotExist}
	case found.kind != regular:
		return nil, &fs.PathError{Op: "read", Path: path, Err: errors.New("not a regular file")}
	case found.entry != nil:
		return found.entry.content()
	default:
		return os.ReadFile(found.path)
	}
}

// Stat describes a file or directory.
func (s *Snapshot) Stat(path string) (fs.FileInfo, error) {
	found := s.resolve(path)
	switch {
	case found.kind == absent:
		return nil, &fs.PathError{Op: "stat", Path: path, Err: fs.ErrNotExist}
	case found.kind == regular && found.entry == nil:
		return os.Stat(found.path)
	default:
		return info{filepath.Base(path), found}, nil
	}
}

// ReadDir lists a directory in order of name.
func (s *Snapshot) ReadDir(path string) ([]fs.DirEntry, error) {
	dir := s.resolve(path)
	if dir.kind != directory && dir.kind != unavailable {
		return nil, &fs.PathError{Op: "open", Path: path, Err: fs.ErrNotExist}
	}
	nodes, err := s.list(dir)
	entries := make([]fs.DirEntry, len(nodes))
	for i, child := range nodes {
		entries[i] = fs.FileInfoToDirEntry(info{filepath.Base(child.path), child})
	}
	return entries, err
}

func (s *Snapshot) list(dir node) ([]node, error) {
	names := slices.Collect(maps.Keys(s.children[dir.path]))
	kinds := map[string]kind{}
	if !dir.hidesDisk {
		onDisk, err := os.ReadDir(dir.path)
		if err != nil {
			return nil, err
		}
		for _, child := range onDisk {
			names = append(names, child.Name())
			kinds[child.Name()] = kindOf(child.Type())
		}
	}
	slices.Sort(names)
	listedKind := func(path string) kind { return kinds[filepath.Base(path)] }
	var nodes []node
	for _, name := range slices.Compact(names) {
		if child := s.child(dir, name, listedKind); child.kind != absent {
			nodes = append(nodes, child)
		}
	}
	return nodes, nil
}

// Walk returns the files below a directory, as slash-separated paths from it. It
// leaves out what git ignores and what init downloads, and follows no link to a
// directory. A submodule whose files are not here counts as a file.
func (s *Snapshot) Walk(dir string) ([]string, error) { return s.walk(dir, false) }

// WalkThroughLinks is Walk, but it also lists each directory that a link leads to, once.
func (s *Snapshot) WalkThroughLinks(dir string) ([]string, error) { return s.walk(dir, true) }

func (s *Snapshot) walk(dir string, followsLinks bool) ([]string, error) {
	var names []string
	followed := map[string]bool{}
	var walk func(dir node, prefix string) error
	walk = func(dir node, prefix string) error {
		nodes, err := s.list(dir)
		for _, child := range nodes {
			name := filepath.Base(child.path)
			switch {
			case name == ".git" || name == ".terraform" || s.held != nil && !s.held[child.path]:
			case child.kind == directory:
				err = errors.Join(err, walk(child, prefix+name+"/"))
			case child.kind != link || s.resolve(child.path).kind != directory:
				names = append(names, prefix+name)
			case followsLinks && !followed[child.path]:
				followed[child.path] = true
				err = errors.Join(err, walk(s.resolve(child.path), prefix+name+"/"))
			}
		}
		return err
	}
	if start := s.resolve(dir); start.kind == directory {
		err := walk(start, "")
		return names, err
	}
	return nil, nil
}

// Unavailable returns the commit of a submodule whose files are not here, if a
// path is that submodule or leads into it.
func (s *Snapshot) Unavailable(path string) (commit string, ok bool) {
	for path = s.resolve(path).path; path != filepath.Dir(path); path = filepath.Dir(path) {
		if e := s.overlay[path]; e != nil && e.kind == unavailable {
			id, _ := e.content() // it is fixed
			return string(id), true
		}
	}
	return "", false
}

// Same reports whether a file of one snapshot has the content of a file of
// another, or neither exists. It reads them only if they may differ.
func Same(a *Snapshot, pathA string, b *Snapshot, pathB string) (bool, error) {
	nodeA, nodeB := a.resolve(pathA), b.resolve(pathB)
	switch {
	case nodeA.kind != nodeB.kind:
		return false, nil
	case nodeA.kind == absent || nodeA.kind == directory:
		return true, nil
	case nodeA.entry == nodeB.entry && nodeA.path == nodeB.path:
		return true, nil
	case nodeA.kind == unavailable:
		commitA, _ := a.Unavailable(pathA)
		commitB, _ := b.Unavailable(pathB)
		return commitA == commitB, nil
	}
	contentA, errA := a.ReadFile(pathA)
	contentB, errB := b.ReadFile(pathB)
	return bytes.Equal(contentA, contentB), errors.Join(errA, errB)
}
