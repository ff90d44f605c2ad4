package gosrc

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
)

// Text is new Go, which may reuse parts of the old.
type Text []Piece

// A Piece is new text, or else the old text between two positions with the edits inside it.
type Piece struct {
	New      string
	From, To token.Pos
}

// Plain returns Text that reuses nothing.
func Plain(text string) Text { return Text{{New: text}} }

// Edits collect changes to a project's text. The project itself stays as it was read.
type Edits struct {
	project *Project
	files   map[*File]*fileEdits
	claimed map[any]map[string]bool // new names, by *Package, top-level declaration or struct
	orphans map[*Package][]string
}

type fileEdits struct {
	name    string // after the edits
	created bool
	edits   []*edit
	imports map[string]string // by name, those that new text may need
}

type edit struct {
	from, to token.Pos
	order    int
	text     Text
}

// NewEdits returns an empty set of edits.
func (p *Project) NewEdits() *Edits {
	return &Edits{project: p, files: map[*File]*fileEdits{}, claimed: map[any]map[string]bool{}, orphans: map[*Package][]string{}}
}

func (e *Edits) in(f *File) *fileEdits {
	if e.files[f] == nil {
		e.files[f] = &fileEdits{name: f.Name, imports: map[string]string{}}
	}
	return e.files[f]
}

// Replace puts text in the place of what lies between two positions. An edit
// inside another counts only where the other's text reuses that part. Of two
// edits of one place, the first counts.
func (e *Edits) Replace(from, to token.Pos, text Text) { e.add(&edit{from: from, to: to, text: text}) }

// Insert adds text at a position. Several texts at one position are sorted by
// order, and the same text is added only once.
func (e *Edits) Insert(at token.Pos, order int, text Text) {
	e.add(&edit{from: at, to: at, order: order, text: text})
}

func (e *Edits) add(added *edit) {
	in := e.in(e.project.FileAt(added.from))
	if slices.ContainsFunc(in.edits, func(other *edit) bool {
		return other.from == added.from && other.to == added.to && slices.Equal(other.text, added.text)
	}) {
		return
	}
	in.edits = append(in.edits, added)
}

// offerImports lets each file import what the files do that it takes text from.
func (e *Edits) offerImports() {
	for _, f := range slices.Collect(maps.Keys(e.files)) {
		for _, edit := range e.in(f).edits {
			for _, piece := range edit.text {
				if source := e.project.FileAt(piece.From); source != nil && source != f {
					maps.Copy(e.in(f).imports, source.Imports())
					maps.Copy(e.in(f).imports, e.in(source).imports)
				}
			}
		}
	}
}

// NewPackage returns a package for a directory that holds no Go yet. It adds a
// number to the directory's name where that is needed.
func (e *Edits) NewPackage(dir string) *Package {
	dir = e.claim(e.project, dir, "", e.project.HasPackage)
	pkg := &Package{Dir: dir, Path: path.Join(e.project.Module, dir), Name: path.Base(dir)}
	pkg.types = types.NewPackage(pkg.Path, pkg.Name)
	return pkg
}

// NewFile adds a file to a package, under the given name if that is free. It has
// only the package clause, after head.
func (e *Edits) NewFile(pkg *Package, name, head string) *File {
	f, _ := e.project.Parse(e.freeFileName(pkg, name), []byte(head+"package "+pkg.Name+"\n")) // it is valid
	f.Package = pkg
	e.in(f).created = true
	return f
}

// Rename gives a file another name in its package.
func (e *Edits) Rename(f *File, name string) { e.in(f).name = e.freeFileName(f.Package, name) }

func (e *Edits) freeFileName(pkg *Package, name string) string {
	return e.claim(e.project, path.Join(pkg.Dir, strings.TrimSuffix(name, ".go")), ".go", e.project.Exists)
}

// claim returns a name that is neither taken nor claimed before in a namespace.
func (e *Edits) claim(namespace any, stem, suffix string, taken func(string) bool) string {
	if e.claimed[namespace] == nil {
		e.claimed[namespace] = map[string]bool{}
	}
	name := stem + suffix
	for n := 2; e.claimed[namespace][name] || taken(name); n++ {
		name = stem + strconv.Itoa(n) + suffix
	}
	e.claimed[namespace][name] = true
	return name
}

// PackageName returns a free name for the top level of a package.
func (e *Edits) PackageName(pkg *Package, wish string) string {
	return e.claim(pkg, wish, "", func(name string) bool { return pkg.Declared(name) != nil || e.importsAs(pkg, name) })
}

