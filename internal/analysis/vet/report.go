package vet

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/model/problem"
)

// A Report is the results of several stacks.
type Report struct {
	entries []entry
	stacks  int
	vetted  int
}

type entry struct {
	stack string
	Finding
}

// Add adds the result of a stack. Locate says how to show each position.
func (r *Report) Add(stack string, result Result, locate func(problem.Position) problem.Position) {
	r.stacks++
	r.vetted += result.Vetted
	var entries []entry
	for _, f := range result.Findings {
		f.Origins = slices.Clone(f.Origins)
		f.Trail = slices.Clone(f.Trail)
		for n := range f.Origins {
			f.Origins[n] = locate(f.Origins[n])
		}
		for n := range f.Trail {
			f.Trail[n].At = locate(f.Trail[n].At)
		}
		entries = append(entries, entry{stack, f})
	}
	// A provider gives its diagnostics in any order.
	slices.SortFunc(entries, func(a, b entry) int {
		return cmp.Or(a.Position().Compare(b.Position()), cmp.Compare(a.Address, b.Address), cmp.Compare(a.Argument, b.Argument), cmp.Compare(a.Summary, b.Summary))
	})
	r.entries = append(r.entries, entries...)
}

// Count returns the number of findings of a severity.
func (r *Report) Count(severity problem.Severity) int {
	count := 0
	for _, e := range r.entries {
		if e.Severity == severity {
			count++
		}
	}
	return count
}

// Summary says in one line how much was vetted, and what was found.
func (r *Report) Summary() string {
	found := "no problems"
	if len(r.entries) > 0 {
		found = counted(r.Count(problem.Error), "error") + ", " + counted(r.Count(problem.Warning), "warning")
	}
	return fmt.Sprintf("Vetted %s in %s: %s.", counted(r.vetted, "instance"), counted(r.stacks, "stack"), found)
}

func counted(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}

// Text returns the findings for a terminal.
func (r *Report) Text() string {
	var text strings.Builder
	for _, e := range r.entries {
		p := e.Problem
		p.Summary = r.message(e)
		p.Fix = "" // the message has it
		fmt.Fprintln(&text, p.Error())
	}
	return text.String()
}

// message returns a finding without its position and address, with a line for each detail.
func (r *Report) message(e entry) string {
	lines := []string{strings.Join(strings.Fields(e.Message()), " ")}
	if e.Argument != "" {
		lines[0] = e.Argument + ": " + lines[0]
	}
	for _, step := range e.Trail {
		lines = append(lines, fmt.Sprintf("from %s (%s)", step.What, step.At))
	}
	if e.Others > 0 {
		lines = append(lines, "and in "+counted(e.Others, "more instance"))
	}
	if r.stacks > 1 {
		lines = append(lines, "in the stack "+e.stack)
	}
	return strings.Join(lines, "\n  ")
}

// GitHub reads these characters as the structure of a workflow command.
var (
	escapeMessage  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	escapeProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// GitHub returns the findings as annotations for GitHub Actions, which takes
// paths from the top of the repository.
func (r *Report) GitHub(top string) string {
	var text strings.Builder
	for _, e := range r.entries {
		properties := []string{"title=" + escapeProperty.Replace(cmp.Or(e.Address, "tfgo vet"))}
		if at := e.Position(); at.Line > 0 {
			absolute, _ := filepath.Abs(at.File) // with no working directory, the path stays as it is
			if relative, err := filepath.Rel(top, absolute); err == nil {
				at.File = relative
			}
			properties = append(properties, "file="+escapeProperty.Replace(filepath.ToSlash(at.File)), fmt.Sprint("line=", at.Line))
		}
		fmt.Fprintf(&text, "::%s %s::%s\n", e.Severity, strings.Join(properties, ","), escapeMessage.Replace(r.message(e)))
	}
	return text.String()
}

type jsonStep struct {
	What string `json:"what"`
	File string `json:"file"`
	Line int    `json:"line,omitzero"`
}

type jsonProblem struct {
	Severity string     `json:"severity"`
	Stack    string     `json:"stack"`
	Address  string     `json:"address,omitzero"`
	Argument string     `json:"argument,omitzero"`
	Message  string     `json:"message"`
	File     string     `json:"file,omitzero"`
	Line     int        `json:"line,omitzero"`
	Trail    []jsonStep `json:"trail,omitzero"`
	Others   int        `json:"more_instances,omitzero"`
}

// MarshalJSON implements json.Marshaler.
func (r *Report) MarshalJSON() ([]byte, error) {
	problems := []jsonProblem{}
	for _, e := range r.entries {
		p := jsonProblem{
			Severity: e.Severity.String(), Stack: e.stack, Address: e.Address, Argument: e.Argument, Message: e.Message(),
			File: filepath.ToSlash(e.Position().File), Line: e.Position().Line, Others: e.Others,
		}
		for _, step := range e.Trail {
			p.Trail = append(p.Trail, jsonStep{step.What, filepath.ToSlash(step.At.File), step.At.Line})
		}
		problems = append(problems, p)
	}
	return json.Marshal(struct {
		Instances int           `json:"instances"`
		Errors    int           `json:"errors"`
		Warnings  int           `json:"warnings"`
		Problems  []jsonProblem `json:"problems"`
	}{r.vetted, r.Count(problem.Error), r.Count(problem.Warning), problems})
}
