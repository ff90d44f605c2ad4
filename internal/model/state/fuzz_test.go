package state

import (
	"testing"

	"github.com/tfgo-dev/tfgo/internal/model"
)

// No configuration and no state may crash the readers, and nothing differs from itself.
func FuzzNames(f *testing.F) {
	f.Add("terraform {\nbackend \"local\" { path = \"${var.a}/../b\" }\n}\n")
	f.Add("terraform {\ncloud {\nworkspaces { name = local.a }\n}\n}\nlocals { a = \"${local.a}x\" }\n")
	f.Add("data \"terraform_remote_state\" \"a\" {\nbackend = \"gcs\"\nworkspace = var.a\nconfig = local.a\n}\nlocals { a = { prefix = local.a } }\n")
	f.Add(`{"version": 4, "resources": [{"mode": "data", "type": "terraform_remote_state", "instances": [{"attributes": {"backend": "s3"}}]}]}`)
	f.Fuzz(func(t *testing.T, src string) {
		contents, _ := ParseContents([]byte(src), "/x")
		d, _ := model.Parse("dir", map[string][]byte{"main.tf": []byte(src)}, nil)
		m, run := d.For(model.OpenTofu), Run{Folder: "/x", Workspace: DefaultWorkspace}
		names := append(contents.Reads, Of(m, run).Name())
		for _, reader := range Readers(m) {
			names = append(names, ReadBy(m, reader, "/x/m", run).Name())
		}
		for _, name := range names {
			if name.Match(name) == Different {
				t.Errorf("%s differs from itself", name)
			}
		}
	})
}
