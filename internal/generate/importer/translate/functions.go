package translate

import (
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/generate/bindgen"
	"github.com/tfgo-dev/tfgo/internal/language/funcs"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
)

// builtin returns the function of package fn that can make a call, or nil.
func builtin(call *hclwrite.Call) *funcs.Function {
	f, n := funcs.Lookup(call.Name), len(call.Elements)
	if f == nil || call.Name == "convert" || n < len(f.Params) || n > len(f.Params) && f.Rest == nil {
		return nil
	}
	if call.Expand && n == len(f.Params) && f.Rest == nil {
		return nil
	}
	return f
}

// providerFunction returns the binding that can make a call, or nil.
func (p *Package) providerFunction(call *hclwrite.Call) (*bindgen.Bindings, *bindgen.Function) {
	parts := strings.Split(call.Name, "::")
	if len(parts) != 3 || parts[0] != "provider" || call.Expand {
		return nil, nil
	}
	b := p.Providers[parts[1]]
	if b == nil || b.Name != parts[1] {
		return nil, nil
	}
	f, n := b.Function(parts[2]), len(call.Elements)
	if f == nil || !f.Variadic && n != len(f.Params) || n < len(f.Params)-1 {
		return nil, nil
	}
	return b, f
}

// elemParam returns which parameter decides a function's element type, or -1.
func elemParam(f *funcs.Function) int {
	return slices.IndexFunc(f.Params, func(param funcs.Param) bool {
		return param.Shape == funcs.ListOfElem || param.Shape == funcs.MapOfElem
	})
}

// knownElem returns the element type that the Go for a call's argument has, or nil.
func (t *translator) knownElem(call *hclwrite.Call, f *funcs.Function) *gotype.Type {
	i := elemParam(f)
	argument := t.writtenType(call.Elements[i].X)
	if call.Expand && i == len(call.Elements)-1 {
		argument = elemOf(argument)
	}
	kind := gotype.List
	if f.Params[i].Shape == funcs.MapOfElem {
		kind = gotype.Map
	}
	if is(argument, kind) && isKnown(argument.Elem) {
		return argument.Elem
	}
	return nil
}

// shapeType returns the type of a shape, given the function's type argument.
func shapeType(shape funcs.Shape, argument *gotype.Type) *gotype.Type {
	switch shape {
	case funcs.String:
		return stringType
	case funcs.Number:
		return numberType
	case funcs.Bool:
		return boolType
	case funcs.Untyped:
		return anyType
	case funcs.Strings:
		return listOf(stringType)
	case funcs.Numbers:
		return listOf(numberType)
	case funcs.ListOfElem:
		return listOf(argument)
	case funcs.MapOfElem:
		return mapOf(argument)
	case funcs.ListOfListsOfElem:
		return listOf(listOf(argument))
	}
	return argument
}
