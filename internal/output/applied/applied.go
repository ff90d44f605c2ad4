// Package applied remembers what tfgo has applied in this checkout. The files of a
// stack say what its next apply will do; these notes say what earlier ones did.
package applied

import (
	"encoding/json"
	"fmt"
	"hash/crc64"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tfgo-dev/tfgo/internal/model/state"
)

// Notes is the folder that holds the notes of one project. Git ignores it.
type Notes string

// A Note is what is remembered of one stack.
type Note struct {
	// Time is when the last complete apply read the stack's files. It is zero if none succeeded.
	Time time.Time
	// Versions has the different ways in which the stack was applied, the latest last.
	Versions []Version
}

// A Version is what the files of a stack said of states at one time.
type Version struct {
	State   state.State
	Backend string // the backend or cloud block as HCL, or ""
	Reads   []state.State
}

// maxVersions bounds a note. The state holds what the latest apply that succeeded has read.
const maxVersions = 20

// Add makes a version the latest.
func (n *Note) Add(v Version) {
	v = v.mapStates(withoutSecrets)
	n.Versions = slices.DeleteFunc(n.Versions, func(known Version) bool { return reflect.DeepEqual(known, v) })
	n.Versions = append(n.Versions, v)
	n.Versions = n.Versions[max(0, len(n.Versions)-maxVersions):]
}

func (v Version) mapStates(change func(state.State) state.State) Version {
	changed := Version{State: change(v.State), Backend: v.Backend}
	for _, read := range v.Reads {
		changed.Reads = append(changed.Reads, change(read))
	}
	return changed
}

// The parts of a URL that may hold a credential.
var (
	userOfURL  = regexp.MustCompile(`://[^/]*@`)
	queryOfURL = regexp.MustCompile(`(?s)\?.*`)
)

func withoutSecrets(s state.State) state.State {
	s.Settings = maps.Clone(s.Settings)
	maps.DeleteFunc(s.Settings, func(name, _ string) bool { return state.IsSecret(name) })
	for name, text := range s.Settings {
		if strings.Contains(text, "://") {
			text = userOfURL.ReplaceAllLiteralString(text, "://"+state.Unknown)
			s.Settings[name] = queryOfURL.ReplaceAllLiteralString(text, state.Unknown)
		}
	}
	return s
}

// Load returns the note of the stack in a directory under an output root. It is
// empty if tfgo has never applied the stack here.
func (notes Notes) Load(root, stack string) Note {
	var note Note
	content, _ := os.ReadFile(notes.file(stack)) // most stacks have none
	if json.Unmarshal(content, &note) != nil {
		return Note{}
	}
	// The checkout may have moved since.
	moveHere := func(s state.State) state.State {
		s.Folder = filepath.Join(root, filepath.FromSlash(stack))
		return s
	}
	for i, v := range note.Versions {
		note.Versions[i] = v.mapStates(moveHere)
	}
	return note
}

// Save replaces the note of a stack.
func (notes Notes) Save(stack string, note Note) error {
	content, err := json.Marshal(note)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(string(notes), 0o777); err != nil {
		return err
	}
	return os.WriteFile(notes.file(stack), content, 0o600)
}

func (notes Notes) file(stack string) string {
	sum := crc64.Checksum([]byte(stack), crc64.MakeTable(crc64.ECMA))
	return filepath.Join(string(notes), fmt.Sprintf("%016x.json", sum))
}
