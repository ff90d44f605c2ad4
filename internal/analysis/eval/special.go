package eval

import (
	"errors"
	"fmt"
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
)

// A special function gets its arguments as they are, marked and perhaps lazy.
type special func(args []cty.Value) (cty.Value, error)

var conversions = map[string]cty.Type{
	"tobool": cty.Bool, "tonumber": cty.Number, "tostring": cty.String,
	"tolist": cty.List(cty.DynamicPseudoType), "tomap": cty.Map(cty.DynamicPseudoType), "toset": cty.Set(cty.DynamicPseudoType),
}

// special returns the function of a name if it has to see the marks, or else nil.
func (e *evaluation) special(name string) special {
	switch name {
	case "coalesce":
		return e.coalesce
	case "coalescelist":
		return e.coalesceList
	case "lookup":
		return e.lookup
	case "templatefile":
		return e.templateFile
	case "templatestring":
		return e.templateString
	case "flatten":
		return unary(e.flatten)
	case "one":
		return unary(e.one)
	case "sensitive":
		return unary(func(value cty.Value) (cty.Value, error) { return Sensitive(value), nil })
	case "nonsensitive":
		return unary(nonSensitive)
	case "issensitive":
		return unary(isSensitive)
	case "ephemeralasnull":
		return unary(ephemeralAsNull)
	}
	if typ, converts := conversions[name]; converts {
		return unary(func(value cty.Value) (cty.Value, error) { return e.convertTo(value, typ) })
	}
	return nil
}

func unary(run func(cty.Value) (cty.Value, error)) special {
	return func(args []cty.Value) (cty.Value, error) {
		if len(args) != 1 {
			return cty.NilVal, errors.New("it takes one argument")
		}
		return run(args[0])
	}
}

func (e *evaluation) convertTo(value cty.Value, typ cty.Type) (cty.Value, error) {
	if !value.IsWhollyKnown() && !value.Type().Equals(typ) {
		e.doubt(value)
	}
	return Convert(value, typ)
}

func nonSensitive(value cty.Value) (cty.Value, error) {
	bare, marks := value.Unmark()
	delete(marks, sensitive)
	delete(marks, suspected)
	return bare.WithMarks(marks), nil
}

func isSensitive(value cty.Value) (cty.Value, error) {
	if value.IsKnown() || value.HasMark(sensitive) {
		return cty.BoolVal(value.HasMark(sensitive)), nil
	}
	return Derive(cty.UnknownVal(cty.Bool), "issensitive", value), nil
}

func ephemeralAsNull(value cty.Value) (cty.Value, error) {
	return cty.Transform(value, func(_ cty.Path, part cty.Value) (cty.Value, error) {
		if part.HasMark(ephemeral) {
			return cty.NullVal(part.Type()), nil
		}
		return part, nil
	})
}

func (e *evaluation) coalesce(args []cty.Value) (cty.Value, error) {
	types := make([]cty.Type, len(args))
	for i, arg := range args {
		types[i] = arg.Type()
	}
	common, _ := convert.UnifyUnsafe(types)
	if common == cty.NilType {
		if !slices.ContainsFunc(args, lacksType) {
			return cty.NilVal, errors.New("the arguments must have one type")
		}
		common = cty.DynamicPseudoType
	}
	for i, arg := range args {
		if arg.IsNull() || Plain(arg).RawEquals(cty.StringVal("")) {
			continue
		}
		if !arg.IsKnown() && objectOf(arg) == nil && i < len(args)-1 {
			return e.doubtful(common, "coalesce", args[i:]...), nil
		}
		value, err := e.convertTo(arg, common)
		if err != nil {
			return cty.NilVal, err
		}
		return value.WithMarks(secrecies(deepMarks(cty.TupleVal(args)))), nil
	}
	return cty.NilVal, errors.New("every argument is null or empty")
}

func (e *evaluation) coalesceList(args []cty.Value) (cty.Value, error) {
	for i, arg := range args {
		bare, _ := arg.Unmark()
		switch typ := bare.Type(); {
		case !bare.IsKnown():
			return e.doubtful(cty.DynamicPseudoType, "coalescelist", args[i:]...), nil
		case !typ.IsListType() && !typ.IsTupleType():
			return cty.NilVal, errors.New("the arguments must be lists")
		case !bare.IsNull() && bare.LengthInt() > 0:
			return arg, nil
		}
	}
	return cty.NilVal, errors.New("every argument is null or empty")
}

func (e *evaluation) lookup(args []cty.Value) (cty.Value, error) {
	if len(args) < 2 || len(args) > 3 {
		return cty.NilVal, errors.New("it takes a map, a key and a fallback")
	}
	mapping := Open(args[0])
	key, err := As(args[1], cty.String, "the key")
	if err != nil {
		return cty.NilVal, err
	}
	if !mapping.IsKnown() || !key.IsKnown() {
		return e.doubtful(cty.DynamicPseudoType, "lookup", args...), nil
	}
	typ := mapping.Type()
	if mapping.IsNull() || !typ.IsMapType() && !typ.IsObjectType() {
		return cty.NilVal, errors.New("the first argument must be a map")
	}
	if len(args) == 3 && typ.IsMapType() {
		if args[2], err = Convert(args[2], typ.ElementType()); err != nil {
			return cty.NilVal, fmt.Errorf("the fallback does not fit the map: %w", err)
		}
	}
	found, err := e.index(mapping, key)
	if err != nil && len(args) == 3 {
		return Part(mapping, key, args[2]), nil
	}
	return found, err
}

// IsSequence reports whether a type is a list, a tuple or a set.
func IsSequence(typ cty.Type) bool { return typ.IsListType() || typ.IsTupleType() || typ.IsSetType() }

func (e *evaluation) one(list cty.Value) (cty.Value, error) {
	if !keysKnown(list) {
		return e.doubtful(cty.DynamicPseudoType, "one", list), nil
	}
	elements, err := Elements(list)
	switch {
	case err != nil || !IsSequence(list.Type()) || len(elements) > 1:
		return cty.NilVal, errors.New("it takes a list or set of at most one element")
	case len(elements) == 1:
		return elements[0].Value, nil
	case list.Type().IsTupleType():
		return withInfluences(cty.NullVal(cty.DynamicPseudoType), list.Marks()), nil
	}
	return withInfluences(cty.NullVal(list.Type().ElementType()), list.Marks()), nil
}

func (e *evaluation) flatten(list cty.Value) (cty.Value, error) {
	if list.IsNull() || list.IsKnown() && !IsSequence(list.Type()) {
		return cty.NilVal, errors.New("it takes a list or a set")
	}
	var flat []cty.Value
	var marks []cty.ValueMarks
	var add func(value cty.Value) bool
	add = func(value cty.Value) bool {
		mayBeList := IsSequence(value.Type()) || value.Type() == cty.DynamicPseudoType
		if !mayBeList || value.IsNull() || objectOf(value) != nil {
			flat = append(flat, value)
			return true
		}
		if !keysKnown(value) {
			return false
		}
		marks = append(marks, secrecies(value.Marks()))
		elements, _ := Elements(value) // it is a list that is not null
		for _, element := range elements {
			if !add(element.Value) {
				return false
			}
		}
		return true
	}
	if !add(list) {
		return e.doubtful(cty.DynamicPseudoType, "flatten", list), nil
	}
	return cty.TupleVal(flat).WithMarks(marks...), nil
}
