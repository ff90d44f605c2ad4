package fold

import (
	"slices"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/generate/gocode"
	"github.com/tfgo-dev/tfgo/internal/generate/importer/translate"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/naming"
)

// A function is the Go that declares the blocks of a group. It is made from the Go
// of the first member, with a Go function for each file.
//
// It depends on nothing but its settings, so it cannot be part of a cycle in Go: a
// block that it has not declared, or not yet, it refers to by address.
type function struct {
	*Group
	project    *translate.Project
	importPath string

	parts []*part // in the order in which they run
	decls []*translate.Decl

	fields     map[*translate.Decl]string // of the struct Refs
	fieldNames gocode.Names

	// The names of the parameters.
	fileName, settingsName, refsName string
}

// A part is the blocks of one file.
type part struct {
	blocks []*block
	goName string       // of its Go file
	end    hclwrite.Gap // the comments that end the file, if the last block is shared
	name   string       // of its Go function

	local   map[*translate.Decl]bool // the declarations that later ones of the part refer to
	outside []*translate.Ref         // one for each block that the function does not declare

	usesSettings, usesRefs bool
}

func newFunction(g *Group, project *translate.Project, importPath string) *function {
	first := g.members[0]
	f := &function{
		Group: g, project: project, importPath: importPath, decls: first.decls(),
		fields: map[*translate.Decl]string{}, fieldNames: gocode.Names{},
	}
	free := func(candidates ...string) string { return gocode.Names{}.TakeIf(first.dir.IsUnusedName, candidates...) }
	f.fileName = free("file", "tfFile")
	f.settingsName = free("settings", "config", "sharedSettings")
	f.refsName = free("refs", "sharedRefs")

	names := gocode.Names{}
	for _, blocks := range inOrderOfUse(first.parts()) {
		file := blocks[0].file
		p := &part{blocks: blocks, goName: file.GoName, local: map[*translate.Decl]bool{}}
		p.name = names.Take("declare" + naming.Exported(file.Stem()))
		if blocks[len(blocks)-1] == file.blocks[len(file.blocks)-1] {
			p.end = file.End
		}
		f.parts = append(f.parts, p)
	}
	for _, m := range g.members {
		for _, blocks := range m.parts() {
			if file := blocks[0].file; blocks[len(blocks)-1] == file.blocks[len(file.blocks)-1] {
				file.End = nil
			}
		}
	}
	return f
}

// inOrderOfUse sorts files so that, as far as can be, each comes after those that it refers to.
func inOrderOfUse(parts [][]*block) [][]*block {
	partOf := map[*translate.Decl]int{}
	for i, blocks := range parts {
		for _, d := range (&member{blocks: blocks}).decls() {
			partOf[d] = i
		}
	}
	// needs[i][j] counts the references from part i to part j.
	needs := make([]map[int]int, len(parts))
	var waiting []int
	for i, blocks := range parts {
		needs[i] = map[int]int{}
		waiting = append(waiting, i)
		for _, d := range (&member{blocks: blocks}).decls() {
			for _, ref := range d.Refs {
				if j, inGroup := partOf[ref.To]; inGroup && j != i {
					needs[i][j]++
				}
			}
		}
	}
	unmet := func(i int) (count int) {
		for _, j := range waiting {
			count += needs[i][j]
		}
		return count
	}
	var sorted [][]*block
	for len(waiting) > 0 {
		next := slices.MinFunc(waiting, func(a, b int) int { return unmet(a) - unmet(b) })
		sorted = append(sorted, parts[next])
		waiting = slices.DeleteFunc(waiting, func(i int) bool { return i == next })
	}
	return sorted
}

// export gives a declaration a field of the struct Refs.
func (f *function) export(d *translate.Decl) {
	if f.fields[d] == "" {
		f.fields[d] = f.fieldNames.Take(translate.NameCandidates(d.Block, naming.Exported)...)
	}
}

// link points the references, the settings and the files in the Go at what the function has.
func (f *function) link() {
	partOf := map[*translate.Decl]*part{}
	for _, p := range f.parts {
		for _, d := range p.decls() {
			partOf[d] = p
		}
	}
	declared := map[*translate.Decl]bool{}
	for _, p := range f.parts {
		for _, d := range p.decls() {
			for _, ref := range d.Refs {
				if declared[ref.To] && partOf[ref.To] != p {
					f.export(ref.To)
				}
			}
			declared[d] = true
		}
	}

	clear(declared)
	for _, p := range f.parts {
		for _, d := range p.decls() {
			d.FileSlot.Code = gocode.Text(f.fileName)
			p.usesRefs = p.usesRefs || f.fields[d] != ""
			for _, ref := range d.Refs {
				f.linkRef(p, ref, partOf[ref.To], declared[ref.To])
			}
			declared[d] = true
		}
	}
	for _, s := range f.settings {
		for _, use := range s.uses {
			use.Code = gocode.Text(f.settingsName + "." + s.name)
			partOf[use.decl].usesSettings = true
		}
	}
}

// linkRef rewrites a reference in part p to a block of the part to, which is nil outside the function.
func (f *function) linkRef(p *part, ref *translate.Ref, to *part, isDeclared bool) {
	switch {
	case to == p && !isDeclared:
		ref.Replace(ref.ByAddress)
	case !isDeclared:
		ref.Replace(ref.To.Name)
		if !slices.ContainsFunc(p.outside, func(other *translate.Ref) bool { return other.To == ref.To }) {
			p.outside = append(p.outside, ref)
		}
	case to == p && (f.fields[ref.To] == "" || ref.To.Block.Kind == language.Local):
		ref.Replace(ref.To.Name)
		p.local[ref.To] = true
	default:
		ref.Replace(gocode.Text(f.refsName + "." + f.fields[ref.To]))
		p.usesRefs = true
	}
}

func (p *part) decls() []*translate.Decl { return (&member{blocks: p.blocks}).decls() }
