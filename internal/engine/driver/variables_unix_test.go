//go:build unix

package driver

import (
	"path/filepath"
	"syscall"
	"testing"
)

func TestAPipeOfValuesIsLeftForTheEngine(t *testing.T) {
	folder := t.TempDir()
	if err := syscall.Mkfifo(filepath.Join(folder, "pipe"), 0o600); err != nil {
		t.Fatal(err)
	}
	flags := parseArguments([]string{"-var-file=pipe", "-var-file", "prod.tfvars"}).variables(folder)
	if len(flags) != 2 || !flags[0].IsStream || flags[1].IsStream {
		t.Errorf("want only the first to be a stream; got %+v", flags)
	}
}
