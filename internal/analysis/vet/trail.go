package vet

import (
	"fmt"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
	"github.com/tfgo-dev/tfgo/internal/analysis/expand"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/model/problem"
)

// A Step is one place that a value passed through.
type Step struct {
	What string // such as "var.size, as module.db sets it"
	At   problem.Position
}

// mostSteps is enough for a value that passes through several modules.
const mostSteps = 8

// A tracer follows references back to where their values are written.
type tracer struct {
	value cty.Value // what is traced, without marks
	steps []Step
}

// An environment is what the names in an expression refer to.
type environment struct {
	module   *expand.Scope
	instance *expand.Instance // nil outside the block of a resource or a module call
	scope    *model.Scope
}

// trail returns the way that the value at a spot of an instance came.
func trail(i *expand.Instance, at *spot) []Step {
	t := tracer{value: eval.Plain(at.value)}
	i.Block.Members(func(m *model.Member) {
		if m.Item == at.item {
			t.follow(at.item.Value, nil, environment{i.Scope, i, m.Scope})
		}
	})
	return t.steps
}

// note adds a step, and reports whether to go on from it.
func (t *tracer) note(at problem.Position, format string, args ...any) bool {
	step := Step{fmt.Sprintf(format, args...), at}
	if len(t.steps) == mostSteps || slices.Contains(t.steps, step) {
		return false
	}
	t.steps = append(t.steps, step)
	return true
}

// follow traces the part of an expression that some attributes and indexes select.
func (t *tracer) follow(x hclwrite.Expr, selected []hclwrite.Expr, in environment) {
	x = syntax.Bare(x)
	if len(selected) > 0 {
		if entry := syntax.Entry(x, syntax.StepName(selected[0])); entry != nil {
			t.follow(entry, selected[1:], in)
			return
		}
	}
	var all, holders []func() // the ways on, and those that lead to the very value
	model.Walk(x, in.scope, func(part hclwrite.Expr, scope *model.Scope) bool {
		inner := environment{in.module, in.instance, scope}
		var rest []hclwrite.Expr
		if part == x {
			rest = selected
		}
		branch := inner.branchTaken(part)
		reference, isReference := in.module.Module.Resolve(part, scope)
		switch {
		case branch != nil:
			all = append(all, func() { t.follow(branch, rest, inner) })
		case isReference:
			all = append(all, func() { t.reference(reference, slices.Concat(reference.Steps, rest), inner) })
		default:
			return true
		}
		if t.isIn(inner.eval(part)) {
			holders = append(holders, all[len(all)-1])
		}
		return branch == nil
	})
	if len(holders) > 0 {
		all = holders
	}
	for _, goOn := range all {
		goOn()
	}
}

// isIn reports whether the traced value is a part of another.
func (t *tracer) isIn(whole cty.Value) bool {
	for _, part := range cty.DeepValues(whole) {
		if part.IsKnown() && part.RawEquals(t.value) {
			return true
		}
	}
	return false
}

// eval returns a value without marks. What needs the variable of a loop is unknown.
func (in environment) eval(x hclwrite.Expr) cty.Value {
	if in.instance != nil {
		return eval.Plain(in.instance.Eval(x))
	}
	return eval.Plain(in.module.Eval(x))
}

// branchTaken returns the result of a conditional whose condition is known, or nil.
func (in environment) branchTaken(x hclwrite.Expr) hclwrite.Expr {
	conditional, ok := x.(*hclwrite.Conditional)
	if !ok {
		return nil
	}
	switch condition := in.eval(conditional.Cond); {
	case condition.RawEquals(cty.True):
		return conditional.Then.X
	case condition.RawEquals(cty.False):
		return conditional.Else.X
	}
	return nil
}

func (t *tracer) reference(r model.Reference, selected []hclwrite.Expr, in environment) {
	switch {
	case r.Variable != nil:
		t.follow(r.Variable.Collection, nil, environment{in.module, in.instance, r.Variable.Around})
	case r.Block == nil:
	case r.Block.Kind == language.Local:
		if t.note(r.Block.Position(), "%s", r.Address) {
			t.follow(r.Block.Value(), selected, environment{module: in.module})
		}
	case r.Block.Kind == "variable":
		t.variable(r.Block, selected, in.module)
	default:
		t.attribute(r.Block, selected, in.module)
	}
}

func (t *tracer) variable(variable *model.Block, selected []hclwrite.Expr, module *expand.Scope) {
	call := module.Call
	if input, isGiven := module.Input(variable); isGiven {
		t.note(input.From, "%s", variable.Address)
		return
	}
	if call != nil {
		inputs := call.Block.Inputs()
		if n := slices.IndexFunc(inputs, func(item *hclwrite.Item) bool { return item.Name == variable.Name() }); n >= 0 {
			if t.note(call.Block.Origins(inputs[n])[0], "%s, as %s sets it", variable.Address, call.Address) {
				t.follow(inputs[n].Value, selected, environment{call.Scope, call, call.Block.Scope()})
			}
			return
		}
	}
	if fallback := syntax.Find(variable.Body, "default"); fallback != nil {
		t.note(variable.Origins(fallback)[0], "the default of %s", variable.Address)
	}
}

// attribute traces an output of a module, or an argument of another resource.
func (t *tracer) attribute(b *model.Block, selected []hclwrite.Expr, module *expand.Scope) {
	instances := module.InstancesOf(b)
	if b.Repetition() != nil && len(selected) > 0 {
		selected = selected[1:] // the key
	}
	if len(instances) != 1 || len(selected) == 0 {
		return
	}
	i, name := instances[0], syntax.StepName(selected[0])
	if callee := i.Callee(); callee != nil {
		output := callee.Module.Lookup("output." + name)
		if output != nil && t.note(output.Position(), "%s.%s", i.Address, name) {
			t.follow(output.Value(), selected[1:], environment{module: callee})
		}
		return
	}
	if item := syntax.Find(b.Body, name); item != nil && b.Kind != "module" && t.note(b.Origins(item)[0], "%s.%s", i.Address, name) {
		t.follow(item.Value, selected[1:], environment{module, i, b.Scope()})
	}
}
