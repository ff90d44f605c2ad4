package translate

import (
	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/layout"
	"github.com/tfgo-dev/tfgo/internal/generate/gocode"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
)

// collection writes what a loop goes over, and returns the Go type of its elements.
func (t *translator) collection(x hclwrite.Expr) (gocode.Code, *gotype.Type) {
	own := t.typeOf(x)
	if !isCollection(own) {
		own = anyType
	}
	if tuple, ok := x.(*hclwrite.Tuple); ok && !isKnown(own.Elem) && len(tuple.Elements) > 0 {
		own = anyType
	}
	if !isKnown(own.Elem) && !sameType(own, t.writtenType(x)) {
		own = anyType // a shorter conversion than one to a collection of tf.Any
	}
	return t.value(x, own), elemOf(own)
}

// loop writes the call of a function such as tf.For, or of its twin with a key.
// The closure's results are written while the variables are in scope.
func (t *translator) loop(name string, x *hclwrite.Loop, results func(closure *gocode.Func)) *gocode.List {
	collection, elem := t.collection(x.Collection)
	inside := t.scope.InLoop(x)
	var key *parameter
	if x.KeyVar != nil {
		name += "2"
		key = t.bind(inside.Outer, paramName(x.KeyVar.Text), t.structs.GoType(t.module.TypeOfVariable(inside.Outer)))
	}
	value := t.bind(inside, paramName(x.ValueVar.Text), elem)
	if key != nil && key.name.Text == value.name.Text && key.name.Text != "_" {
		value.captures = true
	}

	closure := &gocode.Func{}
	results(closure)
	closure.Params = []gocode.Code{t.unbind(typeCode(elem), true)}
	if key != nil {
		closure.Params = []gocode.Code{t.unbind(typeCode(key.typ), true), closure.Params[0]}
	}
	return gocode.Call(tf(name), collection, closure)
}

func (t *translator) forExpr(x *hclwrite.For, want *gotype.Type) (gocode.Code, *gotype.Type) {
	name, kind, wrap := "For", gotype.List, listOf
	switch {
	case x.Group:
		name = "ForGroups"
		want = elemOf(want)
		wrap = func(t *gotype.Type) *gotype.Type { return mapOf(listOf(t)) }
	case x.Key != nil:
		name = "ForMap"
		kind = gotype.Map
		wrap = mapOf
	}
	var result *gotype.Type
	call := t.loop(name, &x.Loop, func(closure *gocode.Func) {
		result = t.resultType(x.Value, want, kind)
		closure.Result = typeCode(result)
		if x.Key != nil {
			closure.Result = gocode.Seq{gocode.Text("("), typeCode(stringType), gocode.Text(", "), closure.Result, gocode.Text(")")}
			closure.Returns = []gocode.Item{{Code: t.value(x.Key, stringType)}}
		}
		value := t.value(x.Value, result)
		if x.If != nil {
			where := gocode.Call(tf("Where"), value, t.like(x.If, boolType))
			where.Items[1].Before = x.BeforeIf
			if x.BeforeIf.Breaks() {
				where.Items[0].Before, where.Close = hclwrite.LineBreak, hclwrite.LineBreak
			}
			value = where
		}
		closure.Returns = append(closure.Returns, gocode.Item{Before: x.BeforeValue, Code: value})
	})
	call.Items[0].Before, call.Close = x.Open, x.Close
	call.Choose(layout.BreakIn, x.BreakIn)
	placeOperator(&call.Items[1], x.Result, x.Colon, layout.Leading)
	return call, wrap(result)
}

// eachType returns tf.Each of a type.
func eachType(elem *gotype.Type) gocode.Code { return gocode.Generic(tf("Each"), elem) }
