package eval

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/gocty"
)

// A scope holds count, each and the iterators of dynamic blocks.
type scope map[string]result

// An instance is one of the objects that a block declares.
type instance struct {
	address string
	key     cty.Value
	scope   scope
}

// An expansion is the instances of a block.
type expansion struct {
	by        result // the count, for_each or enabled that decides them
	unknown   bool
	instances []instance
}

func (b *block) has(argument string) bool { return b.body.Attributes[argument] != nil }

func instanceAddress(b *block, key cty.Value) string {
	return fmt.Sprintf("%s[%s]", b.address, hclwrite.TokensForValue(key).Bytes())
}

func (m *Module) knownInstances(b *block) ([]instance, error) {
	e, err := m.expand(b)
	if err == nil && e.unknown {
		err = e.by.errUnknown("the number of instances of " + b.address)
	}
	return e.instances, err
}

func (m *Module) expand(b *block) (expansion, error) {
	return m.instances.get(b, func() (e expansion, err error) {
		fill := e.fillEnabled
		switch {
		case b.partial:
			e.by = b.overridden()
		case b.has("count"):
			fill = e.fillCount
			e.by, err = m.evaluate(b.body.Attributes["count"].Expr, nil)
		case b.has("for_each"):
			fill = e.fillForEach
			e.by, err = m.evaluate(b.body.Attributes["for_each"].Expr, nil)
		default:
			e.by, err = m.enabled(b)
		}
		if err != nil {
			return e, err
		}
		if e.unknown = !keysKnown(e.by.value); e.unknown {
			return e, nil
		}
		if err := fill(b); err != nil {
			return e, fmt.Errorf("%s: %w", b.address, err)
		}
		return e, nil
	})
}

func keysKnown(collection cty.Value) bool {
	return collection.IsKnown() && (!collection.Type().IsSetType() || collection.IsWhollyKnown())
}

// enabled evaluates OpenTofu's lifecycle.enabled.
func (m *Module) enabled(b *block) (result, error) {
	for _, lifecycle := range blocksIn(b.body, "lifecycle") {
		if enabled := lifecycle.Body.Attributes["enabled"]; enabled != nil {
			return m.evaluate(enabled.Expr, nil)
		}
	}
	return result{value: cty.True}, nil
}

func (e *expansion) fillEnabled(b *block) error {
	enabled, err := convert.Convert(e.by.value, cty.Bool)
	if err != nil || enabled.IsNull() {
		return errors.New("enabled must be true or false")
	}
	if enabled.True() {
		e.instances = []instance{{address: b.address}}
	}
	return nil
}

func (e *expansion) fillCount(b *block) error {
	var count uint32
	number, err := convert.Convert(e.by.value, cty.Number)
	if err != nil || gocty.FromCtyValue(number, &count) != nil || !number.AsBigFloat().IsInt() {
		return errors.New("count must be a whole number, zero or more")
	}
	for i := range count {
		index := cty.NumberUIntVal(uint64(i))
		inside := scope{"count": {value: cty.ObjectVal(map[string]cty.Value{"index": index})}}
		e.instances = append(e.instances, instance{instanceAddress(b, index), index, inside})
	}
	return nil
}

func (e *expansion) fillForEach(b *block) error {
	errType := errors.New("for_each must be a map or a set of strings")
	collection := e.by.value
	if typ := collection.Type(); collection.IsNull() || !typ.IsMapType() && !typ.IsObjectType() && !typ.IsSetType() {
		return errType
	}
	for key, value := range collection.Elements() {
		if !isKnownString(key) {
			return errType
		}
		e.instances = append(e.instances, instance{instanceAddress(b, key), key, scope{"each": iterator(key, value, e.by)}})
	}
	return nil
}

func iterator(key, value cty.Value, collection result) result {
	return result{cty.ObjectVal(map[string]cty.Value{"key": key, "value": value}), collection.causes}
}

// argument evaluates an argument of a body, or its nested blocks of one type as a tuple of objects.
func (m *Module) argument(body *hclsyntax.Body, name string, inside scope) (result, error) {
	if argument := body.Attributes[name]; argument != nil {
		return m.evaluate(argument.Expr, inside)
	}
	var all result
	var objects []cty.Value
	found := false
	for _, nested := range body.Blocks {
		if escaped := nested.Body.Attributes[name]; nested.Type == "_" && escaped != nil {
			return m.evaluate(escaped.Expr, inside)
		}
		if typeOf(nested) != name {
			continue
		}
		found = true
		made, err := m.nested(nested, inside)
		if err != nil || !made.value.IsKnown() {
			return made, err
		}
		objects = append(objects, all.absorb(made).AsValueSlice()...)
	}
	if !found {
		return result{}, fmt.Errorf("%s is %w", name, ErrNotSet)
	}
	all.value = cty.TupleVal(objects)
	return all, nil
}

func typeOf(nested *hclsyntax.Block) string {
	if nested.Type == "dynamic" && len(nested.Labels) == 1 {
		return nested.Labels[0]
	}
	return nested.Type
}

// nested returns a tuple of the objects that a static or dynamic block makes.
func (m *Module) nested(nested *hclsyntax.Block, inside scope) (result, error) {
	name := typeOf(nested)
	if name == nested.Type {
		made, err := m.object(nested.Body, inside)
		if err == nil {
			made.value = cty.TupleVal([]cty.Value{made.value})
		}
		return made, err
	}
	collection, err := m.argument(nested.Body, "for_each", inside)
	if err != nil || !keysKnown(collection.value) {
		return result{cty.DynamicVal, collection.causes}, err
	}
	if collection.value.IsNull() || !collection.value.CanIterateElements() || len(nested.Body.Blocks) != 1 {
		return result{}, fmt.Errorf("the dynamic block %s needs a collection and one content block", name)
	}
	if named := nested.Body.Attributes["iterator"]; named != nil {
		name = hcl.ExprAsKeyword(named.Expr)
	}
	var all result
	var objects []cty.Value
	for key, value := range collection.value.Elements() {
		inner := scope{}
		maps.Copy(inner, inside)
		inner[name] = iterator(key, value, collection)
		made, err := m.object(nested.Body.Blocks[0].Body, inner)
		if err != nil {
			return result{}, err
		}
		objects = append(objects, all.absorb(made))
	}
	all.value = cty.TupleVal(objects)
	return all, nil
}

// object evaluates all that a nested block sets.
func (m *Module) object(body *hclsyntax.Body, inside scope) (result, error) {
	names := slices.Collect(maps.Keys(body.Attributes))
	for _, nested := range body.Blocks {
		names = append(names, typeOf(nested))
	}
	slices.Sort(names)
	var all result
	attributes := map[string]cty.Value{}
	for _, name := range slices.Compact(names) {
		found, err := m.argument(body, name, inside)
		if err != nil {
			return result{}, err
		}
		attributes[name] = all.absorb(found)
	}
	all.value = cty.ObjectVal(attributes)
	return all, nil
}
