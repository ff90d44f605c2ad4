package source

import (
	"go/ast"
	"go/token"
	"slices"
	"strconv"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/layout"
)

// A Kind is the form of a Go expression.
type Kind uint8

// The kinds of Node.
const (
	Unknown Kind = iota
	Call         // of a function of the library
	Literal      // a composite literal, or the fields of a struct type
	Func         // a closure; its items are its results
	Step         // x.Field, tf.At(x, i) and the like; the items are x and any key
	String
)

// A Node is the layout of one Go expression. A nil Node has none.
type Node struct {
	Kind    Kind
	Name    string // of a Call, the function
	Items   []Item
	Close   hclwrite.Gap
	Style   layout.Style
	Hints   []string // the words of the hints after its opening bracket
	Parens  []Paren  // around the expression, innermost first
	Params  []string // of a Func, as HCL names; "" where unnamed
	Heredoc *hclwrite.Heredoc
	Quoted  bool // a String is raw, which as a key asks for quotes in HCL

	follow func() *Node // to what a name or a helper function stands for
}

// An Item is an argument of a call or an element of a literal.
type Item struct {
	Before hclwrite.Gap
	Key    string // a field's Go name, a map's key, or the HCL name of a Marker
	Keyed  bool
	Named  bool     // the key is a Go name: a field, or in a map, a constant or a variable
	Quoted bool     // the key is a raw string, which asks for quotes in HCL
	Marker bool     // a hint that holds the place of an argument or block
	Hints  []string // the words of the hints before it
	Value  *Node
	Line   int // in the file of the Site, or 0
}

// A Paren is a pair of parentheses.
type Paren struct{ Open, Close hclwrite.Gap }

// standIn returns the node of a name or a call, given how to find what it stands for.
// A loop asks for that on each round, so it is found only once.
func standIn(find func() *Node) *Node {
	var found *Node
	isFound := false
	return &Node{follow: func() *Node {
		if !isFound {
			found = find()
			isFound = true
		}
		return found
	}}
}

// maxFollows bounds how many names are followed, since they may form a loop.
const maxFollows = 8

// Resolve follows a name or a call of a helper to the expression behind it.
func (n *Node) Resolve() *Node {
	for range maxFollows {
		if n == nil || n.follow == nil {
			return n
		}
		n = n.follow()
	}
	return nil
}

// Is reports whether the node is of a kind and has so many items.
func (n *Node) Is(kind Kind, items int) bool {
	return n != nil && n.Kind == kind && len(n.Items) == items
}

// Item returns an item, or an empty one if the node lacks it.
func (n *Node) Item(i int) Item {
	if n == nil || i < 0 || i >= len(n.Items) {
		return Item{}
	}
	return n.Items[i]
}

// AsMap returns a literal as that of a map, where a Go name says nothing of the key that it holds.
func (n *Node) AsMap() *Node {
	if !slices.ContainsFunc(n.Items, func(item Item) bool { return item.Named }) {
		return n
	}
	copied := *n
	copied.Items = slices.Clone(n.Items)
	for i, item := range n.Items {
		if item.Named {
			copied.Items[i].Key = ""
			copied.Items[i].Keyed = false
		}
	}
	return &copied
}

// Keyed returns the layout of the item with a key, or nil.
func (n *Node) Keyed(key string) *Node {
	if n == nil {
		return nil
	}
	return n.Item(slices.IndexFunc(n.Items, func(item Item) bool { return item.Keyed && item.Key == key })).Value
}

// Has reports whether the node's style makes a choice.
func (n *Node) Has(choice layout.Style) bool { return n.StyleWith(nil).Has(choice) }

// StyleWith returns the node's style as the hints before one of its items change it.
func (n *Node) StyleWith(hints []string) layout.Style {
	if n == nil {
		return layout.Default
	}
	return n.Style.With(hints)
}

func (f *goFile) node(e ast.Expr) *Node {
	switch e := e.(type) {
	case *ast.Ident:
		return standIn(func() *Node { return f.definition(e) })
	case *ast.ParenExpr:
		if _, onlyForGo := e.X.(*ast.StarExpr); onlyForGo { // as in (*p).ID
			return f.node(e.X)
		}
		return parenthesized(f.node(e.X), Paren{})
	case *ast.UnaryExpr:
		return f.node(e.X)
	case *ast.StarExpr:
		return f.node(e.X)
	case *ast.SelectorExpr:
		return &Node{Kind: Step, Items: []Item{{Value: f.node(e.X)}}, Style: f.style}
	case *ast.BasicLit, *ast.BinaryExpr:
		return stringNode(e)
	case *ast.CompositeLit:
		return f.list(Literal, e.Lbrace, e.Elts, e.Rbrace)
	case *ast.FuncLit:
		return f.funcNode(e.Type, e.Body)
	case *ast.CallExpr:
		return f.callNode(e)
	}
	return nil
}

