package eval

import (
	"errors"
	"fmt"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

func identity(args []cty.Value) (cty.Value, error) {
	if len(args) != 1 {
		return cty.NilVal, errors.New("it takes one argument")
	}
	return args[0], nil
}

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
		if !args[0].IsWhollyKnown() {
			return cty.UnknownVal(cty.Bool), nil
		}
		for _, element := range args[0].Elements() {
			if element.RawEquals(cty.True) == decisive {
				return cty.BoolVal(decisive), nil
			}
		}
		return cty.BoolVal(!decisive), nil
	}
}

func isSequence(typ cty.Type) bool { return typ.IsListType() || typ.IsTupleType() }

func one(args []cty.Value) (cty.Value, error) {
	list, typ := args[0], args[0].Type()
	switch {
	case !keysKnown(list):
		return cty.DynamicVal, nil
	case !isSequence(typ) && !typ.IsSetType() || list.LengthInt() > 1:
		return cty.NilVal, errors.New("it takes a list or set of at most one element")
	case list.LengthInt() == 1:
		return list.AsValueSlice()[0], nil
	case typ.IsTupleType():
		return cty.NullVal(anyType), nil
	default:
		return cty.NullVal(typ.ElementType()), nil
	}
}

func index(args []cty.Value) (cty.Value, error) {
	if !isSequence(args[0].Type()) {
		return cty.NilVal, errors.New("it takes a list")
	}
	for i, element := range args[0].Elements() {
		if equal := element.Equals(args[1]); !equal.IsKnown() {
			return cty.UnknownVal(cty.Number), nil
		} else if equal.True() {
			return i, nil
		}
	}
	return cty.NilVal, errors.New("the list lacks the value")
}

func coalesce(args []cty.Value) (cty.Value, error) {
	types := make([]cty.Type, len(args))
	for i, arg := range args {
		types[i] = arg.Type()
	}
	common, _ := convert.UnifyUnsafe(types)
	if common == cty.NilType {
		return cty.NilVal, errors.New("the arguments must have one type")
	}
	for _, arg := range args {
		value, err := convert.Convert(arg, common)
		if err != nil || !value.IsKnown() {
			return cty.DynamicVal, err
		}
		if !value.IsNull() && (common != cty.String || value.AsString() != "") {
			return value, nil
		}
	}
	return cty.NilVal, errors.New("every argument is null or empty")
}

func lookup(args []cty.Value) (cty.Value, error) {
	mapping, typ, key := args[0], args[0].Type(), args[1]
	if len(args) > 3 || !typ.IsMapType() && !typ.IsObjectType() {
		return cty.NilVal, errors.New("it takes a map, a key and a fallback")
	}
	fallback, err := cty.NilVal, fmt.Errorf("the map has no key %q", key.AsString())
	if len(args) == 3 {
		if fallback, err = args[2], nil; typ.IsMapType() {
			if fallback, err = convert.Convert(fallback, typ.ElementType()); err != nil {
				return cty.NilVal, err
			}
		}
	}
	switch {
	case typ.IsObjectType() && typ.HasAttribute(key.AsString()):
		return mapping.GetAttr(key.AsString()), nil
	case typ.IsMapType() && mapping.HasIndex(key).True():
		return mapping.Index(key), nil
	default:
		return fallback, err
	}
}
