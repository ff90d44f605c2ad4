package translate

import (
	"slices"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/generate/gocode"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
)

// This file recognizes the shapes of HCL that package tf has a short form for. A
// short form has no place for line breaks or comments between the parts that it
// implies, so a shape with those is written in the long way.

// compactConditional returns x if it is a conditional with no gaps, or else nil.
func compactConditional(x hclwrite.Expr) *hclwrite.Conditional {
	conditional, ok := x.(*hclwrite.Conditional)
	if !ok || len(conditional.Then.Before)+len(conditional.Else.Before) > 0 {
		return nil
	}
	return conditional
}

// condition writes the condition of a conditional.
func (t *translator) condition(x *hclwrite.Conditional) gocode.Code {
	return t.like(operand(x.Cond, hclwrite.Loosest+1), boolType)
}

// conditionalCount returns "When" or "Unless" if that function of package tf can
// say the count of a block, and otherwise "".
func conditionalCount(body *hclwrite.Body) string {
	count := compactConditional(syntax.Argument(body, "count"))
	if count == nil || !usesOnly(body, "count", "") {
		return ""
	}
	switch {
	case isNumber(count.Then.X, "1") && isNumber(count.Else.X, "0"):
		return "When"
	case isNumber(count.Then.X, "0") && isNumber(count.Else.X, "1"):
		return "Unless"
	}
	return ""
}

func isNumber(x hclwrite.Expr, digits string) bool {
	number, ok := x.(*hclwrite.Number)
	return ok && number.Text == digits
}

// isFirstIndex reports whether a step is [0], with no gaps inside.
func isFirstIndex(step hclwrite.Expr) bool {
	index, ok := step.(*hclwrite.Index)
	return ok && isNumber(index.Key, "0") && len(index.Open)+len(index.Close) == 0
}

// usesOnly reports whether a body takes nothing from a name but one attribute.
// With no attribute, it reports whether the name is not used at all.
func usesOnly(body *hclwrite.Body, name, attribute string) bool {
	only := true
	for _, item := range body.Items {
		if item.Body != nil {
			only = only && usesOnly(item.Body, name, attribute)
			continue
		}
		hclwrite.Walk(item.Value, func(x hclwrite.Expr) bool {
			if attr, ok := x.(*hclwrite.Attr); ok && attr.Name == attribute && syntax.Word(attr.X) == name {
				return false
			}
			only = only && syntax.Word(x) != name
			return only
		})
	}
	return only
}

// testedForNull returns x if a condition is x != null, and otherwise nil.
func testedForNull(condition hclwrite.Expr) hclwrite.Expr {
	test, ok := condition.(*hclwrite.Binary)
	if !ok || test.Op != "!=" || len(test.Operands) != 2 {
		return nil
	}
	if null := test.Operands[1]; syntax.Word(null.X) != "null" || len(null.Before) > 0 {
		return nil
	}
	return test.Operands[0].X
}

// isSetTest reports whether a condition is value != null.
func isSetTest(condition, value hclwrite.Expr) bool {
	tested := testedForNull(condition)
	return tested != nil && syntax.Print(tested) == syntax.Print(value)
}

// onlyElement returns the value of condition ? [value] : [], or nil for another shape.
func onlyElement(x *hclwrite.Conditional) hclwrite.Expr {
	then, ok := x.Then.X.(*hclwrite.Tuple)
	if !ok || len(then.Elements) != 1 || then.Comma || !isEmptyTuple(x.Else.X) {
		return nil
	}
	if len(then.Elements[0].Before)+len(then.Close) > 0 {
		return nil
	}
	return then.Elements[0].X
}

func isEmptyTuple(x hclwrite.Expr) bool {
	tuple, ok := x.(*hclwrite.Tuple)
	return ok && len(tuple.Elements)+len(tuple.Close) == 0
}

func isEmptyObject(x hclwrite.Expr) bool {
	object, ok := x.(*hclwrite.Object)
	return ok && len(object.Entries)+len(object.Close) == 0
}

// orEmpty returns the call of tf.OrEmpty that stands for a conditional, or nil.
func (t *translator) orEmpty(x hclwrite.Expr, want *gotype.Type) gocode.Code {
	conditional := compactConditional(x)
	if conditional == nil {
		return nil
	}
	isEmpty := isEmptyObject
	if want.Kind == gotype.List {
		isEmpty = isEmptyTuple
	}
	fits := isCollection(want) || want.Kind == gotype.Any
	if !fits || !isEmpty(conditional.Else.X) || !isSetTest(conditional.Cond, conditional.Then.X) {
		return nil
	}
	return gocode.Call(tf("OrEmpty"), t.value(conditional.Then.X, want))
}

// nullIf returns the call of tf.NullIf that stands for a conditional, or nil.
func (t *translator) nullIf(x *hclwrite.Conditional, want *gotype.Type) *gocode.List {
	if syntax.Word(x.Then.X) != "null" || len(x.Then.Before) > 0 {
		return nil
	}
	return gocode.Call(tf("NullIf"), t.condition(x), t.value(x.Else.X, want))
}

// dynamicHead starts the call for a dynamic block that does not use its key: it
// has the arguments before the content. It also returns the type of an element.
func (t *translator) dynamicHead(forEach hclwrite.Expr) (*gocode.List, *gotype.Type) {
	conditional := compactConditional(forEach)
	if conditional == nil || onlyElement(conditional) == nil {
		collection, elem := t.collection(forEach)
		return gocode.Call(tf("DynamicFor"), collection), elem
	}
	element := onlyElement(conditional)
	if isSetTest(conditional.Cond, element) {
		value, elem := t.natural(element)
		return gocode.Call(tf("DynamicIfSet"), value), elem
	}
	condition := t.condition(conditional)
	value, elem := t.natural(element)
	return gocode.Call(tf("DynamicIfWith"), condition, value), elem
}

// isSwitch reports whether the for_each of a dynamic block is condition ? [1] : [].
func isSwitch(forEach hclwrite.Expr) bool {
	conditional := compactConditional(forEach)
	return conditional != nil && isNumber(onlyElement(conditional), "1")
}

// asMethod turns a call of tf.Get on a tf.Any into one of its methods, where it
// has one for the result.
func asMethod(get *gocode.List, result *gotype.Type) gocode.Code {
	var method gocode.Text
	switch result.Kind {
	case gotype.Any:
		method = ".Get"
	case gotype.String:
		method = ".GetString"
	default:
		return get
	}
	call := *get
	call.Head = gocode.Seq{get.Items[0].Code, method}
	call.Items = slices.Clone(get.Items[1:])
	return &call
}
