package patch

import (
	"go/ast"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/build/layout"
	"github.com/tfgo-dev/tfgo/internal/generate/carry/gosrc"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
	"github.com/tfgo-dev/tfgo/internal/project/gofiles"
)

// A Program is a project's Go, and what that synthesizes.
type Program struct {
	Go *gosrc.Project

	stacks map[string]*bundle.Stack
	blocks map[bundle.Position][]blockInStack // those with an address
	files  map[bundle.Position][]string       // the paths of the files that have lines from there
	calls  map[*gosrc.File]map[int][]*ast.CallExpr
}

type blockInStack struct{ dir, address string }

// NewProgram joins a project's Go to the bundle that it synthesizes.
func NewProgram(project *gosrc.Project, b *bundle.Bundle) *Program {
	p := &Program{
		Go: project, stacks: map[string]*bundle.Stack{}, blocks: map[bundle.Position][]blockInStack{},
		files: map[bundle.Position][]string{}, calls: map[*gosrc.File]map[int][]*ast.CallExpr{},
	}
	for i, stack := range b.Stacks {
		p.stacks[stack.Dir] = &b.Stacks[i]
		for _, block := range stack.Blocks {
			p.blocks[block.Go] = append(p.blocks[block.Go], blockInStack{stack.Dir, block.Address})
		}
		for _, f := range stack.Files {
			name := path.Join(stack.Dir, f.Name)
			for _, origin := range f.Origins {
				if known := p.files[origin.Go]; len(known) == 0 || known[len(known)-1] != name {
					p.files[origin.Go] = append(known, name)
				}
			}
		}
	}
	return p
}

func (p *Program) generated(name string) *bundle.File {
	if stack := p.stacks[path.Dir(name)]; stack != nil {
		if i := slices.IndexFunc(stack.Files, func(f bundle.File) bool { return f.Name == path.Base(name) }); i >= 0 {
			return &stack.Files[i]
		}
	}
	return nil
}

// goFile returns the file of a position, or nil if that is outside the project.
func (p *Program) goFile(at bundle.Position) *gosrc.File {
	if !filepath.IsLocal(at.File) {
		return nil
	}
	return p.Go.File(at.File)
}

// goFiles returns the Go files that declare the blocks of a stack.
func (p *Program) goFiles(dir string) []*gosrc.File {
	stack := p.stacks[dir]
	if stack == nil {
		return nil
	}
	var files []*gosrc.File
	for _, f := range stack.Files {
		for _, origin := range f.Origins {
			if code := p.goFile(origin.Go); code != nil && !slices.Contains(files, code) {
				files = append(files, code)
			}
		}
	}
	return files
}

// Style returns the style of the Go for a generated file, or nil if there is none.
func (p *Program) Style(name string) *layout.Style {
	f := p.generated(name)
	if f == nil {
		return nil
	}
	if len(f.Origins) > 0 && p.goFile(f.Origins[0].Go) != nil {
		return new(p.goFile(f.Origins[0].Go).Style())
	}
	if opens := p.findOpens(name, p.findStack(path.Dir(name))); len(opens) > 0 {
		return new(p.Go.FileAt(opens[0].Pos()).Style())
	}
	return nil
}

// Imports reports whether the Go of a stack imports a package.
func (p *Program) Imports(dir, importPath string) bool {
	return slices.ContainsFunc(p.goFiles(dir), func(f *gosrc.File) bool {
		return slices.ContainsFunc(f.Syntax.Imports, func(spec *ast.ImportSpec) bool { return gofiles.ImportPath(spec) == importPath })
	})
}

// Constructor returns the import path and the name of the function that declares
// a block. Both are "" if there is no such block, or its own package declares that function.
func (p *Program) Constructor(dir, address string) (importPath, name string) {
	if stack := p.stacks[dir]; stack != nil {
		for _, b := range stack.Blocks {
			if call := p.declaringCall(b, address); call != nil {
				return p.Go.Callee(call)
			}
		}
	}
	return "", ""
}

