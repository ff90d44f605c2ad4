package patch

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"reflect"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/generate/carry/gosrc"
)

// A shape is a node of Go taken apart. A leaf has no parts and no list.
type shape struct {
	parts []ast.Node // in order, and before the list
	list  *list
}

// A list is the arguments of a call, the elements of a literal or the fields of a struct.
type list struct {
	open, close token.Pos // inside the brackets
	nodes       []ast.Node
	commas      bool
}

func (p *Patch) shapeOf(n ast.Node) shape {
	switch n := n.(type) {
	case *ast.CallExpr:
		if !n.Ellipsis.IsValid() {
			return shape{[]ast.Node{n.Fun}, &list{n.Lparen + 1, n.Rparen, gosrc.Nodes(n.Args), true}}
		}
		return shape{parts: append([]ast.Node{n.Fun}, gosrc.Nodes(n.Args)...)}
	case *ast.CompositeLit:
		s := shape{list: &list{n.Lbrace + 1, n.Rbrace, gosrc.Nodes(n.Elts), true}}
		if n.Type != nil {
			s.parts = []ast.Node{n.Type}
		}
		return s
	case *ast.StructType:
		return shape{list: &list{n.Fields.Opening + 1, n.Fields.Closing, gosrc.Nodes(n.Fields.List), false}}
	case *ast.Field:
		if n.Tag != nil {
			return shape{parts: []ast.Node{n.Type, n.Tag}}
		}
	case *ast.KeyValueExpr:
		return shape{parts: []ast.Node{n.Key, n.Value}}
	case *ast.FuncLit:
		if results := returned(n.Body); results != nil {
			return shape{parts: append([]ast.Node{n.Type}, gosrc.Nodes(results)...)}
		}
	case *ast.SelectorExpr:
		if p.target(n) == nil {
			return shape{parts: []ast.Node{n.X}}
		}
	case *ast.IndexExpr:
		return shape{parts: []ast.Node{n.X, n.Index}}
	case *ast.ParenExpr:
		return shape{parts: []ast.Node{n.X}}
	case *ast.UnaryExpr:
		if n.Op == token.AND {
			return shape{parts: []ast.Node{n.X}}
		}
	case *ast.StarExpr:
		return shape{parts: []ast.Node{n.X}}
	case *ast.ArrayType:
		return shape{parts: []ast.Node{n.Elt}}
	case *ast.MapType:
		return shape{parts: []ast.Node{n.Key, n.Value}}
	}
	return shape{}
}

// returned returns the results of the return statement that ends a body, or nil.
func returned(body *ast.BlockStmt) []ast.Expr {
	if len(body.List) == 0 {
		return nil
	}
	if last, ok := body.List[len(body.List)-1].(*ast.ReturnStmt); ok {
		return last.Results
	}
	return nil
}

func (s shape) isLeaf() bool { return len(s.parts) == 0 && s.list == nil }

// all returns the parts and the elements.
func (s shape) all() []ast.Node {
	if s.list == nil {
		return s.parts
	}
	return slices.Concat(s.parts, s.list.nodes)
}

// same reports whether two nodes of the sketches say the same, with the same
// comments and the same line breaks in the HCL.
func (a *attempt) same(old, now ast.Node) bool { return a.fingerprint(old) == a.fingerprint(now) }

func (a *attempt) fingerprint(n ast.Node) string {
	if known, ok := a.fingerprints[n]; ok {
		return known
	}
	s := a.shapeOf(n)
	text := a.frame(n, s)
	if s.isLeaf() {
		text = a.leafFingerprint(n)
	}
	for _, part := range s.parts {
		text += "‹" + a.fingerprint(part) + "›"
	}
	if s.list != nil {
		var elements strings.Builder
		mirrored := a.isMirrored(s.list)
		for i, element := range s.list.nodes {
			elements.WriteString(essence(a.gapBefore(s.list, i), mirrored) + "‹" + a.fingerprint(element) + "›")
		}
		text += elements.String() + essence(a.gapBefore(s.list, len(s.list.nodes)), mirrored)
	}
	a.fingerprints[n] = text
	return text
}

// frame returns what a node has beside its parts and its list: names, punctuation and comments.
func (p *Patch) frame(n ast.Node, s shape) string {
	code, from, end := p.Go.FileAt(n.Pos()), n.Pos(), n.End()
	if s.list != nil {
		end = s.list.open
	}
	text := ""
	for _, part := range s.parts {
		text += essence(code.Between(from, part.Pos()), false) + "·"
		from = part.End()
	}
	return text + essence(code.Between(from, end), false)
}

func (a *attempt) leafFingerprint(n ast.Node) string {
	if value := a.literal(n); value != nil && value.Kind() == constant.String {
		// How a string is split into pieces only wraps the Go, but its quotes are layout.
		return a.Go.Text(n)[:1] + value.ExactString()
	}
	code, from := a.Go.FileAt(n.Pos()), n.Pos()
	var text strings.Builder
	for _, r := range a.references(n.Pos(), n.End()) {
		text.WriteString(code.Between(from, r.node.Pos()) + a.identity(r.target))
		from = r.node.End()
	}
	return text.String() + code.Between(from, n.End())
}

// identity is equal for the two versions of something, whatever their names.
func (a *attempt) identity(target any) string {
	switch target := target.(type) {
	case *directory:
		return fmt.Sprintf("%p", cmp.Or(target.was, target))
	case *sketchFile:
		return fmt.Sprintf("%p", cmp.Or(target.was, target))
	case *block:
		return fmt.Sprintf("%p", cmp.Or(target.was, target))
	case *declared:
		return fmt.Sprintf("%p", cmp.Or(a.typeWas[target], target))
	case imported:
		return target.path + "." + target.name
	case parameter:
		return target.Name
	}
	return ""
}

// resembles reports whether a node of the project is built like one of a sketch,
// so that their parts stand for each other.
func (p *Patch) resembles(own, sketched ast.Node) bool {
	ownShape, shape := p.shapeOf(own), p.shapeOf(sketched)
	if reflect.TypeOf(own) != reflect.TypeOf(sketched) || shape.isLeaf() || (ownShape.list == nil) != (shape.list == nil) {
		return false
	}
	switch own := own.(type) {
	case *ast.CompositeLit:
		return p.pairElements(ownShape.list, shape.list) != nil
	case *ast.CallExpr:
		return calleeName(own) == calleeName(sketched) && len(own.Args) == len(sketched.(*ast.CallExpr).Args)
	case *ast.SelectorExpr:
		return own.Sel.Name == sketched.(*ast.SelectorExpr).Sel.Name
	case *ast.FuncLit:
		if own.Type.Params.NumFields() != sketched.(*ast.FuncLit).Type.Params.NumFields() {
			return false
		}
	}
	return len(ownShape.parts) == len(shape.parts)
}

// inParallel calls visit for two nodes, and then, while it returns true, for each
// pair of their parts that stand for each other. The second is of a sketch.
func (p *Patch) inParallel(own, sketched ast.Node, visit func(own, sketched ast.Node) bool) {
	if !visit(own, sketched) || !p.resembles(own, sketched) {
		return
	}
	ownShape, shape := p.shapeOf(own), p.shapeOf(sketched)
	if len(ownShape.parts) == len(shape.parts) {
		for i, part := range shape.parts {
			p.inParallel(ownShape.parts[i], part, visit)
		}
	}
	if shape.list != nil {
		for j, i := range p.pairElements(ownShape.list, shape.list) {
			if i >= 0 {
				p.inParallel(ownShape.list.nodes[i], shape.list.nodes[j], visit)
			}
		}
	}
}
