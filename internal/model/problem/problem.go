// Package problem holds what is wrong with a configuration as data, until the
// moment it is printed.
package problem

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A Severity says whether a problem stops the work.
type Severity uint8

// The severities.
const (
	Error Severity = iota
	Warning
)

func (s Severity) String() string {
	if s == Warning {
		return "warning"
	}
	return "error"
}

// A Position is a line of Go or HCL. Line is 0 for the file as a whole.
type Position struct {
	File string
	Line int
}

func (p Position) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// Compare orders positions by file and line.
func (p Position) Compare(other Position) int {
	return cmp.Or(strings.Compare(p.File, other.File), cmp.Compare(p.Line, other.Line))
}

// A Problem is one thing that is wrong.
type Problem struct {
	Severity Severity
	Address  string // of the block that it is about, or ""
	Summary  string // what is wrong
	Fix      string // what to do about it, or ""
	// Origins has the line where it is, and then each call that led there, innermost first.
	Origins []Position
}

// New returns an error from a message of the form "what; fix".
func New(address, message string, origins ...Position) Problem {
	summary, fix, _ := strings.Cut(message, "; ")
	return Problem{Address: address, Summary: summary, Fix: fix, Origins: origins}
}

// Position returns the line where the problem is.
func (p Problem) Position() Position {
	if len(p.Origins) == 0 {
		return Position{}
	}
	return p.Origins[0]
}

// Message returns the summary with the fix.
func (p Problem) Message() string {
	if p.Fix == "" {
		return p.Summary
	}
	return p.Summary + "; " + p.Fix
}

// Error returns "file:line: address: what; fix", and a line for each caller.
func (p Problem) Error() string {
	var text strings.Builder
	if at := p.Position(); at.File != "" {
		text.WriteString(at.String() + ": ")
	}
	if p.Severity == Warning {
		text.WriteString("warning: ")
	}
	if p.Address != "" {
		text.WriteString(p.Address + ": ")
	}
	text.WriteString(p.Message())
	for i := 1; i < len(p.Origins); i++ {
		text.WriteString("\n  called from " + p.Origins[i].String())
	}
	return text.String()
}

func compare(a, b Problem) int {
	return cmp.Or(
		a.Position().Compare(b.Position()),
		strings.Compare(a.Address, b.Address),
		strings.Compare(a.Message(), b.Message()),
		slices.CompareFunc(a.Origins, b.Origins, Position.Compare),
	)
}

// A List is the problems of one run.
type List []Problem

// maxPrinted keeps a mistake inside a long loop from filling the terminal.
const maxPrinted = 200

// Sorted returns each distinct problem once, in order of position.
func (l List) Sorted() List {
	sorted := slices.SortedStableFunc(slices.Values(l), compare)
	return slices.CompactFunc(sorted, func(a, b Problem) bool { return compare(a, b) == 0 })
}

// Err returns the sorted list as an error, or nil if it has nothing worse than a warning.
func (l List) Err() error {
	if !slices.ContainsFunc(l, func(p Problem) bool { return p.Severity == Error }) {
		return nil
	}
	return l.Sorted()
}

func (l List) Error() string {
	var lines []string
	for _, p := range l[:min(len(l), maxPrinted)] {
		lines = append(lines, p.Error())
	}
	if len(l) > maxPrinted {
		lines = append(lines, fmt.Sprintf("and %d more problems", len(l)-maxPrinted))
	}
	return strings.Join(lines, "\n")
}

// From returns the problems in an error, which may join several. A part that is
// no problem becomes one with no position.
func From(err error) List {
	switch err := err.(type) {
	case nil:
		return nil
	case List:
		return err
	case interface{ Unwrap() []error }:
		var all List
		for _, part := range err.Unwrap() {
			all = append(all, From(part)...)
		}
		return all
	}
	if p, ok := errors.AsType[Problem](err); ok {
		return List{p}
	}
	return List{{Summary: err.Error()}}
}
