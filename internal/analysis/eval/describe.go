package eval

import (
	"fmt"
	"slices"
	"strings"

	hashicorp "github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/internal/language"
)

// Masked is how a secret is shown.
const Masked = "(sensitive)"

// Nameless is how a value is written of which nothing is known. Two fingerprints
// that hold it may be equal although their values are not.
const Nameless = "(unknown)"

// longestTerm is the most bytes in which an unknown value is written. Unknown
// values share their operands, so the whole text could be of any length.
const longestTerm = 240

// Describe writes a value on one line, much as HCL would. An unknown part is
// the reference or the operation that makes it, and a secret is masked.
func Describe(value cty.Value) string {
	w := writer{masks: true, name: Reference.String}
	return w.value(value)
}

// Fingerprint returns a text that is the same for two values only if they are
// equal, or are made in the same way from the same things. It spells a
// reference as name does. It holds secrets, so it is not for showing.
//
// A result that differs on every run, such as that of uuid(), still has one fingerprint.
func Fingerprint(value cty.Value, name func(Reference) string) string {
	return NewFingerprinter(name).Of(value)
}

type writer struct {
	masks bool
	name  func(Reference) string

	// Only for Fingerprint:
	fingerprints map[*note]*fingerprint
	names        []naming // those in the note that is being spelled
}

func (w *writer) value(value cty.Value) string {
	text := w.byParts(value)
	if !w.masks && value.IsKnown() && isResult(value) && strings.Contains(text, Nameless) {
		return w.term(noteOf(value)) // only the operation says what those parts are
	}
	return text
}

func (w *writer) byParts(value cty.Value) string {
	if w.masks && IsSensitive(value) {
		return Masked
	}
	bare, _ := value.Unmark()
	typ := bare.Type()
	switch {
	case !bare.IsKnown():
		return w.term(noteOf(value))
	case bare.IsNull():
		return "null"
	case typ.IsPrimitiveType():
		return literal(bare)
	case typ.IsSetType() && !bare.IsWhollyKnown():
		return w.set(value)
	case IsSequence(typ):
		return "[" + strings.Join(w.values(bare.AsValueSlice()), ", ") + "]"
	case bare.LengthInt() == 0:
		return "{}"
	}
	var entries []string
	for key, element := range bare.Elements() {
		name := key.AsString()
		if !language.IsIdentifier(name) {
			name = literal(key)
		}
		entries = append(entries, name+" = "+w.value(element))
	}
	return "{ " + strings.Join(entries, ", ") + " }"
}

func literal(value cty.Value) string {
	if value.Type() == cty.Number {
		return value.AsBigFloat().Text('f', -1)
	}
	return string(hashicorp.TokensForValue(value).Bytes())
}

func (w *writer) values(values []cty.Value) []string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = w.value(value)
	}
	return texts
}

// set writes a set with unknown elements, which have passed their notes on to it.
func (w *writer) set(set cty.Value) string {
	bare, marks := set.Unmark()
	var texts []string
	for mark := range marks {
		if from, ok := mark.(influence); ok && from.isUnknown() {
			texts = append(texts, w.term(from.note))
		}
	}
	slices.Sort(texts)
	for _, element := range bare.Elements() {
		if element.IsKnown() {
			texts = append(texts, w.value(element))
		}
	}
	return "toset([" + strings.Join(slices.Compact(texts), ", ") + "])"
}

// isUnknown reports whether the note is that of a value that is not wholly known.
func (n *note) isUnknown() bool { return n.cause != "" || n.operation != "" || n.operands != nil }

func (w *writer) term(n *note) string {
	if n == nil {
		return Nameless
	}
	if !w.masks {
		return w.fingerprint(n)
	}
	// The text is the same for every caller, so a long chain is spelled once.
	if n.shown == "" {
		n.shown = w.spell(n)
		if len(n.shown) > longestTerm && n.operation != "" {
			n.shown = strings.ToValidUTF8(n.shown[:longestTerm], "") + "..."
		}
	}
	return n.shown
}

func (w *writer) spell(n *note) string {
	switch {
	case n.reference.Instance != "":
		text := w.name(n.reference)
		w.use(naming{n.reference, text})
		return text
	case n.operation == "":
		return n.name
	case n.operation == "defaults" && w.masks: // a reader has no use for their digest
		return w.value(n.operands[0])
	case n.operation == "template":
		return w.template(n.operands)
	case n.operation == "[]":
		return w.part(n.operands[0], n.operands[1])
	}
	if w.masks {
		if text := w.loopPart(n); text != "" {
			return text
		}
	}
	operands := w.values(n.operands)
	switch {
	case n.operation == "?":
		return fmt.Sprintf("(%s ? %s : %s)", operands[0], operands[1], operands[2])
	case len(operands) > 1 && strings.ContainsAny(n.operation, "+-*/%<>=&|"):
		return "(" + strings.Join(operands, " "+n.operation+" ") + ")"
	}
	return n.operation + "(" + strings.Join(operands, ", ") + ")"
}

func (w *writer) part(collection, key cty.Value) string {
	if !key.ContainsMarked() && key.IsWhollyKnown() {
		return w.value(collection) + Step(key)
	}
	text := w.value(key)
	if collection.Type().IsSetType() && !w.masks {
		// An element of a set is its own key. Only a loop reaches it, and that takes all of them.
		text = strings.ReplaceAll(text, Nameless, "?")
	}
	return w.value(collection) + "[" + text + "]"
}

func (w *writer) template(pieces []cty.Value) string {
	var text strings.Builder
	for _, piece := range pieces {
		written := w.value(piece)
		if quoted, ok := strings.CutPrefix(written, `"`); ok && strings.HasSuffix(quoted, `"`) {
			text.WriteString(strings.TrimSuffix(quoted, `"`))
		} else {
			text.WriteString("${" + written + "}")
		}
	}
	return `"` + text.String() + `"`
}

// Step writes the step to the element with a known key, as in .name, ["a b"] or [0].
func Step(key cty.Value) string {
	if key.Type() == cty.String && language.IsIdentifier(key.AsString()) {
		return "." + key.AsString()
	}
	return Key(key)
}

// Key writes a known key in brackets, as in the address of an instance.
func Key(key cty.Value) string { return "[" + literal(key) + "]" }

// Path writes the steps to a part of a value. A step into a set is [*].
func Path(path cty.Path) string {
	var text strings.Builder
	for _, step := range path {
		switch step := step.(type) {
		case cty.GetAttrStep:
			text.WriteString(Step(cty.StringVal(step.Name)))
		case cty.IndexStep:
			if key := Plain(step.Key); key.IsKnown() && !key.IsNull() && key.Type().IsPrimitiveType() {
				text.WriteString(Step(key))
			} else {
				text.WriteString("[*]")
			}
		}
	}
	return text.String()
}
