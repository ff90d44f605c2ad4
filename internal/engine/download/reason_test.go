package download

import (
	"errors"
	"testing"
)

func TestReason(t *testing.T) {
	for output, want := range map[string]string{
		"exit status 1\n\nError: No packages\n\nCould not resolve provider\nacme/x: no release\nmatches 9.0.0\n\nAdvice.\n":             "no release matches 9.0.0",
		"exit status 1\n\nError: Preamble\n\nText.\n\n\nError: Bad type\n\n  on main.tf line 3:\n   3: wanted = {}\n\nUse letters.\n\n": "Use letters",
		"exit status 1\r\n\r\nError: No module\r\n\r\nCould not get \"wanted\" source code from\r\n\"git::x\": no such ref\r\n":         "no such ref",
		"exit status 1\n\nError: Only a summary\n\n": "Only a summary",
		"exit status 127\nlibc is missing\n":         "exit status 127 libc is missing",
	} {
		if got := reason(errors.New(output)); got != want {
			t.Errorf("%q: got %q, want %q", output, got, want)
		}
	}
}
