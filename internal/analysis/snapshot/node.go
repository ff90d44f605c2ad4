package snapshot

import (
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// maxLinks is how many links one path may lead through. More count as a loop.
const maxLinks = 40

// A node is what a snapshot has at a path.
type node struct {
	path  string // it leads through no link
	kind  kind
	entry *entry // nil if it is the disk's

	// hidesDisk marks a directory that the disk lacks, or has as something else.
	hidesDisk bool
}

// resolve returns what a path leads to, following every link.
func (s *Snapshot) resolve(path string) node { return s.follow(s.locate(path), maxLinks) }

// locate is resolve, but for a link at the end of the path, which it returns.
func (s *Snapshot) locate(path string) node { return s.locateWithin(filepath.Clean(path), maxLinks) }

func (s *Snapshot) locateWithin(path string, links int) node {
	parent := filepath.Dir(path)
	if parent == path {
		return node{path: path, kind: directory}
	}
	dir, cached := s.resolved.Load(parent)
	if !cached {
		dir = s.follow(s.locateWithin(parent, links), links)
		s.resolved.Store(parent, dir)
	}
	return s.child(dir.(node), filepath.Base(path), kindOnDisk)
}

// follow returns what a link leads to, or any other node as it is.
func (s *Snapshot) follow(found node, links int) node {
	if found.kind != link {
		return found
	}
	target, err := found.target()
	if err != nil || links == 0 {
		return node{path: found.path, hidesDisk: true}
	}
	if !filepath.IsAbs(target) {
		target = filepath.Join(filepath.Dir(found.path), target)
	}
	return s.follow(s.locateWithin(target, links-1), links-1)
}

func (p node) target() (string, error) {
	if p.entry == nil {
		return os.Readlink(p.path)
	}
	content, err := p.entry.content()
	return filepath.FromSlash(string(content)), err
}

// child returns what a directory has under a name. It asks diskKind what the disk has there.
func (s *Snapshot) child(dir node, name string, diskKind func(path string) kind) node {
	path := filepath.Join(dir.path, name)
	e := s.overlay[path]
	switch {
	case e != nil && e.kind != absent:
		return node{path: path, kind: e.kind, entry: e, hidesDisk: true}
	case s.children[path] != nil:
		return node{path: path, kind: directory, hidesDisk: dir.hidesDisk || diskKind(path) != directory}
	case e != nil || dir.hidesDisk:
		return node{path: path, hidesDisk: true}
	default:
		return node{path: path, kind: diskKind(path)}
	}
}

func kindOnDisk(path string) kind {
	info, err := os.Lstat(path)
	if err != nil {
		return absent
	}
	return kindOf(info.Mode())
}

// kindOf counts a device or a pipe as absent, since reading one may never end.
func kindOf(mode fs.FileMode) kind {
	switch {
	case mode.IsDir():
		return directory
	case mode&fs.ModeSymlink != 0:
		return link
	case mode.IsRegular():
		return regular
	default:
		return absent
	}
}

// info describes a node as an fs.FileInfo.
type info struct {
	name string
	node node
}

func (i info) Name() string       { return i.name }
func (i info) ModTime() time.Time { return time.Time{} }
func (i info) IsDir() bool        { return i.Mode().IsDir() }
func (i info) Sys() any           { return nil }

func (i info) Mode() fs.FileMode {
	switch i.node.kind {
	case directory, unavailable:
		return fs.ModeDir | 0o555
	case link:
		return fs.ModeSymlink | 0o555
	default:
		return 0o444
	}
}

// Size is zero for a file that cannot be read.
func (i info) Size() int64 {
	if i.node.entry != nil {
		content, _ := i.node.entry.content()
		return int64(len(content))
	}
	if onDisk, err := os.Lstat(i.node.path); err == nil {
		return onDisk.Size()
	}
	return 0
}
