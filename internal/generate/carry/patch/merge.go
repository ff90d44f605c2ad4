package patch

import (
	"go/ast"
	"maps"
	"reflect"
	"regexp"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/generate/carry/gosrc"
)

// A merger changes the project's Go for one block or type. Its methods take three
// versions of a node: the project's own, and those of the old and the new sketch.
type merger struct {
	scope
	clues []string // the names of the block and its stack, which tell callers of a helper apart

	settings *settings // nil unless the block's Go is folded
}

// mergePart merges a node that is a part of v.
func (m merger) mergePart(v gosrc.Value, own, old, now ast.Node) {
	if m.same(old, now) {
		return
	}
	if x, ok := own.(ast.Expr); ok {
		m.merge(v.Part(x), old, now)
	} else if m.resembles(own, old) && m.keepsShape(old, now) {
		m.descend(v, own, old, now)
	} else {
		m.edits.Replace(own.Pos(), own.End(), m.render(now))
	}
}

// merge takes the first way that is open, from the smallest change to the largest.
func (m merger) merge(v gosrc.Value, old, now ast.Node) {
	own := v.Expr
	if m.mergeBySetting(own, old, now) {
		return
	}
	if m.resembles(own, old) && m.keepsShape(old, now) && m.typesAgree(own, old, now) {
		m.descend(v, own, old, now)
		return
	}
	if _, isFile := m.target(old).(*sketchFile); !isFile && m.isComputed(v) {
		if m.mergeAtOrigin(v, old, now) || m.editLiterals(v, old, now) {
			return
		}
		// Another edit may change what it is computed from.
		if !m.choose("replace", own) {
			return
		}
	} else if !m.spellsOut(own, old) && m.editLiterals(v, old, now) {
		return
	}
	m.edits.Replace(own.Pos(), own.End(), m.reusing(v, old).render(now))
}

// spellsOut reports whether the project has a node as the sketch does, and not
// only a part of its value, such as a name without the prefix that its file adds.
func (m merger) spellsOut(own, old ast.Node) bool {
	if isString(m.literal(own)) && isString(m.literal(old)) {
		return m.literal(own).ExactString() == m.literal(old).ExactString()
	}
	return m.shapeOf(old).isLeaf() || m.resembles(own, old)
}

// keepsShape reports whether only parts and elements differ between two versions.
func (m merger) keepsShape(old, now ast.Node) bool {
	before, after := m.shapeOf(old), m.shapeOf(now)
	if reflect.TypeOf(old) != reflect.TypeOf(now) || before.isLeaf() || m.frame(old, before) != m.frame(now, after) {
		return false
	}
	if _, isCall := old.(*ast.CallExpr); isCall {
		return calleeName(old) == calleeName(now)
	}
	return before.list == nil || len(before.list.nodes) == 0 || len(after.list.nodes) == 0 || m.isKeyed(before.list) == m.isKeyed(after.list)
}

var qualifier = regexp.MustCompile(`\w+\.`)

// typesAgree reports whether the elements of a sketch's literal may go into the project's.
func (m merger) typesAgree(own ast.Expr, old, now ast.Node) bool {
	literal, ok := own.(*ast.CompositeLit)
	if !ok {
		return true
	}
	oldType, newType := old.(*ast.CompositeLit).Type, now.(*ast.CompositeLit).Type
	switch {
	case oldType == nil:
		return true
	case literal.Type == nil:
		return m.same(oldType, newType)
	case qualifier.ReplaceAllString(m.Go.Text(literal.Type), "") == qualifier.ReplaceAllString(m.Go.Text(oldType), ""):
		return true
	}
	return m.choose("inside", own)
}

func (m merger) descend(v gosrc.Value, own, old, now ast.Node) {
	ownShape, before, after := m.shapeOf(own), m.shapeOf(old), m.shapeOf(now)
	first := 0
	if closure, ok := own.(*ast.FuncLit); ok {
		m = m.mergeSignature(closure, old.(*ast.FuncLit), now.(*ast.FuncLit))
		first = 1
	}
	if len(ownShape.parts) == len(before.parts) {
		for i := first; i < len(before.parts); i++ {
			m.mergePart(v, ownShape.parts[i], before.parts[i], after.parts[i])
		}
	}
	if before.list != nil {
		m.mergeList(v, ownShape.list, before.list, after.list)
	}
}

// parameters returns the name of each parameter of a closure, or nil for one that has none.
func parameters(closure *ast.FuncLit) (names []*ast.Ident) {
	for _, field := range closure.Type.Params.List {
		names = append(names, field.Names...)
		if len(field.Names) == 0 {
			names = append(names, nil)
		}
	}
	return names
}

// mergeSignature merges the parameters and the result of a closure, and returns
// the merger for its body. A parameter keeps its name unless the HCL renames it.
func (m merger) mergeSignature(own, old, now *ast.FuncLit) merger {
	ownNames, oldNames, newNames := parameters(own), parameters(old), parameters(now)
	m.at = own.Body.Rbrace
	m.parameters = maps.Clone(m.parameters)
	if m.parameters == nil {
		m.parameters = map[*ast.Ident]string{}
	}
	for i, name := range newNames {
		keeps := name != nil && len(newNames) == len(ownNames) && ownNames[i] != nil && ownNames[i].Name != "_"
		if keeps && (oldNames[i] == nil || oldNames[i].Name == name.Name) {
			m.parameters[name] = ownNames[i].Name
		}
	}
	if m.same(old.Type, now.Type) {
		return m
	}
	var text gosrc.Text
	from := now.Type.Pos()
	for _, name := range newNames {
		if kept := m.parameters[name]; kept != "" {
			text = slices.Concat(text, m.renderBetween(from, name.Pos()), gosrc.Plain(kept))
			from = name.End()
		}
	}
	m.edits.Replace(own.Type.Pos(), own.Type.End(), append(text, m.renderBetween(from, now.Type.End())...))
	return m
}
