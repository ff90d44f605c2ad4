package eval

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
)

// evaluate computes an expression, after those that it refers to.
func (m *Module) evaluate(x hclsyntax.Expression, inside scope) (result, error) {
	var all result
	context := &hcl.EvalContext{Variables: map[string]cty.Value{}, Functions: map[string]function.Function{}}
	later := map[hcl.Pos][]string{}
	_ = hclsyntax.VisitAll(x, func(node hclsyntax.Node) hcl.Diagnostics { // returns only what this function reports
		noteLaterAttributes(node, later)
		if call, ok := node.(*hclsyntax.FunctionCallExpr); ok {
			f, found := functions[strings.TrimPrefix(call.Name, "core::")]
			if !found {
				f = unknownFunction
				all.absorb(unknown("the function " + call.Name + ", which only the engines have"))
			}
			context.Functions[call.Name] = f
		}
		return nil
	})

	var order []string
	attributes := map[string][]string{} // those read from each block's instances
	for _, reference := range x.Variables() {
		if local, ok := inside[reference.RootName()]; ok {
			context.Variables[reference.RootName()] = all.absorb(local)
			continue
		}
		written, steps := expr.SplitAddress(reference)
		address := declared(written)
		order = append(order, written)
		attributes[address] = append(attributes[address], attributesRead(m.blocks[address], steps, later[reference.SourceRange().Start])...)
	}
	var roots namespace
	for _, written := range order {
		found, err := m.resolve(declared(written), attributes[declared(written)])
		if err != nil {
			return result{}, err
		}
		roots.set(written, all.absorb(found))
	}
	for name, inner := range roots.inner {
		context.Variables[name] = inner.object()
	}

	var diags hcl.Diagnostics
	if all.value, diags = x.Value(context); diags.HasErrors() {
		return result{}, hclfile.Errors(diags)
	}
	if all.value.IsWhollyKnown() {
		all.causes = nil
	}
	return all, nil
}

// resolve returns the value of an address, for an expression that reads the given attributes.
func (m *Module) resolve(address string, attributes []string) (result, error) {
	b := m.blocks[address]
	switch {
	case b == nil || b.kind == "output":
		return unknown(address + ", which the stack does not decide"), nil
	case b.isValue():
		return m.named(b)
	}
	attributes = slices.Compact(slices.Sorted(slices.Values(attributes)))
	return m.values.get(fmt.Sprintf("%s %q", address, attributes), func() (result, error) { return m.collection(b, attributes) })
}

// collection returns a block's instances in the shape that a reference sees.
func (m *Module) collection(b *block, attributes []string) (result, error) {
	e, err := m.expand(b)
	if err != nil || e.unknown {
		return result{cty.DynamicVal, e.by.causes}, err
	}
	var all result
	values := make([]cty.Value, len(e.instances))
	for i, instance := range e.instances {
		view, err := m.view(b, instance, attributes)
		if err != nil {
			return result{}, err
		}
		values[i] = all.absorb(view)
	}
	switch {
	case b.has("count"):
		all.value = cty.TupleVal(values)
	case b.has("for_each"):
		byKey := map[string]cty.Value{}
		for i, instance := range e.instances {
			byKey[instance.key.AsString()] = values[i]
		}
		all.value = cty.ObjectVal(byKey)
	case len(values) == 0:
		all.value = cty.NullVal(cty.DynamicPseudoType)
	default:
		all.value = values[0]
	}
	return all, nil
}

// view returns an instance with just the attributes that are read. Only its
// provider knows them all, so an instance that is used whole is unknown. So is
// a collection, which the provider may reorder or fill in.
func (m *Module) view(b *block, i instance, attributes []string) (result, error) {
	if slices.Contains(attributes, whole) {
		return unknown("all of " + b.address + ", which is known only after apply"), nil
	}
	var all result
	object := map[string]cty.Value{}
	for _, name := range attributes {
		found := unknown(b.address + "." + name + ", which is known only after apply")
		writeOnly := strings.HasSuffix(name, "_wo") // by the providers' convention; it reads back as null
		if argument := b.body.Attributes[name]; argument != nil && b.kind == "resource" && !writeOnly {
			set, err := m.evaluate(argument.Expr, i.scope)
			if err != nil {
				return result{}, err
			}
			if !set.value.IsKnown() || set.value.Type().IsPrimitiveType() && !set.value.IsNull() {
				found = set
			}
		}
		object[name] = all.absorb(found)
	}
	all.value = cty.ObjectVal(object)
	return all, nil
}

// A namespace holds values by address, as nested objects.
type namespace struct {
	value cty.Value
	isSet bool
	inner map[string]*namespace
}

func (n *namespace) set(address string, value cty.Value) {
	for name := range strings.SplitSeq(address, ".") {
		if n.inner == nil {
			n.inner = map[string]*namespace{}
		}
		if n.inner[name] == nil {
			n.inner[name] = &namespace{}
		}
		n = n.inner[name]
	}
	n.value, n.isSet = value, true
}

func (n *namespace) object() cty.Value {
	if n.isSet {
		return n.value
	}
	attributes := map[string]cty.Value{}
	for name, inner := range n.inner {
		attributes[name] = inner.object()
	}
	return cty.ObjectVal(attributes)
}
