// Package synthtest lets go test check a stack with no engine, no provider and
// no credentials: which resources it has, what an argument comes to for given
// variables, and whether its files match golden ones.
//
// A value that only an engine can know, such as an ID, a data source's result
// or the result of a function that reads a file, gives [ErrUnknown] with the
// cause. It is never guessed.
package synthtest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path"
	"sync"
	"testing"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
	"github.com/tfgo-dev/tfgo/synth"
)

var (
	// ErrUnknown is in the error for a value that only an engine can know.
	ErrUnknown = eval.ErrUnknown
	// ErrNotSet is in the error for an argument, attribute or element that is absent.
	ErrNotSet = eval.ErrNotSet
)

// Vars gives values to a stack's variables, by name. They are plain Go values,
// read as encoding/json would write them.
type Vars map[string]any

// A Config is a stack with values for its variables. It is safe for concurrent use.
type Config struct {
	mutex  sync.Mutex
	module *eval.Module
}

// Evaluate synthesizes a stack, with all its checks, and gives it variables. It
// refuses a value that has the wrong type, or fails its validation or a
// precondition. A variable with no value and no default is unknown.
func Evaluate(stack *synth.Stack, vars Vars) (*Config, error) {
	given := map[string]cty.Value{}
	for name, value := range vars {
		var err error
		if given[name], err = fromGo(value); err != nil {
			return nil, fmt.Errorf("var.%s: %w", name, err)
		}
	}
	rendered, err := synth.Render(stack)
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	for name, content := range rendered {
		if path.Dir(name) == stack.Dir() {
			files[name] = content
		}
	}
	module, err := eval.Load(files, given)
	if err != nil {
		return nil, err
	}
	return &Config{module: module}, nil
}

// New is [Evaluate] that ends the test if there is an error.
func New(t testing.TB, stack *synth.Stack, vars Vars) *Config {
	t.Helper()
	config, err := Evaluate(stack, vars)
	if err != nil {
		t.Fatal(err)
	}
	return config
}

// Resources returns the address of each instance of the stack's resources, such
// as aws_subnet.private["a"], in the order of the files. Those of the modules
// that it calls are not included.
func (c *Config) Resources() ([]string, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.module.Instances("resource")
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
	value, err := c.module.Value(path)
	if err != nil {
		return nil, err
	}
	return ctyjson.SimpleJSONValue{Value: value}.MarshalJSON()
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
