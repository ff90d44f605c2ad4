package eval

import (
	"errors"
	"fmt"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
)

// Plain returns a value without its marks.
func Plain(value cty.Value) cty.Value {
	bare, _ := value.Unmark()
	if bare.Type().IsPrimitiveType() || !bare.ContainsMarked() {
		return bare
	}
	bare, _ = bare.UnmarkDeep()
	return bare
}

// MayBeNull reports whether a value is unknown, and could turn out to be null.
// An attribute that a provider computes is taken not to be.
func MayBeNull(value cty.Value) bool {
	if _, isReference := ReferenceOf(value); isReference || value.IsKnown() {
		return false
	}
	return Plain(value).Range().CouldBeNull()
}

// Open turns a lazy object into a real one, if its attributes are known.
func Open(value cty.Value) cty.Value {
	object := objectOf(value)
	if object == nil {
		return value
	}
	names, known := object.Names()
	if !known {
		return value
	}
	attributes := make(map[string]cty.Value, len(names))
	for _, name := range names {
		attribute, err := object.Attribute(name)
		if err != nil {
			return value
		}
		attributes[name] = attribute
	}
	return cty.ObjectVal(attributes).WithMarks(secrecies(value.Marks()))
}

// Settle turns each lazy object in a value into a real one, where its
// attributes are known. The others stay unknown.
func Settle(value cty.Value) cty.Value {
	if value.Type().IsPrimitiveType() || !value.Type().HasDynamicTypes() {
		return value
	}
	value = Open(value)
	bare, marks := value.Unmark()
	typ := bare.Type()
	if !bare.IsKnown() || bare.IsNull() || typ.IsSetType() || bare.IsWhollyKnown() {
		return value
	}
	if typ.IsListType() || typ.IsTupleType() {
		elements := bare.AsValueSlice()
		for i, element := range elements {
			elements[i] = Settle(element)
		}
		return cty.TupleVal(elements).WithMarks(marks)
	}
	attributes := bare.AsValueMap()
	for name, attribute := range attributes {
		attributes[name] = Settle(attribute)
	}
	return cty.ObjectVal(attributes).WithMarks(marks)
}

// Convert converts a value to a type as the engines do, and keeps its marks true.
func Convert(value cty.Value, typ cty.Type) (cty.Value, error) {
	if typ == cty.DynamicPseudoType || value.Type().Equals(typ) {
		return value, nil
	}
	if !typ.IsPrimitiveType() {
		value = Settle(value)
	}
	converted, err := convertSafely(value, typ)
	if err != nil {
		if lacksType(value) && typ.HasDynamicTypes() {
			return value, nil // the types that are missing may well agree
		}
		return cty.NilVal, withPath(err)
	}
	if err := checkPrimitive(converted); err != nil {
		return cty.NilVal, err
	}
	if !value.IsKnown() && typ.IsSetType() && !value.Type().IsSetType() {
		return Derive(Plain(converted), "toset", value), nil // it may lose elements and order
	}
	if converted.Type().IsPrimitiveType() || converted.IsWhollyKnown() && !converted.ContainsMarked() {
		return converted, nil
	}
	return remark(converted, value), nil
}

func convertSafely(value cty.Value, typ cty.Type) (converted cty.Value, err error) {
	defer refusePanic(&err)
	return convert.Convert(value, typ)
}

// remark mends the marks of a converted value. A set has taken over the notes of
// its elements, and an unknown that the conversion made has none.
func remark(converted, original cty.Value) cty.Value {
	conversion := &note{operation: "convert", operands: []cty.Value{original}}
	result, _ := cty.Transform(converted, func(path cty.Path, part cty.Value) (cty.Value, error) {
		bare, marks := part.Unmark()
		switch {
		case part.IsKnown() && part.Type().IsSetType():
			return withInfluences(bare, marks), nil
		case !part.IsKnown() && noteOf(part) == nil && !isUnknownMember(path):
			return part.Mark(conversion), nil
		}
		return part, nil
	})
	return result
}

// isUnknownMember reports whether a path leads to an unknown element of a set, which is its own key.
func isUnknownMember(path cty.Path) bool {
	if len(path) == 0 {
		return false
	}
	last, isIndex := path[len(path)-1].(cty.IndexStep)
	return isIndex && !last.Key.IsKnown()
}

// withPath puts the place inside the value before the text of an error of cty.
func withPath(err error) error {
	inside, ok := errors.AsType[cty.PathError](err)
	if !ok || len(inside.Path) == 0 {
		return err
	}
	return fmt.Errorf("at %s: %w", strings.TrimPrefix(Path(inside.Path), "."), err)
}
