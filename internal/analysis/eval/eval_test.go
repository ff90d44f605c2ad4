package eval

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/tfgo-dev/tfgo/internal/dev/enginetest"
	"github.com/tfgo-dev/tfgo/internal/engine"
)

const config = `
variable "unset" {}
variable "size" {
  type     = number
  default  = 2
  nullable = false
  validation {
    condition     = var.size < local.limit
    error_message = "Too large."
  }
}
variable "rules" {
  type    = list(object({ port = number, open = optional(bool, true) }))
  default = [{ port = "80" }, { port = 22, open = false }]
}
locals {
  limit = 10
  loop  = local.loop
  twice = 1
}
resource "net" "main" {
  cidr = "10.0.0.0/16"
  list = ["b", "a"]
  none = null
  key_wo = "secret"
  rule { port = 1 }
  dynamic "rule" {
    for_each = var.rules
    iterator = r
    content {
      port = r.value.port
      peer = net.sub[r.key].id
    }
  }
}
resource "net" "sub" {
  count = var.size
  cidr  = cidrsubnet(net.main.cidr, 8, count.index)
}
resource "net" "each" {
  for_each = { a = net.main.id }
  name     = each.key
  parent   = each.value
}
resource "net" "off" {
  lifecycle { enabled = false }
}
module "m" {
  count = length(var.unset)
}
`

func load(t *testing.T, extra string, given map[string]cty.Value) (*Module, error) {
	t.Helper()
	return Load(map[string][]byte{"main.tf": []byte(config + extra), "override.tf": []byte("locals { twice = 2 }")}, given)
}

func valueJSON(t *testing.T, m *Module, path string) (string, error) {
	t.Helper()
	value, err := m.Value(path)
	if err != nil {
		return "", err
	}
	text, err := ctyjson.SimpleJSONValue{Value: value}.MarshalJSON()
	return string(text), err
}

func TestPaths(t *testing.T) {
	m, err := load(t, "", map[string]cty.Value{"size": cty.NullVal(cty.Number)})
	if err != nil {
		t.Fatal(err)
	}
	if got, err := m.Instances("resource"); fmt.Sprint(got) != `[net.main net.sub[0] net.sub[1] net.each["a"]]` {
		t.Errorf("instances: %v, %v", got, err)
	}
	for path, want := range map[string]string{
		`var.rules`:             `[{"open":true,"port":80},{"open":false,"port":22}]`,
		`net.sub[1].cidr`:       `"10.0.1.0/24"`,
		`net.main.rule[2].port`: `22`,
		`net.main.none`:         `null`,
		`net.each["a"].name`:    `"a"`,
		`net.each["a"].parent`:  "it depends on net.main.id, which is known only after apply",
		`net.main.rule`:         "it depends on net.sub.id",
		`module.m[0].x`:         "the number of instances of module.m is not known without an engine: it depends on var.unset, which has no default",
		`local.twice`:           "which an override file changes",
		`local.loop`:            "depends on itself",
		`net.main.id`:           "id is not set",
		`net.main.rule[0].peer`: "not set",
		`net.sub.cidr`:          "there is no net.sub; the first instance is net.sub[0]",
		`net.off.x`:             "net.off has no instances",
		`net.main`:              "name one of its arguments",
		`net.other.x`:           "does not declare net.other",
		`1 +`:                   "is not a path",
	} {
		if got, err := valueJSON(t, m, path); got != want && (err == nil || !strings.Contains(err.Error(), want)) {
			t.Errorf("%s: got %s, %v; want %s", path, got, err, want)
		}
	}
}

