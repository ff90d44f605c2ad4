package eval

import (
	"errors"
	"fmt"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/hclwrite"
)

// An Element is one round of a loop.
type Element struct{ Key, Value cty.Value }

// Elements returns the rounds of a loop over a collection. If the collection is
// not known, one round of unknown values stands for any number.
func Elements(collection cty.Value) ([]Element, error) {
	collection = Open(collection)
	bare, _ := collection.Unmark()
	switch typ := bare.Type(); {
	case bare.IsNull():
		return nil, errors.New("the collection is null")
	case typ.IsPrimitiveType():
		return nil, fmt.Errorf("a %s is not a collection", typ.FriendlyName())
	case !bare.IsKnown():
		return []Element{{Derive(cty.DynamicVal, "key", collection), Derive(cty.DynamicVal, "element", collection)}}, nil
	}
	elements := make([]Element, 0, bare.LengthInt())
	for key, value := range bare.Elements() {
		value = Part(collection, key, value)
		if bare.Type().IsSetType() {
			key = value
		} else {
			key = key.WithMarks(secrecies(collection.Marks()))
		}
		elements = append(elements, Element{key, value})
	}
	return elements, nil
}

// repeat calls round for each element of a collection, with the loop's names
// bound. It returns the collection.
func (e *evaluation) repeat(loop hclwrite.Loop, round func() error) (cty.Value, error) {
	collection, err := e.eval(loop.Collection)
	if err != nil {
		return cty.NilVal, err
	}
	collection = Open(collection)
	elements, err := Elements(collection)
	if err != nil {
		return cty.NilVal, err
	}
	if !collection.IsKnown() {
		// An inner loop may be over the same collection, and its element is another one.
		noteOf(elements[0].Key).depth = e.unknownLoops
		noteOf(elements[0].Value).depth = e.unknownLoops
		e.unknownLoops++
		defer func() { e.unknownLoops-- }()
	}
	outer := e.Env
	defer func() { e.Env = outer }()
	for _, element := range elements {
		e.rounds++
		if e.rounds > maxRounds {
			return cty.NilVal, errTooManyRounds
		}
		e.Env = outer.inRound(loop, element)
		// A collection that is not known may be empty, so its errors may never come.
		if err := round(); err != nil && collection.IsKnown() {
			return cty.NilVal, err
		}
	}
	return collection, nil
}

// A harvest holds what the rounds of a for expression give.
type harvest struct {
	tests, keys, values []cty.Value
	unsure              bool // a test or a key is not known
}

func (e *evaluation) loop(x *hclwrite.For) (cty.Value, error) {
	var h harvest
	collection, err := e.repeat(x.Loop, func() error { return e.round(x, &h) })
	if err != nil {
		return cty.NilVal, err
	}
	if x.If != nil && collection.IsKnown() && len(h.tests) == 0 {
		if err := e.rehearse(x); err != nil {
			return cty.NilVal, err
		}
	}
	if h.unsure || !keysKnown(collection) {
		operation := "for"
		if x.Group {
			operation = "group"
		}
		operands := []cty.Value{collection, cty.TupleVal(h.tests), cty.TupleVal(h.keys), cty.TupleVal(h.values)}
		return e.doubtful(cty.DynamicPseudoType, operation, operands...), nil
	}
	result := cty.TupleVal(h.values)
	if x.Key != nil {
		if result, err = h.object(x.Group); err != nil {
			return cty.NilVal, err
		}
	}
	for _, decider := range append(append(h.tests, h.keys...), collection) {
		result = withInfluences(result, decider.Marks())
	}
	return result, nil
}

// rehearse evaluates the condition of a loop with no rounds, since the engines
// report its errors even then.
func (e *evaluation) rehearse(x *hclwrite.For) error {
	outer := e.Env
	doubts := e.doubts
	e.Env = e.inRound(x.Loop, Element{cty.DynamicVal, cty.DynamicVal})
	_, err := e.evalAs(x.If, cty.Bool, "the condition of a for")
	e.Env = outer
	e.doubts = doubts
	return err
}

// inRound returns the environment with the names of a loop bound.
func (env Env) inRound(loop hclwrite.Loop, element Element) Env {
	if loop.KeyVar != nil {
		env = env.With(loop.KeyVar.Text, element.Key)
	}
	return env.With(loop.ValueVar.Text, element.Value)
}

// keysKnown reports whether a loop over a collection has known rounds in a known order.
func keysKnown(collection cty.Value) bool {
	if !collection.IsKnown() || !collection.Type().IsSetType() {
		return collection.IsKnown()
	}
	return Plain(collection).Length().IsKnown()
}

func (e *evaluation) round(x *hclwrite.For, h *harvest) error {
	certain := true
	if x.If != nil {
		test, err := e.evalAs(x.If, cty.Bool, "the condition of a for")
		if err != nil {
			return err
		}
		h.tests = append(h.tests, test)
		certain = test.IsKnown()
		if certain && Plain(test).False() {
			return nil
		}
	}
	h.unsure = h.unsure || !certain
	if x.Key != nil {
		key, err := e.evalAs(x.Key, cty.String, "the key of a for")
		if err != nil {
			return errorIf(certain, err)
		}
		h.keys = append(h.keys, key)
		h.unsure = h.unsure || !key.IsKnown()
	}
	value, err := e.eval(x.Value)
	if err != nil {
		return errorIf(certain, err)
	}
	h.values = append(h.values, value)
	return nil
}

func errorIf(counts bool, err error) error {
	if counts {
		return err
	}
	return nil
}

func (h *harvest) object(grouped bool) (cty.Value, error) {
	groups := make(map[string][]cty.Value, len(h.keys))
	for i, key := range h.keys {
		name := Plain(key).AsString()
		if !grouped && groups[name] != nil {
			return cty.NilVal, fmt.Errorf("a for gives the key %s twice; put ... after its value to group them", Describe(key))
		}
		groups[name] = append(groups[name], h.values[i])
	}
	attributes := make(map[string]cty.Value, len(groups))
	for name, group := range groups {
		attributes[name] = group[0]
		if grouped {
			attributes[name] = cty.TupleVal(group)
		}
	}
	return cty.ObjectVal(attributes), nil
}
