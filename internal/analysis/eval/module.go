// Package eval computes the values in one Terraform directory as far as its
// files and given variables decide them, with no engine and no provider.
//
// Whatever it cannot know stays unknown, as in a plan, so that not even try and
// can turn a gap in this package into a wrong value.
package eval

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
)

var (
	// ErrUnknown means that only an engine can tell.
	ErrUnknown = errors.New("not known without an engine")
	// ErrNotSet means that a block lacks an argument.
	ErrNotSet = errors.New("not set")
)

// A Module is a directory and values for its variables. It is not safe for concurrent use.
type Module struct {
	blocks map[string]*block // by address
	order  []*block
	given  map[string]cty.Value

	// Each memo also guards against a cycle.
	values    memo[string, result]
	instances memo[*block, expansion]
}

// A block is a top-level block, or a local value as the argument "value".
type block struct {
	address string
	kind    string
	body    *hclsyntax.Body
	partial bool // an override file has a part of it
}

// A result is a value, with the causes of its unknown parts.
type result struct {
	value  cty.Value
	causes []string
}

// maxCauses is how many causes are enough to explain an unknown value.
const maxCauses = 3

func unknown(cause string) result { return result{cty.DynamicVal, []string{cause}} }

// absorb notes the causes of another result, and returns its value.
func (r *result) absorb(other result) cty.Value {
	for _, cause := range other.causes {
		if len(r.causes) < maxCauses && !slices.Contains(r.causes, cause) {
			r.causes = append(r.causes, cause)
		}
	}
	return other.value
}

func (r *result) errUnknown(subject string) error {
	return fmt.Errorf("%s is %w: it depends on %s", subject, ErrUnknown, strings.Join(r.causes, "; and on "))
}

// Load reads the files of a directory as OpenTofu would, where x.tofu hides
// x.tf, and checks the given variables against their declarations and the
// preconditions.
func Load(files map[string][]byte, given map[string]cty.Value) (*Module, error) {
	m := &Module{blocks: map[string]*block{}, given: given}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if stem, isTF := strings.CutSuffix(name, ".tf"); isTF && files[stem+".tofu"] != nil {
			continue
		}
		body, err := hclfile.ParseBody(files[name], name)
		if err != nil {
			return nil, err
		}
		for _, declaration := range body.Blocks {
			m.declare(declaration, hclfile.IsOverride(path.Base(name)))
		}
	}
	return m, m.check()
}

func (m *Module) declare(declaration *hclsyntax.Block, overrides bool) {
	add := func(address string, body *hclsyntax.Body) {
		if first := m.blocks[address]; first != nil {
			first.partial = true
			return
		}
		m.blocks[address] = &block{address: address, kind: declaration.Type, body: body, partial: overrides}
		m.order = append(m.order, m.blocks[address])
	}
	name := strings.Join(declaration.Labels, ".")
	switch declaration.Type {
	case "locals":
		for name, argument := range declaration.Body.Attributes {
			add("local."+name, &hclsyntax.Body{Attributes: hclsyntax.Attributes{"value": argument}})
		}
	case "variable":
		add("var."+name, declaration.Body)
	case "resource":
		add(name, declaration.Body)
	case "data", "ephemeral", "module", "output":
		add(declaration.Type+"."+name, declaration.Body)
	}
}

// Instances returns the address of each instance of the blocks of a kind, such
// as "resource", in the order of the files.
func (m *Module) Instances(kind string) ([]string, error) {
	var addresses []string
	for _, b := range m.order {
		if b.kind != kind {
			continue
		}
		instances, err := m.knownInstances(b)
		if err != nil {
			return nil, err
		}
		for _, instance := range instances {
			addresses = append(addresses, instance.address)
		}
	}
	return addresses, nil
}

// Value returns the wholly known value at a path such as var.x, local.x,
// output.x or aws_subnet.a["key"].tags.Name.
func (m *Module) Value(path string) (cty.Value, error) {
	parsed, err := hclfile.ParseExpression([]byte(path), "path")
	reference, ok := parsed.(*hclsyntax.ScopeTraversalExpr)
	if err != nil || !ok {
		return cty.NilVal, fmt.Errorf(`%q is not a path; write one like aws_subnet.private["a"].cidr_block, local.x or output.x`, path)
	}
	address, steps := expr.SplitAddress(reference.Traversal)
	b := m.blocks[declared(address)]
	if b == nil {
		return cty.NilVal, fmt.Errorf("%s: the stack does not declare %s", path, declared(address))
	}
	var found result
	if b.isValue() {
		found, err = m.named(b)
	} else {
		found, steps, err = m.selectArgument(b, steps)
	}
	if err != nil {
		return cty.NilVal, fmt.Errorf("%s: %w", path, err)
	}
	for _, step := range steps {
		next, diags := step.TraversalStep(found.value)
		if diags.HasErrors() {
			return cty.NilVal, fmt.Errorf("%s: %w: %s", path, ErrNotSet, diags[0].Detail)
		}
		found.value = next
	}
	if !found.value.IsWhollyKnown() {
		return cty.NilVal, found.errUnknown(path)
	}
	return found.value, nil
}

// selectArgument follows an instance key and an argument's name, and returns the remaining steps.
func (m *Module) selectArgument(b *block, steps hcl.Traversal) (result, hcl.Traversal, error) {
	instances, err := m.knownInstances(b)
	if err != nil {
		return result{}, nil, err
	}
	address := b.address
	if len(steps) > 0 {
		if index, ok := steps[0].(hcl.TraverseIndex); ok {
			address, steps = instanceAddress(b, index.Key), steps[1:]
		}
	}
	i := slices.IndexFunc(instances, func(i instance) bool { return i.address == address })
	switch {
	case len(instances) == 0:
		return result{}, nil, fmt.Errorf("%s has no instances", b.address)
	case i < 0:
		return result{}, nil, fmt.Errorf("there is no %s; the first instance is %s", address, instances[0].address)
	case attributeAt(steps, 0) == "":
		return result{}, nil, errors.New("name one of its arguments too")
	}
	found, err := m.argument(b.body, attributeAt(steps, 0), instances[i].scope)
	return found, steps[1:], err
}

func (b *block) isValue() bool {
	return b.kind == "variable" || b.kind == "locals" || b.kind == "output"
}

// named returns the value of a variable, local or output.
func (m *Module) named(b *block) (result, error) {
	return m.values.get(b.address, func() (result, error) {
		switch {
		case b.partial:
			return b.overridden(), nil
		case b.kind == "variable":
			return m.variable(b)
		case b.body.Attributes["type"] != nil:
			return m.typedOutput(b)
		default:
			return m.argument(b.body, "value", nil)
		}
	})
}

func (b *block) overridden() result {
	return unknown(b.address + ", which an override file changes")
}

// A memo computes each value once.
type memo[K comparable, V any] map[K]*outcome[V]

type outcome[V any] struct {
	value V
	err   error
}

var errCycle = errors.New("the value depends on itself")

func (m *memo[K, V]) get(key K, compute func() (V, error)) (V, error) {
	if *m == nil {
		*m = memo[K, V]{}
	}
	o := (*m)[key]
	if o == nil {
		o = &outcome[V]{err: errCycle}
		(*m)[key] = o
		o.value, o.err = compute()
	}
	return o.value, o.err
}
