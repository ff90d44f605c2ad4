package gosrc

import (
	"go/ast"
	"go/token"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
)

// withImports returns the text of an edited file with the imports that it has come
// to need, and without those that it has ceased to need.
func (e *Edits) withImports(original, edited *File) string {
	before, now := qualifiers(original), qualifiers(edited)
	tidy := e.project.NewEdits()
	var kept []*ast.ImportSpec
	for _, spec := range edited.Syntax.Imports {
		if name := edited.importName(spec); before[name] && !now[name] {
			entry := e.project.EntryAround(spec)
			tidy.Replace(e.startOfLine(entry), entry.To, nil)
		} else {
			kept = append(kept, spec)
		}
	}
	var added []string
	wanted, present := e.in(original).imports, edited.Imports()
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		if now[name] && present[name] == "" {
			added = append(added, ImportLine(name, wanted[name]))
		}
	}

	switch {
	case len(kept)+len(added) == 0:
		for _, spec := range edited.Syntax.Imports {
			entry := e.project.TopLevel(spec)
			tidy.Replace(entry.From, entry.To, nil)
		}
	case len(added) == 0:
	case len(kept) > 0 && e.project.Parent(kept[0]).(*ast.GenDecl).Lparen.IsValid():
		e.addToGroup(tidy, kept, added)
	case len(kept) > 0:
		decl := e.project.Parent(kept[0])
		tidy.Replace(decl.Pos(), decl.End(), Plain(e.project.ImportBlock(append(added, e.project.Text(kept[0])))))
	default:
		for _, spec := range edited.Syntax.Imports {
			entry := e.project.TopLevel(spec)
			tidy.Replace(entry.From, entry.To, nil)
		}
		end := e.project.LineEnd(edited.Syntax.Name.End(), e.project.firstDecl(edited))
		tidy.Insert(end, 0, Plain("\n\n"+e.project.ImportBlock(added)))
	}
	return tidy.render(edited)
}

func (p *Project) firstDecl(f *File) token.Pos {
	if len(f.Syntax.Decls) == 0 {
		return f.Syntax.FileEnd
	}
	return f.Syntax.Decls[0].Pos()
}

// startOfLine returns where an entry starts, but leaves out a blank line before it.
func (e *Edits) startOfLine(entry Entry) token.Pos {
	if strings.HasPrefix(e.project.FileAt(entry.From).Between(entry.From, entry.To), "\n\n") {
		return entry.From + 1
	}
	return entry.From
}

// addToGroup puts each new import after the one whose path is most like its own,
// and gofmt then sorts them. One of the project's own packages starts a group if
// it is the first.
func (e *Edits) addToGroup(tidy *Edits, kept []*ast.ImportSpec, added []string) {
	group := e.project.Parent(kept[0])
	kept = slices.DeleteFunc(slices.Clone(kept), func(spec *ast.ImportSpec) bool { return e.project.Parent(spec) != group })
	startsGroup := true
	for _, line := range added {
		quoted := line[strings.IndexByte(line, '"'):]
		nearest := kept[len(kept)-1]
		for _, spec := range kept {
			if commonPrefix(spec.Path.Value, quoted) > commonPrefix(nearest.Path.Value, quoted) {
				nearest = spec
			}
		}
		order, text := 0, "\n\t"+line
		if e.project.isOwn(line) && !e.project.isOwn(nearest.Path.Value) {
			nearest = kept[len(kept)-1]
			order = 1
			if startsGroup {
				text = "\n" + text
				startsGroup = false
			}
		}
		tidy.Insert(e.project.EntryAround(nearest).To, order, Plain(text))
	}
}

func commonPrefix(a, b string) int {
	n := 0
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}

func (p *Project) isOwn(importLine string) bool {
	return strings.Contains(importLine, `"`+p.Module+"/")
}

// ImportLine returns the line of an import declaration for one package.
func ImportLine(name, importPath string) string {
	if name == path.Base(importPath) {
		return strconv.Quote(importPath)
	}
	return name + " " + strconv.Quote(importPath)
}

// ImportBlock returns an import declaration that has the project's own packages last.
func (p *Project) ImportBlock(lines []string) string {
	if len(lines) == 1 {
		return "import " + lines[0]
	}
	var library, own string
	for _, line := range lines {
		if p.isOwn(line) {
			own += "\t" + line + "\n"
		} else {
			library += "\t" + line + "\n"
		}
	}
	if library != "" && own != "" {
		library += "\n"
	}
	return "import (\n" + library + own + ")"
}

// qualifiers returns the names that stand before a dot in a file.
func qualifiers(f *File) map[string]bool {
	names := map[string]bool{}
	for n := range ast.Preorder(f.Syntax) {
		if selector, ok := n.(*ast.SelectorExpr); ok {
			if name, ok := selector.X.(*ast.Ident); ok {
				names[name.Name] = true
			}
		}
	}
	return names
}
