package translate

import (
	"cmp"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/layout"
	"github.com/tfgo-dev/tfgo/internal/generate/gocode"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
)

// chain writes a reference, or any expression, with the steps that follow it.
func (t *translator) chain(x hclwrite.Expr, want *gotype.Type) (gocode.Code, *gotype.Type) {
	base, steps := syntax.Steps(x)
	r, isReference := t.module.Resolve(x, t.scope)
	if !isReference {
		own := t.baseType(base)
		return t.steps(t.value(operand(base, hclwrite.Term), own), own, steps, want)
	}
	code, own, steps := t.reference(r, syntax.Word(base), want)
	return t.steps(code, own, steps, want)
}

// steps writes each step in the typed way, and with tf.Get where there is none.
func (t *translator) steps(code gocode.Code, own *gotype.Type, steps []hclwrite.Expr, want *gotype.Type) (gocode.Code, *gotype.Type) {
	var get *gocode.List // the call of tf.Get that can take another step
	fromAny := false     // that call starts from a tf.Any
	for i, step := range steps {
		next, field := stepType(own, step)
		if typed := t.typedStep(code, own, step, next, field); typed != nil {
			code = typed
			own = next
			get = nil
			continue
		}
		if next == nil && i == len(steps)-1 {
			next = want
		}
		next = cmp.Or(next, anyType)
		longer := t.get(get, code, step, next)
		if longer != get {
			fromAny = own.Kind == gotype.Any
		}
		get = longer
		code = get
		own = next
		if fromAny {
			code = asMethod(get, next)
		}
	}
	return code, own
}

// stepType returns the Go type after one step, which is nil if it is not known,
// and the field if the step selects one.
func stepType(t *gotype.Type, step hclwrite.Expr) (*gotype.Type, *gotype.Field) {
	name := ""
	switch step := step.(type) {
	case *hclwrite.Attr:
		name = step.Name
		if t.Kind == gotype.Map && isKnown(t.Elem) {
			return t.Elem, nil
		}
	case *hclwrite.Index:
		if isCollection(t) && isKnown(t.Elem) {
			return t.Elem, nil
		}
		if number, ok := step.Key.(*hclwrite.Number); ok && !step.Legacy && len(step.Open)+len(step.Close) == 0 {
			name = number.Text
		}
	}
	if f := t.Struct.Field(name); f != nil && name != "" {
		return f.Type, f
	}
	return nil, nil
}

// typedStep writes a step that Go can check, given what stepType says of it, or returns nil.
func (t *translator) typedStep(code gocode.Code, own *gotype.Type, step hclwrite.Expr, next *gotype.Type, field *gotype.Field) gocode.Code {
	index, isIndex := step.(*hclwrite.Index)
	switch {
	case field != nil:
		return gocode.Seq{code, gocode.Text("." + field.GoName)}
	case next == nil || !isIndex:
		return nil
	case own.Kind == gotype.Map:
		return t.indexed(gocode.Call(tf("Key"), code), index, t.like(index.Key, stringType))
	case next.Kind == gotype.Object && isFirstIndex(step):
		first := gocode.Call(tf("First"), code)
		first.Choose(layout.Dots, index.Legacy)
		return first
	}
	return t.indexed(gocode.Call(tf("At"), code), index, t.like(index.Key, numberType))
}

// get adds a step to a call of tf.Get, or starts one from code.
func (t *translator) get(call *gocode.List, code gocode.Code, step hclwrite.Expr, result *gotype.Type) *gocode.List {
	index, _ := step.(*hclwrite.Index)
	if call == nil || len(call.Close) > 0 || index != nil && (len(index.Close) > 0 || call.Asked != 0 && call.Style.Has(layout.Dots) != index.Legacy) {
		call = gocode.Call(nil, code)
	}
	call.Head = gocode.Generic(tf("Get"), result)
	switch {
	case index == nil:
		call.Items = append(call.Items, gocode.Item{Code: gocode.String(step.(*hclwrite.Attr).Name)})
		return call
	case is(t.typeOf(index.Key), gotype.String):
		return t.indexed(call, index, t.value(index.Key, stringType)) // a Go string would be an attribute
	}
	return t.indexed(call, index, t.loose(index.Key))
}

func (t *translator) indexed(call *gocode.List, x *hclwrite.Index, key gocode.Code) *gocode.List {
	call.Items = append(call.Items, gocode.Item{Before: x.Open, Code: key})
	call.Close = x.Close
	if _, isNumber := x.Key.(*hclwrite.Number); isNumber {
		call.Choose(layout.Dots, x.Legacy)
	}
	return call
}

func (t *translator) splat(x *hclwrite.Splat, want *gotype.Type) (gocode.Code, *gotype.Type) {
	source := t.writtenType(x.X)
	element := anyType
	if source.Kind == gotype.List {
		element = source.Elem
	} else {
		source = anyType
	}
	list := t.value(operand(x.X, hclwrite.Term), source)

	t.bind(t.scope.InSplat(x), "item", element)
	result := t.resultType(x.Each, want, gotype.List)
	pick := &gocode.Func{Result: typeCode(result), Returns: []gocode.Item{{Code: t.value(x.Each, result)}}}
	pick.Params = []gocode.Code{t.unbind(typeCode(element), false)}
	call := gocode.Call(tf("Splat"), list, pick)
	call.Choose(layout.Dots, x.Legacy)
	return call, listOf(result)
}

// resultType returns the type for the result of a closure that makes a list or a map.
func (t *translator) resultType(x hclwrite.Expr, want *gotype.Type, kind gotype.Kind) *gotype.Type {
	if is(want, kind) {
		return want.Elem
	}
	return t.writtenType(x)
}
