package refactor

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
	"github.com/tfgo-dev/tfgo/internal/analysis/expand"
)

// An object is an instance of a resource, or something else that has values and refers to instances.
type object struct {
	stack   *stack
	address address
	kind    kind
	// class is equal for two objects that a moved block can join: the type of a
	// resource with its provider, or the source of a module.
	class string
	dirs  []string // of the module that declares each step of the address

	provider *provider       // nil unless it is a resource or a data source
	leaves   map[string]leaf // by path, such as .tags.Name
	// keys has the unknown values that decide whether the object exists.
	keys  []cty.Value
	doubt string // why it is not certain, or ""

	writers []*stack // for a read of a state: the stacks whose state it may be

	// These are for a closed module.
	inputs  cty.Value
	inReach []*provider // the configurations that it may get

	isImported bool
	referred   map[string][]*object // a cache for referredAt
}

type kind int

const (
	resource kind = iota
	// A closed module is one that is not at hand. It stands for whatever is inside it.
	closedModule
	// A formula has no state: a data source, or the outputs of a module whose keys
	// are not known. A reference to one counts as the values that it is made from.
	formula
	output
)

func (o *object) hasState() bool { return o.kind == resource || o.kind == closedModule }

// A leaf is a value with no parts that could be compared one by one.
type leaf struct {
	value cty.Value
	text  string // the fingerprint of a known value; "" for an unknown one
}

func newObject(s *stack, i *expand.Instance, kind kind) *object {
	o := &object{stack: s, address: addressOf(i), kind: kind, leaves: map[string]leaf{}}
	for around := i; around != nil; around = around.Scope.Call {
		o.dirs = slices.Insert(o.dirs, 0, around.Scope.Node.Dir)
		if around.IsStandIn() {
			o.keys = append(o.keys, around.Key, cty.StringVal(around.Key.Type().FriendlyName())) // a count, or a for_each
			o.doubt = "the instances of " + around.Block.Address + " depend on " + eval.Why(around.Key)
		}
	}
	return o
}

func newResource(s *stack, i *expand.Instance, kind kind) *object {
	o := newObject(s, i, kind)
	requirement, _ := i.Scope.Module.ProviderOf(i.Block)
	o.class = i.Block.Labels[0] + " " + requirement.Source
	o.addLeaves("", i.Values())
	o.provider = s.providerOf(i)
	return o
}

// addLeaves takes a value apart. Null counts as not set, and 1 as "1", since a
// provider converts one to the other.
func (o *object) addLeaves(path string, value cty.Value) {
	bare, _ := value.Unmark()
	typ := bare.Type()
	switch {
	case !bare.IsKnown(), typ.IsSetType() && !bare.IsWhollyKnown():
		o.leaves[path] = leaf{value: value}
	case bare.IsNull():
	case typ == cty.String:
		o.leaves[path] = leaf{text: "=" + bare.AsString()}
	case typ.IsPrimitiveType():
		o.leaves[path] = leaf{text: "=" + eval.Fingerprint(bare, nil)}
	case bare.LengthInt() == 0 && path != "":
		o.leaves[path] = leaf{text: "empty"}
	default:
		elements, _ := eval.Elements(value) // it is a collection
		for i, element := range elements {
			part := "[" + strconv.Itoa(i) + "]"
			if typ.IsMapType() || typ.IsObjectType() {
				part = eval.Step(eval.Plain(element.Key))
			}
			o.addLeaves(path+part, element.Value)
		}
	}
}

func (o *object) paths() []string { return slices.Sorted(maps.Keys(o.leaves)) }

// argumentOf returns the name of the argument that a leaf's path starts with.
func argumentOf(path string) string {
	name := strings.TrimPrefix(path, ".")
	if end := strings.IndexAny(name, ".["); end > 0 {
		return name[:end]
	}
	return name
}