func TestExpressionsAreRightOrUnknown(t *testing.T) {
	const unknown = ""
	for expr, want := range map[string]string{
		`net.sub[*].cidr`: `["10.0.0.0/24","10.0.1.0/24"]`, `net.sub[1 - 1].cidr`: `"10.0.0.0/24"`,
		`[for n in net.each : n.name]`: `["a"]`, `resource.net.main.cidr`: `"10.0.0.0/16"`,
		`length(net.sub)`: `2`, `keys(net.each)`: `["a"]`, `net.off == null`: `true`, `true ? "a" : file("x")`: `"a"`,

		`try(net.main.id, "x")`: unknown, `can(net.main.id)`: unknown, `try(file("x"), "y")`: unknown,
		`lookup(net.main, "id", "x")`: unknown, `[net.main.cidr, keys(net.main)][1]`: unknown,
		`[for n in net.sub : length(n) if n.cidr != ""]`: unknown, `[for k, v in net.main : k]`: unknown,
		`net.main.key_wo`: unknown, `net.main.list[0]`: unknown, `net.main.none == null`: unknown, `coalesce(net.main.id, "x")`: unknown,
		`try(var.unset, 1)`: unknown, `try(path.module, 1)`: unknown, `try(by_hand.x.y, 1)`: unknown,
		`try(provider::a::b(1), 1)`: unknown, `can(cidrhost("010.0.0.0/8", 1))`: unknown,
	} {
		m, err := load(t, `output "x" { value = `+expr+" }\n", nil)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := valueJSON(t, m, "output.x"); got != want || (want == unknown) != errors.Is(err, ErrUnknown) {
			t.Errorf("%s: got %s, %v; want %q", expr, got, err, want)
		}
	}
}

