package graph

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
)

// A style is how one kind of node looks.
type style struct {
	dot         string // attributes
	open, close string // Mermaid's brackets
}

func styleOf(n *node) style {
	switch n.kind {
	case "resource", "stack":
		return style{`fillcolor="#dbeafe"`, "[", "]"}
	case "module":
		return style{`fillcolor="#fef3c7", peripheries=2`, "[[", "]]"}
	case "data", "ephemeral", "action":
		return style{`fillcolor="#dcfce7", style="filled,rounded"`, "(", ")"}
	default:
		return style{`fillcolor="#f3f4f6", shape=ellipse`, "([", "])"}
	}
}

// A notation is one language for graphs.
type notation struct {
	head, foot string
	openBox    func(number int, title string) string
	endBox     string
	node       func(n *node) string // what follows a node's name
	arrow      string
}

// DOT returns the graph in the language of Graphviz.
func (g *Graph) DOT() string {
	// Graphviz reads backslash escapes after it has replaced entities.
	quote := func(text string) string { return `"` + escape(strings.ReplaceAll(text, `\`, `\\`), "&#%d;") + `"` }
	return g.print(notation{
		head: "digraph {\n  rankdir=LR\n  fontname=Helvetica\n  nodesep=0.15\n  ranksep=0.7\n" +
			"  node [shape=box, style=filled, fontname=Helvetica, height=0.3]\n  edge [color=\"#6b7280\"]\n",
		foot: "}\n",
		openBox: func(number int, title string) string {
			return fmt.Sprintf("subgraph cluster_%d {\n    label=%s", number, quote(title))
		},
		endBox: "}",
		node: func(n *node) string {
			return fmt.Sprintf(" [label=%s, %s]", quote(n.label), styleOf(n).dot)
		},
		arrow: "->",
	})
}

// Mermaid returns the graph as a Mermaid flowchart.
func (g *Graph) Mermaid() string {
	return g.print(notation{
		head: "flowchart LR\n",
		openBox: func(number int, title string) string {
			return fmt.Sprintf("subgraph box%d[%s]", number, mermaidText(title))
		},
		endBox: "end",
		node: func(n *node) string {
			return styleOf(n).open + mermaidText(n.label) + styleOf(n).close
		},
		arrow: "-->",
	})
}

// markup matches what escape lets through and Mermaid still acts on in a label:
// Markdown's emphasis, lists, rules and links, and a keyword that counts anywhere
// in a line.
var markup = regexp.MustCompile(`\b_+|^[- ]|^\d+[.)]|www\.|direction `)

func mermaidText(label string) string {
	const entity = "#%d;"
	return `"` + markup.ReplaceAllStringFunc(escape(label, entity), func(match string) string {
		var text strings.Builder
		for _, r := range match {
			fmt.Fprintf(&text, entity, r)
		}
		return text.String()
	}) + `"`
}

// print names nodes by number, so that users' text appears only inside labels.
func (g *Graph) print(with notation) string {
	var titles []string
	boxes := map[string][]*node{}
	for _, n := range g.nodes {
		if boxes[n.box] == nil {
			titles = append(titles, n.box)
		}
		boxes[n.box] = append(boxes[n.box], n)
	}
	var text strings.Builder
	text.WriteString(with.head)
	numbers := g.numbers()
	for i, title := range titles {
		indent := "  "
		if title != "" {
			fmt.Fprintf(&text, "  %s\n", with.openBox(i, title))
			indent = "    "
		}
		for _, n := range boxes[title] {
			fmt.Fprintf(&text, "%sn%d%s\n", indent, numbers[n], with.node(n))
		}
		if title != "" {
			fmt.Fprintf(&text, "  %s\n", with.endBox)
		}
	}
	for _, n := range g.nodes {
		for _, need := range n.needs {
			fmt.Fprintf(&text, "  n%d %s n%d\n", numbers[need], with.arrow, numbers[n])
		}
	}
	text.WriteString(with.foot)
	return text.String()
}

// escape writes all but harmless characters as numbered entities.
func escape(label, entity string) string {
	var text strings.Builder
	for _, r := range label {
		switch {
		case unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("_-./ ()", r):
			text.WriteRune(r)
		case unicode.IsPrint(r):
			fmt.Fprintf(&text, entity, r)
		default:
			text.WriteRune(unicode.ReplacementChar)
		}
	}
	return text.String()
}
