package translate

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/generate/gocode"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/naming"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
	"github.com/tfgo-dev/tfgo/internal/model"
)

// isFreeName reports whether a variable of a name hides nothing that the Go needs.
func (p *Package) isFreeName(name string) bool { return gocode.IsPlainName(name) && !p.imports[name] }

// IsUnusedName reports whether the package's Go has no use for a name, not even in a closure.
func (p *Package) IsUnusedName(name string) bool {
	return p.isFreeName(name) && p.names[name] == 0 && !p.paramNames[name]
}

// NewName returns a name that the package's Go does not use yet.
func (p *Package) NewName(candidates ...string) string {
	return p.names.TakeIf(p.IsUnusedName, candidates...)
}

// Import chooses the name under which this package alone imports another.
func (p *Package) Import(importPath string, candidates ...string) {
	p.importNames[importPath] = p.NewName(candidates...)
}

// Drop removes the Go file of a file whose blocks other packages declare, which frees its name.
func (f *File) Drop() {
	f.GoName = ""
	delete(f.Package.names, f.Var.Text)
}

// reserveImports keeps variables from the names of the packages that the Go may use.
func (p *Package) reserveImports() {
	if p.project.typesPath != "" {
		p.imports[p.project.ImportName(p.project.typesPath)] = true
	}
	for _, b := range p.Providers {
		if b != nil {
			p.imports[p.project.ImportName(b.ImportPath)] = true
		}
	}
	for _, callee := range slices.AppendSeq(slices.Collect(maps.Values(p.Callees)), maps.Values(p.Reads)) {
		p.imports[p.project.ImportName(callee.Inputs.Package)] = true
		for name := range callee.imports {
			p.imports[name] = true
		}
	}
	for _, d := range p.decls {
		if d.kind() == "terraform" && len(syntax.Blocks(d.Block.Body, "backend")) > 0 {
			p.imports["backend"] = true
		}
	}
}

// namingOrder lists the kinds of block that have Go variables. Variables choose
// their names first, so that theirs are the most predictable.
var namingOrder = [][]string{{"variable"}, {language.Local}, {"module"}, {"resource"}, {"data"}, {"ephemeral", "action", "provider"}}

// nameDecls gives Go names to the declarations and the files.
func (p *Package) nameDecls() {
	p.reserveImports()
	for _, kinds := range namingOrder {
		for _, d := range p.decls {
			if slices.Contains(kinds, d.kind()) && (!d.Block.File.IsOverride() || d.Block.Check != nil) {
				d.Name = &gocode.Name{Text: p.names.TakeIf(p.isFreeName, NameCandidates(d.Block, naming.Unexported)...)}
			}
		}
	}
	goFiles := gocode.Names{}
	for _, f := range p.Files {
		name := p.names.TakeIf(p.isFreeName, naming.Unexported(f.Stem()), naming.Unexported(f.Stem()+"_file"))
		f.Var = &gocode.Name{Text: name}
		// The extension keeps the go command from reading meaning into the name, as it does into x_test.go.
		words := cmp.Or(strings.Join(naming.FileWords(f.Stem()), "_"), "file")
		f.GoName = goFiles.Take(words+"_"+path.Ext(f.Name)[1:]) + ".go"
	}
}

// Stem returns the file's name without its extension.
func (f *File) Stem() string { return strings.TrimSuffix(f.Name, path.Ext(f.Name)) }

// NameCandidates returns names for a block, the best first, as spell writes them in Go.
func NameCandidates(b *model.Block, spell func(hclName string) string) []string {
	var names []string
	switch b.Kind {
	case "variable":
		names = []string{b.Name(), b.Name() + "_var"}
	case language.Local, "module":
		names = []string{b.Name(), b.Name() + "_" + b.Kind}
	case "provider":
		names = []string{strings.TrimPrefix(b.Address, "provider.") + "_provider"}
	default:
		names = resourceNames(b.Kind, b.Labels[0], b.Name())
	}
	for i, name := range names {
		names[i] = spell(name)
	}
	return names
}

// resourceNames names aws_subnet.private private_subnet, and aws_vpc.this vpc.
func resourceNames(kind, resourceType, label string) []string {
	_, short, found := strings.Cut(resourceType, "_")
	if !found {
		short = resourceType
	}
	noun := short[strings.LastIndexByte(short, '_')+1:]
	full := label + "_" + short
	var names []string
	switch plain := strings.ReplaceAll(label, "-", "_"); {
	case slices.Contains([]string{"this", "main", "default", "example", "current", short}, plain):
		names = []string{short, full}
	case strings.HasSuffix("_"+plain, "_"+noun):
		names = []string{label, full}
	default:
		names = []string{full}
	}
	if kind != "resource" {
		return append(names, names[0]+"_"+kind, full+"_"+kind)
	}
	return append(names, label+"_"+resourceType)
}
