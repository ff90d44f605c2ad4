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

func TestSpacesAtTheEndOfACommentMoveNoLine(t *testing.T) {
	const text = "/*\n * Usage: \n */\n\nvariable \"a\" {}\n\n/* Old: \nvariable \"b\" {}\t\n*/\n\n# Next\n\nvariable \"c\" {}\n"
	_, after := roundTrip(t, configuration{"spaces/main.tf": text})
	want := "\n" + strings.NewReplacer(" \n", "\n", "\t\n", "\n").Replace(text)
	if got := string(after["spaces"]["main.tf"]); got != want {
		t.Error(udiff.Unified("main.tf", "synthesized", want, got))
	}
}
