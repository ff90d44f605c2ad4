package importer

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
)

// TestLayoutComesBack wants each file of testdata/layout again, byte for byte.
func TestLayoutComesBack(t *testing.T) {
	names, _ := filepath.Glob("testdata/layout/*.tf")
	if len(names) == 0 {
		t.Fatal("there are no files")
	}
	files := configuration{}
	for _, name := range names {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		files[strings.TrimSuffix(filepath.Base(name), ".tf")+"/main.tf"] = string(text)
	}
	before, after := roundTrip(t, files)
	for dir := range before {
		want, got := "\n"+string(before[dir]["main.tf"]), string(after[dir]["main.tf"])
		if got != want {
			t.Error(udiff.Unified(dir+".tf", "synthesized", want, got))
		}
	}
}
