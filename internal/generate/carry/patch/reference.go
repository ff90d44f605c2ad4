package patch

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/generate/carry/gosrc"
)

// A reference is a name in a sketch that the project's Go may spell differently.
type reference struct {
	node ast.Expr // a name, perhaps with its package

	// target is a *directory for its stack, or a *sketchFile, *block, *declared, imported or parameter.
	target any
}

// An imported is a name of a package outside the sketch.
type imported struct{ path, qualifier, name string }

// A parameter is a parameter of a closure or a function.
type parameter struct{ *ast.Ident }

func (s *sketch) findReferences(code *gosrc.File, d *directory) []reference {
	var found []reference
	imports := code.Imports()
	ast.PreorderStack(code.Syntax, nil, func(n ast.Node, around []ast.Node) bool {
		switch n := n.(type) {
		case *ast.SelectorExpr:
			qualifier, ok := n.X.(*ast.Ident)
			if !ok || imports[qualifier.Name] == "" || parameterNamed(qualifier.Name, around) != nil {
				return true
			}
			var target any = imported{imports[qualifier.Name], qualifier.Name, n.Sel.Name}
			if other := s.byImport[imports[qualifier.Name]]; other != nil {
				target = other.names[n.Sel.Name]
			}
			found = append(found, reference{n, target})
			return false
		case *ast.Ident:
			if !refersToSomething(n, around[len(around)-1]) {
				return false
			}
			if declaration := parameterNamed(n.Name, around); declaration != nil {
				found = append(found, reference{n, parameter{declaration}})
			} else if target := d.names[n.Name]; target != nil {
				found = append(found, reference{n, target})
			}
		}
		return true
	})
	return found
}

// refersToSomething tells a name in use from that of a field, a method or a new variable.
func refersToSomething(name *ast.Ident, parent ast.Node) bool {
	switch parent := parent.(type) {
	case *ast.SelectorExpr:
		return parent.Sel != name
	case *ast.KeyValueExpr:
		return parent.Key != name
	case *ast.Field:
		return parent.Type == name
	case *ast.ValueSpec:
		return parent.Names[0] != name
	case *ast.FuncDecl:
		return parent.Recv == nil
	case *ast.File, *ast.ImportSpec:
		return false
	}
	return true
}

// parameterNamed returns the parameter with a name of the innermost function among some nodes.
func parameterNamed(name string, around []ast.Node) *ast.Ident {
	for i, n := range slices.Backward(around) {
		if _, isBody := n.(*ast.BlockStmt); !isBody {
			continue
		}
		var signature *ast.FuncType
		switch function := around[i-1].(type) {
		case *ast.FuncLit:
			signature = function.Type
		case *ast.FuncDecl:
			signature = function.Type
		}
		for _, field := range signature.Params.List {
			if len(field.Names) == 1 && field.Names[0].Name == name {
				return field.Names[0]
			}
		}
	}
	return nil
}

func (s *sketch) referencesIn(code *gosrc.File, from, to token.Pos) []reference {
	all := s.references[code]
	search := func(pos token.Pos) int {
		i, _ := slices.BinarySearchFunc(all, pos, func(r reference, pos token.Pos) int { return cmp.Compare(r.node.Pos(), pos) })
		return i
	}
	return all[search(from):search(to)]
}

// references returns the references between two positions of either sketch.
func (p *Patch) references(from, to token.Pos) []reference {
	code := p.Go.FileAt(from)
	if p.before.references[code] != nil {
		return p.before.referencesIn(code, from, to)
	}
	return p.after.referencesIn(code, from, to)
}

// target returns what a node of a sketch refers to, or nil if it is no reference.
func (p *Patch) target(n ast.Node) any {
	if found := p.references(n.Pos(), n.End()); len(found) == 1 && found[0].node == n {
		return found[0].target
	}
	return nil
}
