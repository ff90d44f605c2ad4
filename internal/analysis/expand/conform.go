package expand

import (
	"errors"
	"fmt"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
)

var primitives = map[gotype.Kind]cty.Type{gotype.String: cty.String, gotype.Number: cty.Number, gotype.Bool: cty.Bool}

// conformField is conform for the value of an argument. Blocks that are assigned are a list too.
func conformField(value cty.Value, field *gotype.Field) (cty.Value, error) {
	typ := field.Type
	if field.Block && typ.Kind == gotype.Object && eval.IsSequence(value.Type()) {
		typ = &gotype.Type{Kind: gotype.List, Elem: typ}
	}
	return conform(value, typ)
}

// conform converts a value to the type that a schema gives it. It keeps the
// marks of each part with that part, so it makes lists in place of sets.
func conform(value cty.Value, typ *gotype.Type) (cty.Value, error) {
	if primitive, isPrimitive := primitives[typ.Kind]; isPrimitive {
		return eval.Convert(value, primitive)
	}
	if value.IsNull() || !value.IsKnown() {
		return value, nil
	}
	isMapping := value.Type().IsMapType() || value.Type().IsObjectType()
	switch typ.Kind {
	case gotype.List, gotype.GoSlice:
		if !eval.IsSequence(value.Type()) {
			return cty.NilVal, errors.New("a list is required")
		}
		return conformList(value, typ)
	case gotype.Map, gotype.GoMap, gotype.Object:
		if !isMapping {
			return cty.NilVal, errors.New("a map or an object is required")
		}
		return conformMapping(value, typ)
	}
	return value, nil
}

func conformList(list cty.Value, typ *gotype.Type) (cty.Value, error) {
	bare, marks := list.Unmark()
	if list.Type().IsSetType() && !list.IsWhollyKnown() && typ.Ordering != gotype.Set {
		return eval.Derive(cty.DynamicVal, "tolist", list), nil // its order is not known
	}
	var elements []cty.Value
	for key, element := range bare.Elements() {
		if !element.IsKnown() {
			element = eval.Part(list, key, element)
		}
		converted, err := conform(element, typ.Elem)
		if err != nil {
			return cty.NilVal, fmt.Errorf("element %d: %w", len(elements), err)
		}
		elements = append(elements, converted)
	}
	if len(elements) == 0 || !haveOneType(elements) {
		return cty.TupleVal(elements).WithMarks(marks), nil
	}
	if typ.Ordering == gotype.Set && list.IsWhollyKnown() {
		elements = inSetOrder(elements)
	}
	return cty.ListVal(elements).WithMarks(marks), nil
}

func haveOneType(values []cty.Value) bool {
	return !slices.ContainsFunc(values, func(value cty.Value) bool { return !value.Type().Equals(values[0].Type()) })
}

// inSetOrder returns known values of one type without repeats, in the order of a set.
func inSetOrder(values []cty.Value) []cty.Value {
	if len(values) == 1 {
		return values
	}
	plain := make([]cty.Value, len(values))
	marked := map[string]cty.Value{}
	for n, value := range values {
		plain[n] = eval.Plain(value)
		if !value.ContainsMarked() {
			continue
		}
		// Of equal values, one that is a secret wins.
		id := plain[n].GoString()
		if _, seen := marked[id]; !seen || eval.HoldsSensitive(value) {
			marked[id] = value
		}
	}
	ordered := cty.SetVal(plain).AsValueSlice()
	for n := 0; n < len(ordered) && len(marked) > 0; n++ {
		if value, found := marked[ordered[n].GoString()]; found {
			ordered[n] = value
		}
	}
	return ordered
}

func conformMapping(mapping cty.Value, typ *gotype.Type) (cty.Value, error) {
	bare, marks := mapping.Unmark()
	entries := make(map[string]cty.Value, bare.LengthInt())
	var all []cty.Value
	for key, element := range bare.Elements() {
		name := key.AsString()
		if !element.IsKnown() {
			element = eval.Part(mapping, key, element)
		}
		var err error
		if typ.Kind != gotype.Object {
			element, err = conform(element, typ.Elem)
		} else if field := typ.Struct.Field(name); field != nil {
			element, err = conformField(element, field)
			if err == nil && field.Sensitive {
				element = eval.Sensitive(element)
			}
		}
		if err != nil && eval.IsSensitive(mapping) {
			return cty.NilVal, err
		}
		if err != nil {
			return cty.NilVal, fmt.Errorf("%s: %w", name, err)
		}
		entries[name] = element
		all = append(all, element)
	}
	if typ.Kind == gotype.Object || len(all) == 0 || !haveOneType(all) {
		return cty.ObjectVal(entries).WithMarks(marks), nil
	}
	return cty.MapVal(entries).WithMarks(marks), nil
}
