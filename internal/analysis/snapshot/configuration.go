package snapshot

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
)

// A Configuration is a snapshot as a loader of configuration reads it.
type Configuration struct {
	Files *Snapshot
	Base  string // where relative paths start
}

func (c Configuration) path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(c.Base, name)
}

// ReadDir lists a directory.
func (c Configuration) ReadDir(name string) ([]fs.DirEntry, error) {
	return c.Files.ReadDir(c.path(name))
}

// ReadFile returns the text of a file, without a byte order mark.
func (c Configuration) ReadFile(name string) ([]byte, error) {
	if info, err := c.Files.Stat(c.path(name)); err == nil && info.Size() > hclfile.MaxSize {
		return nil, fmt.Errorf("%s: the file is larger than the limit of %d MiB; split it into several files", name, hclfile.MaxSize>>20)
	}
	content, err := c.Files.ReadFile(c.path(name))
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	if err != nil {
		return nil, fmt.Errorf("%s: cannot read the file: %w", name, err)
	}
	return bytes.TrimPrefix(content, []byte("\uFEFF")), nil
}
