package source

import (
	"go/ast"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/build/layout"
)

// The short forms of package tf build the same expressions as the long forms that
// they stand for. This file gives each the layout of its long form, so that
// nothing else has to know of them.

// longForm returns the layout of what a call of a short form stands for, or else
// the layout of the call itself.
func longForm(call *Node) *Node {
	first, second := call.Item(0), call.Item(1)
	switch count := len(call.Items); {
	case call.Name == "DynamicIf" && count == 2:
		second.Value = &Node{Kind: Func, Items: []Item{{Value: second.Value}}}
		return dynamicIf(call, first.Value, nil, second)
	case call.Name == "DynamicIfSet" && count == 2:
		return dynamicIf(call, oneLine(first.Value, nil), first.Value, second)
	case call.Name == "DynamicIfWith" && count == 3:
		return dynamicIf(call, first.Value, second.Value, call.Item(2))
	case call.Name == "NullIf" && count == 2:
		call.Items = []Item{first, {}, second}
	case call.Name == "OrEmpty" && count == 1:
		return oneLine(oneLine(first.Value, nil), first.Value, nil)
	case call.Name == "First" && count == 1:
		call.Items = append(call.Items, Item{})
		return steps(call)
	case call.Name == "Instances":
		return nil
	}
	return call
}

// dynamicIf returns the layout of tf.Dynamic over condition ? [value] : [].
func dynamicIf(call, condition, value *Node, content Item) *Node {
	forEach := call.Items[0]
	forEach.Value = oneLine(condition, oneLine(value), nil)
	call.Items = []Item{forEach, content}
	return call
}

// oneLine returns the layout of a call, an operation or a list with no line
// breaks between its parts.
func oneLine(parts ...*Node) *Node {
	n := &Node{Kind: Call, Style: layout.Default}
	for _, part := range parts {
		n.Items = append(n.Items, Item{Value: part})
	}
	return n
}

// isConditionalRepeat reports whether a function of package tf makes a block's
// count from a condition.
func isConditionalRepeat(function string) bool { return function == "When" || function == "Unless" }

// repeatNode returns the layout of a call that gives a block its count or for_each.
func (f *goFile) repeatNode(repeat *ast.CallExpr) *Node {
	n := f.list(Call, repeat.Lparen, []ast.Expr{repeat.Args[0], signatureOnly(repeat.Args[1])}, repeat.Rparen)
	if _, name := callee(repeat); isConditionalRepeat(name.Name) {
		n.Items[0].Value = oneLine(n.Items[0].Value, nil, nil)
	}
	return n
}

// getMethod returns the layout of a call of a method of tf.Any that takes steps,
// or nil for any other call.
func (f *goFile) getMethod(call *ast.CallExpr) *Node {
	method, ok := call.Fun.(*ast.SelectorExpr)
	if !ok || method.Sel.Name != "Get" && method.Sel.Name != "GetString" || call.Ellipsis.IsValid() {
		return nil
	}
	n := f.list(Call, call.Lparen, call.Args, call.Rparen)
	n.Items = slices.Insert(n.Items, 0, Item{Value: f.node(method.X)})
	return steps(n)
}
