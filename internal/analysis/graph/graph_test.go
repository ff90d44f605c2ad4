package graph

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tfgo-dev/tfgo/internal/output/bundle"
)

var network = &bundle.Stack{Blocks: []bundle.Block{
	{Address: "var.cidr", Type: "variable", File: "a.tf"},
	{Address: "vpc.main", Type: "resource", File: "a.tf", Needs: []string{"var.cidr", "declared.elsewhere"}},
	{Address: "local.id", Type: "local", File: "a.tf", Needs: []string{"vpc.main"}},
	{Address: "subnet.a", Type: "resource", File: "a.tf", Needs: []string{"local.id"}},
	{Address: "subnet.b", Type: "resource", File: "a.tf", Needs: []string{"local.id", "vpc.main"}},
	{Address: "module.app", Type: "module", File: "b.tf", Needs: []string{"subnet.a", "vpc.main"}},
}}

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

func draw(t *testing.T, stack *bundle.Stack, options Options) *Graph {
	t.Helper()
	g, err := OfBlocks(stack, options)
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
	if _, err := OfBlocks(network, Options{Focus: []string{"vpc"}}); err == nil || !strings.Contains(err.Error(), `no block matches "vpc"`) {
		t.Errorf("got %v", err)
	}
}

func TestCycleStaysConnected(t *testing.T) {
	g := draw(t, &bundle.Stack{Blocks: []bundle.Block{
		{Address: "a", Type: "module", Needs: []string{"b"}},
		{Address: "b", Type: "module", Needs: []string{"a"}},
		{Address: "c", Type: "module", Needs: []string{"a", "b"}},
	}}, Options{})
	if got, want := outline(g), "a<b b<a c<a"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestLongChainOfLocals(t *testing.T) {
	blocks := []bundle.Block{{Address: "first", Type: "resource"}}
	for i := range 100_000 {
		blocks = append(blocks, bundle.Block{Address: fmt.Sprint("local.", i), Type: "local", Needs: []string{blocks[i].Address}})
	}
	blocks = append(blocks, bundle.Block{Address: "last", Type: "resource", Needs: []string{"local.99999"}})
	if got := outline(draw(t, &bundle.Stack{Blocks: blocks}, Options{})); got != "first last<first" {
		t.Errorf("got %s", got)
	}
}

func TestNamesStayText(t *testing.T) {
	const name = "a\"]\\N <b>`&#;\n%%"
	g := OfStacks(&bundle.Bundle{Stacks: []bundle.Stack{{Dir: name}, {Dir: ".", Calls: []string{name}, Reads: []string{name}}}})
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
		if got := OfStacks(&bundle.Bundle{Stacks: []bundle.Stack{{Dir: name}}}).Mermaid(); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s in it", name, got, want)
		}
	}
}
