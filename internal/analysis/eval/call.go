package eval

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/analysis/eval/builtin"
)

// rearranging names the functions that only move the elements of their
// arguments about. An element keeps its marks, and need not be known.
var rearranging = map[string]bool{
	"chunklist": true, "concat": true, "element": true, "keys": true, "merge": true,
	"reverse": true, "slice": true, "values": true, "zipmap": true,
}

func (e *evaluation) call(x *hclwrite.Call) (cty.Value, error) {
	name := strings.TrimPrefix(x.Name, "core::")
	switch {
	case (name == "try" || name == "can") && !x.Expand:
		return e.catch(name, x.Elements)
	case name == "convert":
		return e.convert(x)
	}
	args, err := e.list(x.List)
	if err != nil {
		return cty.NilVal, err
	}
	if x.Expand && len(args) > 0 {
		last := args[len(args)-1]
		if !keysKnown(last) {
			return e.doubtful(cty.DynamicPseudoType, name+"...", args...), nil
		}
		if args, err = spread(args[:len(args)-1], last); err != nil {
			return cty.NilVal, fmt.Errorf("%s: %w", name, err)
		}
	}
	result, err := e.apply(name, args)
	if err == nil {
		return e.withVersion(name, args, result), nil
	}
	if cause, undecided := errors.AsType[builtin.Undecided](err); undecided {
		return e.undecided(name, string(cause), args), nil
	}
	if !errors.Is(err, ErrLimit) && slices.ContainsFunc(args, HoldsSensitive) {
		err = errors.New("it fails, and the reason could show a sensitive value")
	}
	return cty.NilVal, fmt.Errorf("%s: %w", name, err)
}

// withVersion makes the result of a call depend on the version of the files, if it reads one that is not known.
func (e *evaluation) withVersion(name string, args []cty.Value, result cty.Value) cty.Value {
	if e.Disk.Version == "" || !builtin.ReadsDisk(name) || result.IsKnown() || name == "templatefile" && args[0].IsKnown() {
		return result
	}
	return Derive(cty.UnknownVal(result.Type()), "version", result, cty.StringVal(e.Disk.Version))
}

// spread appends the elements of a list that is followed by "...".
func spread(args []cty.Value, list cty.Value) ([]cty.Value, error) {
	if typ := list.Type(); typ.IsMapType() || typ.IsObjectType() {
		return nil, errors.New("the argument before ... must be a list or a set")
	}
	elements, err := Elements(list)
	for _, element := range elements {
		args = append(args, element.Value)
	}
	return args, err
}

// undecided returns the result of a call that its arguments do not decide.
func (e *evaluation) undecided(name, cause string, args []cty.Value) cty.Value {
	if slices.ContainsFunc(args, HoldsSensitive) {
		cause = "the result of " + name
	}
	result := e.doubtful(cty.DynamicPseudoType, name, args...)
	noteOf(result).cause = cause
	return result
}

func (e *evaluation) apply(name string, args []cty.Value) (cty.Value, error) {
	if run := e.special(name); run != nil {
		return run(args)
	}
	f, found := builtin.Lookup(name, e.Disk)
	switch {
	case !found:
		return cty.NilVal, builtin.Undecided("the function " + name + ", which tfgo does not evaluate")
	case rearranging[name]:
		return e.rearrange(name, f, args)
	case name == "length" && len(args) == 1:
		// The elements do not matter, and there may be many.
		args[0] = Open(args[0])
		if bare, marks := args[0].Unmark(); keysKnown(bare) && !bare.IsNull() && bare.CanIterateElements() {
			return withInfluences(cty.NumberIntVal(int64(bare.LengthInt())), marks), nil
		}
	}
	plain := make([]cty.Value, len(args))
	for i, arg := range args {
		args[i] = Settle(arg)
		plain[i] = Plain(args[i])
	}
	result, err := invoke(name, f, plain)
	if err != nil {
		return cty.NilVal, err
	}
	result = Derive(result, name, args...)
	if !result.IsWhollyKnown() {
		e.doubt(result)
	}
	return result, nil
}

func (e *evaluation) rearrange(name string, f function.Function, args []cty.Value) (cty.Value, error) {
	bare := make([]cty.Value, len(args))
	for i, arg := range args {
		args[i] = Open(arg)
		bare[i], _ = args[i].Unmark()
		if !arg.IsKnown() && !args[i].IsKnown() {
			return e.doubtful(cty.DynamicPseudoType, name, args...), nil
		}
	}
	result, isFound := plainElement(name, bare)
	if !isFound {
		var err error
		if result, err = invoke(name, f, bare); err != nil {
			return cty.NilVal, err
		}
	}
	if !result.IsKnown() && (name != "element" || noteOf(result) == nil) {
		return e.doubtful(result.Type(), name, args...), nil
	}
	if name == "zipmap" { // the marks of its keys are now on the result
		plain, marks := result.Unmark()
		result = withInfluences(plain, marks)
	}
	for _, arg := range args {
		result = withInfluences(result, arg.Marks())
	}
	return result, nil
}

// plainElement answers the usual call of element, with a list and an index from
// zero up. A call through cty would first walk over the whole list.
func plainElement(name string, args []cty.Value) (element cty.Value, isFound bool) {
	isAbsent := func(arg cty.Value) bool { return !arg.IsKnown() || arg.IsNull() }
	if name != "element" || len(args) != 2 || slices.ContainsFunc(args, isAbsent) {
		return cty.NilVal, false
	}
	list, index := args[0], args[1]
	if !list.Type().IsListType() && !list.Type().IsTupleType() || !index.Type().Equals(cty.Number) {
		return cty.NilVal, false
	}
	position, accuracy := index.AsBigFloat().Int64()
	length := int64(list.LengthInt())
	if accuracy != big.Exact || position < 0 || length == 0 {
		return cty.NilVal, false
	}
	return list.Index(cty.NumberIntVal(position % length)), true
}

// invoke converts the arguments and calls a function.
func invoke(name string, f function.Function, args []cty.Value) (cty.Value, error) {
	params := f.Params()
	if len(args) < len(params) || len(args) > len(params) && f.VarParam() == nil {
		return cty.NilVal, fmt.Errorf("it takes %d arguments, and has %d", len(params), len(args))
	}
	for i, arg := range args {
		param := f.VarParam()
		if i < len(params) {
			param = &params[i]
		}
		converted, err := convertSafely(arg, param.Type)
		if err != nil && lacksType(arg) {
			converted = cty.UnknownVal(param.Type)
		} else if err != nil {
			return cty.NilVal, fmt.Errorf("argument %d: %w", i+1, withPath(err))
		}
		args[i] = converted
	}
	if err := checkGrowth(name, args); err != nil {
		return cty.NilVal, err
	}
	result, err := f.Call(args)
	if _, panicked := errors.AsType[function.PanicError](err); panicked {
		err = errors.New("the arguments do not fit")
	}
	switch {
	case err == nil:
		return result, checkPrimitive(result)
	case slices.ContainsFunc(args, lacksType):
		return cty.DynamicVal, nil // the types that are missing may well fit
	}
	return cty.NilVal, err
}