// LocalName returns a free name for a variable inside a top-level declaration.
func (e *Edits) LocalName(inside ast.Node, wish string) string {
	pkg := e.project.FileAt(inside.Pos()).Package
	used := map[string]bool{}
	for n := range ast.Preorder(inside) {
		if name, ok := n.(*ast.Ident); ok {
			used[name.Name] = true
		}
	}
	return e.claim(inside, wish, "", func(name string) bool {
		return used[name] || pkg.Declared(name) != nil || e.claimed[pkg][name] || e.importsAs(pkg, name)
	})
}

// FieldName returns a free name for a field of a struct.
func (e *Edits) FieldName(of *ast.StructType, wish string) string {
	return e.claim(of, wish, "", func(name string) bool {
		return slices.ContainsFunc(Fields(e.project.info.TypeOf(of)), func(field *types.Var) bool { return field.Name() == name })
	})
}

// importsAs reports whether any file of a package has or gets an import with a name.
func (e *Edits) importsAs(pkg *Package, name string) bool {
	for f, in := range e.files {
		if f.Package == pkg && in.imports[name] != "" {
			return true
		}
	}
	return slices.ContainsFunc(pkg.Files, func(f *File) bool {
		return slices.ContainsFunc(f.Syntax.Imports, func(spec *ast.ImportSpec) bool { return f.importName(spec) == name })
	})
}

// Qualifier returns what to write at a position before a name of a package, such
// as "tf.", and has that package imported. It is "" in the package itself.
func (e *Edits) Qualifier(at token.Pos, importPath, wish string) string {
	f := e.project.FileAt(at)
	if f.Package.Path == importPath {
		return ""
	}
	hidden := func(name string) bool {
		object := e.project.Lookup(name, at)
		_, isImport := object.(*types.PkgName)
		return object != nil && !isImport || e.claimed[f.Package][name]
	}
	imports := f.Imports()
	maps.Copy(imports, e.in(f).imports)
	for _, name := range slices.Sorted(maps.Keys(imports)) {
		switch {
		case imports[name] != importPath || name == "_" || hidden(name):
		case name == ".":
			return ""
		default:
			return name + "."
		}
	}
	name := wish
	for n := 2; imports[name] != "" || hidden(name); n++ {
		name = wish + strconv.Itoa(n)
	}
	e.in(f).imports[name] = importPath
	return name + "."
}

// Imports returns, by name, the packages that Qualifier has added to a file.
func (e *Edits) Imports(f *File) map[string]string { return e.in(f).imports }

// RemoveIfUnused removes a top-level name of a package, with its methods, unless
// something still uses it after the edits. Calls of a function that the edits have
// emptied do not count, and go with it.
func (e *Edits) RemoveIfUnused(pkg *Package, name string) {
	e.orphans[pkg] = append(e.orphans[pkg], name)
}

// render returns a whole file with its edits.
func (e *Edits) render(f *File) string {
	for _, in := range e.files {
		slices.SortStableFunc(in.edits, func(a, b *edit) int {
			// At one position insertions come first, and then the outer of two replacements.
			rank := func(x *edit) token.Pos { return min(x.to-x.from, 1) }
			return cmp.Or(cmp.Compare(a.from, b.from), cmp.Compare(rank(a), rank(b)),
				cmp.Compare(b.to, a.to), cmp.Compare(a.order, b.order))
		})
	}
	r := renderer{Edits: e, open: map[*edit]bool{}}
	r.span(f.Syntax.FileStart, f.Syntax.FileEnd)
	return r.out.String()
}

type renderer struct {
	*Edits
	out  strings.Builder
	open map[*edit]bool // those whose text is being written
}

func (r *renderer) span(from, to token.Pos) {
	f := r.project.FileAt(from)
	next := from
	var edits []*edit
	if in := r.files[f]; in != nil {
		edits = in.edits
	}
	for _, e := range edits {
		atEdge := e.from == e.to && (e.from == from || e.to == to) && len(r.open) > 0
		if e.from < next || e.to > to || atEdge || r.open[e] {
			continue
		}
		r.out.WriteString(f.Between(next, e.from))
		r.open[e] = true
		for _, piece := range e.text {
			r.out.WriteString(piece.New)
			if piece.From.IsValid() {
				r.span(piece.From, piece.To)
			}
		}
		delete(r.open, e)
		next = e.to
	}
	r.out.WriteString(f.Between(next, to))
}
