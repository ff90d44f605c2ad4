package eval

import (
	"cmp"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// Causes says why a value is not wholly known. Each cause completes the words
// "it depends on". They are sorted.
func Causes(value cty.Value) []string {
	if value.IsWhollyKnown() {
		return nil
	}
	var causes []string
	seen := map[*note]bool{}
	var search func(value cty.Value)
	search = func(value cty.Value) {
		eachNote(value, func(n *note) {
			if seen[n] {
				return
			}
			seen[n] = true
			if n.cause != "" {
				causes = append(causes, n.describeCause())
			}
			for _, operand := range n.operands {
				if !operand.IsWhollyKnown() {
					search(operand)
				}
			}
		})
	}
	search(value)
	slices.Sort(causes)
	return slices.Compact(causes)
}

// describeCause puts a reference before its cause, which then starts with "which".
func (n *note) describeCause() string {
	if n.reference.Instance == "" {
		return n.cause
	}
	return n.reference.String() + ", " + n.cause
}

// mostCauses is how many causes are enough to explain an unknown value.
const mostCauses = 3

// Why returns the first causes of an unknown value as words that complete "it depends on".
func Why(value cty.Value) string {
	causes := Causes(value)
	if len(causes) == 0 {
		return "what only an engine knows"
	}
	if len(causes) > mostCauses {
		causes = append(causes[:mostCauses], "more")
	}
	return strings.Join(causes, "; and on ")
}

// References returns what a value was read or computed from, through variables,
// locals and modules, whether it is known or not. They are sorted.
func References(value cty.Value) []Reference {
	var references []Reference
	seen := map[*note]bool{}
	var search func(value cty.Value)
	search = func(value cty.Value) {
		eachNote(value, func(n *note) {
			if seen[n] {
				return
			}
			seen[n] = true
			if n.reference.Instance != "" {
				references = append(references, n.reference)
				return
			}
			for _, operand := range n.operands {
				search(operand)
			}
		})
	}
	search(value)
	slices.SortFunc(references, func(a, b Reference) int {
		return cmp.Or(strings.Compare(a.Stack, b.Stack), strings.Compare(a.Instance, b.Instance), strings.Compare(a.Path, b.Path))
	})
	return slices.Compact(references)
}

// ReferenceOf returns the reference that a value is, if nothing has changed it since it was read.
func ReferenceOf(value cty.Value) (Reference, bool) {
	if n := noteOf(value); n != nil && n.reference.Instance != "" {
		return n.reference, true
	}
	return Reference{}, false
}

// OperationOf returns what Derive was given for an unknown value, or "".
func OperationOf(value cty.Value) (operation string, operands []cty.Value) {
	if n := noteOf(value); n != nil {
		return n.operation, n.operands
	}
	return "", nil
}

// eachNote visits the notes of a value and of its parts, and those that influenced them.
func eachNote(value cty.Value, visit func(*note)) {
	for mark := range deepMarks(value) {
		switch mark := mark.(type) {
		case *note:
			visit(mark)
		case influence:
			visit(mark.note)
		}
	}
}
