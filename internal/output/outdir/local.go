package outdir

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// localDir is the project's directory of state that git ignores.
const localDir = ".tfgo-local"

// lock waits until no other process is writing the project's files. The system
// releases the lock of a process that is killed.
func lock(project string) (unlock func(), err error) {
	dir := filepath.Join(project, localDir)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	l := flock.New(filepath.Join(dir, "lock"))
	if err := l.Lock(); err != nil {
		return nil, fmt.Errorf("cannot lock %s: %w", l.Path(), err)
	}
	unlock = func() { _ = l.Unlock() }
	if err := saveFile(filepath.Join(dir, ".gitignore"), []byte("*\n")); err != nil {
		unlock()
		return nil, err
	}
	return unlock, nil
}

// saveFile replaces one of the project's own files in one step, unless it is
// right already. The caller holds the lock.
func saveFile(name string, content []byte) error {
	if old, err := os.ReadFile(name); err == nil && bytes.Equal((&fileOrLink{content: old}).text(), content) {
		return nil
	}
	dir, err := os.OpenRoot(filepath.Dir(name))
	if err != nil {
		return err
	}
	defer func() { _ = dir.Close() }()
	base := filepath.Base(name)
	if err := stage(dir, Change{Path: base, after: &fileOrLink{content: content}}); err != nil {
		return fmt.Errorf("cannot write %s: %w", name, err)
	}
	return dir.Rename(temporary(base), base)
}
