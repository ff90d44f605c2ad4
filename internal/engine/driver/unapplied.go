package driver

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
)

// explainUnapplied returns a line for each failed stack that needs one which was
// never applied. The engines only say that they found no state. A remote state is not looked at.
func (r *Run) explainUnapplied(stacks []string, outcomes map[string]outcome) string {
	if r.job.Command != "plan" && r.job.Command != "apply" || r.processes.wasInterrupted() {
		return ""
	}
	var text strings.Builder
	needs := r.needs()
	for _, stack := range stacks {
		if outcomes[stack].kind != failed {
			continue
		}
		for _, other := range needs(stack).stacks {
			if r.lacksLocalState(other) {
				fmt.Fprintf(&text, "tfgo: %s needs %s, which has no state yet; run `tfgo apply %[2]s` first\n", stack, other)
			}
		}
	}
	return text.String()
}

func (r *Run) lacksLocalState(stack string) bool {
	s := r.stateOf(stack)
	if !s.OnDisk() {
		return false
	}
	_, err := os.Stat(s.File())
	return errors.Is(err, fs.ErrNotExist)
}
