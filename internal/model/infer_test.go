package model_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"
	"pgregory.net/rapid"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
	"github.com/tfgo-dev/tfgo/internal/analysis/expand"
	"github.com/tfgo-dev/tfgo/internal/dev/hcltest"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/model/load"
)

// spell writes a type in short.
func spell(t *gotype.Type) string {
	switch {
	case t == nil:
		return "null"
	case t.Kind == gotype.Object:
		var fields []string
		for _, f := range t.Struct.Fields {
			fields = append(fields, f.Name+":"+spell(f.Type))
		}
		return "{" + strings.Join(fields, " ") + "}"
	case t.Kind == gotype.List || t.Kind == gotype.Map:
		return strings.TrimPrefix(model.Describe(t), "a ") + "(" + spell(t.Elem) + ")"
	}
	return strings.TrimSuffix(strings.TrimPrefix(model.Describe(t), "a "), " value")
}

func TestTypeOf(t *testing.T) {
	m := parse(t, map[string]string{"main.tf": `
		variable "any" { default = "a default is no type" }
		variable "servers" { type = set(object({ port = optional(number, 80) })) }
		locals { loop = local.loop }`}).For(model.OpenTofu)
	for text, want := range map[string]string{
		`var.any`:                                "any",
		`local.loop`:                             "any",
		`var.any ? 1 : "unlimited"`:              "string",
		`var.any ? 1 : var.any`:                  "any",
		`var.any ? null : [1]`:                   "list(number)",
		`try(var.any.size, 1)`:                   "any",
		`lookup(var.any, "a", "b")`:              "any",
		`lookup({ a = 1 }, var.any, "b")`:        "any",
		`merge({ size = 1 }, { zones = ["a"] })`: "{size:number zones:list(string)}",
		`merge({ size = 1 }, var.any)`:           "map(any)",
		`var.servers[*].port`:                    "list(number)",
		`toset([for s in var.servers : s.port])`: "set(number)",
		`{ for k, v in { a = 1 } : k => v... }`:  "map(list(number))",
		`flatten([["a"], var.any])`:              "list(any)",
		`"${1}"`:                                 "number",
	} {
		x, _, _ := hclwrite.ParseExpression(text, "")
		if got := spell(m.TypeOf(x, nil)); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

// forms are expressions with a # for each operand.
var forms = []string{
	`[#, #]`, `[#]`, `{ a = #, b = # }`, `{ a = # }`, `{ ("a") = # }`, `(true ? # : #)`, `(false ? # : #)`, `(#)[0]`, `(#).a`, `(#)[*]`, `(#)[*].a`,
	`[for k, v in # : k]`, `[for v in # : v]`, `{ for k, v in # : "k${k}" => v }`, `"${#}"`,
	`try(#, #)`, `try((#).a, #)`, `coalesce(#, #)`, `merge(#, #)`, `concat(#, #)`, `lookup(#, "a", #)`, `lookup(#, "c", #)`, `element(#, 0)`, `one(#)`,
	`flatten(#)`, `values(#)`, `tolist(#)`, `toset(#)`, `tomap(#)`, `distinct(#)`, `reverse(#)`, `setunion(#, #)`, `coalescelist(#, #)`, `zipmap(["a"], #)`,
}

var leaves = []string{`1`, `"a"`, `true`, `null`, `[]`, `{}`, `["a"]`, `[1]`, `[1, "a"]`, `{ a = 1 }`, `{ a = "a", b = [1] }`, `var.a`, `var.b`}

func drawExpression(t *rapid.T, depth int, leaves []string) string {
	if depth == 0 || hcltest.Pick(t, true, false, false) {
		return hcltest.Pick(t, leaves...)
	}
	parts := strings.Split(hcltest.Pick(t, forms...), "#")
	text := parts[0]
	for _, part := range parts[1:] {
		text += drawExpression(t, depth-1, leaves) + part
	}
	return text
}

// hasType reports whether a value bears out what a type claims.
func hasType(v cty.Value, t *gotype.Type) bool {
	if v.IsNull() || t == nil {
		return v.IsNull()
	}
	typ := v.Type()
	isSequence, isMapping := typ.IsListType() || typ.IsTupleType() || typ.IsSetType(), typ.IsMapType() || typ.IsObjectType()
	switch t.Kind {
	case gotype.String:
		return typ == cty.String
	case gotype.Number:
		return typ == cty.Number
	case gotype.Bool:
		return typ == cty.Bool
	case gotype.List:
		if !isSequence || t.Ordering != gotype.MaybeSet && typ.IsSetType() != (t.Ordering == gotype.Set) {
			return false
		}
	case gotype.Map, gotype.Object:
		if !isMapping {
			return false
		}
	default:
		return true
	}
	for key, element := range v.Elements() {
		want := t.Elem
		if t.Kind == gotype.Object {
			field := t.Struct.Field(key.AsString())
			if field == nil {
				return false
			}
			want = field.Type
		}
		if !hasType(element, want) {
			return false
		}
	}
	return true
}

func TestAValueHasItsInferredType(t *testing.T) {
	checked := 0
	hcltest.Check(t, 100, func(r *rapid.T) {
		for range 50 {
			value := drawExpression(r, 3, leaves)
			given := leaves[:len(leaves)-2]
			text := fmt.Sprintf("variable \"a\" { default = %s }\nvariable \"b\" { default = %s }\nlocals { x = %s }",
				drawExpression(r, 0, given), drawExpression(r, 0, given), value)
			loader := &load.Loader{Built: func(string) *model.Directory { return parse(t, map[string]string{"main.tf": text}) }}
			root := loader.Tree(".")
			local := root.Module.Lookup("local.x")
			expansion := expand.New(root, expand.Options{})
			got := eval.Plain(expansion.Root().Eval(local.Value()))
			if !got.IsWhollyKnown() || len(expansion.Problems()) > 0 {
				continue // the engines refuse it
			}
			checked++
			if inferred := root.Module.TypeOfInstance(local); !hasType(got, inferred) {
				r.Fatalf("%s\nis %#v, and not %s", text, got, spell(inferred))
			}
		}
	})
	if checked < 500 {
		t.Errorf("only %d expressions had a value", checked)
	}
}
