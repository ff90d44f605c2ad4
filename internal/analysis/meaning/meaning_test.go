package meaning

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
)

// files reads "name: content" sections, split by "|||", or one file's content.
func files(text string) map[string][]byte {
	set := map[string][]byte{}
	for section := range strings.SplitSeq(text, "|||") {
		name, content, named := strings.Cut(section, ":: ")
		if !named {
			name, content = "main.tf", section
		}
		set[name] = []byte(strings.ReplaceAll(content, ";", "\n") + "\n")
	}
	return set
}

func compare(t *testing.T, before, after string) []Change {
	t.Helper()
	changes, err := Compare(files(before), files(after))
	if err != nil {
		t.Fatal(err)
	}
	return changes
}

func checkPairs(t *testing.T, wrapper string, equal bool, pairs [][2]string) {
	t.Helper()
	for _, pair := range pairs {
		a, b := fmt.Sprintf(wrapper, pair[0]), fmt.Sprintf(wrapper, pair[1])
		for _, changes := range [][]Change{compare(t, a, b), compare(t, b, a)} {
			if (len(changes) == 0) != equal {
				t.Errorf("%s against %s: equal should be %v; changes: %v", pair[0], pair[1], equal, changes)
			}
			for _, change := range changes {
				if change.Kind == Changed && len(change.Edits) == 0 {
					t.Errorf("%s against %s: a change with no edits", pair[0], pair[1])
				}
			}
		}
	}
}

func TestEqualExpressions(t *testing.T) {
	pairs := [][2]string{
		{`(a.b + (1 * 2)) /* c */`, `a.b + 1 * 2`},
		{`{a = 1, "b": 2, (x.y) = 3}`, `{b = 2, ("a") = 1, "${x.y}" = 3}`},
		{`{1 = a.b, null = 2}`, `{"null" = 2, "1" = a.b}`},
		{"<<-E;  a\\ ${x.y};   b;  E;", `"a\\ ${x.y}\n b\n"`},
		{`"a ${~ x.y ~} b"`, `"a${x.y}b"`},
		{`"${"$"}${x.y}${"-${x.z}"}"`, `"\u0024${x.y}-${x.z}"`},
		{`"${"${x.y}"}"`, `x.y`},
		{`"%{if c.d}a%{endif}"`, `"%{ if c.d }a%{ else }%{ endif }"`},
		{`"%{for a in c.d}${a}%{endfor}"`, `"%{for i, b in c.d}${b}%{endfor}"`},
		{`var.a.0.b`, `(var.a)[(0)]["b"]`},
		{`[a.b.c.d, a.b["k"].c, each.value.a]`, `[(a.b).c["d"], a.b["k"]["c"], each.value["a"]]`},
		{`var.l.*.a.0`, `var.l[*].a[0]`},
		{`var.l.*.a[0]`, `(var.l[*].a)[0]`},
		{`[1000, 0.50]`, `[1e3, 5E-1,]`},
		{`[for k, v in var.a : [for w in v : w.x[k]]]`, `[for a, var in var.a : [for var in var : var["x"][a]]]`},
		{`core::max(1)`, `max(1)`},
		{`1e99999`, `10e99998`},
	}
	checkPairs(t, "locals {;x = %s;}", true, pairs)
	checkPairs(t, "locals {;x = f(%s);}", true, pairs)
}

