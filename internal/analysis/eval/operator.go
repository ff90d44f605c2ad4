package eval

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/language"
)

func (e *evaluation) unary(x *hclwrite.Unary) (cty.Value, error) {
	operation := language.Unary(x.Op)
	if operation == nil {
		return cty.NilVal, fmt.Errorf("%s is not an operator", x.Op)
	}
	typ := operation.Type
	operand, err := e.evalAs(x.X, typ, "the operand of "+x.Op)
	if err != nil {
		return cty.NilVal, err
	}
	if !operand.IsKnown() {
		return e.doubtful(typ, x.Op, operand), nil
	}
	result, err := operation.Impl.Call([]cty.Value{Plain(operand)})
	if err != nil {
		return cty.NilVal, err
	}
	return Derive(result, x.Op, operand), nil
}

func (e *evaluation) binary(x *hclwrite.Binary) (cty.Value, error) {
	if x.Op == "&&" || x.Op == "||" {
		return e.logical(x)
	}
	result, err := e.eval(x.Operands[0].X)
	for _, operand := range x.Operands[1:] {
		if err != nil {
			break
		}
		var right cty.Value
		if right, err = e.eval(operand.X); err != nil {
			break
		}
		if x.Op == "==" || x.Op == "!=" {
			result = equality(x.Op, result, right)
		} else {
			result, err = e.arithmetic(x.Op, result, right)
		}
	}
	return result, err
}

// logical evaluates && and ||. One operand that decides the result hides the
// errors and the unknowns of the others, as in the engines.
func (e *evaluation) logical(x *hclwrite.Binary) (cty.Value, error) {
	decisive := cty.BoolVal(x.Op == "||")
	var operands []cty.Value
	var failure error
	known := true
	for _, operand := range x.Operands {
		value, err := e.evalAs(operand.X, cty.Bool, "an operand of "+x.Op)
		if err != nil {
			failure = cmp.Or(failure, err)
			continue
		}
		operands = append(operands, value)
		if bare, _ := value.Unmark(); bare.RawEquals(decisive) {
			return Derive(decisive, x.Op, operands...), nil
		}
		known = known && value.IsKnown()
	}
	switch {
	case !known: // it may yet decide
		return e.doubtful(cty.Bool, x.Op, operands...), nil
	case failure != nil:
		return cty.NilVal, failure
	}
	return Derive(decisive.Not(), x.Op, operands...), nil
}

func equality(operator string, left, right cty.Value) cty.Value {
	equal := cty.False
	isInstanceAndNull := objectOf(left) != nil && right.IsNull() || objectOf(right) != nil && left.IsNull()
	if !isInstanceAndNull {
		left = Settle(left)
		right = Settle(right)
		equal = Plain(left).Equals(Plain(right))
	}
	if operator == "!=" {
		equal = equal.Not()
	}
	return Derive(equal, operator, left, right)
}

func (e *evaluation) arithmetic(operator string, left, right cty.Value) (cty.Value, error) {
	operation := language.Binary(operator)
	if operation == nil {
		return cty.NilVal, fmt.Errorf("%s is not an operator", operator)
	}
	left, leftErr := As(left, cty.Number, "the left operand of "+operator)
	right, rightErr := As(right, cty.Number, "the right operand of "+operator)
	if err := errors.Join(leftErr, rightErr); err != nil {
		return cty.NilVal, err
	}
	result, err := operation.Impl.Call([]cty.Value{Plain(left), Plain(right)})
	if err != nil {
		return cty.NilVal, err
	}
	result = Derive(result, operator, left, right)
	if !left.IsKnown() || !right.IsKnown() {
		e.doubt(result)
	}
	return result, checkPrimitive(result)
}

// conditional evaluates both results, since the other one has a say in the type.
func (e *evaluation) conditional(condition, then, otherwise hclwrite.Expr) (cty.Value, error) {
	test, err := e.evalAs(condition, cty.Bool, "the condition")
	if err != nil {
		return cty.NilVal, err
	}
	if !test.IsKnown() {
		return e.either(test, e.attempt(then), e.attempt(otherwise)), nil
	}
	if Plain(test).False() {
		then, otherwise = otherwise, then
	}
	chosen, err := e.eval(then)
	if err != nil {
		return cty.NilVal, err
	}
	result, err := unify(chosen, e.attempt(otherwise))
	if err != nil {
		return cty.NilVal, err
	}
	return withInfluences(result, test.Marks()), nil
}

// attempt evaluates an expression whose failure does not count. It then gives an unknown value.
func (e *evaluation) attempt(x hclwrite.Expr) cty.Value {
	doubts := e.doubts
	value, err := e.eval(x)
	e.doubts = doubts
	if err != nil {
		return cty.DynamicVal
	}
	return value
}

// either returns the result of a condition that is not known.
func (e *evaluation) either(test, then, otherwise cty.Value) cty.Value {
	if then.IsWhollyKnown() && Plain(then).RawEquals(Plain(otherwise)) {
		e.doubt(test)
		return Derive(Plain(then), "?", test, then, otherwise)
	}
	typ := cty.DynamicPseudoType
	if then.Type().Equals(otherwise.Type()) {
		typ = then.Type()
	}
	return e.doubtful(typ, "?", test, then, otherwise)
}

// unify converts the chosen result of a condition to the type that it shares
// with the other, and lets it inherit the other's secrecy, as the engines do.
func unify(chosen, other cty.Value) (cty.Value, error) {
	chosen = chosen.WithMarks(secrecies(other.Marks()))
	mine, theirs := chosen.Type(), other.Type()
	switch {
	case mine.Equals(theirs), theirs == cty.DynamicPseudoType:
		return chosen, nil
	case mine == cty.DynamicPseudoType && chosen.IsNull():
		return cty.NullVal(theirs).WithSameMarks(chosen), nil
	case lacksType(chosen):
		return chosen, nil
	}
	common, _ := convert.UnifyUnsafe([]cty.Type{mine, theirs})
	err := fmt.Errorf("the results of a condition have different types: %s and %s", mine.FriendlyName(), theirs.FriendlyName())
	var converted cty.Value
	if common != cty.NilType {
		converted, err = Convert(chosen, common)
	}
	if err != nil && lacksType(other) {
		return chosen, nil
	}
	return converted, err
}

// lacksType reports whether a value has an unknown part whose type an engine would know.
func lacksType(value cty.Value) bool {
	return value.Type().HasDynamicTypes() && !value.IsWhollyKnown()
}
