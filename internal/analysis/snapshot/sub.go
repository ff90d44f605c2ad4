package snapshot

import (
	"bytes"
	"io/fs"
	"path/filepath"
)

// Sub returns the files of a directory.
func (s *Snapshot) Sub(dir string) fs.FS { return sub{s, dir} }

type sub struct {
	snapshot *Snapshot
	dir      string
}

func (s sub) path(name string) string { return filepath.Join(s.dir, filepath.FromSlash(name)) }

func (s sub) ReadFile(name string) ([]byte, error)       { return s.snapshot.ReadFile(s.path(name)) }
func (s sub) ReadDir(name string) ([]fs.DirEntry, error) { return s.snapshot.ReadDir(s.path(name)) }
func (s sub) Stat(name string) (fs.FileInfo, error)      { return s.snapshot.Stat(s.path(name)) }

func (s sub) Open(name string) (fs.File, error) {
	info, err := s.Stat(name)
	if err != nil {
		return nil, err
	}
	var content []byte
	if !info.IsDir() {
		content, err = s.ReadFile(name)
	}
	return openFile{bytes.NewReader(content), info}, err
}

type openFile struct {
	*bytes.Reader
	info fs.FileInfo
}

func (f openFile) Stat() (fs.FileInfo, error) { return f.info, nil }
func (f openFile) Close() error               { return nil }
