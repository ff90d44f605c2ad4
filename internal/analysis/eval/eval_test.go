package eval_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
)

func parse(t testing.TB, source string) hclwrite.Expr {
	t.Helper()
	x, _, err := hclwrite.ParseExpression(source, "test")
	if err != nil {
		t.Fatal(err)
	}
	return x
}

func evaluate(t testing.TB, env eval.Env, source string) cty.Value {
	t.Helper()
	value, err := env.Eval(parse(t, source))
	if err != nil {
		t.Fatalf("%s: %v", source, err)
	}
	return value
}

// A thing is an instance whose name is set, and whose other attributes are not known.
type thing string

func (i thing) Attribute(name string) (cty.Value, error) {
	reference := eval.Reference{Instance: string(i), Path: "." + name}
	if name == "name" {
		return eval.Referring(cty.StringVal("n"), reference), nil
	}
	return eval.Pending(cty.DynamicPseudoType, reference, "which is late"), nil
}

func (thing) Names() ([]string, bool) { return nil, false }

func lazy(address string) cty.Value {
	return eval.Lazy(thing(address), eval.Reference{Instance: address}, "which is late")
}

var world = eval.Env{}.
	With("one", lazy("one")).
	With("many", cty.TupleVal([]cty.Value{lazy("many[0]"), lazy("many[1]")})).
	With("open", eval.Unknown(cty.DynamicPseudoType, "open", "the open one")).
	With("secret", eval.Sensitive(cty.StringVal("hunter2")))

func TestUnknownsStaySmall(t *testing.T) {
	for source, want := range map[string]string{
		`[one.id, "a"]`:          `[one.id, "a"]`,
		`many[*].id`:             `[many[0].id, many[1].id]`,
		`element(many[*].id, 3)`: `many[1].id`,
		`[for m in flatten([many, [one]]) : m.name]`: `["n", "n", "n"]`,
		`merge({a = one.id}, {b = 1})`:               `{ a = one.id, b = 1 }`,
		`lookup({a = one.id, b = 1}, "b", 0)`:        `1`,
		`try(many[2].id, many[0].id, null)`:          `many[0].id`,
		`try({a = one.id, b = 1}, {})`:               `{ a = one.id, b = 1 }`,
		`one(slice(many, 0, 1)).tags["a b"]`:         `many[0].tags["a b"]`,
		`coalesce("", "a", one.id)`:                  `"a"`,
		`coalescelist([], many[*].id)[0]`:            `many[0].id`,
		`length(concat(many, many))`:                 `4`,
		`true ? [one.id, "a"] : []`:                  `[one.id, "a"]`,
		`one != null`:                                `true`,
		`open && false`:                              `false`,
		`open ? "a" : "a"`:                           `"a"`,
		`contains([one.id, "a"], "a")`:               `true`,
		`toset([one.id, "a"])`:                       `toset([one.id, "a"])`,
		`"a-${one.id}"`:                              `"a-${one.id}"`,
		`open[*].id`:                                 `open[*].id`,
		`element(open[*].id, 1)`:                     `element(open[*].id, 1)`,
		`[for x in open : upper(x) if x != ""]`:      `[for _ in open : upper(open[*]) if (open[*] != "")]`,
		`{for k, x in open : k => x.id}`:             `{ for _ in open : (a key of open) => open[*].id }`,
		`[for x in [1, 2] : x if open]`:              `[for _ in [1, 2] : ... if ...]`,
		`"%{for x in open}${x}%{endfor}"`:            `"%{for _ in open}...%{endfor}"`,
		`group(key())`:                               `group(key())`,
		`upper(one.id)`:                              `upper(one.id)`,
		`open ? 1 : 2`:                               `(open ? 1 : 2)`,
		`try(open.x, 1)`:                             `try(open.x, 1)`,
		`try(one.list[0], 1)`:                        `try(one.list[0], 1)`,
		`can(one.id)`:                                `can(one.id)`,
		`coalesce(one.id, "a")`:                      `coalesce(one.id, "a")`,
		`lookup(one, "id", 1)`:                       `lookup(one, "id", 1)`,
		`try(provider::a::b(1), 2)`:                  `try(provider::a::b(1), 2)`,
		`try(file("x"), 1)`:                          `try(file("x"), 1)`,
		`{a = secret, b = "x${secret}", c = 1}`:      `{ a = (sensitive), b = (sensitive), c = 1 }`,
		`"${secret}${open}"`:                         `(sensitive)`,
		`[for c in split("", secret) : c]`:           `(sensitive)`,
		`{(secret) = 1}`:                             `(sensitive)`,
		`try([open][secret], {}[secret], 1)`:         `1`,
	} {
		if got := eval.Describe(evaluate(t, world, source)); got != want {
			t.Errorf("%s is %s, want %s", source, got, want)
		}
	}
}

