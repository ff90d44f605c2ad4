package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/tfgo-dev/tfgo/internal/dev/enginetest"
)

func TestDocumentedWorkflowPassesActionlint(t *testing.T) {
	page, err := os.ReadFile("../../docs/review.md")
	if err != nil {
		t.Fatal(err)
	}
	_, rest, _ := strings.Cut(string(page), "```yaml")
	workflow, _, found := strings.Cut(rest, "```")
	if !found {
		t.Fatal("docs/review.md has no workflow")
	}
	lint := exec.CommandContext(t.Context(), enginetest.Tool(t, "actionlint"), "-")
	lint.Stdin = strings.NewReader(workflow)
	if output, err := lint.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}
