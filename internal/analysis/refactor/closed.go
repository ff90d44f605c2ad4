package refactor

import (
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
	"github.com/tfgo-dev/tfgo/internal/analysis/expand"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
)

// A module that is not at hand may make its keys from anything that reaches it. So
// it keeps its instances only if all of that is exactly the same.

func newClosedModule(s *stack, call *expand.Instance) *object {
	o := newObject(s, call, closedModule)
	o.class = "module " + sourceOf(call)
	o.doubt = call.Block.Address + " is not at hand, because " + call.Missing()
	o.addLeaves("", call.Values())
	if providers := call.Block.Argument("providers"); providers != nil {
		o.leaves[".providers"] = leaf{text: strings.Join(strings.Fields(syntax.Print(providers)), "")}
	}

	// Leaves take null for a value that is not set, and 1 for "1". A module can tell them apart.
	inputs := map[string]cty.Value{}
	for _, input := range call.Block.Inputs() {
		inputs[input.Name] = eval.Settle(call.Eval(input.Value))
	}
	_, isConstant := call.Scope.Module.Source(call.Block)
	if s.readsChangedFile(call) || !isConstant && s.OthersChanged {
		inputs["its files"] = cty.StringVal(s.side.String())
	}
	o.inputs = cty.ObjectVal(inputs)

	for around := call; around != nil; around = around.Scope.Call {
		for _, block := range around.Scope.Instances("provider") {
			o.inReach = append(o.inReach, &provider{address: block.Address, values: block.Values()})
		}
	}
	return o
}

// getsSameInputs reports whether two closed modules get equal inputs, and providers that look in the same places.
func (p *plan) getsSameInputs(old, current *object) bool {
	for _, before := range old.inReach {
		for _, after := range current.inReach {
			if before.address == after.address && p.changedPlace(old, current, before, after) != "" {
				return false
			}
		}
	}
	return p.likeness.value(old, old.inputs) == p.likeness.value(current, current.inputs)
}

// sourceOf returns the source and the version of a module call.
func sourceOf(call *expand.Instance) string {
	var words []string
	for _, name := range []string{"source", "version"} {
		if x := call.Block.Argument(name); x != nil {
			words = append(words, eval.Fingerprint(call.Scope.Eval(x), eval.Reference.String))
		}
	}
	return strings.Join(words, " ")
}
