package builtin

import (
	"errors"
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function/stdlib"
	"github.com/zclconf/go-cty/cty/gocty"
)

var listsByKey = cty.Map(cty.List(cty.String))

func length(args []cty.Value) (cty.Value, error) {
	switch typ := args[0].Type(); {
	case typ == cty.String:
		return stdlib.Strlen(args[0])
	case typ.IsObjectType():
		return cty.NumberIntVal(int64(len(typ.AttributeTypes()))), nil
	default:
		return stdlib.Length(args[0])
	}
}

// search returns anytrue, which looks for true, or alltrue, which looks for false.
func search(decisive bool) implementation {
	return func(args []cty.Value) (cty.Value, error) {
		result := cty.BoolVal(!decisive)
		for _, element := range args[0].Elements() {
			if !element.IsKnown() {
				result = cty.UnknownVal(cty.Bool)
			} else if element.RawEquals(cty.True) == decisive {
				return cty.BoolVal(decisive), nil
			}
		}
		return result, nil
	}
}

func index(args []cty.Value) (cty.Value, error) {
	if typ := args[0].Type(); !typ.IsListType() && !typ.IsTupleType() {
		return cty.NilVal, errors.New("it takes a list")
	}
	for i, element := range args[0].Elements() {
		equal := element.Equals(args[1])
		if !equal.IsKnown() {
			return cty.UnknownVal(cty.Number), nil
		}
		if equal.True() {
			return i, nil
		}
	}
	return cty.NilVal, errors.New("the list lacks the value")
}

func signum(args []cty.Value) (cty.Value, error) {
	if err := gocty.FromCtyValue(args[0], new(int64)); err != nil {
		return cty.NilVal, err
	}
	return stdlib.Signum(args[0])
}

func sum(args []cty.Value) (cty.Value, error) {
	typ := args[0].Type()
	if !typ.IsListType() && !typ.IsTupleType() && !typ.IsSetType() || args[0].LengthInt() == 0 {
		return cty.NilVal, errors.New("it takes a list or set of at least one number")
	}
	if !args[0].IsWhollyKnown() {
		return cty.UnknownVal(cty.Number), nil
	}
	total := cty.Zero
	for _, element := range args[0].Elements() {
		number, err := convert.Convert(element, cty.Number)
		if err != nil || number.IsNull() {
			return cty.NilVal, errors.New("every element must be a number")
		}
		total = total.Add(number)
	}
	return total, nil
}

func matchKeys(args []cty.Value) (cty.Value, error) {
	values := args[0]
	if values.LengthInt() != args[1].LengthInt() {
		return cty.NilVal, errors.New("there must be as many keys as values")
	}
	if !args[1].IsWhollyKnown() || !args[2].IsWhollyKnown() {
		return cty.UnknownVal(values.Type()), nil
	}
	common, _ := convert.UnifyUnsafe([]cty.Type{args[1].Type(), args[2].Type()})
	if common == cty.NilType {
		return cty.NilVal, errors.New("the keys and those that are wanted must have one type")
	}
	keys, keysErr := convert.Convert(args[1], common)
	wanted, wantedErr := convert.Convert(args[2], common)
	if err := errors.Join(keysErr, wantedErr); err != nil {
		return cty.NilVal, err
	}
	var kept []cty.Value
	for i, key := range keys.Elements() {
		if slices.ContainsFunc(wanted.AsValueSlice(), key.RawEquals) {
			kept = append(kept, values.Index(i))
		}
	}
	if len(kept) == 0 {
		return cty.ListValEmpty(values.Type().ElementType()), nil
	}
	return cty.ListVal(kept), nil
}

func transpose(args []cty.Value) (cty.Value, error) {
	if !args[0].IsWhollyKnown() {
		return cty.UnknownVal(listsByKey), nil
	}
	keysOf := map[string][]cty.Value{}
	for key, list := range args[0].Elements() {
		if list.IsNull() || slices.ContainsFunc(list.AsValueSlice(), cty.Value.IsNull) {
			return cty.NilVal, errors.New("the lists and their elements must not be null")
		}
		for _, element := range list.Elements() {
			keysOf[element.AsString()] = append(keysOf[element.AsString()], key)
		}
	}
	if len(keysOf) == 0 {
		return cty.MapValEmpty(cty.List(cty.String)), nil
	}
	lists := map[string]cty.Value{}
	for element, keys := range keysOf {
		lists[element] = cty.ListVal(keys)
	}
	return cty.MapVal(lists), nil
}
