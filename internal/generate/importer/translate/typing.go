package translate

import (
	"cmp"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/language/funcs"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
	"github.com/tfgo-dev/tfgo/internal/model"
)

// The model says what type a value has. This file says which Go type the Go for it
// has: tf.If and functions such as fn.Merge have that of their first argument.

// typeOf returns the Go type that holds the value of an expression.
func (t *translator) typeOf(x hclwrite.Expr) *gotype.Type {
	switch x.(type) {
	case nil:
		return t.params[t.scope.Lookup("")].typ // the element of a splat
	case hclwrite.Text:
		return stringType
	}
	if t.types[x] == nil {
		t.types[x] = t.structs.GoType(t.module.TypeOf(x, t.scope))
	}
	return t.types[x]
}

// writtenType returns the Go type as which an expression needs no conversion.
func (t *translator) writtenType(x hclwrite.Expr) *gotype.Type { return t.typingOf(x).written }

// isFlexible reports whether the Go for an expression can be given any type
// without a conversion.
func (t *translator) isFlexible(x hclwrite.Expr) bool { return t.typingOf(x).flexible }

// A typing holds the answers of writtenType and isFlexible.
type typing struct {
	written  *gotype.Type
	flexible bool
}

func (t *translator) typingOf(x hclwrite.Expr) typing {
	x = withoutParens(x)
	switch x.(type) {
	case nil, hclwrite.Text: // these have no identity to remember them by
		return typing{written: t.typeOf(x)}
	}
	if t.typings[x].written == nil {
		t.typings[x] = t.newTyping(x)
	}
	return t.typings[x]
}

func (t *translator) newTyping(x hclwrite.Expr) typing {
	if first := firstAlternative(x); first != nil {
		if t.isFlexible(first) {
			return typing{written: t.typeOf(x), flexible: true}
		}
		return typing{written: asValue(t.writtenType(first))}
	}
	flexible := false
	switch x := x.(type) {
	case *hclwrite.Call:
		result := t.resultOf(x)
		return typing{written: result, flexible: !isKnown(result)}
	case *hclwrite.Name, *hclwrite.Attr, *hclwrite.Index:
		if own := t.chainType(x); own != nil {
			return typing{written: own, flexible: syntax.Word(x) == "null"}
		}
		flexible = true
	case *hclwrite.Tuple:
		flexible = len(x.Elements) == 0
	case *hclwrite.Object:
		flexible = len(x.Entries) == 0
	}
	return typing{written: t.typeOf(x), flexible: flexible}
}

// resultOf is writtenType for a call.
func (t *translator) resultOf(call *hclwrite.Call) *gotype.Type {
	if _, f := t.providerFunction(call); f != nil {
		return f.Result
	}
	if f := builtin(call); f != nil && elemParam(f) >= 0 && f.Result != funcs.Same && t.knownElem(call, f) != nil {
		return shapeType(f.Result, t.knownElem(call, f))
	}
	return t.typeOf(call)
}

// firstAlternative returns the part of an expression that gives its Go the type, or nil.
func firstAlternative(x hclwrite.Expr) hclwrite.Expr {
	switch x := x.(type) {
	case *hclwrite.Conditional:
		if syntax.Word(x.Then.X) == "null" {
			return x.Else.X
		}
		return x.Then.X
	case *hclwrite.Call:
		if f := builtin(x); f != nil && f.Result == funcs.Same && (!x.Expand || len(x.Elements) > 1) {
			return x.Elements[0].X
		}
	}
	return nil
}

// chainType returns the Go type of a name or a chain of steps. It is nil if the
// last step is untyped, so that tf.Get takes it.
func (t *translator) chainType(x hclwrite.Expr) *gotype.Type {
	base, steps := syntax.Steps(x)
	var own *gotype.Type
	r, isReference := t.module.Resolve(x, t.scope)
	switch param := t.params[r.Variable]; {
	case !isReference && len(steps) == 0:
		return t.typeOf(x)
	case !isReference:
		own = t.baseType(base)
	case t.Reads[r.Block] != nil:
		own, steps = t.declOf(r.Block).instance, r.Steps[1:]
	case t.declOf(r.Block) != nil:
		own, steps = t.declOf(r.Block).blockType(), r.Steps
	case param != nil && !hasFields(r.Variable):
		own = param.typ
		steps = r.Steps
	case param != nil && len(steps) > 0 && syntax.StepName(steps[0]) == "value":
		own = param.typ
		steps = steps[1:]
	case param != nil && len(steps) > 0 && syntax.StepName(steps[0]) == "key":
		own = stringType
		steps = steps[1:]
	default:
		return t.typeOf(x)
	}
	for _, step := range steps {
		own, _ = stepType(cmp.Or(own, anyType), step)
	}
	return own
}

// baseType is writtenType for what a chain starts from. An object is not written as
// a struct there, since Go would select the field, and the HCL would lose the rest.
func (t *translator) baseType(base hclwrite.Expr) *gotype.Type {
	if _, isObject := withoutParens(base).(*hclwrite.Object); isObject {
		return asValue(t.writtenType(base))
	}
	return t.writtenType(base)
}

// hasFields reports whether a variable is read through its attributes, as each.key is.
func hasFields(s *model.Scope) bool {
	return s.Role == model.Each || s.Role == model.Iterator || s.Role == model.Count
}
