package importer

import (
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
func (d *directory) providerFunction(call *hclwrite.Call) (*bindgen.Bindings, *bindgen.Function) {
	parts := strings.Split(call.Name, "::")
	if len(parts) != 3 || parts[0] != "provider" || call.Expand {
		return nil, nil
	}
	b := d.bindings[parts[1]]
	if b == nil || b.Name != parts[1] {
		return nil, nil
	}
	f, n := b.Function(parts[2]), len(call.Elements)
	if f == nil || !f.Variadic && n != len(f.Params) || n < len(f.Params)-1 {
		return nil, nil
	}
	return b, f
}

// argumentType returns the type of an argument, or of one element of an expanded one.
func (d *directory) argumentType(call *hclwrite.Call, i int, in *scope) *gotype.Type {
	t := d.typeOf(call.Elements[i].X, in)
	if call.Expand && i == len(call.Elements)-1 {
		return elemOf(t)
	}
	return t
}

// elemParam returns which parameter decides a function's element type.
func elemParam(f *funcs.Function) int {
	for i, param := range f.Params {
		if param.Shape == funcs.ListOfElem || param.Shape == funcs.MapOfElem {
			return i
		}
	}
	return -1
}

// knownElem returns the element type that a call's argument has, or nil.
func (d *directory) knownElem(call *hclwrite.Call, f *funcs.Function, in *scope) *gotype.Type {
	i := elemParam(f)
	t, kind := d.argumentType(call, i, in), gotype.List
	if f.Params[i].Shape == funcs.MapOfElem {
		kind = gotype.Map
	}
	if is(t, kind) && isKnown(t.Elem) {
		return complete(t.Elem)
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

func (d *directory) typeOfCall(call *hclwrite.Call, in *scope) *gotype.Type {
	if call.Name == plaintext {
		return stringType
	}
	if _, f := d.providerFunction(call); f != nil {
		return f.Result
	}
	f := builtin(call)
	switch {
	case f == nil:
		return anyType
	case f.Result == funcs.Same:
		return d.typeOfSame(call, f, in)
	case f.Result == funcs.Chosen:
		return d.typeOfChosen(call, in)
	case elemParam(f) < 0:
		return shapeType(f.Result, nil)
	}
	elem := d.knownElem(call, f, in)
	if elem == nil && call.Name == "lookup" && len(call.Elements) == 3 && !call.Expand {
		elem = d.typeOf(call.Elements[2].X, in)
	}
	return complete(shapeType(f.Result, elem))
}

func (d *directory) typeOfSame(call *hclwrite.Call, f *funcs.Function, in *scope) *gotype.Type {
	if call.Expand && len(call.Elements) == 1 {
		return asValue(d.argumentType(call, 0, in))
	}
	alternatives := []hclwrite.Expr{call.Elements[0].X}
	for i := 1; f.Rest != nil && f.Rest.Shape == funcs.Same && i < len(call.Elements); i++ {
		if !call.Expand || i < len(call.Elements)-1 {
			alternatives = append(alternatives, call.Elements[i].X)
		}
	}
	t := d.typeOfFirst(alternatives, in)
	if call.Name == "merge" && is(t, gotype.Map) && d.isFlexible(alternatives[0], in) {
		// The maps keep their own types, so one of them says nothing of the rest.
		for _, other := range alternatives[1:] {
			if other := d.typeOf(other, in); is(other, gotype.Map) && isKnown(other.Elem) {
				t = common(t, other)
			}
		}
	}
	return t
}

func (d *directory) typeOfChosen(call *hclwrite.Call, in *scope) *gotype.Type {
	switch call.Name {
	case "flatten":
		t := d.argumentType(call, 0, in)
		for is(t, gotype.List) {
			t = t.Elem
		}
		return listOf(t)
	case "setproduct":
		var elem *gotype.Type
		for i := range call.Elements {
			elem = common(elem, elemOf(d.argumentType(call, i, in)))
		}
		return listOf(listOf(elem))
	case "csvdecode":
		return listOf(mapOf(stringType))
	case "transpose":
		return mapOf(listOf(stringType))
	}
	return anyType
}
