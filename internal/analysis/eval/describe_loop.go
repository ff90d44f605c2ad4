package eval

import "github.com/zclconf/go-cty/cty"

// loopPart writes the unknown result of a loop or a splat, or what one binds,
// much as HCL would. It returns "" for any other operation. The text leaves
// things out, so it is for a reader and not for a fingerprint.
func (w *writer) loopPart(n *note) string {
	operands := n.operands
	switch {
	case n.cause != "": // a call of a function that tfgo does not know, whatever its name
		return ""
	case n.operation == "element" && len(operands) == 1: // with two, it is the function
		return w.value(operands[0]) + "[*]"
	case n.operation == "key":
		return "(a key of " + w.value(operands[0]) + ")"
	case n.operation == "for" && len(operands) == 1: // a splat, whose item has the [*]
		return w.value(operands[0])
	case n.operation == "for" && len(operands) == 2:
		return `"%{for _ in ` + w.value(operands[0]) + `}...%{endfor}"`
	case n.operation == "for" || n.operation == "group":
		return w.forExpression(operands[0], operands[1], operands[2], operands[3])
	}
	return ""
}

// forExpression writes a loop from its collection, and from the tuples of what its rounds gave.
func (w *writer) forExpression(collection, tests, keys, values cty.Value) string {
	text := "for _ in " + w.value(collection) + " : "
	hasKeys := keys.LengthInt() > 0
	if hasKeys {
		text += w.onlyRound(keys) + " => "
	}
	text += w.onlyRound(values)
	if tests.LengthInt() > 0 {
		text += " if " + w.onlyRound(tests)
	}
	if hasKeys {
		return "{ " + text + " }"
	}
	return "[" + text + "]"
}

// onlyRound writes what a loop's one round gave, or dots if there were more or none.
func (w *writer) onlyRound(rounds cty.Value) string {
	if rounds.LengthInt() != 1 {
		return "..."
	}
	return w.value(rounds.AsValueSlice()[0])
}