func (p *Program) declaringCall(b bundle.Block, address string) *ast.CallExpr {
	if b.Address != address {
		return nil
	}
	return p.callAt(b.Go, "", address[strings.LastIndexByte(address, '.')+1:])
}

// callAt returns the call on a line that declares a block, or nil. The name of
// the function and the label of the block tell several apart.
func (p *Program) callAt(at bundle.Position, function, label string) *ast.CallExpr {
	code := p.goFile(at)
	if code == nil {
		return nil
	}
	var best *ast.CallExpr
	bestScore := -1
	for _, call := range p.callsByLine(code)[at.Line] {
		score := 0
		if gosrc.CalleeName(call).Name == function {
			score++
		}
		if p.hasLabel(call, label) {
			score++
		}
		if score > bestScore {
			best = call
			bestScore = score
		}
	}
	return best
}

func (p *Program) callsByLine(code *gosrc.File) map[int][]*ast.CallExpr {
	if p.calls[code] == nil {
		p.calls[code] = map[int][]*ast.CallExpr{}
		for n := range ast.Preorder(code.Syntax) {
			if call, ok := n.(*ast.CallExpr); ok && p.mayDeclare(call) {
				line := code.Line(call.Lparen)
				p.calls[code][line] = append(p.calls[code][line], call)
			}
		}
	}
	return p.calls[code]
}

// mayDeclare reports whether a call looks like one that declares a block.
func (p *Program) mayDeclare(call *ast.CallExpr) bool {
	if p.declaresFields(call) {
		return true
	}
	name := gosrc.CalleeName(call)
	if name == nil || len(call.Args) < 2 || name.Name == "NewStack" || name.Name == "Main" {
		return false
	}
	importPath, _ := p.Go.Callee(call)
	switch importPath {
	case gotype.TFPath, gotype.FnPath:
		return false
	case gotype.SynthPath:
		return true
	}
	return name.Name == "Call" || strings.HasPrefix(name.Name, "New")
}

// declares reports whether an expression of the project declares a block, a file or a stack.
func (p *Program) declares(x ast.Expr) bool {
	call, ok := p.declaringCallIn(x).(*ast.CallExpr)
	if !ok {
		return false
	}
	code := p.Go.FileAt(call.Pos())
	at := bundle.Position{File: code.Name, Line: code.Line(call.Lparen)}
	return p.mayDeclare(call) && len(p.files[at]) > 0 || p.isOpen(call) || p.isNewStack(call)
}

// isOpen reports whether a call looks like stack.File or stack.Link.
func (p *Program) isOpen(call *ast.CallExpr) bool {
	method, ok := call.Fun.(*ast.SelectorExpr)
	if importPath, _ := p.Go.Callee(call); !ok || importPath != "" {
		return false
	}
	return method.Sel.Name == "File" && len(call.Args) == 1 || method.Sel.Name == "Link" && len(call.Args) == 2
}

func (p *Program) isNewStack(x ast.Node) bool {
	importPath, name := p.Go.Callee(x)
	return importPath == gotype.SynthPath && name == "NewStack"
}

// HasStack reports whether the program has a stack for a directory.
func (p *Program) HasStack(dir string) bool { return p.stacks[dir] != nil }

// IsExact reports whether synthesis leaves a stack's required_providers as the Go declares it.
func (p *Program) IsExact(dir string) bool {
	if !p.HasStack(dir) {
		return true // as a new stack is
	}
	call := p.findStack(dir)
	return call != nil && strings.Contains(p.Go.Text(call), "ExactProviders")
}

// Origin returns the Go that made a line of a generated file, and whether that is known.
func (p *Program) Origin(name string, line int) (at bundle.Position, known bool) {
	for _, origin := range p.generated(name).Origins {
		if origin.Line <= line {
			at = origin.Go
			known = true
		}
	}
	return at, known
}
