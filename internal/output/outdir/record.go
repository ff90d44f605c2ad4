package outdir

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"
)

// localDir is the project's directory of state that git ignores.
const localDir = ".tfgo-local"

// A record remembers what tfgo lately wrote or adopted under one root.
type record struct {
	path string

	// files has the checksums that each path may have, the oldest first.
	files map[string][]string
}

func loadRecord(project, root string) (*record, error) {
	// A relative name lets the project and its output move together.
	id, err := relative(project, root)
	if err != nil {
		id = root
	}
	r := &record{path: filepath.Join(project, localDir, "record-"+checksum([]byte(id))+".json")}
	content, err := os.ReadFile(r.path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	// A damaged record counts as none, which only makes synth more careful.
	if json.Unmarshal(content, &r.files) != nil || r.files == nil {
		r.files = map[string][]string{}
	}
	maps.DeleteFunc(r.files, func(name string, _ []string) bool { return !inside(name) })
	return r, nil
}

func (r *record) holds(name string, f *file) bool {
	sums := r.files[name]
	return len(sums) > 0 && slices.Contains(sums, f.sum())
}

func (r *record) add(name, sum string) {
	if !slices.Contains(r.files[name], sum) {
		r.files[name] = append(r.files[name], sum)
	}
}

// earlier returns the last few generated versions of a file, other than the
// current one. `git stash pop` can bring one back that git no longer holds.
// An original is not among them: whoever restores one takes the file over.
func (r *record) earlier(name, current string) []string {
	const most = 15
	sums := slices.DeleteFunc(slices.Clone(r.files[name]), func(sum string) bool { return sum == current || !isGeneratedSum(sum) })
	return sums[max(0, len(sums)-most):]
}

func (r *record) save() error {
	content, err := json.Marshal(r.files)
	if err != nil {
		return err
	}
	return saveFile(r.path, content)
}

// Adopt records the originals that import has read, by slash-separated path
// under root, so that Write may replace them for as long as they do not change.
func Adopt(project, root string, files map[string][]byte) error {
	unlock, err := lock(project)
	if err != nil {
		return err
	}
	defer unlock()
	r, err := loadRecord(project, root)
	if err != nil {
		return err
	}
	realRoot, err := filepath.EvalSymlinks(root)
	if err != nil {
		return err
	}
	for name, content := range files {
		// What Write replaces is the target of a link.
		if target, err := filepath.EvalSymlinks(filepath.Join(root, name)); err == nil {
			if name, err = relative(realRoot, target); err != nil {
				return err
			}
		}
		r.add(path.Clean(name), (&file{content: content}).sum())
	}
	return r.save()
}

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
	if old, err := os.ReadFile(name); err == nil && bytes.Equal((&file{content: old}).text(), content) {
		return nil
	}
	dir, err := os.OpenRoot(filepath.Dir(name))
	if err != nil {
		return err
	}
	defer func() { _ = dir.Close() }()
	base := filepath.Base(name)
	if err := stage(dir, Change{Path: base, after: &file{content: content}}); err != nil {
		return fmt.Errorf("cannot write %s: %w", name, err)
	}
	return dir.Rename(temporary(base), base)
}
