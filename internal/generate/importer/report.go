package importer

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// A Report tells what an import did.
type Report struct {
	Project     string `json:"project"`
	Directories int    `json:"directories"`
	Files       int    `json:"files"`
	Blocks      int    `json:"blocks"`

	// Typed is the share of the arguments of resources and data sources that are typed fields.
	Typed Share `json:"typed_arguments"`

	Proof    *Proof   `json:"proof"`             // nil if it was skipped
	Folding  *Folding `json:"folding,omitempty"` // nil if the directories have nothing worth folding
	Notes    []Note   `json:"notes"`
	Failures []string `json:"failures"` // why directories were left out

	// Limited has the packages of bindings that hold only the types in use.
	Limited []string `json:"limited_bindings"`
	get     string   // the command that adds other types
}

// A Proof compares what the new Go synthesizes with the input, which has the same meaning.
type Proof struct {
	Comments Share `json:"comments_kept"`
	Lines    Share `json:"lines_unchanged"` // against the input as fmt spaces it; JSON has none

	// Converted counts the JSON files. The meaning of each was compared with tfgo's own
	// conversion of it to native syntax, for which the proof cannot vouch.
	Converted int `json:"json_files_converted,omitempty"`
}

// A Folding tells what folding saves.
type Folding struct {
	Done      bool  `json:"done"` // false if it was not asked for
	Functions int   `json:"functions"`
	Saved     Share `json:"saved"` // an estimate, in characters of Go
}

// isWorthTelling keeps the report from offering a saving of 0%.
func (f *Folding) isWorthTelling() bool { return f.Done || 100*f.Saved.Part >= f.Saved.Whole }

func (f *Folding) String() string {
	percent, functions := 100*f.Saved.Part/f.Saved.Whole, count(f.Functions, "function", "functions")
	if f.Done {
		return fmt.Sprintf("the Go is about %d%% smaller, with %s for what directories have in common", percent, functions)
	}
	return fmt.Sprintf("--fold would make the Go about %d%% smaller, with %s for what directories have in common", percent, functions)
}

func (p *Proof) String() string {
	text := "  meaning          the same\n"
	if p.Converted > 0 {
		text = "  meaning          the same as tfgo's own conversion of the JSON, which this does not check; compare a plan before and after\n"
	}
	text += fmt.Sprintf("  comments kept    %s\n", p.Comments)
	switch {
	case p.Converted == 0:
		text += fmt.Sprintf("  lines unchanged  %s\n", p.Lines)
	case p.Lines.Whole > 0:
		text += fmt.Sprintf("  lines unchanged  %s, outside the JSON\n", p.Lines)
	}
	return text
}

// A Share is a part of a whole.
type Share struct {
	Part  int `json:"part"`
	Whole int `json:"whole"`
}

func (s Share) String() string {
	if s.Whole == 0 {
		return "none in the input"
	}
	if s.Part == s.Whole {
		return fmt.Sprintf("all %d", s.Whole)
	}
	return fmt.Sprintf("%d of %d (%.1f%%)", s.Part, s.Whole, float64(s.Part*1000/s.Whole)/10)
}

// A Note is something about the input that its owner should know.
type Note struct {
	Kind    NoteKind `json:"kind"`
	File    string   `json:"file"`
	Line    int      `json:"line,omitempty"`
	Address string   `json:"address,omitempty"`
	Text    string   `json:"text"`

	// followsFromNoSchema is set if a note of the kind NoSchema has the cause.
	followsFromNoSchema bool
}

// A NoteKind is the subject of a Note.
type NoteKind string

// The kinds of Note.
const (
	NoSchema NoteKind = "no_schema" // a provider has no bindings
	Untyped  NoteKind = "untyped"   // something went through structured but untyped Go
	Mismatch NoteKind = "mismatch"  // a block is at odds with its schema or its directory, and is synth.Unchecked
	Secret   NoteKind = "secret"    // a sensitive argument holds a literal, now in tf.Plaintext
	Retire   NoteKind = "retire"    // a JSON file has to be removed before synthesis
)

func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}

func (n Note) String() string {
	where := n.File
	if n.Line > 0 {
		where = fmt.Sprintf("%s:%d", where, n.Line)
	}
	if n.Address != "" {
		where += ": " + n.Address
	}
	return where + ": " + n.Text
}

func (t *tree) report() *Report {
	r := &Report{Notes: []Note{}, Failures: []string{}, Limited: []string{}, Folding: t.folding}
	for _, err := range t.failures() {
		r.Failures = append(r.Failures, err.Error())
	}
	for _, d := range t.imported() {
		r.Directories++
		r.Typed.Part += d.pkg.TypedArguments
		r.Typed.Whole += d.pkg.Arguments
		for i, s := range d.sources {
			r.Files++
			r.Blocks += len(d.Model.Files[i].Body.Items)
			if s.isJSON() {
				r.Notes = append(r.Notes, Note{Kind: Retire, File: filepath.ToSlash(d.diskPath(s.name)), Text: "it is replaced by " + s.output()})
			}
		}
		r.Notes = append(r.Notes, d.notes...)
	}
	slices.SortStableFunc(r.Notes, func(a, b Note) int { return cmp.Or(strings.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line)) })
	r.Notes = slices.Compact(r.Notes)
	return r
}
