package fold

import (
	"path"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/layout"
	"github.com/tfgo-dev/tfgo/internal/generate/gocode"
	"github.com/tfgo-dev/tfgo/internal/generate/importer/translate"
	"github.com/tfgo-dev/tfgo/internal/language/naming"
)

// A Shared is the package that declares the blocks of one group.
type Shared struct {
	ImportPath string
	Files      map[string]*gocode.File // by name
	Users      []string                // the paths of the directories that call it
}

// Apply takes the blocks of the groups out of their packages, which call the
// groups' functions instead. It returns a package under sharedPath for each group.
func (p *Plan) Apply(project *translate.Project, sharedPath string) []*Shared {
	paths := p.packagePaths()
	var functions []*function
	for _, g := range p.Groups {
		functions = append(functions, newFunction(g, project, sharedPath+"/"+paths[g]))
	}
	for _, f := range functions {
		for _, m := range f.members {
			m.takeBlocks(!project.Restyle)
		}
	}
	used := map[*translate.Decl][]*translate.Ref{}
	for _, d := range p.dirs {
		d.addOwnRefs(used)
	}

	var all []*Shared
	for _, f := range functions {
		f.exportUsed(used)
		shared := &Shared{ImportPath: f.importPath, Files: f.files()}
		for i, m := range f.members {
			f.callFrom(i, used)
			shared.Users = append(shared.Users, m.dir.Path)
		}
		all = append(all, shared)
	}
	return all
}

// decls returns the declarations of the member's blocks, in order.
func (m *member) decls() []*translate.Decl {
	var decls []*translate.Decl
	for _, b := range m.blocks {
		decls = append(decls, b.Decls...)
	}
	return decls
}

// parts returns the member's blocks, file by file.
func (m *member) parts() [][]*block {
	var parts [][]*block
	for i, b := range m.blocks {
		if i == 0 || m.blocks[i-1].file != b.file {
			parts = append(parts, nil)
		}
		parts[len(parts)-1] = append(parts[len(parts)-1], b)
	}
	return parts
}

// takeBlocks removes the member's blocks from the Go files of its directory.
func (m *member) takeBlocks(withHints bool) {
	for _, shared := range m.parts() {
		f := shared[0].file
		f.Items = nil
		if len(shared) == len(f.blocks) {
			f.Drop()
			continue
		}
		first, last := slices.Index(f.blocks, shared[0]), slices.Index(f.blocks, shared[len(shared)-1])
		// Synthesis writes blocks in the order of the names of their Go files, and stack.go
		// has the call. So a name can put the directory's own blocks before the shared ones, or after.
		allBefore := first+len(shared) == len(f.blocks)
		if allBefore {
			f.GoName = "leading_" + f.GoName
		} else {
			f.GoName = "trailing_" + f.GoName
		}
		for i, b := range f.blocks {
			if slices.Contains(shared, b) {
				continue
			}
			f.Items = append(f.Items, b.Item)
			// A comment at the top of a file is about all of it, so that much always stays in place.
			isHeader := i == 0 && b.Lead.HasComment()
			if !allBefore && i < last && (withHints || isHeader) {
				b.Hint = placeHint(f.blocks[:i])
			}
		}
	}
}

// placeHint returns the hint that puts a block after some others.
func placeHint(before []*block) string {
	if len(before) == 0 {
		return layout.HintAfter
	}
	decls := before[len(before)-1].Decls
	return layout.HintAfter + " " + decls[len(decls)-1].Block.String()
}

// addOwnRefs lists, by the declaration that they lead to, the references of the
// Go that stays in a directory.
func (d *directory) addOwnRefs(used map[*translate.Decl][]*translate.Ref) {
	for _, f := range d.files {
		for _, item := range f.Items {
			for _, decl := range item.Decls {
				for _, ref := range decl.Refs {
					used[ref.To] = append(used[ref.To], ref)
				}
			}
		}
	}
}

// exportUsed gives a field of the function's result to each block that the Go of some member refers to.
func (f *function) exportUsed(used map[*translate.Decl][]*translate.Ref) {
	for _, m := range f.members {
		for i, d := range m.decls() {
			if len(used[d]) > 0 {
				f.export(f.decls[i])
			}
		}
	}
}

// callFrom makes one member call the function, and read what it refers to from the result.
func (f *function) callFrom(index int, used map[*translate.Decl][]*translate.Ref) {
	m := f.members[index]
	first := m.blocks[0].file
	result := "_"
	for i, d := range m.decls() {
		for _, ref := range used[d] {
			if result == "_" {
				result = m.dir.NewName(f.resultNames(first)...)
			}
			ref.Replace(gocode.Text(result + "." + f.fields[f.decls[i]]))
		}
	}
	name := path.Base(f.importPath)
	m.dir.Import(f.importPath, name, "shared"+name)

	call := gocode.Call(gocode.Ident{Package: f.importPath, Name: "Declare"}, first.Open("Stack"))
	if f.kind == family {
		call.Items[0].Code = gocode.Text("Stack")
	}
	if len(f.settings) > 0 {
		literal := &gocode.List{Head: gocode.Ident{Package: f.importPath, Name: "Settings"}, Brackets: "{}", Close: hclwrite.LineBreak}
		for _, s := range f.settings {
			literal.Items = append(literal.Items, gocode.Item{Before: hclwrite.LineBreak, Code: gocode.Keyed(s.name, s.values[index])})
		}
		call.Items = append(call.Items, gocode.Item{Code: literal})
	}
	m.dir.Calls = append(m.dir.Calls, gocode.Seq{gocode.Text("var " + result + " = "), call})
}

// resultNames returns names for the variable in which a directory keeps the function's result.
func (f *function) resultNames(first *hclFile) []string {
	switch {
	case f.kind == family:
		return []string{"base", "shared", "sharedBlocks"}
	case strings.Contains(first.Stem(), "variables"):
		return []string{"vars", naming.Unexported(first.Stem())}
	}
	return []string{naming.Unexported(first.Stem()), naming.Unexported(first.Stem() + "_refs")}
}