func TestDifferentExpressions(t *testing.T) {
	pairs := [][2]string{
		{`1`, `"1"`}, {`null`, `"null"`}, {`true`, `false`}, {`[]`, `{}`}, {`""`, `null`},
		{`9007199254740993`, `9007199254740992`}, {`0.1`, `0.10000000000000000001`},
		{`(a.b + 1) * 2`, `a.b + 1 * 2`}, {`1 - (2 - 3)`, `1 - 2 - 3`}, {`(-a.b)[0]`, `-a.b[0]`},
		{`{a = 1, a = 2}`, `{a = 2, a = 1}`}, {`{a = 1, (x.y) = 2}`, `{(x.y) = 2, a = 1}`},
		{`{1 = 1, "1" = 2}`, `{"1" = 2, 1 = 1}`},
		{`{a = 1}`, `{(a) = 1}`}, {`{a.b = 1}`, `{(a.b) = 1}`}, {`{a = null}`, `{}`}, {`{null = 1}`, `{(null) = 1}`},
		{`"${x.y}${""}"`, `x.y`}, {`"$${x.y}"`, `"${x.y}"`}, {"<<E;a\r;E;", "<<E;a;E;"}, {"<<E;${x.y};E;", `x.y`},
		{`var.l.*.a[0]`, `var.l[*].a[0]`}, {`var.l[*]`, `var.l`},
		{`var["a"]`, `var.a`}, {`data.a["b"]`, `data.a.b`}, {`var.a[0]`, `var.a["0"]`},
		{`a.b["k"].id`, `a.b.k.id`}, {`data.a.b["id"]`, `data.a.b.id`}, {`module.a["b"]`, `module.a.b`},
		{`f(a.b...)`, `f(a.b)`}, {`provider::a::f()`, `f()`},
		{`[for k, v in a.b : k]`, `[for k, v in a.b : v]`},
		{`[for path in a.b : path.module]`, `[for p in a.b : path.module]`},
		{`[for a in x.y : [for b in a : a]]`, `[for a in x.y : [for a in a : a]]`},
		{`{for k in a.b : k => k...}`, `{for k in a.b : k => k}`},
		{`{for k in a.b : k => k}`, `[for k in a.b : k if k]`},
		{`[for k in a.b : {k = 1}]`, `[for j in a.b : {j = 1}]`},
		{`[for string in a.b : convert(1, string)]`, `[for number in a.b : convert(1, number)]`},
	}
	checkPairs(t, "locals {;x = %s;}", false, pairs)
	checkPairs(t, "locals {;x = f(%s);}", false, pairs)
}

func TestResourceBodies(t *testing.T) {
	const wrapper = `resource "a" "b" {;%s;}`
	checkPairs(t, wrapper, true, [][2]string{
		{`x = 1;y = 2;p {};q {}`, `q {};y = 2 # c;p {};x = 1`},
		{`dynamic "p" {;for_each = p.q;content { x = p.value };}`, `dynamic p {;iterator = i;for_each = p.q;content { x = i["value"] };}`},
		{`depends_on = ["a.c"]`, `depends_on = [a.c]`},
		{`lifecycle { ignore_changes = [tags.a] }`, `lifecycle { ignore_changes = [tags["a"]] }`},
	})
	checkPairs(t, wrapper, false, [][2]string{
		{`p { x = 1 };p { x = 2 }`, `p { x = 2 };p { x = 1 }`},
		{`p {};p {}`, `p {}`}, {`p {}`, ``}, {`p {}`, `p = {}`}, {`p = []`, ``}, {`p = null`, ``},
		{`p {};dynamic "p" {}`, `dynamic "p" {};p {}`},
		{`provisioner "a" {};provisioner "b" {}`, `provisioner "b" {};provisioner "a" {}`},
		{`dynamic "p" {;content { x = p.value };}`, `dynamic "p" {;iterator = i;content { x = p.value };}`},
		{`dynamic "p" { iterator = "p" }`, `dynamic "p" {}`},
		{`depends_on = [(a.c)]`, `depends_on = [a.c]`},
		{`x = "a.c"`, `x = a.c`},
		{`variable { type = "string" }`, `variable { type = string }`},
	})
}

