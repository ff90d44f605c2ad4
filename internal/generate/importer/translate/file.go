package translate

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/layout"
	"github.com/tfgo-dev/tfgo/internal/generate/gocode"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
	"github.com/tfgo-dev/tfgo/internal/model"
)

// A File is the Go for one file of HCL.
type File struct {
	Package *Package
	Model   *model.File
	Name    string // under which synthesis writes it
	Link    string // the target, if it is a symbolic link
	Slashes bool   // most of its comments start with //

	GoName string       // of its Go file; "" if other packages declare all its blocks
	Var    *gocode.Name // holds the *synth.File
	Items  []*Item
	End    hclwrite.Gap // after the line of the last item
}

// An Item is a top-level block. A locals block has a Decl for each value, and a
// check may have one for its data source before its own.
type Item struct {
	Block *hclwrite.Item
	Decls []*Decl
	Lead  hclwrite.Gap // from the end of the line before
	Trail hclwrite.Gap // the comments that end its last line
	Hint  string       // for where it stands among the blocks of other packages, or ""
}

func (p *Package) addFile(m *model.File) {
	f := &File{Package: p, Model: m, Name: strings.TrimSuffix(m.Name, ".json")}
	p.Files = append(p.Files, f)
	declsOf := p.declare(f)
	before := func(i int) hclwrite.Gap {
		if i == len(m.Body.Items) {
			return m.Body.Close
		}
		return m.Body.Items[i].Before
	}
	for i := range m.Body.Items {
		block := &m.Body.Items[i]
		item := &Item{Block: block, Decls: declsOf[block]}
		_, item.Lead = before(i).Split()
		item.Trail, f.End = before(i + 1).Split()
		if isLocals(block) {
			for j := range block.Body.Items {
				item.Decls = append(item.Decls, declsOf[&block.Body.Items[j]]...)
			}
		}
		f.Items = append(f.Items, item)
	}
	if len(f.Items) == 0 {
		f.End = m.Body.Close
	}
}

func isLocals(block *hclwrite.Item) bool {
	return block.Name == "locals" && len(block.Labels) == 0 && len(block.Body.Items) > 0
}

// declare adds the declarations of a file, and returns them by the item that is each one's.
func (p *Package) declare(f *File) map[*hclwrite.Item][]*Decl {
	byItem := map[*hclwrite.Item][]*Decl{}
	for _, b := range f.Model.Blocks {
		item := b.Item
		if b.Check != nil {
			if !standsApart(b) {
				continue
			}
			item = b.Check.Item
		}
		d := &Decl{Block: b, File: f}
		if repetition := d.repetition(); repetition != nil && repetition.Name == "count" {
			d.when = conditionalCount(b.Body)
		}
		if earlier := byItem[item]; len(earlier) > 0 {
			d.data = earlier[0]
		}
		byItem[item] = append(byItem[item], d)
		p.decls = append(p.decls, d)
		p.byBlock[b] = d
	}
	return byItem
}

// standsApart reports whether the data source of a check can be a declaration of its own.
func standsApart(data *model.Block) bool {
	check := data.Check
	return check.Language() != nil && data.Language() != nil && data.Repetition() == nil &&
		len(syntax.Blocks(check.Body, "data")) == 1 && syntax.Find(check.Body, "data") == nil
}

// IsLocals reports whether the item is a locals block with values.
func (item *Item) IsLocals() bool { return item.Decls[0].Block.Kind == language.Local }

// GoDecls returns the Go for the item. bind writes what stands before the call of
// a declaration, such as "var vpc = "; inside a group of locals, "var" is left out.
func (item *Item) GoDecls(bind func(*Decl) gocode.Code) []gocode.Decl {
	withStrays := func(lead hclwrite.Gap, d *Decl) hclwrite.Gap {
		if len(d.Strays) == 0 {
			return lead
		}
		return slices.Concat(gocode.OnNewLine(lead), d.Strays)
	}
	if !item.IsLocals() {
		var decls []gocode.Decl
		for _, d := range item.Decls {
			decls = append(decls, gocode.Decl{Lead: withStrays(hclwrite.BlankLine, d), Code: gocode.Seq{bind(d), d.Code}})
		}
		own := &decls[len(decls)-1]
		own.Lead = withStrays(item.Lead, item.Decls[len(decls)-1])
		own.Trail = item.Trail
		own.Hint = item.Hint
		return decls
	}
	group := &gocode.List{Head: gocode.Text("var "), Brackets: "()", Lines: true, Close: gocode.OnNewLine(item.Block.Body.Close)}
	group.Choose(layout.Inline, item.Block.Inline)
	lead := item.Lead
	for _, d := range item.Decls {
		group.Items = append(group.Items, gocode.Item{Before: gocode.OnNewLine(d.Block.Item.Before), Code: gocode.Seq{bind(d), d.Code}})
		lead = withStrays(lead, d)
	}
	return []gocode.Decl{{Lead: lead, Code: group, Trail: item.Trail, Hint: item.Hint}}
}

