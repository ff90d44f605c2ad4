package source

import (
	"go/ast"
	"strings"
)

// callee returns the package and the name of a called function.
func callee(call *ast.CallExpr) (pkg string, name *ast.Ident) {
	fun := call.Fun
	switch generic := fun.(type) {
	case *ast.IndexExpr:
		fun = generic.X
	case *ast.IndexListExpr:
		fun = generic.X
	}
	if selector, ok := fun.(*ast.SelectorExpr); ok {
		if qualifier, ok := selector.X.(*ast.Ident); ok {
			return qualifier.Name, selector.Sel
		}
		return "?", selector.Sel
	}
	name, _ = fun.(*ast.Ident)
	return "", name
}

func (f *goFile) callNode(call *ast.CallExpr) *Node {
	pkg, name := callee(call)
	switch {
	case name == nil:
		return nil
	case pkg == "":
		return standIn(func() *Node { return f.definition(name).Resolve().Item(0).Value })
	case !f.library[pkg] && !strings.HasPrefix(name.Name, "Func"):
		return f.getMethod(call)
	case call.Ellipsis.IsValid() && len(call.Args) == 1:
		return f.node(call.Args[0])
	}
	n := f.list(Call, call.Lparen, call.Args, call.Rparen)
	n.Name = name.Name
	if len(n.Items) == 0 {
		return n
	}
	switch n.Name {
	case "String", "Number", "Bool", "Any", "Provider", "As", "AsBlocks", "Val", "Str", "MapOf", "Plaintext", "Spread", "Labeled",
		"AsString", "StringMap":
		return n.Items[0].Value
	case "Paren":
		return parenthesized(n.Items[0].Value, Paren{Open: n.Items[0].Before, Close: n.Close})
	case "Call":
		n.Items = n.Items[1:] // the first is the function's name
	case "At", "Key", "Get":
		return steps(n)
	}
	return longForm(n)
}

// steps turns a call that takes several steps into a Step for each.
func steps(call *Node) *Node {
	n := call.Items[0].Value
	for _, key := range call.Items[1:] {
		n = &Node{Kind: Step, Items: []Item{{Value: n}, key}, Style: call.Style}
	}
	if len(call.Items) > 1 {
		n.Close = call.Close
	}
	return n
}
