package synthtest

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
	"github.com/tfgo-dev/tfgo/internal/analysis/expand"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
	"github.com/tfgo-dev/tfgo/internal/model"
)

// A step is one name or key of a path.
type step struct {
	key    cty.Value
	isName bool // it is written .name, and not ["name"]
}

// name returns the text of a step that is a name or a string, or else "".
func (s step) name() string {
	if s.key.Type() != cty.String {
		return ""
	}
	return s.key.AsString()
}

func parsePath(path string) ([]step, error) {
	x, _, err := hclwrite.ParseExpression(path, "path")
	if _, isPath := syntax.Traversal(x); err != nil || !isPath {
		return nil, fmt.Errorf(`%w; write one like aws_subnet.private["a"].cidr_block, local.x or output.x`, ErrBadPath)
	}
	root, written := syntax.Steps(x)
	steps := []step{{cty.StringVal(syntax.Word(root)), true}}
	for _, x := range written {
		index, isIndex := x.(*hclwrite.Index)
		if !isIndex {
			steps = append(steps, step{cty.StringVal(syntax.StepName(x)), true})
			continue
		}
		key, err := eval.Env{}.Eval(index.Key)
		if err != nil {
			return nil, err
		}
		steps = append(steps, step{key: key})
	}
	return steps, nil
}

// declared returns the block of a module that a path starts with, which may be
// nil, with its address and the other steps.
func declared(module *model.Module, steps []step) (b *model.Block, address string, rest []step) {
	length := min(language.AddressLength(steps[0].name()), len(steps))
	for n, s := range steps[:length] {
		if n > 0 {
			address += "."
		}
		address += s.name()
	}
	if steps[0].name() == "resource" && length > 1 {
		address = address[len("resource."):]
	}
	return module.Lookup(address), address, steps[length:]
}

// find returns the value at a path, which may be unknown.
func (c *Config) find(path string) (cty.Value, error) {
	steps, err := parsePath(path)
	var value cty.Value
	if err == nil {
		value, err = c.findIn(c.expansion.Root(), steps)
	}
	if err != nil {
		return cty.NilVal, fmt.Errorf("%s: %w", path, err)
	}
	return value, nil
}

func (c *Config) findIn(scope *expand.Scope, steps []step) (cty.Value, error) {
	b, address, steps := declared(scope.Module, steps)
	switch {
	case b == nil:
		return cty.NilVal, fmt.Errorf("%w: the stack does not declare %s", ErrBadPath, address)
	case b.Kind == "variable" || b.Kind == language.Local || b.Kind == "output":
		return follow(scope.Value(b), steps, nil)
	}
	instance, steps, err := choose(scope.InstancesOf(b), b, steps)
	switch {
	case err != nil:
		return cty.NilVal, err
	case len(steps) == 0:
		return cty.NilVal, fmt.Errorf("%w: name one of its arguments too", ErrBadPath)
	case b.Kind == "module":
		return c.findInCall(instance, steps)
	}
	return c.findInInstance(instance, steps)
}

// choose returns the instance that a path names, and the steps after its key.
func choose(instances []*expand.Instance, b *model.Block, steps []step) (*expand.Instance, []step, error) {
	if len(instances) == 0 {
		return nil, nil, fmt.Errorf("%w: %s has no instances", ErrBadPath, b)
	}
	key := cty.NilVal
	if len(steps) > 0 && !steps[0].isName {
		key = steps[0].key
		steps = steps[1:]
	}
	for _, i := range instances {
		switch {
		case i.IsStandIn():
			return nil, nil, fmt.Errorf("the number of instances of %s is %w: it depends on %s", b, ErrUnknown, eval.Why(i.Repetition()))
		case i.Key == cty.NilVal && key == cty.NilVal, i.Key != cty.NilVal && key != cty.NilVal && i.Key.RawEquals(key):
			return i, steps, nil
		}
	}
	return nil, nil, fmt.Errorf("%w: %s has no such instance; its first is %s", ErrBadPath, b, instances[0].Address)
}

// findInCall looks inside a module, or else at an input, or else at an output.
func (c *Config) findInCall(call *expand.Instance, steps []step) (cty.Value, error) {
	callee := call.Callee()
	name := steps[0].name()
	if callee != nil {
		if inner, _, _ := declared(callee.Module, steps); inner != nil {
			return c.findIn(callee, steps)
		}
	}
	if value, found := c.given(call, name); found {
		return follow(value, steps[1:], nil)
	}
	switch {
	case callee == nil:
		return cty.NilVal, fmt.Errorf("the call does not set %s, and what is inside the module is %w: %s", name, ErrUnknown, call.Missing())
	case callee.Module.Lookup("var."+name) != nil || language.Defines("module", name):
		return cty.NilVal, fmt.Errorf("%s is %w", name, ErrNotSet)
	case callee.Module.Lookup("output."+name) != nil:
		return follow(callee.Value(callee.Module.Lookup("output."+name)), steps[1:], nil)
	}
	return cty.NilVal, fmt.Errorf("%w: %s has no such input, output or block", ErrBadPath, call.Address)
}

// given returns what the configuration or a mock gives to a name of an instance.
func (c *Config) given(i *expand.Instance, name string) (cty.Value, bool) {
	value, isSet := i.Argument(name)
	if !isSet {
		value, isSet = i.Meta(name)
	}
	if !isSet {
		value, isSet = c.mocks.lookUp(i, name)
	}
	if !isSet && syntax.Find(i.Block.Body, name) != nil {
		return cty.NullVal(cty.DynamicPseudoType), true // it is set to null
	}
	return value, isSet
}

func (c *Config) findInInstance(i *expand.Instance, steps []step) (cty.Value, error) {
	name := steps[0].name()
	schema := i.Block.Schema
	field := schema.Arguments.Field(name)
	var typ *gotype.Type
	if field != nil {
		typ = field.Type
	}
	if value, found := c.given(i, name); found {
		return follow(value, steps[1:], typ)
	}
	isDynamic := slices.ContainsFunc(i.Block.Body.Items, func(item hclwrite.Item) bool { return syntax.NameOf(&item) == name })
	switch {
	case isDynamic:
		return follow(cty.EmptyTupleVal, steps[1:], typ)
	case field != nil || schema.Arguments == nil || language.Defines(i.Block.Kind, name):
		return cty.NilVal, cmp.Or(misspelt(steps[1:], typ), fmt.Errorf("%s is %w", name, ErrNotSet))
	case schema.Value != nil && schema.Value.Struct.Field(name) != nil:
		return eval.Pending(cty.DynamicPseudoType, eval.Reference{Instance: i.Address, Path: "." + name}, "which its provider computes"), nil
	}
	return cty.NilVal, fmt.Errorf("%w: %s has no argument %s%s", ErrBadPath, i.Block.Labels[0], name, spellingAdvice(name))
}
