package importer

import (
	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/layout"
	"github.com/tfgo-dev/tfgo/internal/generate/gocode"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
)

// collection writes what a loop goes over, and returns the type of its elements.
func (t *translator) collection(x hclwrite.Expr) (gocode.Code, *gotype.Type) {
	own := complete(t.typeOf(x, t.scope))
	if !isCollection(own) {
		own = anyType
	}
	if tuple, ok := x.(*hclwrite.Tuple); ok && !isKnown(own.Elem) && len(tuple.Elements) > 0 {
		own = anyType
	}
	return t.value(x, own), elemOf(own)
}

// loop writes the call of a function such as tf.For, or of its twin with a key.
// The closure's results are written while the variables are in scope.
func (t *translator) loop(name string, x *hclwrite.Loop, results func(closure *gocode.Func)) *gocode.List {
	collection, _ := t.collection(x.Collection)
	value := t.loopScope(x, t.scope)
	key := value.outer
	if x.KeyVar != nil {
		name += "2"
		t.bind(key, paramName(key.name))
	}
	t.bind(value, paramName(value.name))
	if x.KeyVar != nil && key.param.Text == value.param.Text && key.param.Text != "_" {
		value.captures = true
	}

	closure := &gocode.Func{}
	results(closure)
	closure.Params = []gocode.Code{t.unbind(typeCode(value.typ), true)}
	if x.KeyVar != nil {
		closure.Params = []gocode.Code{t.unbind(typeCode(key.typ), true), closure.Params[0]}
	}
	return gocode.Call(tf(name), collection, closure)
}

func (t *translator) forExpr(x *hclwrite.For, want *gotype.Type) (gocode.Code, *gotype.Type) {
	name, kind, wrap := "For", gotype.List, listOf
	switch {
	case x.Group:
		name, want, wrap = "ForGroups", elemOf(want), func(t *gotype.Type) *gotype.Type { return mapOf(listOf(t)) }
	case x.Key != nil:
		name, kind, wrap = "ForMap", gotype.Map, mapOf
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
			if where.Items[1].Before = x.BeforeIf; x.BeforeIf.Breaks() {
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
