package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/tfgo-dev/tfgo/internal/dev/enginetest"
)

func TestDocumentedWorkflowPassesActionlint(t *testing.T) {
	for _, name := range []string{"docs/review.md", "docs/many-stacks.md"} {
		page, err := os.ReadFile("../../" + name)
		if err != nil {
			t.Fatal(err)
		}
		_, rest, _ := strings.Cut(string(page), "```yaml")
		workflow, _, found := strings.Cut(rest, "```")
		if !found {
			t.Fatalf("%s has no workflow", name)
		}
		lint := exec.CommandContext(t.Context(), enginetest.Tool(t, "actionlint"), "-")
		lint.Stdin = strings.NewReader(workflow)
		if output, err := lint.CombinedOutput(); err != nil {
			t.Errorf("%s: %v\n%s", name, err, output)
		}
	}
}
