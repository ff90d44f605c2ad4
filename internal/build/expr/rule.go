package expr

import (
	"reflect"
	"slices"
)

// A Rule is an edit or a check that a stack uses. Only package rule knows what
// is in it, so that a program with no rules links none of that code.
type Rule interface{ isRule() }

// RuleBase makes a Rule of the struct that embeds it.
type RuleBase struct{}

func (RuleBase) isRule() {}

// An Exception frees a block from a rule.
type Exception struct {
	Rule, Reason string
}

// ExceptionLead starts the comment that stands for an Exception. The rule's
// name, a colon and the reason follow.
const ExceptionLead = "Exception to the rule "

// Use adds a rule to the stack, unless it has it already.
func (s *Stack) Use(rule Rule) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !slices.Contains(s.rules, rule) {
		s.rules = append(s.rules, rule)
	}
}

// Rules returns the stack's own rules, in the order of their use.
func (s *Stack) Rules() []Rule {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.rules)
}

// StackIn returns the Stack that a *synth.Stack wraps, or nil for nil.
func StackIn(wrapper any) *Stack {
	pointer := reflect.ValueOf(wrapper)
	if pointer.IsNil() {
		return nil
	}
	return (*Stack)(pointer.Elem().FieldByName("model").Addr().UnsafePointer())
}
