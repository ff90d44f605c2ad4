package hclwrite_test

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
	"pgregory.net/rapid"

	"github.com/tfgo-dev/tfgo/internal/dev/hcltest"
	"github.com/tfgo-dev/tfgo/synth"
	"github.com/tfgo-dev/tfgo/synth/tf"
)

// checkSynthesized fails unless the HCL for a value evaluates to want. In it, var.v is "V".
func checkSynthesized(t *rapid.T, want cty.Value, value func(v tf.String) any) {
	stack := synth.NewStack(".")
	file := stack.File("main.tf")
	synth.Output(file, "o", synth.OutputArgs{Value: value(synth.Variable(file, "v", synth.VariableArgs[tf.String]{}))})
	files, err := synth.Render(stack)
	if err != nil {
		t.Fatal(err)
	}
	scope := &hcl.EvalContext{Variables: map[string]cty.Value{"var": cty.ObjectVal(map[string]cty.Value{"v": cty.StringVal("V")})}}
	got, diags := parseFormatted(t, files["main.tf"]).Blocks[1].Body.Attributes["value"].Expr.Value(scope)
	if diags.HasErrors() || !got.RawEquals(want) {
		t.Fatalf("got %#v (%v), want %#v:\n%s", got, diags, want, files["main.tf"])
	}
}

func TestGoStringsKeepTheirValue(t *testing.T) {
	hcltest.Check(t, 1000, func(t *rapid.T) {
		texts := hcltest.Text("\n", "\n  ")
		a, b := texts.Draw(t, "a"), texts.Draw(t, "b")+hcltest.Pick(t, "", "\n")
		format := func(parts ...string) string {
			for i := range parts {
				parts[i] = strings.ReplaceAll(parts[i], "%", "%%")
			}
			return strings.Join(parts, "%s")
		}
		checkSynthesized(t, cty.StringVal(b), func(tf.String) any { return b })
		checkSynthesized(t, cty.ObjectVal(map[string]cty.Value{a: cty.StringVal(b)}), func(tf.String) any { return map[string]string{a: b} })
		checkSynthesized(t, cty.StringVal(a+"V"+b), func(v tf.String) any { return tf.Sprintf(format(a, b), v) })
		checkSynthesized(t, cty.StringVal(a+b+"V"+b+"V"+a+b), func(v tf.String) any {
			loop := tf.TemplateFor(tf.ListOf(v, v), func(item tf.String) tf.String { return tf.Sprintf("%s%s", b, item) })
			return tf.Sprintf("%s%s%s%s", a, loop, tf.TemplateIfElse(tf.False, b, a), b)
		})
	})
}

func TestNumbersKeepEveryDigit(t *testing.T) {
	hcltest.Check(t, 500, func(t *rapid.T) {
		signed, unsigned := rapid.Int64().Draw(t, "int64"), rapid.Uint64().Draw(t, "uint64")
		float := rapid.Float64Range(-math.MaxFloat64, math.MaxFloat64).Draw(t, "float64")
		digits := rapid.StringMatching(`-?[1-9][0-9]{0,40}(\.[0-9]{1,40})?`).Draw(t, "digits")
		want := cty.TupleVal([]cty.Value{
			cty.NumberIntVal(signed), cty.NumberUIntVal(unsigned),
			cty.MustParseNumberVal(strconv.FormatFloat(float, 'g', -1, 64)), cty.MustParseNumberVal(digits),
		})
		checkSynthesized(t, want, func(tf.String) any { return []any{signed, tf.Num(unsigned), float, tf.Decimal(digits)} })
	})
}
