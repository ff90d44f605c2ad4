package importer

import (
	"fmt"
	"slices"
	"strings"
)

// A section is the part of a report with one kind of note.
type section struct {
	kind    NoteKind
	heading string
	// asksForAction is set if each note needs a look, so that like ones are not put on one line.
	asksForAction bool
	// maxLines is the most lines of notes, or 0 for any number.
	maxLines int
	// rest says where the notes are that do not fit.
	rest string
}

// sections has first what the user has to act on.
var sections = []section{
	{kind: Retire, heading: "Remove these JSON files, and whatever writes them, before you run tfgo synth", asksForAction: true},
	{
		kind: Secret, heading: "Literals in sensitive places, wrapped in tf.Plaintext; move any secret into a variable",
		asksForAction: true, maxLines: 10, rest: "; search the Go for Plaintext",
	},
	{
		kind: Mismatch, heading: "Not as the bindings or the engines expect, so marked synth.Unchecked",
		maxLines: 5, rest: "; search the Go for Unchecked",
	},
	{kind: NoSchema, heading: "Providers with no schema, whose blocks are untyped Go", maxLines: 10},
	{kind: Untyped, heading: "Written as untyped Go, which needs no action", maxLines: 5},
}

// String returns the report for a terminal, without the failures. The JSON has every note.
func (r *Report) String() string {
	var b strings.Builder
	fmt.Fprintf(&b, "Imported %s into %s: %s, %s.\n", count(r.Directories, "directory", "directories"), r.Project,
		count(r.Files, "file", "files"), count(r.Blocks, "block", "blocks"))
	if r.Proof != nil {
		b.WriteString(r.Proof.String())
	}
	fmt.Fprintf(&b, "  typed arguments  %s\n", r.Typed)
	if r.Folding != nil && r.Folding.isWorthTelling() {
		fmt.Fprintf(&b, "  folding          %s\n", r.Folding)
	}
	for _, s := range sections {
		b.WriteString(s.text(r.Notes))
	}
	if len(r.Limited) > 0 {
		fmt.Fprintf(&b, "\nThe bindings of %s have only the types in use. When your Go names another, run `%s`.\n", strings.Join(r.Limited, ", "), r.get)
	}
	if r.Directories > 0 {
		fmt.Fprintf(&b, "\nNext, `tfgo synth %s` hands the .tf files over to the Go.\n", quotedPath(r.Project))
	}
	return b.String()
}

// text returns the section with a blank line before it, or "" if it has no notes.
func (s section) text(notes []Note) string {
	groups := s.groups(notes)
	if len(groups) == 0 {
		return ""
	}
	var b strings.Builder
	fmt.Fprintf(&b, "\n%s:\n", s.heading)
	for i, group := range groups {
		if i == s.maxLines && s.maxLines > 0 {
			fmt.Fprintf(&b, "  and %d more%s\n", len(slices.Concat(groups[i:]...)), s.rest)
			break
		}
		fmt.Fprintf(&b, "  %s", group[0])
		if len(group) > 1 {
			fmt.Fprintf(&b, " (and %d more like it)", len(group)-1)
		}
		b.WriteString("\n")
	}
	return b.String()
}

// groups returns the notes of each line of the section.
func (s section) groups(notes []Note) [][]Note {
	var groups [][]Note
	byText := map[string]int{}
	for _, note := range notes {
		if note.Kind != s.kind || note.followsFromNoSchema {
			continue
		}
		i, found := byText[note.Text]
		if !found || s.asksForAction {
			i = len(groups)
			byText[note.Text] = i
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], note)
	}
	return groups
}
