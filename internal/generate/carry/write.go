package carry

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/output/outdir"
	"github.com/tfgo-dev/tfgo/internal/project/gofiles"
)

// journalOf returns the file that exists while an import replaces the files of a
// project. It has both versions of each.
func journalOf(project string) string {
	return filepath.Join(outdir.LocalDir(project), "import-journal.json")
}

type journalEntry struct {
	Name          string
	Before, After []byte // null where there is no file
}

// Write changes the Go, and lets synth replace the files of HCL that it now has.
// If it fails, the Go is as it was. If it is killed, the next import finishes the job.
func (r *Result) Write() error {
	if err := r.writeGo(); err != nil || len(r.adopted) == 0 {
		return err
	}
	return outdir.AdoptCarried(r.project.Dir, r.project.Root(), r.adopted)
}

func (r *Result) writeGo() error {
	if len(r.Changes) == 0 {
		return nil
	}
	unlock, err := outdir.Lock(r.project.Dir)
	if err != nil {
		return err
	}
	defer unlock()

	var journal []journalEntry
	for _, c := range r.Changes {
		if current, err := readIfThere(filepath.Join(r.project.Dir, c.name)); err != nil || !bytes.Equal(current, c.before) {
			return errors.Join(fmt.Errorf("%s has changed while tfgo was importing, so no Go file was changed; import again", c.Path), err)
		}
		journal = append(journal, journalEntry{c.name, c.before, c.after})
	}
	content, err := json.Marshal(journal)
	if err != nil {
		return err
	}
	if err := replace(journalOf(r.project.Dir), content); err != nil {
		return err
	}
	if err := r.replaceAll(); err != nil {
		return errors.Join(fmt.Errorf("%w; no Go file was changed", err), undo(r.project.Dir, journal))
	}
	return os.Remove(journalOf(r.project.Dir))
}

// replaceAll first writes every new version beside its file, so that the project
// is half changed only for the time of the renames.
func (r *Result) replaceAll() error {
	for _, step := range []func(string, []byte) error{stage, commit} {
		for _, c := range r.Changes {
			if err := step(filepath.Join(r.project.Dir, c.name), c.after); err != nil {
				return err
			}
		}
	}
	return nil
}

// staged returns where the new version of a file waits. The go command ignores that name.
func staged(name string) string {
	name = gofiles.RealPath(name)
	return filepath.Join(filepath.Dir(name), "."+filepath.Base(name)+".tfgo-new")
}

func stage(name string, content []byte) error {
	if content == nil {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	if err := os.WriteFile(staged(name), content, 0o666); err != nil {
		return err
	}
	if info, err := os.Stat(name); err == nil {
		return os.Chmod(staged(name), info.Mode())
	}
	return nil
}

// commit puts the staged version in place, or for nil content removes the file.
func commit(name string, content []byte) error {
	if content != nil {
		return os.Rename(staged(name), gofiles.RealPath(name))
	}
	if err := os.Remove(name); err != nil {
		return err
	}
	for dir := range gofiles.Upward(filepath.Dir(name)) {
		if os.Remove(dir) != nil {
			break // it is not empty
		}
	}
	return nil
}

func replace(name string, content []byte) error {
	if err := stage(name, content); err != nil {
		return err
	}
	return commit(name, content)
}

// finishInterrupted completes an import that was killed among its renames. To go
// back instead could lose a hand edit, since a synth may have taken it as generated.
func finishInterrupted(project string) error {
	if _, err := os.Stat(journalOf(project)); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	unlock, err := outdir.Lock(project)
	if err != nil {
		return err
	}
	defer unlock()
	journal, err := readJournal(project)
	if err != nil {
		return err
	}
	done, pending := progress(project, journal)
	// If none is done, or someone has changed a file since, this import starts anew.
	if len(done) > 0 && len(done)+len(pending) == len(journal) {
		for _, entry := range pending {
			if err := replace(filepath.Join(project, entry.Name), entry.After); err != nil {
				return err
			}
		}
	}
	return closeJournal(project, journal)
}

// undo restores the files that an import which has failed did replace.
func undo(project string, journal []journalEntry) error {
	done, _ := progress(project, journal)
	for _, entry := range done {
		if err := replace(filepath.Join(project, entry.Name), entry.Before); err != nil {
			return err
		}
	}
	return closeJournal(project, journal)
}

func readJournal(project string) (journal []journalEntry, err error) {
	content, err := readIfThere(journalOf(project))
	if err != nil || content == nil {
		return nil, err
	}
	if err := json.Unmarshal(content, &journal); err != nil {
		return nil, fmt.Errorf("%s is damaged: %w; check the Go against git, and delete that file", journalOf(project), err)
	}
	return slices.DeleteFunc(journal, func(entry journalEntry) bool { return !filepath.IsLocal(entry.Name) }), nil
}

// progress returns the entries whose files have their new version, and those that have their old one.
func progress(project string, journal []journalEntry) (done, pending []journalEntry) {
	for _, entry := range journal {
		current, err := readIfThere(filepath.Join(project, entry.Name))
		switch {
		case err != nil:
		case bytes.Equal(current, entry.After):
			done = append(done, entry)
		case bytes.Equal(current, entry.Before):
			pending = append(pending, entry)
		}
	}
	return done, pending
}

// closeJournal removes the journal, and the new versions that still wait beside their files.
func closeJournal(project string, journal []journalEntry) error {
	for _, entry := range journal {
		_ = os.Remove(staged(filepath.Join(project, entry.Name))) // there may be none
	}
	if err := os.Remove(journalOf(project)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
