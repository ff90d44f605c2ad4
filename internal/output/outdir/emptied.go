package outdir

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/tfgo-dev/tfgo/internal/model/state"
)

// Only the engine can look into a remote or encrypted state, and that takes time and
// credentials. So synth asks it only about a state that a destroy has left empty.

// An Emptied says how to look into such a state again.
type Emptied struct {
	Stack   string
	Engine  string // the program's path
	Backend string // the backend or cloud block as HCL
}

// NoteEmptied records that every workspace of a state has just been found empty.
func NoteEmptied(project string, s state.State, emptied Emptied) error {
	note := notePath(project, s)
	if note == "" {
		return nil
	}
	content, err := json.Marshal(emptied)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(note), 0o777); err != nil {
		return err
	}
	return os.WriteFile(note, content, 0o600)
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

// lookInto says why a state that synth cannot read may hold resources, or returns "".
func (p *plan) lookInto(s state.State) string {
	var emptied Emptied
	content, _ := os.ReadFile(notePath(p.opts.Project, s)) // most states have no note
	if json.Unmarshal(content, &emptied) != nil {
		return "may still hold resources"
	}
	if p.opts.HoldsResources == nil {
		return "may hold resources again, which `tfgo synth` can find out"
	}
	switch holds, err := p.opts.HoldsResources(s, emptied); {
	case err != nil:
		return fmt.Sprintf("may hold resources again, since %v", err)
	case holds:
		return "holds resources again"
	}
	return ""
}

// notePath is "" for a backend that init completes, since one stack may then have many states.
func notePath(project string, s state.State) string {
	name := s.In(state.DefaultWorkspace).Name()
	if !name.IsCertain() {
		return ""
	}
	return filepath.Join(LocalDir(project), "emptied", checksum([]byte(name.ID())))
}
