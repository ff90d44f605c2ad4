package model

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/model/hcljson"
	"github.com/tfgo-dev/tfgo/internal/model/problem"
)

// Schemas returns the schema of a resource, a data source or the like, or of a
// provider block. Module.ProviderOf says which provider that is.
type Schemas func(m *Module, b *Block) Schema

// Parse reads the files of the directory at a path, given by their base names.
// Schemas may be nil. A file that does not parse is left out, with a problem.
//
// In JSON only a schema tells a nested block from an object. Where there is
// none, Parse takes it for an object, with a warning.
func Parse(path string, sources map[string][]byte, schemas Schemas) (*Directory, problem.List) {
	var native []*File
	var problems problem.List
	documents := map[string]*hcljson.Document{}
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		filename := filepath.Join(path, name)
		if strings.HasSuffix(name, ".json") {
			document, err := hcljson.Parse(sources[name], filename)
			if err == nil {
				documents[filename] = document
			}
			problems = append(problems, problem.From(err)...)
			continue
		}
		f, found := parseNative(filename, sources[name])
		if f != nil {
			native = append(native, f)
		}
		problems = append(problems, found...)
	}

	// The JSON is read once to learn its providers, and then with their schemas.
	converted, jsonProblems := convert(documents, nil)
	d := NewDirectory(path, slices.Concat(native, converted))
	if schemas != nil && len(documents) > 0 {
		converted, jsonProblems = convert(documents, argumentsIn(d, schemas))
		d = NewDirectory(path, slices.Concat(native, converted))
	}
	if schemas != nil {
		d.Bind(schemas)
	}
	return d, append(problems, jsonProblems...)
}

func parseNative(filename string, src []byte) (*File, problem.List) {
	body, err := hclwrite.Parse(src, filename)
	if err != nil {
		return nil, problem.From(err)
	}
	return NewFile(filename, body)
}

func convert(documents map[string]*hcljson.Document, arguments hcljson.Arguments) ([]*File, problem.List) {
	var files []*File
	var problems problem.List
	for _, filename := range slices.Sorted(maps.Keys(documents)) {
		body, inSyntax := documents[filename].Native(arguments)
		f, inBlocks := NewFile(filename, body)
		files = append(files, f)
		problems = slices.Concat(problems, inSyntax, inBlocks)
	}
	return files, problems
}

// argumentsIn finds the schema of a block by its kind and labels.
func argumentsIn(d *Directory, schemas Schemas) hcljson.Arguments {
	d.Bind(schemas)
	key := func(kind string, labels []string) string { return kind + " " + strings.Join(labels, " ") }
	found := map[string]*gotype.Struct{}
	for _, f := range d.Files {
		for _, b := range f.Blocks {
			found[key(b.Kind, b.Labels)] = b.Schema.Arguments
		}
	}
	return func(kind string, labels []string) *gotype.Struct { return found[key(kind, labels)] }
}

// Bind gives its schema to each block that belongs to a provider.
func (d *Directory) Bind(schemas Schemas) {
	for _, m := range slices.Backward(d.Modules()) { // where the engines disagree, OpenTofu has the last word
		for _, b := range slices.Concat(m.Blocks, m.Duplicates, m.Strays) {
			if _, ok := b.ProviderConfig(); !ok {
				continue
			}
			schema := schemas(m, b)
			b.Schema = cmp.Or(schema, b.Schema)
			for _, part := range b.Parts {
				part.Schema = b.Schema
			}
		}
	}
	d.modules = [2]*Module{} // merged blocks are made again, with their schemas
}
