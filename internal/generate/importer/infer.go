package importer

import (
	"strconv"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/language/funcs"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
)

// declType returns the Go type of a reference to a declaration.
func (d *directory) declType(dl *decl) *gotype.Type {
	instance := d.instanceType(dl)
	switch repeat := dl.repetition(); {
	case repeat == nil:
		return instance
	case repeat.Name == "count":
		return &gotype.Type{Kind: gotype.List, Elem: instance, Ordering: gotype.Ordered}
	}
	return mapOf(instance)
}

// repetition returns the count or for_each that becomes a closure, or nil.
func (dl *decl) repetition() *hclwrite.Item {
	switch dl.kind {
	case "resource", "data", "ephemeral", "action", "module":
		return repetition(dl.item.Body)
	case "import", "provider":
		return find(dl.item.Body, "for_each")
	}
	return nil
}

func (d *directory) instanceType(dl *decl) *gotype.Type {
	if dl.typ != nil {
		return dl.typ
	}
	if dl.inferring {
		return anyType // a cycle, which is reported later
	}
	dl.inferring, dl.typ = true, nil
	t := anyType
	switch {
	case dl.kind == "variable":
		dl.constraint = d.variableType(dl)
		t = dl.constraint.typ
	case dl.kind == "local":
		t = d.localType(dl)
	case dl.kind == "provider":
		t = providerType
	case dl.callee != nil:
		t = &gotype.Type{Kind: gotype.Object, Struct: dl.callee.outputs, Pointer: true}
	case dl.binding != nil && dl.binding.Ref != nil:
		t = &gotype.Type{Kind: gotype.Object, Struct: dl.binding.Ref, Pointer: true}
	}
	dl.typ = t
	return t
}

// typeOf infers the most precise Go type of an expression. It only has to be a
// type that the Go compiles with: the engine never sees it.
func (d *directory) typeOf(x hclwrite.Expr, in *scope) *gotype.Type {
	switch x := x.(type) {
	case nil:
		return in.lookup("").typ
	case hclwrite.Text:
		return stringType
	case *hclwrite.Number:
		return numberType
	case *hclwrite.Paren:
		return d.typeOf(x.X, in)
	}
	t, known := d.inferred[x]
	if !known {
		t = d.infer(x, in)
		d.inferred[x] = t
	}
	return t
}

func (d *directory) infer(x hclwrite.Expr, in *scope) *gotype.Type {
	switch x := x.(type) {
	case *hclwrite.Template:
		if only := loneInterpolation(x); only != nil {
			return d.typeOf(only.X, in)
		}
		return stringType
	case *hclwrite.Unary:
		return operators[x.Op].result
	case *hclwrite.Binary:
		return operators[x.Op].result
	case *hclwrite.Conditional:
		return d.typeOfFirst([]hclwrite.Expr{x.Then.X, x.Else.X}, in)
	case *hclwrite.Tuple:
		var elem *gotype.Type
		for _, element := range x.Elements {
			elem = common(elem, d.typeOf(element.X, in))
		}
		return listOf(elem)
	case *hclwrite.Object:
		return d.typeOfObject(x, in)
	case *hclwrite.Call:
		return d.typeOfCall(x, in)
	case *hclwrite.Splat:
		return listOf(d.typeOf(x.Each, &scope{outer: in, typ: splatElem(d.typeOf(x.X, in))}))
	case *hclwrite.For:
		value := d.typeOf(x.Value, d.loopScope(&x.Loop, in))
		switch {
		case x.Key == nil:
			return listOf(value)
		case x.Group:
			return mapOf(listOf(value))
		}
		return mapOf(value)
	}
	return d.typeOfChain(x, in)
}

func splatElem(source *gotype.Type) *gotype.Type {
	if is(source, gotype.List) {
		return elemOf(source)
	}
	return anyType
}

// loopScope returns the scope inside a loop: the value's variable, within the key's.
func (d *directory) loopScope(loop *hclwrite.Loop, in *scope) *scope {
	collection := d.typeOf(loop.Collection, in)
	if loop.KeyVar != nil {
		key := keyOf(collection)
		if is(collection, gotype.List) && d.orderingOf(loop.Collection, in) == gotype.Set {
			key = elemOf(collection)
		}
		in = &scope{outer: in, name: loop.KeyVar.Text, typ: key}
	}
	return &scope{outer: in, name: loop.ValueVar.Text, typ: elemOf(collection)}
}

