package graph

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tfgo-dev/tfgo/internal/model"
)

const network = `
variable "cidr" {}
resource "vpc" "main" { a = [var.cidr, declared.elsewhere] }
locals { id = vpc.main.id }
resource "subnet" "a" { a = local.id }
resource "subnet" "b" { a = [local.id, vpc.main] }
module "app" { depends_on = [subnet.a, vpc.main] }
moved { to = subnet.a }
`

func parse(t *testing.T, text string) *model.Module {
	t.Helper()
	d, problems := model.Parse("", map[string][]byte{"main.tf": []byte(text)}, nil)
	if err := problems.Err(); err != nil {
		t.Fatal(err)
	}
	return d.For(model.OpenTofu)
}

func outline(g *Graph) string {
	var parts []string
	for _, n := range g.nodes {
		text := n.label
		for _, need := range n.needs {
			text += "<" + need.label
		}
		parts = append(parts, text)
	}
	return strings.Join(parts, " ")
}

func draw(t *testing.T, text string, options Options) *Graph {
	t.Helper()
	g, err := OfBlocks(parse(t, text), options)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestOptions(t *testing.T) {
	for want, options := range map[string]Options{
		"vpc.main subnet.a<vpc.main subnet.b<vpc.main module.app<subnet.a":        {},
		"vpc.main subnet (2)<vpc.main module.app<subnet (2)":                      {Group: ByType},
		"vpc.main subnet.b<vpc.main":                                              {Focus: []string{"*.b"}},
		"var.cidr vpc.main<var.cidr":                                              {Focus: []string{"var.cidr"}, Depth: 1},
		"var.cidr vpc.main<var.cidr local.id<vpc.main subnet.b<vpc.main<local.id": {Focus: []string{"subnet.b"}, All: true},
	} {
		if got := outline(draw(t, network, options)); got != want {
			t.Errorf("%+v:\ngot  %s\nwant %s", options, got, want)
		}
	}
	if _, err := OfBlocks(parse(t, network), Options{Focus: []string{"vpc"}}); err == nil || !strings.Contains(err.Error(), `no block matches "vpc"`) {
		t.Errorf("got %v", err)
	}
}

func TestCycleStaysConnected(t *testing.T) {
	g := draw(t, `
module "a" { x = module.b.y }
module "b" { x = module.a.y }
module "c" { x = [module.a.y, module.b.y] }`, Options{})
	if got, want := outline(g), "module.a<module.b module.b<module.a module.c<module.a"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestLongChainOfLocals(t *testing.T) {
	var text strings.Builder
	text.WriteString("resource t first {}\nresource t last { a = local.l20000 }\nlocals {\nl0 = t.first.id\n")
	for i := range 20_000 {
		fmt.Fprintf(&text, "l%d = local.l%d\n", i+1, i)
	}
	if got := outline(draw(t, text.String()+"}\n", Options{})); got != "t.first t.last<t.first" {
		t.Errorf("got %s", got)
	}
}

func TestNamesStayText(t *testing.T) {
	const name = "a\"]\\N <b>`&#;\n%%"
	g := OfStacks([]string{name, "."}, func(string) []string { return []string{name, name} })
	want := "flowchart LR\n  n0[\"a#34;#93;#92;N #60;b#62;#96;#38;#35;#59;\uFFFD#37;#37;\"]\n  n1[\".\"]\n  n0 --> n1\n"
	if got := g.Mermaid(); got != want {
		t.Errorf("got\n%s", got)
	}
	if got := g.DOT(); !strings.Contains(got, `n0 [label="a&#34;&#93;&#92;&#92;N &#60;b&#62;`) {
		t.Errorf("got\n%s", got)
	}
}

func TestNamesAreNotMarkdownInMermaid(t *testing.T) {
	for name, want := range map[string]string{
		"aws_vpc.main_2": `"aws_vpc.main_2"`,
		"01-network":     `"01-network"`,
		"__init__.tf":    `"#95;#95;init__.tf"`,
		"aws_vpc._a_":    `"aws_vpc.#95;a_"`,
		"1. network":     `"#49;#46; network"`,
		"- a":            `"#45; a"`,
		"a/www.b.com":    `"a/#119;#119;#119;#46;b.com"`,
	} {
		if got := OfStacks([]string{name}, func(string) []string { return nil }).Mermaid(); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s in it", name, got, want)
		}
	}
}
