package meaning

import (
	"fmt"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
	"pgregory.net/rapid"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
)

var (
	leaves = []string{`1`, `1.0`, `"1"`, `""`, `"a"`, `true`, `null`, `var.n`, `var.o`, `var.l`, `a`, `b`}
	forms  = []string{
		`(%[1]s)`, `"${%[1]s}"`, `"${%s}${%s}"`, `"a${%[1]s}"`, `[%[1]s]`, `%[1]s[0]`, `(%[1]s).a`, `%[1]s["a"]`, `%[1]s[*].a[0]`, `(%[1]s).*.a[0]`,
		`{a = %s, b = %s}`, `{b = %s, "a" = %s}`, `{a = %s, (%s) = 2}`, `{(%[2]s) = 2, a = %[1]s}`, `%s == %s`, `%s - %s`,
		`[for a in var.l : %[1]s]`, `[for b in var.l : %[1]s]`, `[for a, b in var.l : %[1]s]`, `"%%{if true}${%[1]s}%%{endif}"`,
	}
)

func drawExpression(t *rapid.T, depth int) string {
	if depth == 0 || rapid.IntRange(0, 3).Draw(t, "stop") == 0 {
		return rapid.SampledFrom(leaves).Draw(t, "leaf")
	}
	return fmt.Sprintf(rapid.SampledFrom(forms).Draw(t, "form"), drawExpression(t, depth-1), drawExpression(t, depth-1))
}

func TestEqualExpressionsEvaluateAlike(t *testing.T) {
	object := cty.ObjectVal(map[string]cty.Value{"a": cty.TupleVal([]cty.Value{cty.StringVal("a")})})
	context := &hcl.EvalContext{Variables: map[string]cty.Value{
		"var": cty.ObjectVal(map[string]cty.Value{"n": cty.NumberIntVal(7), "o": object, "l": cty.ListVal([]cty.Value{object, object})}),
		"a":   cty.StringVal("a"), "b": cty.StringVal("b"),
	}}
	type outcome struct{ text, value string }
	seen := map[Digest]outcome{}
	rapid.Check(t, func(t *rapid.T) {
		for range 100 {
			text := drawExpression(t, 3)
			expr, err := hclfile.ParseExpression([]byte(text), "")
			if err != nil {
				t.Fatal(err)
			}
			got := outcome{text, "an error"}
			if value, diags := expr.Value(context); !diags.HasErrors() {
				got.value = value.GoString()
			}
			tree, _, err := hclwrite.ParseExpression(text, "")
			if err != nil {
				t.Fatal(err)
			}
			digest := valueNode(nil, tree, ordinary, nil).digest
			if other, ok := seen[digest]; ok && other.value != got.value {
				t.Fatalf("called equal: %v and %v", other, got)
			}
			seen[digest] = got
		}
	})
}
