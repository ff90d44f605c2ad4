package eval

import (
	"encoding/base64"
	"strings"

	"github.com/hashicorp/hcl/v2/ext/tryfunc"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
	"github.com/zclconf/go-cty/cty/gocty"
)

// functions holds those that behave here as in the engines. Where cty's
// function of the same name differs from theirs, this package has its own.
var functions = map[string]function.Function{
	"abs": stdlib.AbsoluteFunc, "ceil": stdlib.CeilFunc, "floor": stdlib.FloorFunc, "log": stdlib.LogFunc,
	"max": stdlib.MaxFunc, "min": stdlib.MinFunc, "parseint": stdlib.ParseIntFunc, "pow": stdlib.PowFunc,
	"signum": define(signum, cty.Number),

	"chomp": stdlib.ChompFunc, "format": stdlib.FormatFunc, "formatlist": stdlib.FormatListFunc,
	"indent": stdlib.IndentFunc, "join": stdlib.JoinFunc, "lower": stdlib.LowerFunc, "regex": stdlib.RegexFunc,
	"regexall": stdlib.RegexAllFunc, "split": stdlib.SplitFunc, "strrev": stdlib.ReverseFunc,
	"substr": stdlib.SubstrFunc, "title": stdlib.TitleFunc, "trim": stdlib.TrimFunc, "trimprefix": stdlib.TrimPrefixFunc,
	"trimspace": stdlib.TrimSpaceFunc, "trimsuffix": stdlib.TrimSuffixFunc, "upper": stdlib.UpperFunc,
	"startswith": textTest(strings.HasPrefix), "endswith": textTest(strings.HasSuffix), "strcontains": textTest(strings.Contains),
	"replace": define(replace, cty.String, cty.String, cty.String),

	"chunklist": stdlib.ChunklistFunc, "coalescelist": stdlib.CoalesceListFunc, "compact": stdlib.CompactFunc,
	"concat": stdlib.ConcatFunc, "contains": stdlib.ContainsFunc, "distinct": stdlib.DistinctFunc,
	"element": stdlib.ElementFunc, "flatten": stdlib.FlattenFunc, "keys": stdlib.KeysFunc, "merge": stdlib.MergeFunc,
	"range": stdlib.RangeFunc, "reverse": stdlib.ReverseListFunc, "setintersection": stdlib.SetIntersectionFunc,
	"setproduct": stdlib.SetProductFunc, "setsubtract": stdlib.SetSubtractFunc, "setunion": stdlib.SetUnionFunc,
	"slice": stdlib.SliceFunc, "sort": stdlib.SortFunc, "values": stdlib.ValuesFunc, "zipmap": stdlib.ZipmapFunc,
	"alltrue": define(search(false), cty.List(cty.Bool)), "anytrue": define(search(true), cty.List(cty.Bool)),
	"length": define(length, anyType), "one": define(one, anyType), "index": define(index, anyType, anyType),
	"coalesce": variadic(coalesce), "lookup": variadic(lookup, anyType, cty.String),

	"csvdecode": stdlib.CSVDecodeFunc, "jsondecode": stdlib.JSONDecodeFunc, "jsonencode": stdlib.JSONEncodeFunc,
	"formatdate": stdlib.FormatDateFunc, "timeadd": stdlib.TimeAddFunc, "base64encode": define(base64Encode, cty.String),

	"cidrhost":   define(withNetwork(cidrHost), cty.String, cty.Number),
	"cidrsubnet": define(withNetwork(cidrSubnet), cty.String, cty.Number, cty.Number),

	"tobool": stdlib.MakeToFunc(cty.Bool), "tonumber": stdlib.MakeToFunc(cty.Number), "tostring": stdlib.MakeToFunc(cty.String),
	"tolist": stdlib.MakeToFunc(cty.List(anyType)), "tomap": stdlib.MakeToFunc(cty.Map(anyType)), "toset": stdlib.MakeToFunc(cty.Set(anyType)),
	"can": tryfunc.CanFunc, "try": tryfunc.TryFunc, "sensitive": variadic(identity), "nonsensitive": variadic(identity),
}

var (
	anyType         = cty.DynamicPseudoType
	unknownFunction = variadic(func([]cty.Value) (cty.Value, error) { return cty.DynamicVal, nil })
)

// An implementation gets fixed arguments that are known, at least on the outside, and not null.
type implementation func(args []cty.Value) (cty.Value, error)

func define(run implementation, params ...cty.Type) function.Function {
	return function.New(specify(run, params))
}

// variadic also passes on any further arguments, as they are.
func variadic(run implementation, params ...cty.Type) function.Function {
	spec := specify(run, params)
	spec.VarParam = &function.Parameter{Type: anyType, AllowNull: true, AllowUnknown: true, AllowDynamicType: true}
	return function.New(spec)
}

func specify(run implementation, params []cty.Type) *function.Spec {
	spec := &function.Spec{
		Type: function.StaticReturnType(anyType),
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) { return run(args) },
	}
	for _, typ := range params {
		spec.Params = append(spec.Params, function.Parameter{Type: typ})
	}
	return spec
}

func textTest(test func(text, part string) bool) function.Function {
	return define(func(args []cty.Value) (cty.Value, error) {
		return cty.BoolVal(test(args[0].AsString(), args[1].AsString())), nil
	}, cty.String, cty.String)
}

func replace(args []cty.Value) (cty.Value, error) {
	if search := args[1].AsString(); len(search) > 1 && search[0] == '/' && search[len(search)-1] == '/' {
		return stdlib.RegexReplace(args[0], cty.StringVal(search[1:len(search)-1]), args[2])
	}
	return stdlib.Replace(args[0], args[1], args[2])
}

func signum(args []cty.Value) (cty.Value, error) {
	if err := gocty.FromCtyValue(args[0], new(int64)); err != nil {
		return cty.NilVal, err
	}
	return stdlib.Signum(args[0])
}

func base64Encode(args []cty.Value) (cty.Value, error) {
	return cty.StringVal(base64.StdEncoding.EncodeToString([]byte(args[0].AsString()))), nil
}