func TestCausesAndReferences(t *testing.T) {
	for source, want := range map[string]string{
		`"${one.name}-x"`:                   `[] [one.name]`,
		`[one.id, many[0].id][1]`:           `[many[0].id, which is late] [many[0].id]`,
		`jsonencode([one.id, one.name])`:    `[one.id, which is late] [one.id one.name]`,
		`[for x in open : "${x}${one.id}"]`: `[the open one one.id, which is late] [one.id]`,
		`tolist(toset([one.id, "a"]))`:      `[one.id, which is late] [one.id]`,
		`timestamp()`:                       `[timestamp(), the time of the apply] []`,
		`true ? 1 : one.id`:                 `[] []`,
	} {
		value := evaluate(t, world, source)
		if got := fmt.Sprint(eval.Causes(value), eval.References(value)); got != want {
			t.Errorf("%s has %s, want %s", source, got, want)
		}
	}
}

func TestFingerprintsTellUnknownsApart(t *testing.T) {
	seen := map[string]string{}
	for _, source := range []string{
		`one.id`, `one.arn`, `"${one.id}a"`, `"${one.id}b"`, `"${one.id}${secret}"`, `"${one.id}x${secret}"`, `open.a`, `open.b`,
		`[for x in open : x]`, `[for k, x in open : k]`, `[for x in open : x if x]`, `{for x in open : x => x}`, `{for x in open : x => x...}`,
		`open[*].a`, `open[*].b`, `toset([one.id])`, `toset([one.arn])`, `toset(open)`, `open`,
		`open + 1`, `1 + open`, `open - 1`, `!open`, `-open`, `open ? 1 : 2`, `open ? 2 : 1`, `try(open.a, 1)`, `try(open.a, 2)`,
	} {
		fingerprint := eval.Fingerprint(evaluate(t, world, source), eval.Reference.String)
		if other, taken := seen[fingerprint]; taken {
			t.Errorf("%s and %s are both %s", source, other, fingerprint)
		}
		seen[fingerprint] = source
	}
}

func TestErrorsKeepSecrets(t *testing.T) {
	for _, source := range []string{
		`tonumber(secret)`, `cidrhost(secret, 1)`, `{}[secret]`, `{for x in [secret, secret] : x => 1}`, `jsondecode(secret)`, `lookup({}, secret)`, `secret + 1`,
	} {
		if _, err := world.Eval(parse(t, source)); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: got %v", source, err)
		}
	}
}

func TestLimitsCannotBeCaught(t *testing.T) {
	for _, source := range []string{
		`setproduct(range(1000), range(1000), range(1000))`, `format("%999999999999d", 1)`, `indent(1e12, "a\nb")`,
		`replace(format("%999999s", ""), " ", format("%999999s", ""))`, `"a${1e99999}"`, `tonumber("1e-99999999")`,
	} {
		if _, err := world.Eval(parse(t, "try("+source+", 1)")); !errors.Is(err, eval.ErrLimit) {
			t.Errorf("%s: got %v", source, err)
		}
	}
}

// No expression shows the secret in its value or in its error.
func FuzzEval(f *testing.F) {
	for _, source := range []string{`upper(secret)`, `[for m in many : "${m.id}${secret}" if open]`, `lookup({(secret) = 1}, one.name)`} {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		x, _, err := hclwrite.ParseExpression(source, "test")
		if err != nil || strings.Contains(source, "nonsensitive") || strings.Contains(source, "hunter") {
			return
		}
		value, err := world.Eval(x)
		shown := fmt.Sprint(err)
		if err == nil {
			shown = eval.Describe(eval.Settle(value)) + eval.Why(value)
		}
		if strings.Contains(shown, "hunter2") {
			t.Errorf("%s gives %s", source, shown)
		}
	})
}
