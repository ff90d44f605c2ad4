package model

import (
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/language/funcs"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
)

// FunctionName returns the name of a call without the prefix "core::".
func FunctionName(call *hclwrite.Call) string { return strings.TrimPrefix(call.Name, "core::") }

var fixedResults = map[funcs.Shape]*gotype.Type{
	funcs.String: stringType, funcs.Number: numberType, funcs.Bool: boolType,
	funcs.Strings: listOf(stringType, gotype.MaybeSet), funcs.Numbers: listOf(numberType, gotype.MaybeSet),
}

func (m *Module) typeOfCall(call *hclwrite.Call, scope *Scope) *gotype.Type {
	f := funcs.Lookup(FunctionName(call))
	if f == nil || len(call.Elements) < len(f.Params) {
		return anyType
	}
	t := fixedResults[f.Result]
	if t == nil {
		t = m.typeByArguments(f.Name, call, scope)
	}
	if is(t, gotype.List) && f.Ordering != gotype.MaybeSet {
		return listOf(t.Elem, f.Ordering)
	}
	return t
}

// typeByArguments returns the type of a call whose result depends on its arguments.
func (m *Module) typeByArguments(name string, call *hclwrite.Call, scope *Scope) *gotype.Type {
	var args []*gotype.Type
	for _, element := range call.Elements {
		args = append(args, m.TypeOf(element.X, scope))
	}
	if len(args) == 0 {
		return anyType
	}
	if last := len(args) - 1; call.Expand {
		args[last] = ElemOf(args[last])
	}
	switch name {
	case "sensitive", "nonsensitive", "ephemeralasnull":
		return args[0]
	case "try":
		return fold(args, either)
	case "coalesce":
		for i, element := range call.Elements {
			if is(args[i], gotype.String) && m.isFirm(element.X, scope) && !call.Expand {
				return stringType // all the others are converted to it
			}
		}
		return fold(args, either)
	case "element", "one":
		return ElemOf(args[0])
	case "lookup":
		return typeOfLookup(call, args)
	case "merge":
		return typeOfMerge(call, args)
	case "convert":
		if t := ParseType(call.Elements[1].X); t != nil {
			return t
		}
	}
	return typeOfCollectionCall(name, args)
}

// typeOfCollectionCall returns the type of a call that makes a list or a map.
func typeOfCollectionCall(name string, args []*gotype.Type) *gotype.Type {
	list := func(elem *gotype.Type) *gotype.Type { return listOf(elem, gotype.MaybeSet) }
	switch name {
	case "distinct", "matchkeys", "reverse", "slice", "tolist", "toset", "values":
		return list(ElemOf(args[0]))
	case "coalescelist", "concat", "setintersection", "setsubtract", "setunion":
		return list(elemOfAll(args))
	case "chunklist":
		return list(listOf(ElemOf(args[0]), gotype.Ordered))
	case "setproduct":
		return list(listOf(elemOfAll(args), gotype.Ordered))
	case "flatten":
		return list(leafOf(args[0]))
	case "csvdecode":
		return list(mapOf(stringType))
	case "regexall":
		return list(anyType)
	case "tomap":
		return mapOf(ElemOf(args[0]))
	case "transpose":
		return mapOf(listOf(stringType, gotype.Ordered))
	case "zipmap":
		return mapOf(ElemOf(args[1]))
	}
	return anyType
}

func fold(types []*gotype.Type, combine func(a, b *gotype.Type) *gotype.Type) *gotype.Type {
	var result *gotype.Type
	for _, t := range types {
		result = combine(result, t)
	}
	return result
}

func elemOfAll(collections []*gotype.Type) *gotype.Type {
	var elem *gotype.Type
	for _, t := range collections {
		elem = either(elem, ElemOf(t))
	}
	return elem
}

// leafOf returns the type of what is left when nested lists are flattened.
func leafOf(t *gotype.Type) *gotype.Type {
	for ShapeOf(t) == Sequence {
		t = ElemOf(t)
	}
	return t
}

func typeOfLookup(call *hclwrite.Call, args []*gotype.Type) *gotype.Type {
	if call.Expand {
		return anyType
	}
	if key, isLiteral := syntax.Text(call.Elements[1].X); isLiteral && is(args[0], gotype.Object) {
		if f := args[0].Struct.Field(key); f != nil {
			return f.Type
		}
	}
	// The fallback is converted for a map, and comes back as it is for an object.
	return either(ElemOf(args[0]), fold(args[2:], either))
}

// typeOfMerge returns a map, since an object that may be null may add no field.
// Only object literals, which never are, merge into an object.
func typeOfMerge(call *hclwrite.Call, args []*gotype.Type) *gotype.Type {
	merged := &gotype.Struct{}
	for i, t := range args {
		if _, isLiteral := syntax.Bare(call.Elements[i].X).(*hclwrite.Object); !isLiteral || !is(t, gotype.Object) {
			return mapOf(elemOfAll(args))
		}
		merged.Fields = slices.DeleteFunc(merged.Fields, func(f *gotype.Field) bool { return t.Struct.Field(f.Name) != nil })
		merged.Fields = append(merged.Fields, t.Struct.Fields...)
	}
	return objectOf(merged.Fields)
}
