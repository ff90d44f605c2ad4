package synth

import "github.com/tfgo-dev/tfgo/internal/build/expr"

// A Rule edits or checks all that a stack declares. Package synth/rule makes them.
type Rule expr.Rule

// Use applies rules to the stack, and to the modules that it calls, in every
// synthesis. It may come before or after the declarations. Edits run in the
// order of their use, and all of them before any check.
func (s *Stack) Use(rules ...Rule) {
	for _, rule := range rules {
		if rule == nil {
			s.Errorf("a rule is nil; make it with package synth/rule")
		} else if model := s.required(); model != nil {
			model.Use(rule)
		}
	}
}
