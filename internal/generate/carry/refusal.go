package carry

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/generate/carry/patch"
	"github.com/tfgo-dev/tfgo/internal/generate/migrate"
)

// maxListed limits each list in a message.
const maxListed = 8

// refusal explains why the closest trial is not good enough, and shows the Go that is needed.
func (r *run) refusal(s *sketches, closest *trial) error {
	if closest.failure != nil && migrate.IsDue(r.Project.Dir) {
		return errors.New(masked("the Go for this HCL needs a newer library than the project has, so no Go file was changed. " +
			"Run `tfgo get`, and import again. With the project's library, " + closest.failure.Error()))
	}
	var all, blamed []string
	for _, name := range r.editedFiles() {
		for _, need := range s.Needs(name) {
			all = append(all, r.describe(name, need))
			if closest.blames(name, need) {
				blamed = append(blamed, all[len(all)-1])
			}
		}
	}
	if len(blamed) == 0 {
		blamed = all
	}
	var text strings.Builder
	text.WriteString("the HCL cannot be carried into the Go without changing something else, so no Go file was changed.\n")
	for _, need := range shortened(blamed) {
		text.WriteString("\n" + need + "\n")
	}
	if closest.failure != nil {
		fmt.Fprintf(&text, "\nWith the closest edit that tfgo found, %v\n", closest.failure)
	} else {
		var lines []string
		for _, d := range closest.differences {
			lines = append(lines, strings.TrimSuffix(r.locate(d.file)+": "+d.address, ": ")+" "+d.what)
		}
		text.WriteString("\nWith the closest edit that tfgo found:\n  " + strings.Join(shortened(lines), "\n  ") + "\n")
	}
	if closest.failure != nil && strings.HasPrefix(closest.failure.Error(), "the program does not compile") {
		text.WriteString("If the project's library or bindings are older than this tfgo, run `tfgo get` and try again.\n")
	}
	for _, warning := range r.warnings {
		text.WriteString(warning + "\n")
	}
	text.WriteString("\n" + r.wayOut(closest))
	return errors.New(masked(text.String()))
}

func (r *run) wayOut(closest *trial) string {
	const byHand = "the Go by hand; `tfgo synth --check` shows what still differs"
	switch {
	case r.lacksSchema:
		return "The likely cause is the missing schema, without which typed Go cannot be edited. Give it with --schemas, and import again.\nOr change " + byHand
	case len(closest.ruled) > 0:
		return "A rule such as rule.Tags or rule.Edit changes " + strings.Join(shortened(closest.ruled), ", ") +
			". If that is the difference, give the HCL what the rule sets, or change the rule, and import again.\nOtherwise change " + byHand
	}
	return "Change " + byHand
}

// blames reports whether a trial got a block wrong, or another that the same Go declares.
func (t *trial) blames(name string, need patch.Need) bool {
	if t.failure != nil {
		return need.At.File != "" && strings.Contains(t.failure.Error(), need.At.File)
	}
	return slices.ContainsFunc(t.differences, func(d difference) bool {
		if path.Dir(d.file) != path.Dir(name) {
			return slices.Contains(need.Also, d.address+" of "+path.Dir(d.file))
		}
		return d.address == need.Address || strings.HasPrefix(d.address, need.Address+".") || slices.Contains(need.Also, d.address)
	})
}

func (r *run) describe(name string, need patch.Need) string {
	text := r.locate(name)
	if need.Line > 0 {
		text += fmt.Sprintf(":%d", need.Line)
	}
	text += ": " + need.Address
	if need.At.File != "" {
		text += "\n  Its Go is at " + r.locateGo(need.At)
	}
	if len(need.Also) > 0 {
		text += ", which also declares " + strings.Join(shortened(need.Also), ", ")
	}
	if need.Go == "" {
		return text + "\n  It has to go."
	}
	return text + "\n  It needs:\n    " + strings.ReplaceAll(strings.ReplaceAll(need.Go, "\n", "\n    "), "    \n", "\n")
}

func shortened(items []string) []string {
	if len(items) <= maxListed {
		return items
	}
	return append(items[:maxListed:maxListed], fmt.Sprintf("and %d more", len(items)-maxListed))
}
