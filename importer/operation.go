package importer

import (
	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/gocode"
	"github.com/tfgo-dev/tfgo/internal/gotype"
	"github.com/tfgo-dev/tfgo/internal/layout"
)

// An operator is a function of package tf.
type operator struct {
	name            string
	operand, result *gotype.Type // operand is nil for any value
	variadic        bool
}

var operators = map[string]operator{
	"!":  {"Not", boolType, boolType, false},
	"&&": {"And", boolType, boolType, true},
	"||": {"Or", boolType, boolType, true},
	"==": {"Eq", nil, boolType, false},
	"!=": {"NotEq", nil, boolType, false},
	"<":  {"Lt", numberType, boolType, false},
	"<=": {"Le", numberType, boolType, false},
	">":  {"Gt", numberType, boolType, false},
	">=": {"Ge", numberType, boolType, false},
	"+":  {"Add", numberType, numberType, true},
	"-":  {"Sub", numberType, numberType, true},
	"*":  {"Mul", numberType, numberType, true},
	"/":  {"Div", numberType, numberType, false},
	"%":  {"Mod", numberType, numberType, false},
}

// enclosesOperation reports whether the call of an operator can carry the line
// breaks of these parentheses as its own.
func enclosesOperation(x *hclwrite.Paren) bool {
	switch x.X.(type) {
	case *hclwrite.Binary, *hclwrite.Conditional:
		return len(x.Open)+len(x.Close) > 0
	}
	return false
}

func (t *translator) operation(x hclwrite.Expr, want *gotype.Type, around *hclwrite.Paren) (gocode.Code, *gotype.Type) {
	var call *gocode.List
	result := want
	switch x := x.(type) {
	case *hclwrite.Unary:
		op := operators[x.Op]
		if x.Op == "-" {
			op.name = "Neg"
		}
		return gocode.Call(tf(op.name), t.like(operand(x.X, hclwrite.Prefix), op.operand)), op.result
	case *hclwrite.Binary:
		call, result = t.binary(x), operators[x.Op].result
	case *hclwrite.Conditional:
		result = asValue(want)
		call = gocode.Call(tf("If"), t.like(operand(x.Cond, hclwrite.Loosest+1), boolType), t.value(x.Then.X, result), t.loose(x.Else.X))
		call.Items[1].Before, call.Items[2].Before, call.Stacked = x.Then.Before, x.Else.Before, true
		if len(x.Then.Before)+len(x.Else.Before) > 0 {
			call.Choose(layout.Trailing, !x.Leading)
		}
	}
	call.Items[0].Before, call.Close = around.Open, around.Close
	return call, result
}

func (t *translator) binary(x *hclwrite.Binary) *gocode.List {
	op, least := operators[x.Op], hclwrite.OperatorPrecedence(x.Op)
	call := gocode.Call(tf(op.name))
	for i, element := range x.Operands {
		if len(call.Items) == 2 && !op.variadic {
			call = gocode.Call(tf(op.name), convertLike(call, op))
		}
		item, inner := gocode.Item{Before: element.Before}, operand(element.X, least+hclwrite.Precedence(min(i, 1)))
		if op.operand == nil || len(call.Items) >= 2 {
			item.Code = t.loose(inner)
		} else {
			item.Code = t.like(inner, op.operand)
		}
		if call.Items = append(call.Items, item); len(element.Before) > 0 {
			call.Choose(layout.Leading, x.Leading)
		}
	}
	return call
}

// convertLike makes an operator's result fit as its own operand, as in a < b < c.
func convertLike(code gocode.Code, op operator) gocode.Code {
	if op.operand == nil {
		return code
	}
	return convert(code, op.result, op.operand)
}
