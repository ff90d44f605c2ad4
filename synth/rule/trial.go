package rule

import (
	"reflect"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
	"github.com/tfgo-dev/tfgo/internal/analysis/expand"
	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
	"github.com/tfgo-dev/tfgo/synth"
)

// A trial is one rule's look at one instance.
type trial struct {
	instance *expand.Instance
	declared *expr.Block // nil for a block of HCL
	root     string
	// isBehindHCL is set if the edits of the callers have not reached the instance's module.
	isBehindHCL bool

	doubt   string   // why the rule cannot decide, or ""
	secrets []string // those that the check has read
}

func (t *trial) undecide(reason string) {
	if t != nil && t.doubt == "" {
		t.doubt = reason
	}
}

// masked returns the message of a check without the secrets that it has read.
func (t *trial) masked(message string) string {
	slices.SortFunc(t.secrets, func(a, b string) int { return len(b) - len(a) })
	for _, secret := range t.secrets {
		message = strings.ReplaceAll(message, secret, eval.Masked)
	}
	return message
}

func (t *trial) describe() Instance {
	b := t.instance.Block
	return Instance{Stack: t.root, Address: t.instance.Address, Type: b.Labels[0], Name: b.Name(), trial: t}
}

// values returns what the instance sets, with the language's own blocks and arguments.
func (t *trial) values() map[string]cty.Value {
	values := map[string]cty.Value{}
	for _, name := range [...]string{"depends_on", "lifecycle", "connection", "provisioner"} {
		if value, isSet := t.instance.Meta(name); isSet {
			values[name] = value
		}
	}
	for name, value := range t.instance.Values().Elements() {
		values[name.AsString()] = value
	}
	return values
}

var provisioners = map[string]reflect.Type{
	"local-exec": reflect.TypeFor[synth.LocalExec](), "remote-exec": reflect.TypeFor[synth.RemoteExec](), "file": reflect.TypeFor[synth.FileCopy](),
}

// body returns the instance's values as the body of a struct. A dynamic block
// whose collection is not known becomes one block.
func (t *trial) body(s *expr.Struct) *expr.Body {
	body := t.nestedBody(s, t.values())
	if item := body.Item("provisioner"); item != nil {
		values, _ := t.instance.Meta("provisioner")
		for n, written := range syntax.Blocks(t.instance.Block.Body, "provisioner") {
			if typ := provisioners[strings.Join(written.Labels, " ")]; typ != nil {
				block := attributes(values.Index(cty.NumberIntVal(int64(n))))
				item.Nested = append(item.Nested, expr.Nested{Body: t.nestedBody(expr.StructOf(typ), block)})
			}
		}
	}
	return body
}

func (t *trial) nestedBody(s *expr.Struct, values map[string]cty.Value) *expr.Body {
	body := &expr.Body{Struct: s, Items: make([]expr.Item, 0, len(values))}
	for name, value := range values {
		item := expr.Item{Name: name}
		f := s.Field(name)
		if f != nil && f.Sensitive {
			value = eval.Sensitive(value)
		}
		switch {
		case f != nil && f.Block:
			item.Nested = t.nested(f.Type, value)
		case f != nil && f.Type.Kind() == reflect.Slice && isSequence(value):
			item.Value = expr.New(expr.Tuple, "", t.holdEach(value)...)
		default:
			item.Value = t.hold(value)
		}
		body.Items = append(body.Items, item)
	}
	return body
}

// nested returns the blocks in a value, for a field of a type.
func (t *trial) nested(field reflect.Type, value cty.Value) []expr.Nested {
	if field.Kind() == reflect.Interface || field.Kind() == reflect.Struct || field.Elem().Kind() != reflect.Struct {
		return nil
	}
	s := expr.StructOf(field.Elem())
	elements := []eval.Element{{Value: value}} // in JSON, one block may be written as an object
	if isSequence(value) {
		elements, _ = eval.Elements(value)
	}
	var blocks []expr.Nested
	for _, element := range elements {
		values := attributes(element.Value)
		if !element.Value.IsKnown() {
			t.undecide("some of its nested blocks depend on " + eval.Why(element.Value))
			values = unknownArguments(s, element.Value)
		}
		blocks = append(blocks, expr.Nested{Body: t.nestedBody(s, values)})
	}
	return blocks
}

// unknownArguments returns what is known of a block that stands for any number.
func unknownArguments(s *expr.Struct, unknown cty.Value) map[string]cty.Value {
	if content, isDynamic := expand.UnknownBlocks(unknown); isDynamic {
		return attributes(content)
	}
	values := map[string]cty.Value{}
	for _, f := range s.Fields {
		if !f.Block && !f.Extra {
			values[f.Name] = unknown
		}
	}
	return values
}

func (t *trial) holdEach(list cty.Value) []*expr.Node {
	elements, _ := eval.Elements(list)
	nodes := make([]*expr.Node, len(elements))
	for n, element := range elements {
		nodes[n] = t.hold(element.Value)
	}
	return nodes
}
