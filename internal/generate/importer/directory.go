package importer

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/generate/bindgen"
	"github.com/tfgo-dev/tfgo/internal/generate/importer/translate"
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/model/problem"
)

// A directory is one Terraform module, and becomes one Go package. Its Model is
// nil if its files do not parse.
type directory struct {
	translate.Directory
	tree    *tree
	sources []*source // in order of name, as the files of the model are
	errs    []error
	notes   []Note

	started bool               // its translation has begun
	pkg     *translate.Package // once it is translated
}

func newDirectory(t *tree, name string) *directory {
	return &directory{tree: t, Directory: translate.Directory{
		Path: name, Providers: map[string]*bindgen.Bindings{}, Bindings: map[*model.Block]*bindgen.Bindings{},
		Callees: map[*model.Block]*translate.Module{}, Reads: map[*model.Block]*translate.Module{}, Unchecked: map[*model.Block]bool{},
	}}
}

// diskPath returns where a file of the directory is, or for "" the directory itself.
func (d *directory) diskPath(name string) string {
	return filepath.Join(d.tree.options.Dir, filepath.FromSlash(d.Path), name)
}

func (d *directory) segments() []string {
	if d.Path == "." {
		return nil
	}
	return strings.Split(d.Path, "/")
}

// fail records why the directory cannot be imported, at one of its files or at "".
func (d *directory) fail(name, format string, args ...any) {
	d.errs = append(d.errs, fmt.Errorf("%s: %s", d.diskPath(name), fmt.Sprintf(format, args...)))
}

// note adds a line to the report.
func (d *directory) note(kind NoteKind, address string, at problem.Position, text string) {
	d.notes = append(d.notes, Note{Kind: kind, File: filepath.ToSlash(at.File), Line: at.Line, Address: address, Text: text})
}

// translate writes the Go for every directory that can be imported. All are bound
// and checked first, since translation tells the model of types that are only Go's.
func (t *tree) translate() {
	t.namePackages()
	for _, d := range t.imported() {
		d.bindProviders()
	}
	t.findInstalled()
	for _, d := range t.imported() {
		d.check()
	}
	t.findRoots()
	t.checkStates()
	for _, d := range t.dirs {
		d.translate()
	}
}

// translate translates the directories that this one calls or reads, and then this one.
func (d *directory) translate() {
	if d.started || len(d.errs) > 0 {
		return
	}
	d.started = true
	d.bindCalls()
	d.bindReads()
	pkg := d.tree.project.Translate(&d.Directory)
	for _, p := range pkg.Untyped {
		d.note(Untyped, p.Address, p.Position(), p.Message())
	}
	for _, p := range pkg.Problems {
		d.errs = append(d.errs, p)
	}
	if len(d.errs) > 0 {
		return
	}
	for i, f := range pkg.Files {
		f.Link = d.sources[i].link
		f.Slashes = prefersSlashes(d.sources[i].native)
	}
	d.pkg = pkg
}

// prefersSlashes reports whether most lines that start with a comment use //.
func prefersSlashes(text []byte) bool {
	lead := 0
	for line := range bytes.Lines(text) {
		line = bytes.TrimSpace(line)
		if bytes.HasPrefix(line, []byte("//")) {
			lead++
		} else if bytes.HasPrefix(line, []byte("#")) {
			lead--
		}
	}
	return lead > 0
}
