package translate

import (
	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/layout"
	"github.com/tfgo-dev/tfgo/internal/generate/gocode"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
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
		call = t.nullIf(x, want)
		if call != nil {
			placeOperator(&call.Items[1], x.Else.Before, x.Else.Place, layout.Trailing)
			break
		}
		result = asValue(want)
		call = gocode.Call(tf("If"), t.condition(x), t.value(x.Then.X, result), t.loose(x.Else.X))
		placeOperator(&call.Items[1], x.Then.Before, x.Then.Place, layout.Trailing)
		placeOperator(&call.Items[2], x.Else.Before, x.Else.Place, layout.Trailing)
		call.Stacked = true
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
		item, inner := gocode.Item{}, operand(element.X, least+hclwrite.Precedence(min(i, 1)))
		if op.operand == nil || len(call.Items) >= 2 {
			item.Code = t.loose(inner)
		} else {
			item.Code = t.like(inner, op.operand)
		}
		placeOperator(&item, element.Before, element.Place, layout.Leading)
		call.Items = append(call.Items, item)
	}
	return call
}

// placeOperator gives an operand the gap around its operator. The choice,
// layout.Leading or layout.Trailing, is the one that moves that operator.
func placeOperator(operand *gocode.Item, gap hclwrite.Gap, place hclwrite.Place, choice layout.Style) {
	operand.Before = gap
	if len(gap) == 0 {
		return
	}
	operand.Choose(layout.Alone, place == hclwrite.Alone)
	if place != hclwrite.Alone {
		operand.Choose(choice, (place == hclwrite.Leading) == (choice == layout.Leading))
	}
}

// convertLike makes an operator's result fit as its own operand, as in a < b < c.
func convertLike(code gocode.Code, op operator) gocode.Code {
	if op.operand == nil {
		return code
	}
	return convert(code, op.result, op.operand)
}
