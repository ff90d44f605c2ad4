// Package synthtest lets go test check a stack with no engine, no provider and
// no credentials: which resources it and its modules have, what an argument
// comes to for given variables and mocks, what it refers to, and whether the
// files match golden ones.
//
// A value that only an engine can know, such as an ID or a data source's result,
// gives [ErrUnknown] with the cause, unless a mock supplies it. It is never guessed.
package synthtest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
	"github.com/tfgo-dev/tfgo/internal/analysis/expand"
	"github.com/tfgo-dev/tfgo/synth"
)

var (
	// ErrUnknown is in the error for a value that only an engine can know.
	ErrUnknown = errors.New("not known without an engine")
	// ErrNotSet is in the error for an argument, attribute or element that could be there, and is absent.
	ErrNotSet = errors.New("not set")
	// ErrBadPath is in the error for a path that names no block or instance of the
	// stack, or an argument that its type does not have.
	ErrBadPath = errors.New("no such path")
)

// Vars gives values to a stack's variables, by name. They are plain Go values,
// read as encoding/json would write them.
type Vars map[string]any

// A Config is a stack with values for its variables. It is safe for concurrent use.
type Config struct {
	mutex     sync.Mutex
	expansion *expand.Expansion
	mocks     *mockTable
}

// Evaluate synthesizes a stack, with all its checks and rules, and gives it
// variables and mocks. It refuses a value that has the wrong type, or fails a
// validation or a precondition, in the stack or in its modules. A variable with
// no value and no default is unknown.
func Evaluate(stack *synth.Stack, vars Vars, mocks ...Mocks) (*Config, error) {
	root, disk, err := build(stack)
	if err != nil {
		return nil, err
	}
	inputs := expand.Inputs{}
	for _, name := range slices.Sorted(maps.Keys(vars)) {
		if root.Module.Lookup("var."+name) == nil {
			return nil, fmt.Errorf("the stack has no variable %q", name)
		}
		value, err := fromGo(vars[name])
		if err != nil {
			return nil, fmt.Errorf("var.%s: %w", name, err)
		}
		inputs[name] = expand.Input{Value: value}
	}
	table, err := newMockTable(mocks)
	if err != nil {
		return nil, err
	}
	options := expand.Options{Variables: inputs, Disk: disk, Workspace: table.workspace, Mock: table.lookUp}
	expansion := expand.New(root, options)
	if err := errors.Join(table.check(expansion), refusals(expansion)); err != nil {
		return nil, err
	}
	return &Config{expansion: expansion, mocks: table}, nil
}

// refusals returns the wrong variables and false conditions, as in "var.size is invalid: ...".
func refusals(x *expand.Expansion) error {
	var errs []error
	for _, p := range x.Refusals() {
		if predicate, ok := strings.CutPrefix(p.Summary, "it "); ok {
			p.Summary = p.Address + " " + predicate
			p.Address = ""
		}
		errs = append(errs, p)
	}
	return errors.Join(errs...)
}

// New is [Evaluate] that ends the test if there is an error.
func New(t testing.TB, stack *synth.Stack, vars Vars, mocks ...Mocks) *Config {
	t.Helper()
	config, err := Evaluate(stack, vars, mocks...)
	if err != nil {
		t.Fatal(err)
	}
	return config
}

// Resources returns the address of each instance of the stack's resources, such
// as aws_subnet.private["a"], in the order of the files, and then those of its
// modules. If there may be others, it returns the certain ones and [ErrUnknown].
func (c *Config) Resources() ([]string, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	var addresses []string
	for _, i := range c.expansion.Instances() {
		if i.Block.Kind == "resource" && i.IsCertain() {
			addresses = append(addresses, i.Address)
		}
	}
	for _, gap := range c.expansion.Gaps() {
		isMocked := !gap.Instance.IsStandIn() && c.mocks.covers(gap.Instance)
		if kind := gap.Instance.Block.Kind; kind == "resource" || kind == "module" && !isMocked {
			return addresses, errGap(gap)
		}
	}
	return addresses, nil
}