func TestVariablesAreChecked(t *testing.T) {
	for want, given := range map[string]map[string]cty.Value{
		"var.size is invalid: Too large.":  {"size": cty.NumberIntVal(11)},
		"var.size is not a number":         {"size": cty.StringVal("x")},
		`the stack has no variable "sise"`: {"sise": cty.Zero},
	} {
		if _, err := load(t, "", given); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestPreconditionsAreChecked(t *testing.T) {
	const extra = `
resource "net" "checked" {
  count = var.size
  lifecycle {
    precondition {
      condition     = net.main.id != ""
      error_message = "Only an engine can tell."
    }
    precondition {
      condition     = count.index < 3
      error_message = "No room for ${count.index}."
    }
  }
}
output "checked" {
  value = 1
  precondition {
    condition     = var.size > 0
    error_message = "There is none."
  }
}`
	for size, want := range map[int64]string{
		0: "output.checked fails a precondition: There is none.",
		3: "<nil>",
		5: "net.checked[3] fails a precondition: No room for 3.",
	} {
		if _, err := load(t, extra, map[string]cty.Value{"size": cty.NumberIntVal(size)}); fmt.Sprint(err) != want {
			t.Errorf("size %d: got %v, want %s", size, err, want)
		}
	}
}

// calls has a line or more for every function, with the cases that fail too.
const calls = `abs(-1); ceil(1.2); floor(-1.2); log(8, 2); max(1, 2); min(1, 2); parseint("ff", 16); pow(2, 3); signum(-4); signum(0.5)
chomp("a\r\n"); format("%03d %v", 1, ["a"]); formatlist("%s!", ["a"]); indent(2, "a\nb"); join(",", ["a"], [1]); lower("É")
regex("(?P<x>a)", "ba"); regexall("a", "aa"); split(",", ""); strrev("ab"); substr("abc", -2, -1); title("a b"); trim("!a!", "!")
trimprefix("ab", "a"); trimspace(" a "); trimsuffix("ab", "b"); upper("é"); startswith("ab", "a"); endswith("ab", "a"); strcontains("ab", "")
replace("a.b", ".", "$1"); replace("a.b", "/(a)./", "$1"); replace("a/b", "/", "-"); replace("a", "/(/", ""); replace("ab", "//", "-")
chunklist([1, 2, 3], 2); coalescelist([], [1]); compact(["", "a", null]); concat([1], ["a"]); contains([1], "1"); distinct([1, "1"])
element([1, 2], 3); element([1, 2], -1); flatten([[1], [[2]]]); keys({b = 1, a = 2}); merge({a = 1}, null, {a = "b"}); range(1, 7, 2); reverse([1, 2])
setintersection([1, 2], [2]); setproduct([1], ["a", "b"]); setsubtract([1, 2], [2]); setunion([2], [1]); slice([1, 2], 1, 2); sort([10, 9])
values({b = 1, a = 2}); zipmap(["a"], [1]); alltrue([]); alltrue([true, null]); alltrue(["true"]); anytrue([]); anytrue([null, true])
length("é👍🏽"); length({a = 1}); length(toset([1, 1])); length(1); length(null); one([]); one(toset([1])); one([1, 2]); one({a = 1})
index([1, 2], 2); index([1], "1"); index(toset([1]), 1); coalesce("", "a"); coalesce(null, "", "a"); coalesce(1, "a"); coalesce(null, 0); coalesce(null); coalesce([], "a")
lookup({a = 1}, "a"); lookup({a = 1}, "b"); lookup({a = 1}, "b", null); lookup(tomap({a = "x"}), "b", 1); lookup(tomap({a = "x"}), "a", []); lookup(null, "a", 1); lookup({a = null}, "a", 1)
csvdecode("a\n1"); jsondecode("[1]"); jsonencode({a = "<"}); formatdate("DD MMM", "2020-01-02T00:00:00Z"); timeadd("2020-01-02T00:00:00Z", "1h"); base64encode("é")
cidrhost("10.1.2.3/16", 258); cidrhost("10.0.0.0/24", -1); cidrhost("10.0.0.0/24", -256); cidrhost("10.0.0.0/24", -257); cidrhost("10.0.0.0/24", 256); cidrhost("fd00::/64", 17); cidrhost("x", 1)
cidrsubnet("10.1.2.3/16", 4, 15); cidrsubnet("10.0.0.0/16", 4, 16); cidrsubnet("10.0.0.0/30", 3, 0); cidrsubnet("fd00::/56", 40, 162); cidrsubnet("10.0.0.0/8", 0, 0); cidrsubnet("10.0.0.0/8", 1.5, 0)
tobool("true"); tobool("x"); tonumber("1.50"); tostring(1); tostring(null); tolist([1, "a"]); tomap({a = 1, b = true}); toset(["b", "a", "b"])
can(1 + "a"); try([][0], 1); sensitive(1); nonsensitive(sensitive(1)); nonsensitive(1)`

func TestFunctionsAgreeWithTheEngines(t *testing.T) {
	for name := range functions {
		if !strings.Contains(calls, name+"(") {
			t.Errorf("no call of %s", name)
		}
	}
	var entries strings.Builder
	for call := range strings.SplitSeq(strings.ReplaceAll(calls, "\n", "; "), "; ") {
		fmt.Fprintf(&entries, "${%q} gives ${try(jsonencode(%s), \"an error\")}\n", call, call)
	}
	source := []byte("output \"all\" {\nvalue = nonsensitive(<<EOT\n" + entries.String() + "EOT\n)\n}\n")
	m, err := Load(map[string][]byte{"main.tf": source}, nil)
	if err != nil {
		t.Fatal(err)
	}
	ours, err := m.Value("output.all")
	if err != nil {
		t.Fatal(err)
	}
	enginetest.Each(t, func(t *testing.T, e *engine.Engine) {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "main.tf"), source, 0o600); err != nil {
			t.Fatal(err)
		}
		enginetest.Run(t, e, dir, "apply", "-auto-approve")
		theirs := strings.Split(enginetest.Run(t, e, dir, "output", "-raw", "all"), "\n")
		for i, line := range strings.Split(ours.AsString(), "\n") {
			if line != theirs[i] {
				t.Errorf("here %s, but there %s", line, theirs[i])
			}
		}
	})
}

// The block that it changes is hand-written, and may have a count or a type.
func TestAnOverrideAloneDecidesNothing(t *testing.T) {
	m, err := Load(map[string][]byte{"a/override.tf": []byte("resource net main { cidr = 1 }\nvariable size { default = 1 }")}, nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{"net.main.cidr", "var.size"} {
		if got, err := valueJSON(t, m, path); !errors.Is(err, ErrUnknown) {
			t.Errorf("%s: got %s, %v", path, got, err)
		}
	}
}
