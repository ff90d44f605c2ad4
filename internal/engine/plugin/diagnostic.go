package plugin

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/zclconf/go-cty/cty"
	"google.golang.org/protobuf/encoding/protowire"
)

// A Diagnostic is a provider's objection or warning.
type Diagnostic struct {
	Warning bool
	Summary string
	Detail  string

	// Path leads to the argument. It may be empty, and it ends at a set, whose
	// elements the protocol cannot name.
	Path cty.Path
}

// setElement is how a path in a message names an element of a set: by all that it holds.
var setElement = regexp.MustCompile(`\[Value\(.*?\)\]`)

// String returns the summary and the detail as one line, in which paths quote no values.
func (d Diagnostic) String() string {
	text := d.Summary
	if d.Detail != "" {
		text += ": " + d.Detail
	}
	text = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
	if strings.Contains(text, "[Value(") {
		text = setElement.ReplaceAllString(text, "[*]")
	}
	return text
}

// SurePath returns the start of Path, as far as its names can be trusted. The old
// SDK for providers builds the paths of neighbours in shared memory, so that
// beyond five steps a path may lead to any of them.
func (d Diagnostic) SurePath() cty.Path {
	const sureSteps = 5
	return d.Path[:min(len(d.Path), sureSteps)]
}

// The numbers of the fields of a diagnostic and of its path.
const (
	diagnosticSeverity = 1
	diagnosticSummary  = 2
	diagnosticDetail   = 3
	diagnosticPath     = 4

	severityWarning = 2

	stepName  = 1
	stepKey   = 2
	stepIndex = 3
)

// decodeDiagnostics returns those that a response has in the field with a number.
func decodeDiagnostics(response []byte, wanted protowire.Number) []Diagnostic {
	var all []Diagnostic
	for number, value := range fields(response) {
		if number == wanted {
			all = append(all, Diagnostic{
				Warning: field(value.bytes, diagnosticSeverity).integer == severityWarning,
				Summary: string(field(value.bytes, diagnosticSummary).bytes),
				Detail:  string(field(value.bytes, diagnosticDetail).bytes),
				Path:    decodePath(field(value.bytes, diagnosticPath).bytes),
			})
		}
	}
	return all
}

func decodePath(message []byte) cty.Path {
	var path cty.Path
	for _, step := range fields(message) {
		for number, value := range fields(step.bytes) {
			switch number {
			case stepName:
				path = path.GetAttr(string(value.bytes))
			case stepKey:
				path = path.IndexString(string(value.bytes))
			case stepIndex:
				path = path.IndexInt(value.integer)
			}
		}
	}
	return path
}
