// Package migrate brings imported Go up to date when a project gets a library
// with stricter checks. Import marks each block that synthesis would refuse, so
// that any HCL comes back as it was. This package adds the marks that an earlier
// import had no reason to write.
package migrate

import (
	"context"
	"fmt"
	"go/ast"
	"go/token"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/generate/carry/gosrc"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/model/problem"
	"github.com/tfgo-dev/tfgo/internal/project"
	"github.com/tfgo-dev/tfgo/internal/project/program"
)

// IsDue reports whether a project has the first library, which had no model and
// fewer checks. Ask before the library is replaced.
func IsDue(projectDir string) bool {
	_, err := os.Stat(filepath.Join(projectDir, project.LibraryDir, "internal", "lower", "lower.go"))
	return err == nil
}

// Run marks each imported declaration that the project's library refuses, and
// lists them. What it synthesizes stays the same. Hand-written Go is left for its author.
func Run(ctx context.Context, projectDir string, report io.Writer) error {
	code, err := gosrc.Open(projectDir)
	if err != nil {
		return err
	}
	draft, err := program.RunDraft(ctx, projectDir)
	if err != nil {
		return ctx.Err() // a program that does not run is for synth to explain
	}
	marks := map[ast.Expr][]string{}
	var listing strings.Builder
	for _, p := range draft.Problems {
		declaration := importedDeclaration(code, p.Position())
		if declaration == nil || p.Severity != problem.Error {
			continue
		}
		mark := markFor(p)
		if !slices.Contains(marks[declaration], mark) {
			marks[declaration] = append(marks[declaration], mark)
		}
		at := problem.Position{File: program.Locate(projectDir, p.Position().File), Line: p.Position().Line}
		fmt.Fprintf(&listing, "  synth.%s: %s\n", mark, problem.New(p.Address, p.Summary, at))
	}
	if listing.Len() == 0 {
		return nil
	}
	edits := code.NewEdits()
	for declaration, names := range marks {
		synth := edits.Qualifier(declaration.Pos(), gotype.SynthPath, "synth")
		edits.Insert(declaration.Pos(), 0, gosrc.Plain(synth+strings.Join(names, "("+synth)+"("))
		edits.Insert(declaration.End(), 0, gosrc.Plain(strings.Repeat(")", len(names))))
	}
	changed, err := edits.Apply()
	if err != nil {
		return err
	}
	if _, err := project.WriteFiles(projectDir, changed); err != nil {
		return err
	}
	_, err = fmt.Fprintf(report, "The new checks refuse these imported blocks. Each is now marked, as import does, and is written as before. Look at each:\n%s", &listing)
	return err
}

// markFor returns the function of package synth that lets a block with a problem through.
func markFor(p problem.Problem) string {
	if strings.Contains(p.Fix, "tf.Plaintext") {
		return "Plaintext"
	}
	return "Unchecked"
}

// importedDeclaration returns the value of the package-level variable at a line
// of a file that import wrote, or nil.
func importedDeclaration(code *gosrc.Project, at problem.Position) ast.Expr {
	if !strings.HasSuffix(at.File, "_tf.go") && !strings.HasSuffix(at.File, "_tofu.go") {
		return nil
	}
	file := code.File(at.File)
	if file == nil {
		return nil
	}
	for _, decl := range file.Syntax.Decls {
		variables, ok := decl.(*ast.GenDecl)
		if !ok || variables.Tok != token.VAR {
			continue
		}
		for _, spec := range variables.Specs {
			values := spec.(*ast.ValueSpec).Values
			if len(values) == 1 && file.Line(spec.Pos()) <= at.Line && at.Line <= file.Line(spec.End()) {
				return values[0]
			}
		}
	}
	return nil
}
