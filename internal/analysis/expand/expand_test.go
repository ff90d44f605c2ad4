package expand_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
	"github.com/tfgo-dev/tfgo/internal/analysis/expand"
	"github.com/tfgo-dev/tfgo/internal/model/load"
)

// expansion expands a root module, which may call the module ./m.
func expansion(t testing.TB, root, module string, options expand.Options) *expand.Expansion {
	t.Helper()
	dir := t.TempDir()
	for name, text := range map[string]string{"main.tf": root, "m/main.tf": module} {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	tree := (&load.Loader{Root: dir}).Tree(".")
	if err := tree.Problems.Err(); err != nil {
		t.Fatal(err)
	}
	return expand.New(tree, options)
}

func listing(x *expand.Expansion) string {
	var lines []string
	for _, i := range x.Instances() {
		lines = append(lines, i.Address+" "+eval.Describe(i.Values()))
	}
	for _, gap := range x.Gaps() {
		lines = append(lines, gap.Instance.Address+": "+gap.Reason)
	}
	return strings.Join(lines, "\n")
}

func TestAnUnknownHidesNothingBesideIt(t *testing.T) {
	x := expansion(t, `
variable "open" {}
resource "a" "many" {
  count = var.open
  name  = "n${count.index}"
  size  = 1
}
resource "a" "some" {
  for_each = toset(["x", a.many[0].id])
  name     = each.key
}
module "m" {
  source   = "./m"
  for_each = var.open
  size     = 2
}`, `
variable "size" {}
resource "a" "inner" {
  size  = var.size
  wrong = [][0]
}`, expand.Options{})
	got := listing(x)
	for _, want := range []string{
		`a.many[*] { name = "n${(a key of var.open)}", size = 1 }`,
		`a.some["x"] { name = "x" }`,
		`a.some[*]: its for_each depends on var.open, which has no value`,
		`module.m[*].a.inner { size = 2, wrong = (error: `,
	} {
		if !strings.Contains(got, want) {
			t.Errorf("there is no %s in\n%s", want, got)
		}
	}
	if problems := x.Problems(); len(problems) > 0 {
		t.Errorf("a module that may not exist has the problems %v", problems)
	}
}

func TestProblems(t *testing.T) {
	for root, want := range map[string]string{
		`locals { a = local.a }`:                                     "main.tf:1: local.a: it depends on itself",
		`resource "a" "b" { count = length(a.b) }`:                   "a.b: it depends on itself",
		`resource "a" "b" { x = a.b.x }`:                             "a.b: it depends on itself",
		`resource "a" "b" { count = -1 }`:                            "count must be a whole number",
		`resource "a" "b" { for_each = ["x"] }`:                      "for_each must be a map or a set of strings",
		`resource "a" "b" { for_each = toset([1]) }`:                 "must hold only strings",
		`resource "a" "b" { for_each = sensitive({ hunter2 = 1 }) }`: "for_each is sensitive",
		`resource "a" "b" { x = var.none }`:                          "var.none is not declared",
		`module "m" { source = "./m" }`:                              "module.m.var.size: it has no value",
		"module \"m\" {\nsource = \"./m\"\nsize = []\n}":             "main.tf:3: module.m.var.size: it is not a number",
		"module \"m\" {\nsource = \"./m\"\nsize = 11\n}":             "main.tf:3: module.m.var.size: it is invalid: 11 is too large.",
		"module \"m\" {\nsource = \"./m\"\nsize = 3\n}":              "module.m.a.checked[2]: it fails a precondition: No room.",
		"locals {\na = [][0]\nb = try(local.a, 1)\n}":                "main.tf:2: local.a: ",
	} {
		problems := expansion(t, root, `
variable "size" {
  type = number
  validation {
    condition     = var.size < 10
    error_message = "${var.size} is too large."
  }
}
resource "a" "checked" {
  count = var.size == 3 ? 3 : 0
  lifecycle {
    precondition {
      condition     = count.index < 2
      error_message = "No room."
    }
  }
}`, expand.Options{}).Problems()
		if len(problems) != 1 || !strings.Contains(problems.Error(), want) {
			t.Errorf("%s\ngives %v, want %s", root, problems, want)
		}
	}
}

func TestLimits(t *testing.T) {
	var doubling strings.Builder
	doubling.WriteString("locals {\nl0 = 1\n")
	for i := range 60 {
		fmt.Fprintf(&doubling, "l%d = [local.l%d, local.l%[2]d]\n", i+1, i)
	}
	for _, root := range []string{
		doubling.String() + "}",
		"module \"m\" {\nsource = \"./m\"\ncount = 1000\n}",
	} {
		problems := expansion(t, root, `resource "a" "b" { count = 100000 }`, expand.Options{}).Problems()
		if !strings.Contains(problems.Error(), eval.ErrLimit.Error()) {
			t.Errorf("got %v", problems)
		}
	}
}

func TestProvidersAndImports(t *testing.T) {
	x := expansion(t, `
provider "a" { region = "default" }
provider "a" {
  alias    = "each"
  for_each = toset(["east"])
  region   = each.key
}
module "m" {
  source    = "./m"
  providers = { a.other = a.each["east"] }
}
import {
  for_each = { one = 1 }
  to       = module.m.a.b[each.key]
  id       = each.value
}`, `
resource "a" "inherits" {}
resource "a" "chooses" { provider = a.other }
resource "b" "none" {}`, expand.Options{})
	var got []string
	for _, i := range x.Instances() {
		if provider, _ := i.Provider(); provider != nil {
			got = append(got, eval.Describe(provider.Values()))
		}
	}
	got = append(got, x.Imports()[0].To)
	if want := `[{ region = "default" } { region = "east" } module.m.a.b["one"]]`; fmt.Sprint(got) != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestOnlyWhatIsNeededIsEvaluated(t *testing.T) {
	var asked []string
	x := expansion(t, `
data "a" "needed" {}
data "a" "other" {}
locals {
  wanted = data.a.needed.name
  other  = data.a.other.name
}`, "", expand.Options{Mock: func(i *expand.Instance, attribute string) (cty.Value, bool) {
		asked = append(asked, i.Address+"."+attribute)
		return cty.StringVal("mocked"), true
	}})
	value := x.Root().Value(x.Root().Module.Lookup("local.wanted"))
	if got := fmt.Sprint(eval.Describe(value), asked); got != `"mocked"[data.a.needed.name]` {
		t.Errorf("got %s", got)
	}
}

func TestASecretInAPlainRootOutputIsAWarning(t *testing.T) {
	x := expansion(t, `
module "m" { source = "./m" }
output "plain" { value = { url = "db://${module.m.secret}" } }
output "freed" { value = nonsensitive(module.m.secret) }
output "marked" {
  value     = module.m.secret
  sensitive = true
}
`, `output "secret" { value = sensitive("a") }`, expand.Options{})
	_ = x.Problems() // asking twice must not report it twice
	problems := x.Problems()
	if len(problems) != 1 || problems[0].Address != "output.plain" || problems.Err() != nil {
		t.Errorf("want one warning, about output.plain; got:\n%v", problems)
	}
}
