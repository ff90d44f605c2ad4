package moves

import (
	"bytes"
	"errors"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/project/gofiles"
)

// An editor holds a project's Go files, and what is to be inserted in them.
type editor struct {
	files []*goFile
	err   error
}

// A goFile is one Go file of the project.
type goFile struct {
	name   string
	text   []byte
	syntax *ast.File
	synth  string // the name under which it imports package synth, or ""

	insertions []insertion
}

type insertion struct {
	offset int
	text   string
}

func newEditor(project fs.FS) *editor {
	e := &editor{}
	for _, name := range gofiles.List(project) {
		text, err := fs.ReadFile(project, name)
		e.err = errors.Join(e.err, err)
		e.add(name, text)
	}
	return e
}

// add returns nil for a file that does not parse. The program has been built, so that is no part of it.
func (e *editor) add(name string, text []byte) *goFile {
	syntax, err := parser.ParseFile(token.NewFileSet(), name, text, parser.SkipObjectResolution)
	if err != nil {
		return nil
	}
	f := &goFile{name: name, text: text, syntax: syntax}
	for _, spec := range syntax.Imports {
		if gofiles.ImportPath(spec) == gotype.SynthPath {
			f.synth = "synth"
			if spec.Name != nil {
				f.synth = spec.Name.Name
			}
		}
	}
	e.files = append(e.files, f)
	return f
}

func (f *goFile) offset(position token.Pos) int { return int(position - f.syntax.FileStart) }

func (f *goFile) insert(offset int, text string) {
	f.insertions = append(f.insertions, insertion{offset, text})
}

// movedFile returns the moved.go of the package that holds a file, with package synth imported.
func (e *editor) movedFile(sibling *goFile) *goFile {
	name := path.Join(path.Dir(sibling.name), goFileName)
	var f *goFile
	if i := slices.IndexFunc(e.files, func(f *goFile) bool { return f.name == name }); i >= 0 {
		f = e.files[i]
	} else {
		f = e.add(name, []byte("package "+sibling.syntax.Name.Name+"\n"))
	}
	if f.synth == "" {
		f.synth = "synth"
		f.insert(f.offset(f.syntax.Name.End()), fmt.Sprintf("\n\nimport %q", gotype.SynthPath))
	}
	return f
}

// result returns the new text of each file that has insertions.
func (e *editor) result() (map[string][]byte, error) {
	changes := map[string][]byte{}
	for _, f := range e.files {
		if len(f.insertions) == 0 {
			continue
		}
		text, err := f.edited()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", f.name, err)
		}
		changes[f.name] = text
	}
	return changes, nil
}

// edited formats the file only if it gets new lines, and keeps its line endings.
func (f *goFile) edited() ([]byte, error) {
	slices.SortStableFunc(f.insertions, func(a, b insertion) int { return a.offset - b.offset })
	var text []byte
	done := 0
	for _, next := range f.insertions {
		text = append(append(text, f.text[done:next.offset]...), next.text...)
		done = next.offset
	}
	text = append(text, f.text[done:]...)

	newline, crlf := []byte("\n"), []byte("\r\n")
	if bytes.Count(text, newline) == bytes.Count(f.text, newline) {
		return text, nil
	}
	text, err := format.Source(text)
	if bytes.Contains(f.text, crlf) {
		text = bytes.ReplaceAll(bytes.ReplaceAll(text, crlf, newline), newline, crlf)
	}
	return text, err
}
