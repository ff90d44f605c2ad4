package graph

import "fmt"

// Mermaid draws an error in place of a larger diagram, and a diagram cannot raise these limits.
const (
	maxMermaidArrows = 500
	maxMermaidText   = 50_000
)

// FitMermaid simplifies the graph until Mermaid will draw it, and returns a
// sentence that says what it left out, or "" if the graph already fits.
func (g *Graph) FitMermaid() (note string, err error) {
	if g.fitsMermaid() {
		return "", nil
	}
	excess := fmt.Sprintf("Mermaid draws at most %d arrows and %d characters, and this graph has %d and %d",
		maxMermaidArrows, maxMermaidText, g.arrows(), len(g.Mermaid()))

	g.dropImplied()
	if g.fitsMermaid() {
		return excess + ", so the arrows that longer paths imply are left out; --format dot has no limit", nil
	}
	g.mergeTypes()
	g.removeBoxes()
	g.tidy()
	g.dropImplied()
	if g.fitsMermaid() {
		return excess + ", so it has one node for each type; --format dot has no limit", nil
	}
	return "", fmt.Errorf("%s; use --format dot, or draw a part of a stack with --focus", excess)
}

func (g *Graph) fitsMermaid() bool {
	return g.arrows() <= maxMermaidArrows && len(g.Mermaid()) <= maxMermaidText
}

func (g *Graph) arrows() int {
	arrows := 0
	for _, n := range g.nodes {
		arrows += len(n.needs)
	}
	return arrows
}
