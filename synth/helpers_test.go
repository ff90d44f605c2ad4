package synth_test

import (
	"strings"
	"testing"

	"github.com/tfgo-dev/tfgo/internal/output/bundle"
	"github.com/tfgo-dev/tfgo/synth"
)

// expectFile checks what follows the header line of one synthesized file.
func expectFile(t *testing.T, stack *synth.Stack, name, want string) {
	t.Helper()
	files, err := synth.Render(stack)
	if err != nil {
		t.Fatal(err)
	}
	if got := strings.TrimPrefix(string(files[name]), bundle.Header); got != want {
		t.Errorf("%s is:\n%s\nwant:\n%s", name, got, want)
	}
}
