package translate

import (
	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/layout"
	"github.com/tfgo-dev/tfgo/internal/generate/gocode"
	"github.com/tfgo-dev/tfgo/internal/language/funcs"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/model"
)

// list returns the Go list for the elements of a tuple or a call.
func list(head gocode.Code, brackets string, x *hclwrite.List, comma layout.Style, write func(i int, x hclwrite.Expr) gocode.Code) *gocode.List {
	out := &gocode.List{Head: head, Brackets: brackets, Items: make([]gocode.Item, len(x.Elements)), Close: x.Close}
	for i, element := range x.Elements {
		out.Items[i] = gocode.Item{Before: element.Before, Code: write(i, element.X)}
	}
	if len(x.Elements) > 0 {
		chooseComma(out, comma, x.Comma)
	}
	return out
}

func chooseComma(out *gocode.List, ifBroken layout.Style, on bool) {
	if out.Close.Breaks() {
		out.Choose(ifBroken, on)
	} else {
		out.Choose(layout.EndComma, on)
	}
}

// arguments writes a call. write gets the arguments that are not expanded, and
// elem gives the element type for one that is.
func (t *translator) arguments(head gocode.Code, x *hclwrite.Call, elem *gotype.Type, write func(i int, x hclwrite.Expr) gocode.Code) *gocode.List {
	call := list(head, "()", &x.List, layout.CallComma, func(i int, arg hclwrite.Expr) gocode.Code {
		if !x.Expand || i < len(x.Elements)-1 {
			return write(i, arg)
		}
		if elem == nil {
			elem = elemOf(t.typeOf(arg))
		}
		return gocode.Call(tf("Spread"), t.value(arg, listOf(elem)))
	})
	if x.Expand {
		call.Choices = gocode.Choices{}
	}
	return call
}

func (t *translator) call(x *hclwrite.Call, want *gotype.Type) (gocode.Code, *gotype.Type) {
	if t.secrets[x] {
		return t.plaintext(x), stringType
	}
	if f := builtin(x); f != nil {
		return t.builtinCall(x, f, want)
	}
	if b, f := t.providerFunction(x); f != nil {
		return t.arguments(gocode.Ident{Package: b.ImportPath, Name: f.GoName}, x, nil, func(i int, arg hclwrite.Expr) gocode.Code {
			if i >= len(f.Params) || f.Variadic && i == len(f.Params)-1 {
				return t.loose(arg)
			}
			return t.parameter(arg, f.Params[i])
		}), f.Result
	}
	call := t.arguments(gocode.Generic(tf("Call"), want), x, nil, func(i int, arg hclwrite.Expr) gocode.Code {
		if i == 1 && model.FunctionName(x) == "convert" && model.ParseType(arg) != nil {
			return t.typeValue(arg, "converted")
		}
		return t.loose(arg)
	})
	call.Items = append([]gocode.Item{{Code: gocode.String(x.Name)}}, call.Items...)
	return call, want
}

// parameter writes an argument for a parameter that is like a scalar, or else any.
func (t *translator) parameter(x hclwrite.Expr, param *gotype.Type) gocode.Code {
	for _, scalar := range []*gotype.Type{stringType, numberType, boolType} {
		if param.Kind == scalar.Kind {
			return t.like(x, scalar)
		}
	}
	return t.loose(x)
}

// typeArgument chooses the type argument of a generic function.
func (t *translator) typeArgument(x *hclwrite.Call, f *funcs.Function, want *gotype.Type) *gotype.Type {
	switch {
	case f.Result == funcs.Same:
		return asValue(want)
	case elemParam(f) < 0:
		return want
	case t.knownElem(x, f) != nil:
		return t.knownElem(x, f)
	case f.Result == funcs.Elem:
		return want
	case f.Result == funcs.ListOfListsOfElem:
		return elemOf(elemOf(want))
	}
	return elemOf(want)
}

func (t *translator) builtinCall(x *hclwrite.Call, f *funcs.Function, want *gotype.Type) (gocode.Code, *gotype.Type) {
	argument, head := t.typeArgument(x, f, want), fn(f.GoName)
	untypedLookup := x.Name == "lookup" && t.knownElem(x, f) == nil
	if untypedLookup {
		head = fn("LookupAs")
	}
	if untypedLookup || f.Result == funcs.Chosen {
		head = gocode.Generic(head, argument)
	}
	var spread *gotype.Type
	if last := len(x.Elements) - 1; last >= 0 && last < len(f.Params) && f.Params[last].Shape != funcs.Untyped {
		spread = shapeType(f.Params[last].Shape, argument)
	}
	return t.arguments(head, x, spread, func(i int, arg hclwrite.Expr) gocode.Code {
		if i >= len(f.Params) || untypedLookup && i == 0 {
			return t.loose(arg)
		}
		switch shape := f.Params[i].Shape; shape {
		case funcs.String, funcs.Number, funcs.Bool, funcs.Untyped:
			return t.parameter(arg, shapeType(shape, nil))
		case funcs.Strings:
			if tuple, ok := arg.(*hclwrite.Tuple); ok {
				return t.slice(tuple)
			}
			return t.like(arg, listOf(stringType))
		default:
			return t.value(arg, shapeType(shape, argument))
		}
	}), shapeType(f.Result, argument)
}

// typeValue writes a type expression where a value stands.
func (t *translator) typeValue(x hclwrite.Expr, name string) gocode.Code {
	c := t.structs.Constraint(x, t.decl.Block, name)
	t.strays = t.strays.Then(c.Comments)
	call := gocode.Call(gocode.Generic(tf("TypeOf"), c.Type))
	if form := c.Form(); form != nil {
		call.Items = []gocode.Item{{Code: form}}
	}
	return call
}