func errGap(gap expand.Gap) error {
	return fmt.Errorf("what %s makes is %w: %s", strings.TrimSuffix(gap.Instance.Address, "[*]"), ErrUnknown, gap.Reason)
}

// ExpectReference fails the test unless the value at a path is read or computed
// from a target, directly or through variables, locals and modules. The target
// is an instance, such as aws_vpc.main, or an attribute, such as aws_vpc.main.id.
func (c *Config) ExpectReference(t testing.TB, path, target string) {
	t.Helper()
	references, err := c.References(path)
	if err != nil {
		t.Error(err)
		return
	}
	if !slices.ContainsFunc(references, func(reference string) bool { return isWithin(reference, target) }) {
		t.Errorf("%s refers to %s, want %s", path, cmp.Or(strings.Join(references, " and "), "nothing"), target)
	}
}

// isWithin reports whether a path is another, or leads into it.
func isWithin(path, outer string) bool {
	rest, found := strings.CutPrefix(path, outer)
	return found && (rest == "" || rest[0] == '.' || rest[0] == '[')
}

// References returns the attributes of resources and data sources that the
// value at a path is read or computed from, such as module.net.aws_vpc.main.id.
func (c *Config) References(path string) ([]string, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	value, err := c.find(path)
	if err != nil {
		return nil, err
	}
	var references []string
	for _, reference := range eval.References(value) {
		references = append(references, reference.String())
	}
	return references, nil
}

// Expect fails the test unless the value at a path, as [Value] takes it, equals
// want. Any Go value that has the same JSON form is equal.
func (c *Config) Expect(t testing.TB, path string, want any) {
	t.Helper()
	got, err := c.json(path)
	if err != nil {
		t.Error(err)
		return
	}
	wanted, err := normalJSON(want)
	if err != nil {
		t.Errorf("the wanted value of %s: %v", path, err)
	} else if !bytes.Equal(got, wanted) {
		t.Errorf("%s = %s, want %s", path, got, wanted)
	}
}

// Value returns the value at a path, decoded into T as by encoding/json. A number
// in an interface is a json.Number, so that it keeps every digit. Paths look like:
//
//	aws_vpc.main.tags.Name
//	aws_subnet.private["a"].cidr_block
//	aws_security_group.web.ingress[0].from_port
//	data.aws_ami.base.owners
//	module.db.instance_class (an input)
//	module.db.aws_db_instance.main.engine
//	module.db.output.address
//	var.region
//	local.name
//	output.url
//
// Nested blocks, static and dynamic, are always a list.
func Value[T any](c *Config, path string) (T, error) {
	var value T
	text, err := c.json(path)
	if err != nil {
		return value, err
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&value); err != nil {
		return value, fmt.Errorf("%s = %s: %w", path, text, err)
	}
	return value, nil
}

func (c *Config) json(path string) ([]byte, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	value, err := c.find(path)
	if err != nil {
		return nil, err
	}
	if err := expand.Failure(value); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if !value.IsWhollyKnown() {
		return nil, fmt.Errorf("%s is %w: it depends on %s", path, ErrUnknown, eval.Why(value))
	}
	return ctyjson.SimpleJSONValue{Value: eval.Plain(value)}.MarshalJSON()
}

func fromGo(value any) (cty.Value, error) {
	var decoded ctyjson.SimpleJSONValue
	text, err := json.Marshal(value)
	if err == nil {
		err = decoded.UnmarshalJSON(text)
	}
	return decoded.Value, err
}

// normalJSON spells a Go value as the same Terraform value would be spelled.
func normalJSON(value any) ([]byte, error) {
	converted, err := fromGo(value)
	if err != nil {
		return nil, err
	}
	return ctyjson.SimpleJSONValue{Value: converted}.MarshalJSON()
}
