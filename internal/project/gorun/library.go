package gorun

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/project/gofiles"
)

// CheckLibrary refuses a project that plain Go builds on other bindings than its
// own: stale vendored ones, or those of another project in its workspace.
func CheckLibrary(project string) error {
	if err := gofiles.CheckVendor(project); err != nil {
		return err
	}
	if !inWorkspace(project) {
		return nil
	}
	// A program that was compiled elsewhere may have no Go to ask.
	output, _ := Command(context.Background(), ".", "list", "-m", "-f", "{{.Dir}}", gofiles.LibraryModule).Output()
	used := strings.TrimSpace(string(output))
	if filepath.Base(used) == gofiles.LibraryDir && !gofiles.SameFolder(used, filepath.Join(project, gofiles.LibraryDir)) {
		return fmt.Errorf("the Go workspace builds this program with the bindings in %s, which are another project's; run `tfgo synth`, or `tfgo get` and then `go run .` in %s", used, project)
	}
	return nil
}

func inWorkspace(project string) bool {
	if chosen := os.Getenv("GOWORK"); chosen != "" && chosen != "auto" {
		return chosen != "off"
	}
	for dir := range gofiles.Upward(project) {
		if _, err := os.Stat(filepath.Join(dir, "go.work")); err == nil {
			return true
		}
	}
	return false
}
