package applied

import (
	"os"
	"strings"
	"testing"

	"github.com/tfgo-dev/tfgo/internal/model/state"
)

func TestANoteNamesItsStatesAndHoldsNoSecret(t *testing.T) {
	read := state.State{
		Backend: "http", Workspace: state.DefaultWorkspace,
		Settings: map[string]string{"address": "https://me:hunter2@states.example/net?token=hunter2", "password": "hunter2"},
	}
	var note Note
	note.Add(Version{Reads: []state.State{read}})
	note.Add(Version{Reads: []state.State{read}})
	notes := Notes(t.TempDir())
	if err := notes.Save("app", note); err != nil {
		t.Fatal(err)
	}
	if content, err := os.ReadFile(notes.file("app")); err != nil || strings.Contains(string(content), "hunter2") {
		t.Errorf("the note is %s, with the error %v", content, err)
	}

	versions := notes.Load("/moved", "app").Versions
	if len(versions) != 1 {
		t.Fatalf("got %d versions, want 1", len(versions))
	}
	kept := versions[0].Reads[0].Name()
	other := read.With(map[string]string{"address": "https://states.example/db"})
	if kept.Match(read.Name()) == state.Different || kept.Match(other.Name()) != state.Different {
		t.Errorf("%s does not tell %s from %s", kept, read.Name(), other.Name())
	}
}
