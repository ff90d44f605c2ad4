package rule

import (
	"reflect"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/build/source"
	"github.com/tfgo-dev/tfgo/synth/tf"
)

// A Block is a declaration that an edit gets.
type Block struct {
	Stack   string // the directory of the stack or module that declares it
	Address string // inside that, such as aws_vpc.main
	Type    string // such as aws_vpc; "" for a block that has none, such as a variable
	Name    string // such as main

	arguments *expr.Struct
}

// Has reports whether the block's bindings have an argument or a nested block of a name.
func (b Block) Has(name string) bool { return b.arguments != nil && b.arguments.Field(name) != nil }

func describe(b *expr.Block) Block {
	described := Block{Stack: b.File.Stack().Dir, Address: b.Address, arguments: b.Body.Struct}
	if len(b.Labels) > 0 {
		described.Name = b.Labels[len(b.Labels)-1]
	}
	if len(b.Labels) > 1 {
		described.Type = b.Labels[0]
	}
	return described
}

// Edit returns a rule that calls edit for each declaration whose arguments are
// an Args, such as aws.DBInstanceArgs, aws.ProviderArgs or the inputs of a module.
// The function gets a copy, and what it changes there is written.
func Edit[Args any](edit func(block Block, args *Args)) Rule {
	t := reflect.TypeFor[Args]()
	typ, _ := typeOfArguments(t)
	r := &rule{site: source.Caller()}
	if t.Kind() != reflect.Struct || expr.IsValue(t) || edit == nil {
		r.flaw = "rule.Edit needs a function of a struct of arguments; for all types at once, use rule.EditAll"
		return r
	}
	r.edit = func(b *expr.Block, body *expr.Body) *expr.Body {
		if !typ.matches(b.Type, b.Labels) && (body.Struct == nil || body.Struct.Type != t) {
			return body
		}
		args := new(Args)
		return rewrite(body, args, func() { edit(describe(b), args) })
	}
	return r
}

// EditAll returns a rule that calls edit for each resource. The body has each
// argument that is set, which tf.As and Known read, and a []tf.Body for each type of nested block.
func EditAll(edit func(block Block, args tf.Body)) Rule {
	r := &rule{site: source.Caller()}
	if edit == nil {
		r.flaw = "rule.EditAll needs a function; give it one"
		return r
	}
	r.edit = func(b *expr.Block, body *expr.Body) *expr.Body {
		if b.Type != "resource" {
			return body
		}
		var args tf.Body
		return rewrite(body, &args, func() { edit(describe(b), args) })
	}
	return r
}

var errUnseen = expr.Errorf("an edit changes it, but the edit's Go type cannot hold what was there; use rule.EditAll, or change the declaration")

// rewrite fills args from a body, calls edit, and returns the body with what
// that changed. All else stays the very same, even if args could not hold it.
func rewrite(body *expr.Body, args any, edit func()) *expr.Body {
	expr.Refill(args, body)
	before := expr.BodyOf(args)
	edit()
	after := expr.BodyOf(args)
	var same expr.Comparison
	if same.Bodies(before, after) {
		return body
	}
	result := &expr.Body{Struct: body.Struct, Items: slices.Clone(body.Items)}
	for _, item := range before.Items {
		if after.Item(item.Name) == nil {
			result.Items = slices.DeleteFunc(result.Items, func(old expr.Item) bool { return old.Name == item.Name })
		}
	}
	for _, item := range after.Items {
		if slices.ContainsFunc(before.Items, func(old expr.Item) bool { return same.Items(old, item) }) {
			continue
		}
		if written := body.Value(item.Name); written != nil && !same.Nodes(written, before.Value(item.Name)) {
			item = expr.Item{Name: item.Name, Field: item.Field, Value: errUnseen}
		}
		put(result, item)
	}
	return result
}

// put sets an item of a body that the caller owns, and gives it the field that it has there.
func put(body *expr.Body, item expr.Item) {
	old := body.Item(item.Name)
	switch {
	case body.Struct == nil:
		item.Field = nil
	case item.Field != nil && item.Field.Owner == body.Struct.Type && !item.Field.Extra:
	case old != nil:
		item.Field = old.Field
	case body.Struct.Field(item.Name) != nil:
		item.Field = body.Struct.Field(item.Name)
	default:
		item.Field = body.Struct.ExtraField()
	}
	if old != nil {
		*old = item
	} else {
		body.Items = append(body.Items, item)
	}
}
