package lower

import (
	"slices"

	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
)

func (s *stack) report(b *block, format string, args ...any) {
	s.run.report(b.Site, 0, b.name(), format, args...)
}

// name is how messages call a block.
func (b *block) name() string {
	if b.Address == "" {
		return b.Type
	}
	return b.Address
}

// checkDeclarations checks where and under what names the blocks are declared.
func (s *stack) checkDeclarations() {
	reported := map[string]bool{}
	for _, p := range s.Reported() {
		s.run.report(p.Site, 0, p.Address, "%s", p.Message)
		reported[p.Address] = true
	}
	for _, b := range s.blocks {
		s.checkNames(b)
		s.checkNotHandWritten(b)
		first := s.declared[b.Address]
		if first != nil && first != b && !hclfile.IsOverride(b.file.name) && s.loadedTogether(first.file, b.file) {
			s.report(b, "it is already declared at %s; give one of them another name", s.run.position(first.Site, 0))
		}
		if !reported[b.Address] {
			s.checkRepeat(b)
		}
	}
}

func (s *stack) checkNames(b *block) {
	if !expr.IsIdentifier(b.Type) {
		s.report(b, "%q is not a valid block type; %s", b.Type, nameRule)
	}
	if b.Unchecked && b.Type != "local" {
		return
	}
	for _, label := range b.Labels {
		if b.Address != "" && !expr.IsIdentifier(label) {
			s.report(b, "%q is not a valid name; %s", label, nameRule)
		}
	}
	if b.Type == "variable" && len(b.Labels) == 1 && expr.IsReservedVariable(b.Labels[0]) {
		s.report(b, "module blocks reserve the name %q; give the variable another one", b.Labels[0])
	}
}

const nameRule = "start with a letter or an underscore, and use only letters, digits, underscores and dashes"

func (s *stack) checkRepeat(b *block) {
	allowedClosures := 0
	if b.Repeat != nil {
		allowedClosures = 1
		repeatable := []string{"resource", "data", "ephemeral", "action", "module"}
		if b.Repeat.Name == "for_each" {
			repeatable = append(repeatable, "import", "provider")
		}
		if !slices.Contains(repeatable, b.Type) {
			s.report(b, "a %s cannot have %s; use a Go loop, or tf.For in its value", b.Type, b.Repeat.Name)
		}
	}
	if b.Site.Closures > allowedClosures {
		s.report(b, "it is declared inside a closure that does not return it, so it would be created once, unconditionally; "+
			"move it out, or give it a tf.Count or tf.ForEach of its own")
	}
}