func TestDirectories(t *testing.T) {
	checkPairs(t, "%s", true, [][2]string{
		{`variable a {};variable b {}`, `x.tf:: variable "b" {}|||y.tf:: variable "a" {}`},
		{"\uFEFFlocals {\r;a = 1\r;b = 2\r;}", `locals { b = 2 };locals { a = 1 };locals {}`},
		{`terraform {;required_version = "1";backend "s3" {};}`, `terraform {;backend "s3" {};};terraform { required_version = "1" }`},
		{`terraform { required_version = "1" };terraform { required_version = "2" }`, `terraform { required_version = "2" };terraform { required_version = "1" }`},
		{`variable a { type = "list" }`, `variable a { type = list(string) }`},
		{`variable a { type = map }`, `variable a { type = map(any) }`},
		{`variable a { type = object({b = optional(any, {c = 1}), d = any}) }`, `variable a { type = object({d = any, b = optional(any, {"c" = (1)})}) }`},
		{`module a { providers = {a = a.b, a.c = a} }`, `module a { providers = {"a.c" = a, a = a.b} }`},
		{`locals { a = var.b }`, `x.tf.json:: {"locals": {"a": "${var.b}", "//": "a comment"}}`},
		{`moved { from = a.b };moved { from = a.c }`, `moved { from = a.c };moved { from = a.b }`},
	})
	checkPairs(t, "%s", false, [][2]string{
		{`variable a {}`, `main.tofu:: variable a {}`},
		{`variable a {}`, `variable a {}|||main.tofu:: `},
		{`variable a {}`, `override.tf:: variable a {}`},
		{`variable a {}`, `variable a {};variable a {}`},
		{`a_override.tf:: locals { a = 1 }|||b_override.tf:: locals { a = 2 }`, `a_override.tf:: locals { a = 2 }|||b_override.tf:: locals { a = 1 }`},
		{`override.tf:: locals { a = 1 };locals { a = 2 }`, `override.tf:: locals { a = 2 };locals { a = 1 }`},
		{`variable a { type = "list" }`, `variable a { type = list }`},
		{`variable a { type = object({b = any}) }`, `variable a { type = object({"b" = any}) }`},
		{`moved { to = module.a["b"].c }`, `moved { to = module.a.b.c }`},
		{`resource "a.b" "c" {}`, `resource "a" "b.c" {}`},
		{`resource "var" "a" {}`, `variable "a" {}`},
		{`terraform { cloud = {} }`, `terraform {;cloud {};}`},
		{`check a {;data b c {};}`, `check a {};data b c {}`},
		{`check a {;data b c {};};check d {}`, `check a {};check d {;data b c {};}`},
		{`check a {;data b c { x = 1 };}`, `check a {;data b c { x = 2 };}`},
		{`x.tf.json:: {"locals": {"a": 1}}`, `x.tf.json:: {"locals": {"a": 2}}`},
	})
}

func TestParenthesesCountWhereTheEnginesReadTheSyntax(t *testing.T) {
	for config, inner := range map[string]string{
		`terraform {;required_providers { a = { configuration_aliases = [%s] } };}`: `a.west`,
		`terraform {;required_providers { a = { configuration_aliases = %s } };}`:   `[a.west]`,
		`terraform {;required_providers { a = %s };}`:                               `{ source = "a/b" }`,
		`terraform { experiments = [%s] }`:                                          `a`,
		`terraform {;encryption {;state {;fallback { method = %s };};};}`:           `method.a.b`,
		`moved { from = a.b[%s] }`:                                                  `0`,
		`action a b { provider = %s }`:                                              `a.west`,
		`check a {;data b c { depends_on = [%s] };}`:                                `d.e`,
		`resource a b {;lifecycle { ignore_changes = [tags[%s]] };}`:                `"a"`,
		`resource a b {;dynamic c { iterator = %s };}`:                              `d`,
	} {
		checkPairs(t, config, false, [][2]string{{inner, "(" + inner + ")"}})
	}
	checkPairs(t, `terraform {;required_providers { a = { version = %s } };}`, true, [][2]string{{`"1"`, `("1")`}})
	checkPairs(t, `import { to = a.b[%s] }`, true, [][2]string{{`each.key`, `"${each.key}"`}})
}

func TestChangesAreShownArgumentByArgument(t *testing.T) {
	changes := compare(t,
		`resource "a" "b" {;tags = {Name = "x", "a/b" = 1};rule { port = 1 };rule { port = 2 };old = true;};locals { gone = 1 }`,
		`resource "a" "b" {;tags = {Name = "y"};rule { port = 0 };rule { port = 1 };rule { port = 3 };dynamic "d" {;content { key = 1 };};};provider "aws" { alias = "west" }`)
	want := `[main.tf:1: a.b changed
  - tags.Name = "x"
  + tags.Name = "y"
  - tags["a/b"] = 1
  - old = true
  + rule[0].port = 0
  - rule[2].port = 2
  + rule[2].port = 3
  + dynamic.d.content.key = 1 main.tf:10: provider.aws.west added
  + alias = "west" main.tf:7: local.gone removed
  - 1]`
	if got := fmt.Sprint(changes); got != want {
		t.Fatalf("got\n%s\nwant\n%s", got, want)
	}
	if edit := changes[0].Edits[1]; edit.Argument != "tags" || !reflect.DeepEqual(edit.Keys, []string{"a/b"}) {
		t.Errorf("got %+v", edit)
	}
}

func TestErrorsOfBothSidesAreReported(t *testing.T) {
	_, err := Compare(files("a.tf:: }"), files("b.tf:: ;]"))
	if err == nil || !strings.Contains(err.Error(), "a.tf:1:") || !strings.Contains(err.Error(), "b.tf:2:") {
		t.Errorf("got %v", err)
	}
}
