// Package fold moves the Go that several directories have in common into a
// function that each of them calls.
//
// It works on translated Go. Two blocks are alike if their Go has one shape, which
// means that it differs in constants at most. Those become the function's settings.
// A Plan first chooses groups of directories and of blocks, and then applies them.
package fold

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"path"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/generate/gocode"
	"github.com/tfgo-dev/tfgo/internal/generate/importer/translate"
)

// A Plan says what is to be shared.
type Plan struct {
	Groups []*Group

	dirs   []*directory
	layout bool // blocks that differ in layout are not alike
}

// A Group is blocks that some directories all have. One function will declare them.
type Group struct {
	kind    groupKind
	members []*member
	// settings are the constants in which the members differ.
	settings []*setting
}

type groupKind uint8

const (
	linkedFile groupKind = iota // one file, to which the members link
	copiedFile                  // one whole file in each member
	family                      // blocks from any number of files
)

// A member is one directory's blocks in a Group. Those of all members correspond
// one to one, and each file's stand together.
type member struct {
	dir    *directory
	blocks []*block
}

// A directory, an hclFile and a block add what planning knows to the translated Go.
type (
	directory struct {
		*translate.Package
		files []*hclFile
	}

	hclFile struct {
		*translate.File
		dir    *directory
		blocks []*block
		taken  bool // a group has some or all of its blocks
	}

	block struct {
		*translate.Item
		file      *hclFile
		shape     digest
		constants []constant
		size      int
	}
)

// A constant is a slot in the Go of a declaration.
type constant struct {
	*gocode.Slot
	decl *translate.Decl
}

type digest [sha256.Size]byte

// NewPlan returns a plan that shares nothing yet. Unless layout counts, blocks that
// differ only in layout are alike, and all get that of one of them.
func NewPlan(packages []*translate.Package, layout bool) *Plan {
	p := &Plan{layout: layout}
	if len(packages) < 2 {
		return p
	}
	for _, pkg := range packages {
		d := &directory{Package: pkg}
		for _, translated := range pkg.Files {
			f := &hclFile{File: translated, dir: d}
			for _, item := range f.Items {
				f.blocks = append(f.blocks, p.newBlock(f, item))
			}
			d.files = append(d.files, f)
		}
		p.dirs = append(p.dirs, d)
	}
	return p
}

func (p *Plan) newBlock(f *hclFile, item *translate.Item) *block {
	b := &block{Item: item, file: f}
	// The comments around the block are part of its shape, and so are those that end the file.
	around := &gocode.List{}
	if item == f.Items[len(f.Items)-1] && f.End.HasComment() {
		around.Close = f.End
	}
	for _, decl := range item.GoDecls(func(*translate.Decl) gocode.Code { return gocode.Text("") }) {
		around.Items = append(around.Items, gocode.Item{Before: decl.Lead, Code: decl.Code}, gocode.Item{Before: decl.Trail})
	}
	b.shape = sha256.Sum256([]byte(gocode.ShapeOf(around, p.layout)))
	for _, d := range item.Decls {
		b.size += gocode.Size(d.Code) + len("var_=")
		for _, slot := range gocode.Constants(d.Code) {
			b.constants = append(b.constants, constant{slot, d})
		}
	}
	return b
}

// shape returns a digest that two files share if all their blocks are alike.
func (f *hclFile) shape() digest {
	all := sha256.New()
	for _, b := range f.blocks {
		all.Write(b.shape[:])
	}
	return digest(all.Sum(nil))
}

// canShare reports whether a file is still free, and has blocks that can move.
func (f *hclFile) canShare() bool { return !f.taken && len(f.blocks) > 0 }

// Links gives each file that several directories have through links one group. Its
// Go can differ between them, as with two versions of a provider; then it gets several.
func (p *Plan) Links() {
	sameTarget := p.groupFiles(func(f *hclFile) string {
		return fmt.Sprint(f.target(), f.shape())
	})
	for _, files := range sameTarget {
		p.add(wholeFiles(linkedFile, files))
	}
}

// target returns the path under the root at which a file's content is.
func (f *hclFile) target() string { return path.Join(f.dir.Path, cmp.Or(f.Link, f.Name)) }

// groupFiles returns the sets of two or more free files, in different directories,
// that have one key. They are in the order of their first files.
func (p *Plan) groupFiles(key func(*hclFile) string) [][]*hclFile {
	var groups [][]*hclFile
	index := map[string]int{}
	for _, d := range p.dirs {
		for _, f := range d.files {
			if !f.canShare() {
				continue
			}
			k := key(f)
			i, known := index[k]
			switch {
			case !known:
				index[k] = len(groups)
				groups = append(groups, []*hclFile{f})
			case groups[i][len(groups[i])-1].dir != d:
				groups[i] = append(groups[i], f)
			}
		}
	}
	return slices.DeleteFunc(groups, func(files []*hclFile) bool { return len(files) < 2 })
}

func wholeFiles(kind groupKind, files []*hclFile) *Group {
	g := &Group{kind: kind}
	for _, f := range files {
		g.members = append(g.members, &member{dir: f.dir, blocks: f.blocks})
	}
	g.findSettings()
	return g
}

func (p *Plan) add(g *Group) {
	p.Groups = append(p.Groups, g)
	for _, m := range g.members {
		for _, b := range m.blocks {
			b.file.taken = true
		}
	}
}

// Size estimates the size of the Go, as gocode.Size measures it, once the groups are applied.
func (p *Plan) Size() int {
	size := 0
	for _, d := range p.dirs {
		for _, f := range d.files {
			size += sizeOf(f.blocks) + openCost
		}
	}
	for _, g := range p.Groups {
		size -= g.saving()
	}
	return size
}

func sizeOf(blocks []*block) int {
	size := 0
	for _, b := range blocks {
		size += b.size
	}
	return size
}

// What the Go around shared blocks costs, in characters.
const (
	openCost     = 30  // opening a file
	callCost     = 50  // calling a function, without its settings
	functionCost = 200 // declaring one
)

// saving estimates how much smaller the Go gets.
func (g *Group) saving() int {
	saved := -functionCost - sizeOf(g.members[0].blocks) - g.settingsSize()
	for _, m := range g.members {
		saved += sizeOf(m.blocks) - callCost
	}
	return saved
}

// isWorthwhile reports whether sharing makes the Go smaller and plainer: it saves
// a good part of it, and does not just move the blocks' content into settings.
func (g *Group) isWorthwhile() bool {
	const leastSaving = 300
	whole := sizeOf(g.members[0].blocks) * len(g.members)
	return g.saving() >= max(leastSaving, whole/5)
}