// Open returns the call that gives the file of a stack.
func (f *File) Open(stack string) gocode.Code {
	if f.Link != "" {
		return gocode.Call(gocode.Text(stack+".Link"), gocode.String(f.Name), gocode.String(f.Link))
	}
	return gocode.Call(gocode.Text(stack+".File"), gocode.String(f.Name))
}

// NewGoFile returns an empty file of the package.
func (p *Package) NewGoFile() *gocode.File {
	return &gocode.File{
		Package: path.Base(p.ImportPath), Path: p.ImportPath, NoHints: p.project.Restyle,
		ImportName: func(importPath string) string {
			return cmp.Or(p.importNames[importPath], p.project.ImportName(importPath))
		},
	}
}

// Referenced returns the declarations whose Go variables the package's own files use.
func (p *Package) Referenced() map[*Decl]bool {
	referenced := map[*Decl]bool{}
	for _, f := range p.Files {
		for _, item := range f.Items {
			for _, d := range item.Decls {
				for _, ref := range d.Refs {
					referenced[ref.To] = referenced[ref.To] || ref.Direct
				}
			}
		}
	}
	return referenced
}

// GoFile returns the Go file. Only the named declarations get a variable.
func (f *File) GoFile(named map[*Decl]bool) *gocode.File {
	out := f.Package.NewGoFile()
	out.Slashes = f.Slashes
	out.End = f.End
	name := f.Var.Text
	if len(f.Items) == 0 {
		name = "_"
	}
	out.Decls = []gocode.Decl{{Code: gocode.Seq{gocode.Text("var " + name + " = "), f.Open("Stack")}}}
	for _, item := range f.Items {
		out.Decls = append(out.Decls, item.GoDecls(func(d *Decl) gocode.Code {
			binding := "_ = "
			if named[d] {
				binding = d.Name.Text + " = "
			}
			if !item.IsLocals() {
				binding = "var " + binding
			}
			return gocode.Text(binding)
		})...)
		last := &out.Decls[len(out.Decls)-1]
		for _, d := range item.Decls {
			for _, s := range f.Package.structs.Owned(d.Block) {
				last.Extra = append(last.Extra, s.Code()...)
			}
		}
	}
	return out
}

// StackFile returns the Go file that declares the stack, the calls of shared
// functions, and the types through which other directories call this one.
func (p *Package) StackFile() *gocode.File {
	stack := gocode.Decl{Extra: slices.Clone(p.Calls), Code: gocode.Seq{
		gocode.Text("// Stack is the directory that the files of this package are written to.\nvar Stack = "),
		gocode.Call(synth("NewStack"), gocode.String(p.Path), synth("ExactProviders")),
	}}
	switch {
	case p.isCalled:
		call := gocode.Seq{gocode.Text("return "), synth("Call"), gocode.Text("[Outputs](file, name, Stack, inputs)")}
		stack.Extra = append(stack.Extra, p.api.code(call)...)
	case p.api != nil:
		stack.Extra = append(stack.Extra, structCode(p.api.Outputs, "are what other stacks read from the state of this one."))
	}
	file := p.NewGoFile()
	file.Head = "// Package " + file.Package + " declares one Terraform directory.\n"
	file.Decls = []gocode.Decl{stack}
	return file
}

// TypesFile moves the types that several directories have into their own package,
// and returns its file, or nil if there are none. It comes after every translation.
func (p *Project) TypesFile() *gocode.File {
	shared := p.Structs.MoveShared()
	if len(shared) == 0 {
		return nil
	}
	name := path.Base(p.typesPath)
	types := gocode.Decl{Code: gocode.Text("//" + layout.HintPrefix + layout.HintExport)}
	for _, s := range shared {
		types.Extra = append(types.Extra, s.Code()...)
	}
	return &gocode.File{
		Head: "// Package " + name + " has the object types that several directories use.\n", Package: name, Path: p.typesPath,
		ImportName: p.ImportName, NoHints: p.Restyle, Decls: []gocode.Decl{types},
	}
}
