package hclfile

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"

	"github.com/tfgo-dev/tfgo/internal/model/problem"
)

// maxErrors is how many problems of one file are worth reading.
const maxErrors = 20

// An Error is one problem in a file.
type Error struct {
	File string
	Line int // zero when the problem is with the whole file
	What string
	Fix  string
}

func (e *Error) Error() string {
	text := e.File
	if e.Line > 0 {
		text += fmt.Sprintf(":%d", e.Line)
	}
	text += ": " + e.What
	if e.Fix != "" {
		text += "; " + e.Fix
	}
	return text
}

// As lets errors.As read the error as a problem.
func (e *Error) As(target any) bool {
	p, ok := target.(*problem.Problem)
	if ok {
		*p = problem.Problem{Summary: e.What, Fix: e.Fix, Origins: []problem.Position{{File: e.File, Line: e.Line}}}
	}
	return ok
}

func errorAt(src []byte, filename string, offset int, what, fix string) error {
	return &Error{File: filename, Line: lineAt(src, offset), What: what, Fix: fix}
}

func lineAt(src []byte, offset int) int { return 1 + bytes.Count(src[:offset], []byte("\n")) }

const upgradeHint = `Terraform 0.11 allowed this: "terraform 0.12upgrade", in Terraform 0.12, rewrites such files`

// oldSyntax holds the summaries that HCL gives to what only Terraform 0.11 accepted.
var oldSyntax = map[string]bool{
	"Invalid argument name":                    true, // tags { "a/b" = 1 }
	"Unexpected comma after argument":          true, // a = 1, b = 2
	"Invalid single-argument block definition": true, // tags { a = 1, b = 2 }
	"Invalid legacy index syntax":              true, // a.0.0
}

// Errors joins the errors among HCL's diagnostics, the first of each line, or
// returns nil if there is none.
func Errors(diags hcl.Diagnostics) error {
	type fileLine struct {
		file string
		line int
	}
	var errs []error
	seen := map[fileLine]bool{}
	for _, diag := range diags {
		var at fileLine
		if diag.Subject != nil {
			at = fileLine{diag.Subject.Filename, diag.Subject.Start.Line}
		}
		if diag.Severity != hcl.DiagError || seen[at] {
			continue
		}
		seen[at] = true
		if len(errs) == maxErrors {
			errs = append(errs, &Error{File: at.file, Line: at.line, What: "more errors follow"})
			break
		}
		fix := strings.Join(strings.Fields(diag.Detail), " ")
		if oldSyntax[diag.Summary] {
			fix += " " + upgradeHint
		}
		errs = append(errs, &Error{File: at.file, Line: at.line, What: diag.Summary, Fix: fix})
	}
	return errors.Join(errs...)
}

// nameCharacters says which character HCL refuses, since it may be one that an
// editor does not show, such as a no-break space.
func nameCharacters(diags hcl.Diagnostics, src []byte) {
	for _, diag := range diags {
		if diag.Summary != "Invalid character" {
			continue
		}
		if r, _ := utf8.DecodeRune(diag.Subject.SliceBytes(src)); r > '~' || r < ' ' {
			diag.Summary = fmt.Sprintf("the character %#U is outside a string or comment, in column %d", r, diag.Subject.Start.Column)
			diag.Detail = "remove it, or type a plain space or quote in its place"
		}
	}
}

// checkMergeMarker refuses a line that starts at offset with one of git's conflict markers.
func checkMergeMarker(src []byte, filename string, offset int) error {
	if offset > 0 && src[offset-1] != '\n' {
		return nil
	}
	for _, marker := range []string{"<<<<<<<", "|||||||", "=======", ">>>>>>>"} {
		if bytes.HasPrefix(src[offset:], []byte(marker)) {
			return errorAt(src, filename, offset, "merge conflict marker "+marker, "resolve the conflict and remove the markers")
		}
	}
	return nil
}

func tooDeep(src []byte, filename string, offset int) error {
	what := fmt.Sprintf("nested deeper than the limit of %d levels", MaxNesting)
	return errorAt(src, filename, offset, what, "move inner parts into locals")
}
