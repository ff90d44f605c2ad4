// Package eval computes the value of an expression as far as its inputs decide
// it, with no engine and no provider.
//
// What cannot be known is an unknown cty value, which is as small as possible.
// Marks on a value say whether it is a secret, which instances it was read from
// and how an unknown was made; [Causes], [References] and [Describe] read them.
package eval

import (
	"errors"
	"fmt"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/analysis/eval/builtin"
)

// A Disk is where functions such as file and fileset look.
type Disk = builtin.Disk

// A Resolver gives the values of a module's declarations.
type Resolver interface {
	// Resolve gets a name with any attributes, such as var.site.region. It returns
	// the value of the declaration that they start with, and the other attributes.
	Resolve(x hclwrite.Expr) (value cty.Value, steps []hclwrite.Expr, err error)
}

// An Env is the place in which an expression is evaluated. In the zero value,
// an expression can refer to nothing.
type Env struct {
	Resolver Resolver
	Disk     Disk
	bound    *binding
	splats   map[*hclwrite.Splat]splatResult // nil if none are kept
}

// A binding is a name that a loop, a count or a for_each gives to a value.
type binding struct {
	name  string
	value cty.Value
	outer *binding
}

// With returns the environment with one more name, such as each.
func (env Env) With(name string, value cty.Value) Env {
	env.bound = &binding{name, value, env.bound}
	return env
}

// Eval returns the value of an expression. Instances in it may still be lazy; see [Settle].
func (env Env) Eval(x hclwrite.Expr) (value cty.Value, err error) {
	if text, isText := x.(hclwrite.Text); isText {
		return cty.StringVal(string(text)), nil
	}
	defer refusePanic(&err)
	e := evaluation{Env: env}
	value, err = e.eval(x)
	if e.rounds > maxRounds {
		return cty.DynamicVal, errTooManyRounds
	}
	return value, err
}

// refusePanic turns a panic into an error. That is how cty refuses some values,
// such as the sum of two infinities, or elements that have no type in common.
func refusePanic(err *error) {
	if recover() != nil {
		*err = errors.New("its values do not fit together")
	}
}

// An evaluation is the work on one expression.
type evaluation struct {
	Env
	rounds       int // of loops, so far
	unknownLoops int // how many loops over an unknown collection are under way
	templates    int // how many calls of templatefile are under way

	// doubts has a value for each operation on unknowns that may yet fail. While
	// it stays the same, try and can know that an expression succeeds.
	doubts []cty.Value
}

func (e *evaluation) eval(x hclwrite.Expr) (cty.Value, error) {
	switch x := x.(type) {
	case hclwrite.Text:
		return cty.StringVal(string(x)), nil
	case *hclwrite.Number:
		number, err := cty.ParseNumberVal(x.Text)
		if err != nil {
			return cty.NilVal, err
		}
		return number, checkPrimitive(number)
	case *hclwrite.Name, *hclwrite.Attr, *hclwrite.Index, *hclwrite.Splat:
		return e.chain(x, cty.DynamicVal)
	case *hclwrite.Paren:
		return e.eval(x.X)
	case *hclwrite.Tuple:
		elements, err := e.list(x.List)
		return cty.TupleVal(elements), err
	case *hclwrite.Object:
		return e.object(x)
	case *hclwrite.Call:
		return e.call(x)
	case *hclwrite.Unary:
		return e.unary(x)
	case *hclwrite.Binary:
		return e.binary(x)
	case *hclwrite.Conditional:
		return e.conditional(x.Cond, x.Then.X, x.Else.X)
	case *hclwrite.For:
		return e.loop(x)
	case *hclwrite.Template:
		return e.template(x)
	}
	return cty.NilVal, errors.New("an expression is missing")
}

func (e *evaluation) list(list hclwrite.List) ([]cty.Value, error) {
	values := make([]cty.Value, len(list.Elements))
	for i, element := range list.Elements {
		value, err := e.eval(element.X)
		if err != nil {
			return nil, err
		}
		values[i] = value
	}
	return values, nil
}

func (e *evaluation) object(x *hclwrite.Object) (cty.Value, error) {
	attributes := make(map[string]cty.Value, len(x.Entries))
	entries := make([]cty.Value, 0, 2*len(x.Entries))
	var keyMarks []cty.ValueMarks
	keysKnown := true
	for _, entry := range x.Entries {
		key, err := e.key(entry.Key)
		if err != nil {
			return cty.NilVal, err
		}
		value, err := e.eval(entry.Value)
		if err != nil {
			return cty.NilVal, err
		}
		entries = append(entries, key, value)
		name, marks := key.Unmark()
		if !name.IsKnown() {
			keysKnown = false
			continue
		}
		attributes[name.AsString()] = value
		if marks != nil {
			keyMarks = append(keyMarks, marks)
		}
	}
	if !keysKnown {
		return e.doubtful(cty.DynamicPseudoType, "object", entries...), nil
	}
	result := cty.ObjectVal(attributes)
	for _, marks := range keyMarks {
		result = withInfluences(result, marks)
	}
	return result, nil
}

// key evaluates the key of an object, where a bare name is a string.
func (e *evaluation) key(x hclwrite.Expr) (cty.Value, error) {
	if name, isName := x.(*hclwrite.Name); isName {
		return cty.StringVal(name.Text), nil
	}
	return e.evalAs(x, cty.String, "a key")
}

// evalAs evaluates an expression whose value must have a primitive type, and not be null.
func (e *evaluation) evalAs(x hclwrite.Expr, typ cty.Type, role string) (cty.Value, error) {
	value, err := e.eval(x)
	if err != nil {
		return cty.NilVal, err
	}
	return As(value, typ, role)
}

// As converts a value to a primitive type, and refuses null. The role names the
// value in an error.
func As(value cty.Value, typ cty.Type, role string) (cty.Value, error) {
	if value.IsNull() {
		return cty.NilVal, fmt.Errorf("%s is null", role)
	}
	if value.Type() == typ {
		return value, nil
	}
	converted, err := Convert(value, typ)
	if err != nil {
		return cty.NilVal, fmt.Errorf("%s has the wrong type: %w", role, err)
	}
	return converted, nil
}

// doubtful returns the unknown result of an operation that may yet fail.
func (e *evaluation) doubtful(typ cty.Type, operation string, operands ...cty.Value) cty.Value {
	return e.doubt(Derive(cty.UnknownVal(typ), operation, operands...))
}

// doubt notes that an operation on or to an unknown value may yet fail, and returns the value.
func (e *evaluation) doubt(unknown cty.Value) cty.Value {
	e.doubts = append(e.doubts, unknown)
	return unknown
}

// errorOf returns the first of HCL's errors, which here have no place in a file.
func errorOf(diags hcl.Diagnostics) error {
	if !diags.HasErrors() {
		return nil
	}
	return errors.New(diags[0].Detail)
}