// typeOfFirst returns the type of something that takes the Go type of the first
// of some alternatives. The others refine it where the first can take any type.
func (d *directory) typeOfFirst(alternatives []hclwrite.Expr, in *scope) *gotype.Type {
	t := d.typeOf(alternatives[0], in)
	if d.isFlexible(alternatives[0], in) {
		for _, other := range alternatives[1:] {
			t = either(t, d.typeOf(other, in))
		}
	}
	if is(t, gotype.List) {
		return listOf(t.Elem)
	}
	return asValue(t)
}

// isFlexible reports whether the Go for an expression can be given another type
// than its own without a conversion.
func (d *directory) isFlexible(x hclwrite.Expr, in *scope) bool {
	switch x := withoutParens(x).(type) {
	case *hclwrite.Name:
		return x.Text == "null"
	case *hclwrite.Tuple:
		return len(x.Elements) == 0
	case *hclwrite.Object:
		return len(x.Entries) == 0
	case *hclwrite.Conditional:
		return d.isFlexible(x.Then.X, in)
	case *hclwrite.Call:
		f := builtin(x)
		return !isKnown(d.typeOf(x, in)) && (f == nil || f.Result != funcs.Same || d.isFlexible(x.Elements[0].X, in))
	case *hclwrite.Attr, *hclwrite.Index:
		_, flexible := d.chainType(x, in)
		return flexible
	}
	return false
}

func (d *directory) typeOfChain(x hclwrite.Expr, in *scope) *gotype.Type {
	switch word(x) {
	case "null":
		return nil
	case "true", "false":
		return boolType
	}
	t, _ := d.chainType(x, in)
	return t
}

// chainType also reports whether the last step is untyped, so that tf.Get takes it.
func (d *directory) chainType(x hclwrite.Expr, in *scope) (t *gotype.Type, untyped bool) {
	base, steps := splitSteps(x)
	if isVariable(base) {
		found := d.resolve(base, steps, in)
		t, steps = found.typ, found.steps
	} else {
		t = d.typeOf(base, in)
	}
	for _, step := range steps {
		t, _ = stepType(complete(t), step)
		untyped = t == nil
	}
	return complete(t), untyped
}

// isVariable reports whether a chain starts from a name, or from the element of a splat.
func isVariable(base hclwrite.Expr) bool {
	name := word(base)
	return base == nil || name != "" && name != "null" && name != "true" && name != "false"
}

// stepType returns the type after one step, which is nil if it is not known,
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
	if t.Kind == gotype.Object && name != "" {
		if f := t.Struct.Field(name); f != nil {
			return f.Type, f
		}
	}
	return nil, nil
}

func isTuple(s *gotype.Struct) bool { return s.Fields[0].Name == strconv.Itoa(0) }

// orderingOf tells a set from a list in at least the cases where synthesis can.
func (d *directory) orderingOf(x hclwrite.Expr, in *scope) gotype.Ordering {
	switch x := withoutParens(x).(type) {
	case *hclwrite.Tuple, *hclwrite.Splat:
		return gotype.Ordered
	case *hclwrite.For:
		if x.Key == nil {
			return gotype.Ordered
		}
	case *hclwrite.Call:
		if f := funcs.Lookup(x.Name); f != nil {
			return f.Ordering
		}
	case *hclwrite.Attr, *hclwrite.Index:
		base, steps := splitSteps(x)
		if !isVariable(base) {
			break
		}
		if found := d.resolve(base, steps, in); found.decl != nil && found.decl.kind == "local" && len(found.steps) == 0 {
			return d.orderingOfLocal(found.decl)
		}
		return complete(d.typeOf(x, in)).Ordering
	}
	return gotype.MaybeSet
}

func (d *directory) orderingOfLocal(dl *decl) gotype.Ordering {
	if dl.ordering == nil {
		dl.ordering = new(gotype.MaybeSet)
		*dl.ordering = d.orderingOf(hclwrite.Unwrap(dl.item.Value), nil)
	}
	return *dl.ordering
}
