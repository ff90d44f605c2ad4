package expand

import (
	"fmt"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
)

// A call is what the instance of a module block leads to.
type call struct {
	callee  *Scope
	missing string // why there is no callee
}

// Callee returns the module that the instance of a module block makes, or nil
// if it is not at hand.
func (i *Instance) Callee() *Scope {
	if i.Block.Kind != "module" {
		return nil
	}
	if i.call == nil {
		i.call = &call{missing: "its source depends on its own outputs"}
		*i.call = i.findCallee()
	}
	return i.call.callee
}

// Missing says why the instance of a module block has no Callee, or returns "".
func (i *Instance) Missing() string {
	if i.Block.Kind != "module" || i.Callee() != nil {
		return ""
	}
	return i.call.missing
}

func (i *Instance) findCallee() call {
	if i.Scope.x.tooLarge != nil {
		return call{missing: "there are more instances than tfgo expands"}
	}
	var texts [2]string
	for n, name := range [...]string{"source", "version"} {
		x := i.Block.Argument(name)
		if x == nil {
			continue
		}
		value := i.Scope.Eval(x)
		if !value.IsKnown() {
			return call{missing: fmt.Sprintf("its %s depends on %s", name, eval.Why(value))}
		}
		if text, err := eval.As(value, cty.String, name); err == nil {
			texts[n] = eval.Plain(text).AsString()
		}
	}
	node := i.Scope.Node.ChildAt(i.Block, texts[0], texts[1])
	if node.Module == nil {
		return call{missing: node.Missing}
	}
	return call{callee: newScope(i.Scope.x, node, i)}
}

// input returns the argument of a module block that sets a variable, or nil.
func (i *Instance) input(name string) *hclwrite.Item {
	for _, item := range i.Block.Inputs() {
		if item.Name == name {
			return item
		}
	}
	return nil
}

// outputs is the instance of a module as expressions see it.
type outputs struct{ call *Instance }

// Attribute implements eval.Object.
func (o outputs) Attribute(name string) (cty.Value, error) {
	reference := o.call.Scope.x.reference(o.call.Address, "."+name)
	if value, mocked := o.call.mock(name); mocked {
		return eval.Referring(value, reference), nil
	}
	callee := o.call.Callee()
	if callee == nil {
		return eval.Pending(cty.DynamicPseudoType, reference, "whose module is not at hand"), nil
	}
	output := callee.Module.Lookup("output." + name)
	if output == nil {
		return cty.NilVal, fmt.Errorf("%s has no output %s; add it there, or correct the name", o.call.Block, name)
	}
	return callee.named(output), nil
}

// Names implements eval.Object.
func (o outputs) Names() ([]string, bool) {
	callee := o.call.Callee()
	if callee == nil {
		return nil, false
	}
	var names []string
	for _, output := range callee.Module.OfKind("output") {
		names = append(names, output.Name())
	}
	return names, true
}
