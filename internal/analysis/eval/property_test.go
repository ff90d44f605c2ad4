package eval_test

import (
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/tryfunc"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
	"pgregory.net/rapid"

	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
	"github.com/tfgo-dev/tfgo/internal/dev/hcltest"
)

// forms has, for each type, expressions in which S, N, B, L and M stand for a
// string, a number, a bool, a list and a map. The first two hold no other. No result
// of a condition fails, since HCL takes a type from the remains of one that does.
var forms = map[rune][]string{
	'S': {`s`, `"a"`, `"x${S}${N}"`, `"%{ if B }${S}%{ endif }"`, `"%{ for s in L }${s},%{ endfor }"`, `(B ? try(S, "z") : try(S, "z"))`, `L[N]`, `M[S]`, `M.a`,
		`try(S, S)`, `upper(S)`, `join("-", L)`, `element(L, N)`, `lookup(M, S, S)`, `jsonencode(M)`},
	'N': {`n`, `0`, `1`, `(N + N)`, `(N * N)`, `(B ? try(N, 0) : 1)`, `length(L)`, `try(N, N)`, `max([N, N]...)`},
	'B': {`b`, `true`, `false`, `!B`, `(B && B)`, `(B || B)`, `(S == S)`, `(N < N)`, `can(S)`, `contains(L, S)`},
	'L': {`l`, `["a", "b"]`, `[S, S]`, `[]`, `[for s in L : S if B]`, `[for s, _ in M : S]`, `concat(L, L)`, `flatten([L, [S]])`, `keys(M)`, `values(M)`,
		`[{ a = S }, M][*].a`, `(B ? try(L, l) : [])`, `try(L, L)`, `tolist(toset(L))`, `[for s in toset(L) : S]`},
	'M': {`m`, `{ a = "b" }`, `{ a = S, (S) = S }`, `{ for s in L : s => S if B }`, `merge(M, M)`, `zipmap([S], [S])`, `(B ? m : try(M, {}))`, `try(M, M)`},
}

func expression(t *rapid.T, typ rune, depth int) string {
	choices := forms[typ]
	if depth == 0 {
		choices = choices[:2]
	}
	var text strings.Builder
	for _, c := range rapid.SampledFrom(choices).Draw(t, "form") {
		if forms[c] == nil {
			text.WriteRune(c)
		} else {
			text.WriteString(expression(t, c, depth-1))
		}
	}
	return text.String()
}

var inputs = map[string]cty.Value{
	"s": cty.StringVal("a"), "n": cty.NumberIntVal(2), "b": cty.False,
	"l": cty.ListVal([]cty.Value{cty.StringVal("c"), cty.StringVal("a")}),
	"m": cty.MapVal(map[string]cty.Value{"c": cty.StringVal("d")}),
}

// An expression has the value that HCL gives it. With some inputs unknown, it
// does not fail unless it did before, and all that it still knows is right.
func TestExpressionsAreRightOrUnknown(t *testing.T) {
	context := &hcl.EvalContext{Variables: inputs, Functions: map[string]function.Function{
		"try": tryfunc.TryFunc, "can": tryfunc.CanFunc, "upper": stdlib.UpperFunc, "join": stdlib.JoinFunc, "element": stdlib.ElementFunc,
		"lookup": stdlib.LookupFunc, "jsonencode": stdlib.JSONEncodeFunc, "length": stdlib.LengthFunc, "max": stdlib.MaxFunc,
		"contains": stdlib.ContainsFunc, "concat": stdlib.ConcatFunc, "flatten": stdlib.FlattenFunc, "keys": stdlib.KeysFunc,
		"values": stdlib.ValuesFunc, "merge": stdlib.MergeFunc, "zipmap": stdlib.ZipmapFunc,
		"tolist": stdlib.MakeToFunc(cty.List(cty.DynamicPseudoType)), "toset": stdlib.MakeToFunc(cty.Set(cty.DynamicPseudoType)),
	}}
	hcltest.Check(t, 2000, func(r *rapid.T) {
		source := expression(r, rapid.SampledFrom([]rune("SNBLM")).Draw(r, "type"), 3)
		parsed, _ := hclsyntax.ParseExpression([]byte(source), "", hcl.InitialPos)
		want, diags := parsed.Value(context)

		var whole, partial eval.Env
		for _, name := range []string{"s", "n", "b", "l", "m"} {
			value := inputs[name]
			whole = whole.With(name, value)
			choices := []cty.Value{value, eval.Unknown(value.Type(), name, name), eval.Unknown(cty.DynamicPseudoType, name, name)}
			partial = partial.With(name, choices[rapid.IntRange(0, 2).Draw(r, name)])
		}
		got, err := whole.Eval(parse(t, source))
		if (err != nil) != diags.HasErrors() || err == nil && eval.Describe(got) != eval.Describe(want) {
			r.Fatalf("%s is %#v, %v, but HCL has %#v, %v", source, got, err, want, diags)
		}
		if err != nil {
			return
		}
		part, err := partial.Eval(parse(t, source))
		if err != nil {
			r.Fatalf("%s fails with unknown inputs: %v", source, err)
		}
		if !agrees(eval.Plain(part), want) || !part.IsWhollyKnown() && len(eval.Causes(part)) == 0 {
			r.Fatalf("%s is %s with the causes %q, but HCL has %#v", source, eval.Describe(part), eval.Causes(part), want)
		}
	})
}

// agrees reports whether a value that is partly known could be another, in any type of collection.
func agrees(part, whole cty.Value) bool {
	if !part.IsKnown() {
		return true
	}
	if part.Type().IsPrimitiveType() {
		converted, err := convert.Convert(part, whole.Type())
		return err == nil && converted.RawEquals(whole)
	}
	if part.LengthInt() != whole.LengthInt() {
		return false
	}
	others := whole.AsValueSlice()
	for i, element := range part.AsValueSlice() {
		if !agrees(element, others[i]) {
			return false
		}
	}
	return true
}
