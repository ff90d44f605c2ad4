package outdir

import (
	"os"
	"path/filepath"
	"testing"
)

// FuzzOwnFiles damages the record and the list of stacks. Whatever they hold, a
// hand edit and a hand-written file stay.
func FuzzOwnFiles(f *testing.F) {
	f.Add(`{"a.tf": ["0123", "at 4567", "89"], "../x": ["no file"], "hand.tf": []}`, "# stacks\n.\nold\n")
	f.Add(`{"old/b.tf": ["no file", "at "]}`, "\ufeffold\r\n../up\r\n<<<<<<< ours\n\"é\"\n")
	f.Fuzz(func(t *testing.T, recorded, listed string) {
		s := newSite(t)
		s.write(tree{"a.tf": gen("a"), "old/b.tf": gen("b")})
		kept := tree{"a.tf": gen("hotfix"), "hand.tf": "mine\n", "old/hand.tf": "mine\n"}
		s.put(kept)
		r, err := loadRecord(s.Project, s.Root)
		s.must(err)
		s.must(os.WriteFile(r.path, []byte(recorded), 0o666))
		s.must(os.WriteFile(filepath.Join(s.Project, ManifestName), []byte(listed), 0o666))

		if _, err := Write(tree{"a.tf": gen("new")}.bundle(), s.Options); err == nil {
			t.Error("the hand edit did not stop the write")
		}
		for name, want := range kept {
			if got, _ := os.ReadFile(filepath.Join(s.Root, name)); string(got) != want {
				t.Errorf("%s holds %q", name, got)
			}
		}
	})
}
