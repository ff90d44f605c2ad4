package outdir

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/tfgo-dev/tfgo/internal/model/state"
)

// Synth runs no engine, so it cannot look into a remote or encrypted state. A
// destroy that leaves one empty makes a note, by which synth knows that the stack may go.

// noteLifetime is short, because a colleague may apply the stack again.
const noteLifetime = 24 * time.Hour

// NoteEmptied records that every workspace of a state has just been found empty.
func NoteEmptied(project string, s state.State) error {
	note := notePath(project, s)
	if note == "" {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(note), 0o777); err != nil {
		return err
	}
	return os.WriteFile(note, []byte(s.Name().String()+"\n"), 0o666)
}

// ForgetEmptied takes the note back, before the state is written again.
func ForgetEmptied(project string, s state.State) error {
	note := notePath(project, s)
	if note == "" {
		return nil
	}
	if err := os.Remove(note); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func wasEmptied(project string, s state.State) bool {
	info, err := os.Stat(notePath(project, s))
	return err == nil && time.Since(info.ModTime()) < noteLifetime
}

// notePath is "" for a backend that init completes, since one stack may then have many states.
func notePath(project string, s state.State) string {
	name := s.In(state.DefaultWorkspace).Name()
	if !name.IsCertain() {
		return ""
	}
	return filepath.Join(LocalFolder(project), "emptied", checksum([]byte(name.ID())))
}

// LocalFolder returns the folder of a project that git ignores. Write makes it.
func LocalFolder(project string) string { return filepath.Join(project, localDir) }
