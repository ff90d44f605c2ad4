package eval

import (
	"errors"
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
)

var keywords = map[string]cty.Value{"true": cty.True, "false": cty.False, "null": cty.NullVal(cty.DynamicPseudoType)}

// chain evaluates a name, or steps from a value. The steps of a splat start
// from a nil expression, which stands for the item.
func (e *evaluation) chain(x hclwrite.Expr, item cty.Value) (cty.Value, error) {
	if root := rootOf(x); root != nil {
		value, isBound := e.lookUp(root.Text)
		if !isBound {
			return e.reference(root.Text, x)
		}
		if x == hclwrite.Expr(root) {
			return value, nil
		}
	}
	switch x := x.(type) {
	case nil:
		return item, nil
	case *hclwrite.Attr:
		from, err := e.chain(x.X, item)
		if err != nil {
			return cty.NilVal, err
		}
		return e.attribute(from, x.Name)
	case *hclwrite.Index:
		from, err := e.chain(x.X, item)
		if err != nil {
			return cty.NilVal, err
		}
		key, err := e.eval(x.Key)
		if err != nil {
			return cty.NilVal, err
		}
		return e.index(from, key)
	case *hclwrite.Splat:
		return e.splatOnce(x, item)
	}
	return e.eval(x)
}

// rootOf returns the first name of an expression like a.b.c, or else nil.
func rootOf(x hclwrite.Expr) *hclwrite.Name {
	for {
		attr, isAttr := x.(*hclwrite.Attr)
		if !isAttr {
			name, _ := x.(*hclwrite.Name)
			return name
		}
		x = attr.X
	}
}

// lookUp returns the value of a keyword, or of a name that is bound.
func (e *evaluation) lookUp(name string) (cty.Value, bool) {
	for b := e.bound; b != nil; b = b.outer {
		if b.name == name {
			return b.value, true
		}
	}
	value, isKeyword := keywords[name]
	return value, isKeyword
}

// reference evaluates a name that a module declares, with any attributes.
func (e *evaluation) reference(root string, x hclwrite.Expr) (cty.Value, error) {
	if e.Resolver == nil {
		return cty.NilVal, fmt.Errorf("%s cannot be used here", root)
	}
	value, steps, err := e.Resolver.Resolve(x)
	for i := 0; err == nil && i < len(steps); i++ {
		value, err = e.attribute(value, syntax.StepName(steps[i]))
	}
	return value, err
}

func (e *evaluation) attribute(from cty.Value, name string) (cty.Value, error) {
	if object := objectOf(from); object != nil {
		value, err := object.Attribute(name)
		if err != nil {
			return cty.NilVal, err
		}
		_, marks := from.Unmark()
		delete(marks, noteOf(from))
		return value.WithMarks(marks), nil
	}
	bare, _ := from.Unmark()
	value, diags := hcl.GetAttr(bare, name, nil)
	if err := errorOf(diags); err != nil {
		return cty.NilVal, err
	}
	return e.step(from, cty.StringVal(name), value), nil
}

func (e *evaluation) index(from, key cty.Value) (cty.Value, error) {
	bareKey, _ := key.Unmark()
	if objectOf(from) != nil && bareKey.IsKnown() && !bareKey.IsNull() && bareKey.Type() == cty.String {
		value, err := e.attribute(from, bareKey.AsString())
		if err != nil {
			return cty.NilVal, err
		}
		return withInfluences(value, key.Marks()), nil
	}
	bare, _ := from.Unmark()
	value, diags := hcl.Index(bare, bareKey, nil)
	if diags.HasErrors() && IsSensitive(key) {
		return cty.NilVal, errors.New("the collection has no element with the key, which is sensitive")
	}
	if err := errorOf(diags); err != nil {
		return cty.NilVal, err
	}
	return e.step(from, key, value), nil
}

// step marks the value that a key selects from a collection. A step into an
// unknown reference is a longer reference.
func (e *evaluation) step(from, key, value cty.Value) cty.Value {
	if from.IsKnown() && key.IsKnown() {
		return Part(from, key, value)
	}
	n := noteOf(from)
	if n == nil || n.reference.Instance == "" || n.operands != nil || !key.IsKnown() || key.IsMarked() {
		return e.doubtful(value.Type(), "[]", from, key)
	}
	longer := n.reference
	longer.Path += Step(key)
	return e.doubt(Pending(value.Type(), longer, n.cause).WithMarks(secrecies(from.Marks())))
}

func (e *evaluation) splat(from cty.Value, each hclwrite.Expr) (cty.Value, error) {
	typ := from.Type()
	switch {
	case from.IsNull() && IsSequence(typ):
		return cty.NilVal, errors.New("[*] is applied to a list that is null")
	case from.IsNull():
		return withInfluences(cty.EmptyTupleVal, from.Marks()), nil
	case objectOf(from) != nil || from.IsKnown() && !IsSequence(typ):
		from = cty.TupleVal([]cty.Value{from})
	case !from.IsKnown():
		item, err := e.chain(each, Derive(cty.DynamicVal, "element", from))
		if err != nil {
			return cty.NilVal, err
		}
		return e.doubtful(cty.DynamicPseudoType, "for", item), nil
	}
	bare, marks := from.Unmark()
	items := make([]cty.Value, 0, bare.LengthInt())
	for key, element := range bare.Elements() {
		item, err := e.chain(each, Part(from, key, element))
		if err != nil {
			return cty.NilVal, err
		}
		items = append(items, item)
	}
	return withInfluences(e.sequence(from.Type(), items, each), marks), nil
}

// sequence returns the items of a splat as a list, or as a tuple if they came from one.
func (e *evaluation) sequence(from cty.Type, items []cty.Value, each hclwrite.Expr) cty.Value {
	if from.IsTupleType() {
		return cty.TupleVal(items)
	}
	if len(items) == 0 {
		doubts := e.doubts
		sample, err := e.chain(each, cty.UnknownVal(from.ElementType()))
		e.doubts = doubts
		if err != nil {
			return cty.EmptyTupleVal
		}
		return cty.ListValEmpty(sample.Type())
	}
	if slices.ContainsFunc(items, func(item cty.Value) bool { return !item.Type().Equals(items[0].Type()) }) {
		return cty.TupleVal(items)
	}
	return cty.ListVal(items)
}
