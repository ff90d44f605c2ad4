package patch

import (
	"cmp"
	"go/ast"
	"slices"
	"strconv"

	"github.com/tfgo-dev/tfgo/internal/generate/carry/gosrc"
)

// origins returns where a value of the project comes from, if that is elsewhere.
// The variable of a block is an origin itself.
func (p *Program) origins(v gosrc.Value) []gosrc.Value {
	found := p.Go.Origins(v, func(v gosrc.Value) bool {
		return p.declares(v.Expr) || slices.ContainsFunc(p.Go.Sources(v), func(source gosrc.Value) bool { return p.declares(source.Expr) })
	})
	return slices.DeleteFunc(found, func(origin gosrc.Value) bool { return origin.Expr == v.Expr })
}

// isComputed reports whether any part of a value comes from elsewhere in the Go.
func (p *Program) isComputed(v gosrc.Value) bool {
	for n := range ast.Preorder(v.Expr) {
		if x, ok := n.(ast.Expr); ok && len(p.origins(v.Part(x))) > 0 {
			return true
		}
	}
	return false
}

// maxOrigins limits the places that are tried for one value, since each costs a build.
const maxOrigins = 3

// mergeAtOrigin changes a value where it comes from.
func (m merger) mergeAtOrigin(v gosrc.Value, old, now ast.Node) bool {
	origins := slices.DeleteFunc(m.origins(v), func(origin gosrc.Value) bool {
		_, isBlock := m.target(old).(*block)
		return origin.Omitted != "" || !m.resembles(origin.Expr, old) && !isBlock
	})
	slices.SortStableFunc(origins, func(a, b gosrc.Value) int {
		return cmp.Or(cmp.Compare(m.sharedLiterals(b.Expr, old), m.sharedLiterals(a.Expr, old)), m.compareByClues(a.Expr, b.Expr))
	})
	for _, origin := range origins[:min(len(origins), maxOrigins)] {
		if m.choose("origin", origin.Expr) {
			m.at = origin.Expr.Pos()
			m.order = 0
			m.settings = nil
			m.merge(origin, old, now)
			return true
		}
	}
	return false
}

// sharedLiterals counts the literals of a sketch's node that one of the project has too.
func (p *Patch) sharedLiterals(own, sketched ast.Node) (count int) {
	for n := range ast.Preorder(sketched) {
		if literal, ok := n.(*ast.BasicLit); ok && p.hasLiteral(own, literal.Value) {
			count++
		}
	}
	return count
}

func (p *Patch) hasLiteral(in ast.Node, text string) bool {
	for n := range ast.Preorder(in) {
		if literal, ok := n.(*ast.BasicLit); ok && literal.Value == text {
			return true
		}
	}
	return false
}

// compareByClues puts first the node that stands nearer to the name of the block or its stack.
func (m merger) compareByClues(a, b ast.Node) int {
	distance := func(n ast.Node) (steps int) {
		hasClue := func(clue string) bool { return m.hasLiteral(n, strconv.Quote(clue)) }
		for n != nil && !slices.ContainsFunc(m.clues, hasClue) {
			n = m.Go.Parent(n)
			steps++
		}
		return steps
	}
	return cmp.Compare(distance(a), distance(b))
}

// reusing returns a scope that writes the project's own Go for each computed part
// of v that the new version still has.
func (m merger) reusing(v gosrc.Value, old ast.Node) scope {
	s := m.scope
	s.reused = map[string]ast.Node{}
	m.inParallel(v.Expr, old, func(own, sketched ast.Node) bool {
		x, isValue := own.(ast.Expr)
		if _, isPair := own.(*ast.KeyValueExpr); !isValue || isPair {
			return true
		}
		if !m.isComputed(v.Part(x)) {
			return false
		}
		if _, isFile := m.target(sketched).(*sketchFile); !isFile {
			s.reused[m.fingerprint(sketched)] = own
		}
		return true
	})
	if len(s.reused) > 0 && !m.choose("reuse", v.Expr) {
		s.reused = nil
	}
	return s
}
