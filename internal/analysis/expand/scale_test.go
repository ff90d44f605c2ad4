package expand_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tfgo-dev/tfgo/internal/analysis/expand"
)

// A splat is computed once in a module, which must not show in any value.
func TestASplatIsSharedOnlyWhereItIsTheSame(t *testing.T) {
	x := expansion(t, `
variable "open" {}
locals {
  rows = [{ cells = ["a", "b"] }, { cells = ["c", "d"] }]
}
resource "a" "column" {
  count = 2
  cells = local.rows[*].cells[count.index]
  may   = try(var.open[*].id, "none")
}
resource "a" "own" {
  for_each = { x = [{ n = 1 }], y = [{ n = 2 }] }
  numbers  = each.value[*].n
}
module "m" {
  source = "./m"
  count  = 2
  rows   = [{ n = count.index }]
}
`, `
variable "rows" {}
resource "a" "inner" {
  numbers = var.rows[*].n
}
`, expand.Options{})
	want := `a.column[0] { cells = ["a", "c"], may = try(var.open[*].id, "none") }
a.column[1] { cells = ["b", "d"], may = try(var.open[*].id, "none") }
a.own["x"] { numbers = [1] }
a.own["y"] { numbers = [2] }
module.m[0].a.inner { numbers = [0] }
module.m[1].a.inner { numbers = [1] }`
	if got := listing(x); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func BenchmarkElementOfSplat(b *testing.B) {
	const root = `
resource "a" "first" {
  count = 2000
}
resource "a" "second" {
  count = 2000
  first = element(a.first[*].id, count.index)
}
`
	for b.Loop() {
		listing(expansion(b, root, "", expand.Options{}))
	}
}

func BenchmarkChainOfUnknownLocals(b *testing.B) {
	var root strings.Builder
	root.WriteString("variable \"open\" {}\nlocals { l0 = var.open }\n")
	for n := 1; n <= 10_000; n++ {
		fmt.Fprintf(&root, "locals { l%d = local.l%d + 1 }\n", n, n-1)
		fmt.Fprintf(&root, "resource \"a\" \"r%d\" { size = local.l%[1]d }\n", n)
	}
	for b.Loop() {
		listing(expansion(b, root.String(), "", expand.Options{}))
	}
}
