package eval

import (
	"cmp"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// A cause is one reason why a value is unknown.
type cause struct {
	text        string
	isReference bool
}

// keptCauses is the most causes that a value has. In a long chain of references,
// all of them would take quadratic time.
const keptCauses = 8

// Causes gives the first reasons why a value is not wholly known. Each completes
// the words "it depends on". Attributes that a provider decides come last.
func Causes(value cty.Value) []string {
	var texts []string
	for _, c := range causesOf(value) {
		texts = append(texts, c.text)
	}
	return texts
}

func causesOf(value cty.Value) []cause {
	if value.IsWhollyKnown() {
		return nil
	}
	var causes []cause
	eachNote(value, func(n *note) { causes = append(causes, n.allCauses()...) })
	return firstCauses(causes)
}

// allCauses returns the note's own cause with those of its operands.
func (n *note) allCauses() []cause {
	if n.causes != nil {
		return n.causes
	}
	causes := []cause{}
	switch {
	case n.cause == "":
	case n.reference.Instance == "":
		causes = append(causes, cause{n.cause, false})
	default:
		causes = append(causes, cause{n.reference.String() + ", " + n.cause, true})
	}
	for _, operand := range n.operands {
		causes = append(causes, causesOf(operand)...)
	}
	n.causes = firstCauses(causes)
	return n.causes
}

func firstCauses(causes []cause) []cause {
	slices.SortFunc(causes, func(a, b cause) int {
		switch {
		case a.isReference == b.isReference:
			return strings.Compare(a.text, b.text)
		case a.isReference:
			return 1
		}
		return -1
	})
	causes = slices.Compact(causes)
	return causes[:min(len(causes), keptCauses)]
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
