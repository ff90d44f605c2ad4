package expand

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
	"github.com/tfgo-dev/tfgo/internal/model"
)

// An Instance is one of the objects that a block declares: a resource, a data
// source, a module call, a provider or an import.
//
// Where a count, for_each or enabled is not known, one stand-in takes the place
// of any number of instances. Its Key is unknown, and its Address ends in [*]
// unless the argument is enabled.
type Instance struct {
	Address string // such as module.app["a"].aws_subnet.private[0]
	Scope   *Scope
	Block   *model.Block
	Key     cty.Value // a number, a string, or cty.NilVal for a block that is not repeated

	set       *set
	env       eval.Env
	arguments map[string]*cell
	call      *call // of a module, once it is looked for
}

// IsStandIn reports whether the instance takes the place of any number.
func (i *Instance) IsStandIn() bool { return i.Key != cty.NilVal && !i.Key.IsKnown() }

// IsCertain reports whether neither the instance nor a module around it is a stand-in.
func (i *Instance) IsCertain() bool { return i.set.at.certain && !i.IsStandIn() }

// Repetition returns the value of the block's count, for_each or enabled, or cty.NilVal.
func (i *Instance) Repetition() cty.Value { return i.set.decider }

// Eval is Scope.Eval with the instance's count or each.
func (i *Instance) Eval(x hclwrite.Expr) cty.Value { return evalQuietly(i.env, x) }

func (i *Instance) site() site {
	return site{x: i.Scope.x, env: i.env, block: i.Block, address: i.Address, certain: i.IsCertain()}
}

// Values returns an object of the arguments and nested blocks that are set, and
// not to null. It leaves out those of the language, such as count.
//
// The blocks of one type are a tuple of such objects, in which one unknown
// element stands for all that a dynamic block with an unknown for_each makes.
// Where the block has a schema, values have its types and its secrets are marked,
// but a set is a list, which is in the engine's order if it is wholly known.
func (i *Instance) Values() cty.Value {
	values := map[string]cty.Value{}
	for _, item := range i.items() {
		name := syntax.NameOf(item)
		if value, isSet := i.Argument(name); isSet {
			values[name] = value
		}
	}
	return cty.ObjectVal(values)
}

// Argument returns one attribute of Values, and evaluates no other.
func (i *Instance) Argument(name string) (value cty.Value, isSet bool) {
	value = i.argument(name)
	if i.Block.Kind == "module" {
		value = eval.Settle(value)
	}
	return value, !value.IsNull()
}

// Meta is Argument for an argument or a block of the language, such as lifecycle.
// What is not evaluated, such as ignore_changes, is unknown.
func (i *Instance) Meta(name string) (value cty.Value, isSet bool) {
	items := slices.DeleteFunc(itemsOf(i.Block.Body), func(item *hclwrite.Item) bool { return item.Name != name })
	if len(items) == 0 || !language.Defines(i.Block.Kind, name) {
		return unset, false
	}
	at := i.site()
	at.certain = false // the errors are only those of reading a keyword as a reference
	return at.member(items, nil), true
}

var unset = cty.NullVal(cty.DynamicPseudoType)

func (i *Instance) argument(name string) cty.Value {
	if c := i.arguments[name]; c != nil && c.done {
		return c.value
	}
	items := slices.DeleteFunc(i.items(), func(item *hclwrite.Item) bool { return syntax.NameOf(item) != name })
	if len(items) == 0 {
		return unset
	}
	if i.arguments == nil {
		i.arguments = map[string]*cell{}
	}
	at := i.site()
	compute := func() cty.Value {
		if i.Block.Kind == "module" {
			return at.eval(items[0]) // the module's variable gives it a type
		}
		return at.member(items, i.Block.Schema.Arguments.Field(name))
	}
	return remember(i.arguments, name, compute, func() cty.Value { return at.fail(items[0], errCycle) })
}

// items returns the arguments and nested blocks that go to the provider or the module.
func (i *Instance) items() []*hclwrite.Item {
	b := i.Block
	if b.Kind == "module" {
		return b.Inputs()
	}
	items := make([]*hclwrite.Item, 0, len(b.Body.Items))
	for n := range b.Body.Items {
		item := &b.Body.Items[n]
		switch {
		case item.Name == "_" && item.Body != nil:
			items = append(items, itemsOf(item.Body)...)
		case !language.Defines(b.Kind, item.Name):
			items = append(items, item)
		}
	}
	return items
}

func itemsOf(body *hclwrite.Body) []*hclwrite.Item {
	items := make([]*hclwrite.Item, len(body.Items))
	for n := range body.Items {
		items[n] = &body.Items[n]
	}
	return items
}

// Reference returns the value that an expression gets for the instance. Its
// attributes are computed when they are read; eval.Settle reads them all.
func (i *Instance) Reference() cty.Value {
	if i.Block.Kind == "module" {
		return eval.Lazy(outputs{i}, i.Scope.x.reference(i.Address, ""), "which is not at hand")
	}
	schema := i.Block.Schema
	whole := view{instance: i, arguments: schema.Arguments}
	if schema.Value != nil {
		whole.attributes = schema.Value.Struct
	}
	return whole.lazy()
}

// mock returns the value that the options give to an attribute.
func (i *Instance) mock(name string) (cty.Value, bool) {
	if mock := i.Scope.x.options.Mock; mock != nil {
		return mock(i, name)
	}
	return cty.NilVal, false
}
