package synthtest

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
	"github.com/tfgo-dev/tfgo/internal/analysis/expand"
)

// Mocks stand in for what only an engine can know, by path:
//
//	"aws_vpc.main.id":                   "vpc-1"
//	`aws_subnet.private["a"].id`:        "subnet-a"
//	"module.net.aws_subnet.private.arn": "arn:..."      // with no key, every instance
//	"data.aws_ami.base":                 map[string]any{"id": "ami-1"}
//	"module.db.address":                 "db.internal"  // an output
//	"data.terraform_remote_state.net.outputs.vpc_id": "vpc-1"
//	"data.terraform_remote_state.net":   networkConfig  // the outputs of a *Config
//	"terraform.workspace":               "prod"
//
// Values are plain Go, as in [Vars]. An argument that a resource sets is not
// replaced. A path that matches nothing is an error.
type Mocks map[string]any

// A mock is one entry of Mocks.
type mock struct {
	path  string
	steps []step
	value cty.Value
}

// A mockTable holds the mocks, those with more keys first.
type mockTable struct {
	mocks     []mock
	workspace string
}

func newMockTable(all []Mocks) (*mockTable, error) {
	merged := Mocks{}
	for _, mocks := range all {
		maps.Copy(merged, mocks)
	}
	table := &mockTable{}
	for _, path := range slices.Sorted(maps.Keys(merged)) {
		if name, isName := merged[path].(string); isName && path == "terraform.workspace" {
			table.workspace = name
			continue
		}
		steps, pathErr := parsePath(path)
		value, valueErr := mockValue(merged[path])
		if err := errors.Join(pathErr, valueErr); err != nil {
			return nil, fmt.Errorf("the mock %s: %w", path, err)
		}
		table.mocks = append(table.mocks, mock{path, steps, value})
	}
	slices.SortStableFunc(table.mocks, func(a, b mock) int { return strings.Count(b.path, "[") - strings.Count(a.path, "[") })
	return table, nil
}

func mockValue(value any) (cty.Value, error) {
	other, isConfig := value.(*Config)
	if !isConfig || other == nil {
		return fromGo(value)
	}
	other.mutex.Lock()
	defer other.mutex.Unlock()
	outputs := other.expansion.Root().Outputs()
	for name, output := range outputs {
		outputs[name] = detached(output)
	}
	return cty.ObjectVal(map[string]cty.Value{"outputs": cty.ObjectVal(outputs)}), nil
}

// detached returns a value as another stack reads it from the state: with no
// secrecy, and with no link to the instances of its own stack.
func detached(value cty.Value) cty.Value {
	cause := "the other stack, where it depends on " + eval.Why(value)
	result, _ := cty.Transform(eval.Plain(value), func(_ cty.Path, part cty.Value) (cty.Value, error) {
		if part.IsKnown() {
			return part, nil
		}
		return eval.Unknown(part.Type(), "(unknown)", cause), nil
	})
	return result
}

// after returns the steps of the mock's path that follow the address of an
// instance. A key that the path leaves out matches any.
func (m mock) after(i *expand.Instance) (rest []step, matches bool) {
	rest = m.steps
	if caller := i.Scope.Call; caller != nil {
		rest, matches = m.after(caller)
		if !matches || len(rest) == 0 {
			return nil, false
		}
	}
	b, _, rest := declared(i.Scope.Module, rest)
	switch {
	case b != i.Block:
		return nil, false
	case len(rest) == 0 || rest[0].isName:
		return rest, true
	}
	return rest[1:], i.Key != cty.NilVal && i.Key.RawEquals(rest[0].key)
}

// attributesOf returns what the mock gives to an instance: the steps from it, and their value.
func (m mock) attributesOf(i *expand.Instance) []mock {
	rest, matches := m.after(i)
	if !matches {
		return nil
	}
	if len(rest) > 0 {
		if callee := i.Callee(); callee != nil && callee.Module.Lookup("output."+rest[0].name()) == nil {
			// An output may also be named as Expect names it: module.db.output.address.
			if len(rest) < 2 || rest[0].name() != "output" || callee.Module.Lookup("output."+rest[1].name()) == nil {
				return nil // it is about a block inside the module
			}
			rest = rest[1:]
		}
		return []mock{{m.path, rest, m.value}}
	}
	var attributes []mock
	if m.value.Type().IsObjectType() {
		for name, value := range m.value.Elements() {
			attributes = append(attributes, mock{m.path, []step{{name, true}}, value})
		}
	}
	return attributes
}

func (t *mockTable) of(i *expand.Instance) []mock {
	var found []mock
	for _, m := range t.mocks {
		found = append(found, m.attributesOf(i)...)
	}
	return found
}

// covers reports whether any mock is about an instance.
func (t *mockTable) covers(i *expand.Instance) bool {
	return slices.ContainsFunc(t.mocks, func(m mock) bool {
		_, matches := m.after(i)
		return matches
	})
}

// lookUp is the Mock of the expansion.
func (t *mockTable) lookUp(i *expand.Instance, name string) (cty.Value, bool) {
	return partial{eval.Reference{Instance: i.Address}, t.of(i)}.find(name)
}

// A partial is a value of which mocks give only some parts. The others are unknown.
type partial struct {
	reference eval.Reference
	mocks     []mock // their steps start here
}

func (p partial) find(name string) (cty.Value, bool) {
	inner := partial{reference: eval.Reference{Instance: p.reference.Instance, Path: p.reference.Path + "." + name}}
	for _, m := range p.mocks {
		switch {
		case m.steps[0].name() != name:
		case len(m.steps) == 1:
			return m.value, true
		default:
			inner.mocks = append(inner.mocks, mock{m.path, m.steps[1:], m.value})
		}
	}
	if len(inner.mocks) == 0 {
		return eval.Pending(cty.DynamicPseudoType, inner.reference, "which no mock gives"), false
	}
	return eval.Lazy(inner, inner.reference, "of which mocks give only a part"), true
}

// Attribute implements eval.Object.
func (p partial) Attribute(name string) (cty.Value, error) {
	value, found := p.find(name)
	if found && value.IsKnown() {
		value = eval.Referring(value, eval.Reference{Instance: p.reference.Instance, Path: p.reference.Path + "." + name})
	}
	return value, nil
}

// Names implements eval.Object.
func (partial) Names() ([]string, bool) { return nil, false }

// check refuses the mocks that match nothing, since a misspelt one would leave its value unknown.
func (t *mockTable) check(x *expand.Expansion) error {
	if len(t.mocks) == 0 {
		return nil
	}
	var instances []*expand.Instance
	for _, scope := range x.Modules() {
		instances = append(instances, scope.Instances("resource", "data", "ephemeral", "module")...)
	}
	var errs []error
	for _, m := range t.mocks {
		if err := m.check(instances); err != nil {
			errs = append(errs, fmt.Errorf("the mock %s: %w", m.path, err))
		}
	}
	return errors.Join(errs...)
}

func (m mock) check(instances []*expand.Instance) error {
	for _, i := range instances {
		attributes := m.attributesOf(i)
		for _, attribute := range attributes {
			if slices.ContainsFunc(attribute.steps, func(s step) bool { return s.name() == "" }) {
				return fmt.Errorf("%w: it leads into a list; give the whole list", ErrBadPath)
			}
			if err := misspelt(attribute.steps, i.Block.Schema.Value); err != nil {
				return err
			}
		}
		if len(attributes) > 0 {
			return nil
		}
	}
	return fmt.Errorf("%w: it names no attribute of an instance that the stack has with these variables", ErrBadPath)
}