func parenthesized(n *Node, p Paren) *Node {
	var outer Node
	if n != nil {
		outer = *n
	}
	outer.Parens = append(outer.Parens[:len(outer.Parens):len(outer.Parens)], p)
	return &outer
}

// stringNode gives a string a heredoc if it has a raw part that spans lines.
func stringNode(e ast.Expr) *Node {
	n := &Node{Kind: String}
	ast.Inspect(e, func(part ast.Node) bool {
		if lit, ok := part.(*ast.BasicLit); ok && lit.Value[0] == '`' && strings.Contains(lit.Value, "\n") {
			n.Heredoc = &layout.DefaultHeredoc
		} else if ok {
			n.Quoted = lit.Value[0] == '`'
		}
		return true
	})
	return n
}

// list reads the elements between two brackets. Line breaks count when the
// closing bracket starts a line; otherwise they only wrap a long Go line.
func (f *goFile) list(kind Kind, open token.Pos, elements []ast.Expr, closing token.Pos) *Node {
	n := &Node{Kind: kind, Style: f.style, Items: make([]Item, 0, len(elements))}
	last := open
	if len(elements) > 0 {
		last = elements[len(elements)-1].End()
	}
	mirrored := f.line(last) < f.line(closing)
	read := func(from, to token.Pos) gap {
		g := f.gap(from, to)
		if from == open {
			n.Style = n.Style.With(g.style)
			n.Hints = g.style
		}
		n.Items = append(n.Items, g.markers...)
		if !mirrored && !g.kept {
			g.hcl = nil
		}
		return g
	}
	from := open
	for _, e := range elements {
		g := read(from, e.Pos())
		item := Item{Before: g.hcl, Line: f.line(e.Pos()), Hints: g.style}
		from = e.End()
		if pair, ok := e.(*ast.KeyValueExpr); ok {
			item.setKey(pair.Key)
			g = f.gap(pair.Colon, pair.Value.Pos())
			e = pair.Value
		}
		item.Value = f.node(e)
		if g.heredoc != nil {
			item.Value = &Node{Kind: String, Heredoc: g.heredoc}
		}
		n.Items = append(n.Items, item)
	}
	n.Close = read(from, closing).hcl
	return n
}

func (item *Item) setKey(key ast.Expr) {
	switch key := key.(type) {
	case *ast.Ident:
		item.Key = key.Name
		item.Keyed = true
		item.Named = true
	case *ast.BasicLit:
		text, err := strconv.Unquote(key.Value)
		item.Key = text
		item.Keyed = err == nil
		item.Quoted = key.Value[0] == '`'
	}
}

func (f *goFile) funcNode(signature *ast.FuncType, body *ast.BlockStmt) *Node {
	n := &Node{Kind: Func, Style: f.style}
	params := signature.Params.List
	for i, param := range params {
		if len(param.Names) == 0 {
			n.Params = append(n.Params, "")
		}
		for _, name := range param.Names {
			n.Params = append(n.Params, layout.LoopName(name.Name))
		}
		end := signature.Params.Closing
		if i+1 < len(params) {
			end = params[i+1].Pos()
		}
		if name := f.gap(param.Pos(), end).name; name != "" {
			n.Params[len(n.Params)-1] = name
		}
	}
	if only := onlyReturn(body); only != nil {
		for i, result := range only.Results {
			item := Item{Value: f.node(result)}
			if i > 0 {
				if g := f.gap(only.Results[i-1].End(), result.Pos()); g.kept {
					item.Before = g.hcl
				}
			}
			n.Items = append(n.Items, item)
		}
	}
	return n
}

// onlyReturn returns a function's return statement, if it has exactly one.
func onlyReturn(body *ast.BlockStmt) *ast.ReturnStmt {
	if body == nil || len(body.List) == 0 {
		return nil
	}
	only, _ := body.List[len(body.List)-1].(*ast.ReturnStmt)
	for _, statement := range body.List[:len(body.List)-1] {
		ast.Inspect(statement, func(n ast.Node) bool {
			if _, returns := n.(*ast.ReturnStmt); returns {
				only = nil
			}
			_, closure := n.(*ast.FuncLit)
			return !closure
		})
	}
	return only
}
