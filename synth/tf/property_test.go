package tf_test

import (
	"math/big"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"pgregory.net/rapid"

	"github.com/tfgo-dev/tfgo/synth/tf"
)

// anyText favours what HCL gives a meaning.
var anyText = rapid.Map(rapid.SliceOfN(rapid.OneOf(rapid.StringN(0, 2, -1), rapid.SampledFrom([]string{
	"$", "%", "{", "}", "${", "%{", "$${", "~", `"`, `\`, "\n", "\n", "\r", "\t", "  ", "EOT", "for", "null", "#", "a",
})), 0, 8), func(parts []string) string { return strings.Join(parts, "") })

// expectValue evaluates a value with var.s = "S".
func expectValue(t *rapid.T, v scope, value any, want cty.Value) {
	text, err := v.text(value)
	if err != nil {
		t.Fatal(err)
	}
	parsed, diags := hclsyntax.ParseExpression([]byte(text+"\n"), "", hcl.InitialPos)
	if diags.HasErrors() {
		t.Fatalf("%s\n%v", text, diags)
	}
	variables := map[string]cty.Value{"var": cty.ObjectVal(map[string]cty.Value{"s": cty.StringVal("S")})}
	if got, diags := parsed.Value(&hcl.EvalContext{Variables: variables}); diags.HasErrors() || !got.RawEquals(want) {
		t.Fatalf("%s\nis %#v, want %#v\n%v", text, got, want, diags)
	}
}

func TestAnyStringKeepsItsValue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		key, text := anyText.Draw(t, "key"), anyText.Draw(t, "text")
		expectValue(t, newScope(), tf.Object{key: text}, cty.ObjectVal(map[string]cty.Value{key: cty.StringVal(text)}))
	})
}

func TestAnyTextAroundAnInterpolationKeepsItsValue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b, c, v := anyText.Draw(t, "a"), anyText.Draw(t, "b"), anyText.Draw(t, "c"), newScope()
		expectValue(t, v, tf.Sprintf("%s%s%s%s", a, b, v.s, c), cty.StringVal(a+b+"S"+c))
	})
}

func TestAnyIntegerKeepsItsDigits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := big.NewInt(rapid.Int64().Draw(t, "n"))
		n.Lsh(n, rapid.UintRange(0, 200).Draw(t, "shift"))
		expectValue(t, newScope(), n, cty.MustParseNumberVal(n.String()))
	})
}
