package gosrc

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/build/layout"
	"github.com/tfgo-dev/tfgo/internal/project/gofiles"
)

// A File is one parsed Go file.
type File struct {
	Name    string // slash-separated, in the project
	Syntax  *ast.File
	Package *Package // nil for a file that is only parsed
	Stored  []byte   // as it was read

	text    string // with LF for each line end
	lines   *token.File
	parents map[ast.Node]ast.Node
}

// Parse returns a file that belongs to no package, but whose positions the project knows.
func (p *Project) Parse(name string, content []byte) (*File, error) {
	f := &File{Name: name, Stored: content, text: string(bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n")))}
	var err error
	f.Syntax, err = parser.ParseFile(p.positions, name, f.text, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	f.lines = p.positions.File(f.Syntax.FileStart)
	p.files[f.lines] = f
	return f, nil
}

// Between returns the text between two positions.
func (f *File) Between(from, to token.Pos) string {
	return f.text[f.lines.Offset(from):f.lines.Offset(to)]
}

// Line returns the line of a position.
func (f *File) Line(pos token.Pos) int { return f.lines.PositionFor(pos, false).Line }

func (f *File) parent(n ast.Node) ast.Node {
	if f.parents == nil {
		f.parents = map[ast.Node]ast.Node{}
		ast.PreorderStack(f.Syntax, nil, func(n ast.Node, around []ast.Node) bool {
			if len(around) > 0 {
				f.parents[n] = around[len(around)-1]
			}
			return true
		})
	}
	return f.parents[n]
}

// Imports returns the path of each imported package by its name in the file.
func (f *File) Imports() map[string]string {
	imports := map[string]string{}
	for _, spec := range f.Syntax.Imports {
		imports[f.importName(spec)] = gofiles.ImportPath(spec)
	}
	return imports
}

func (f *File) importName(spec *ast.ImportSpec) string {
	if spec.Name != nil {
		return spec.Name.Name
	}
	if f.Package != nil {
		for _, imported := range f.Package.types.Imports() {
			if imported.Path() == gofiles.ImportPath(spec) {
				return imported.Name()
			}
		}
	}
	return path.Base(gofiles.ImportPath(spec))
}

// Style returns the choices that the file's //tf:style hints make.
func (f *File) Style() layout.Style {
	style := layout.Default
	for _, group := range f.Syntax.Comments {
		for _, comment := range group.List {
			if hint, ok := layout.CutHint(comment.Text); ok && strings.HasPrefix(hint, layout.HintStyle+" ") {
				style = style.With(strings.Fields(hint))
			}
		}
	}
	return style
}

// CalleeName returns the last name in what a call calls, or nil.
func CalleeName(call *ast.CallExpr) *ast.Ident {
	switch fun := withoutTypeArguments(call.Fun).(type) {
	case *ast.Ident:
		return fun
	case *ast.SelectorExpr:
		return fun.Sel
	}
	return nil
}

func withoutTypeArguments(fun ast.Expr) ast.Expr {
	switch generic := fun.(type) {
	case *ast.IndexExpr:
		return generic.X
	case *ast.IndexListExpr:
		return generic.X
	}
	return fun
}

// Callee returns the import path and the name of a function of another package
// that an expression calls. Both are "" for any other expression.
func (p *Project) Callee(x ast.Node) (importPath, name string) {
	call, ok := x.(*ast.CallExpr)
	if !ok {
		return "", ""
	}
	return p.Qualified(withoutTypeArguments(call.Fun))
}

// Qualified returns the import path and the name in an expression such as tf.True.
// Both are "" for any other expression.
func (p *Project) Qualified(x ast.Node) (importPath, name string) {
	selector, ok := x.(*ast.SelectorExpr)
	if !ok {
		return "", ""
	}
	qualifier, ok := selector.X.(*ast.Ident)
	if !ok {
		return "", ""
	}
	if f := p.FileAt(x.Pos()); f.Package == nil {
		importPath = f.Imports()[qualifier.Name]
	} else if imported, ok := p.Object(qualifier).(*types.PkgName); ok {
		importPath = imported.Imported().Path()
	}
	if importPath == "" {
		return "", ""
	}
	return importPath, selector.Sel.Name
}
