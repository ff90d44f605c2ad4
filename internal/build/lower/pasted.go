package lower

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/model/problem"
)

// A Go string is only text, so "${var.name}" pasted from HCL reaches the engine as
// those very characters. That is what a shell script or a policy wants of "${HOME}",
// and hardly ever what is meant where the name is that of a block.

// A pastedText is a literal string with what looks like an interpolation.
type pastedText struct {
	block *block
	line  int
	text  string
}

func (l *lowering) notePasted(text string) {
	if strings.Contains(text, "${") && !l.block.Unchecked && !slices.Contains(l.path, "description") {
		l.stack.pasted = append(l.stack.pasted, pastedText{l.block, l.line, text})
	}
}

var (
	interpolation = regexp.MustCompile(`\$\{[^{}]*\}`)
	dottedName    = regexp.MustCompile(`[\pL_][\pL\d_-]*(\.[\pL_][\pL\d_-]*)+`)
)

// warnOfPasted points out each interpolation in a literal that names something which
// the engine could have filled in.
func (s *stack) warnOfPasted() {
	for _, pasted := range s.pasted {
		for _, found := range interpolation.FindAllString(pasted.text, -1) {
			if !slices.ContainsFunc(dottedName.FindAllString(found, -1), func(name string) bool { return s.isInScope(name, pasted.block) }) {
				continue
			}
			p := s.run.problemAt(pasted.block.Site, pasted.line, pasted.block.Name(),
				"%s in a Go string is plain text, and is not filled in; use tf.Sprintf with %%s and the value, or synth.Unchecked if the text is meant", found)
			p.Severity = problem.Warning
			s.run.problems = append(s.run.problems, p)
		}
	}
}

// isInScope reports whether a dotted name starts with something that a block can refer to.
func (s *stack) isInScope(name string, b *block) bool {
	names := strings.Split(name, ".")
	address := strings.Join(names[:min(len(names), language.AddressLength(names[0]))], ".")
	switch address {
	case "path.module", "path.root", "path.cwd", "terraform.workspace":
		return true
	case "each.key", "each.value", "count.index":
		return b.Repeat != nil
	}
	return s.model.Declares(address)
}
