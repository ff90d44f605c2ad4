// Package graph turns the dependencies of a configuration into a drawing
// small enough to read, in Mermaid or DOT.
package graph

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/model"
)

// A Graph is a drawing. An arrow leads from a node to each one that needs it.
type Graph struct {
	nodes []*node
}

type node struct {
	label string
	kind  string // a model.Block's Kind, or "stack"
	box   string // the title of the frame around it, if any
	needs []*node
}

// A Grouping is a way to bring order to the blocks of a stack.
type Grouping string

// The groupings.
const (
	ByFile    Grouping = "file" // a frame around the blocks of each file
	ByType    Grouping = "type" // one node for all blocks of a type
	Ungrouped Grouping = "none"
)

// Options say what to draw of a stack.
type Options struct {
	// Focus keeps the blocks that match a pattern, what they need and what needs
	// them. A pattern is an address in which * stands for any text.
	Focus []string
	// Depth limits how many arrows away from the focus a block may be. Zero is no limit.
	Depth int
	// All also draws variables, locals, outputs, providers and checks, and the
	// arrows that longer paths imply.
	All   bool
	Group Grouping
}

// OfStacks draws some directories, with an arrow to each from those that it needs.
func OfStacks(dirs []string, needs func(dir string) []string) *Graph {
	g, byDir := &Graph{}, map[string]*node{}
	for _, dir := range dirs {
		byDir[dir] = &node{label: dir, kind: "stack"}
		g.nodes = append(g.nodes, byDir[dir])
	}
	for _, n := range g.nodes {
		for _, dir := range needs(n.label) {
			if byDir[dir] != nil {
				n.needs = append(n.needs, byDir[dir])
			}
		}
	}
	g.tidy()
	return g
}

// OfBlocks draws the blocks of one module that have an address.
func OfBlocks(m *model.Module, options Options) (*Graph, error) {
	g, nodes := &Graph{}, map[*model.Block]*node{}
	blocks := slices.DeleteFunc(slices.Clone(m.Blocks), func(b *model.Block) bool { return b.Address == "" })
	for _, b := range blocks {
		nodes[b] = &node{label: b.Address, kind: b.Kind, box: b.Written().File.Name}
		g.nodes = append(g.nodes, nodes[b])
	}
	for _, b := range blocks {
		for _, need := range m.Needs(b) {
			nodes[b].needs = append(nodes[b].needs, nodes[need.Block])
		}
	}
	focus, err := g.matching(options.Focus)
	if err != nil {
		return nil, err
	}
	if !options.All && slices.ContainsFunc(g.nodes, isInfrastructure) {
		g.bypass(func(n *node) bool { return !isInfrastructure(n) && !focus[n] })
	}
	if len(focus) > 0 {
		g.keepNear(focus, options.Depth)
	}
	if options.Group == ByType {
		g.mergeTypes()
	}
	if options.Group != ByFile || !g.hasSeveralBoxes() {
		g.removeBoxes()
	}
	g.tidy()
	if !options.All {
		g.dropImplied()
	}
	return g, nil
}

// Size returns the number of nodes.
func (g *Graph) Size() int { return len(g.nodes) }

func isInfrastructure(n *node) bool {
	return slices.Contains([]string{"resource", "data", "ephemeral", "action", "module"}, n.kind)
}

func (g *Graph) hasSeveralBoxes() bool {
	return slices.ContainsFunc(g.nodes, func(n *node) bool { return n.box != g.nodes[0].box })
}

func (g *Graph) removeBoxes() {
	for _, n := range g.nodes {
		n.box = ""
	}
}

func (g *Graph) matching(patterns []string) (map[*node]bool, error) {
	matches := map[*node]bool{}
	for _, pattern := range patterns {
		matcher, err := regexp.Compile("^" + strings.ReplaceAll(regexp.QuoteMeta(pattern), `\*`, ".*") + "$")
		if err != nil {
			return nil, err
		}
		found := false
		for _, n := range g.nodes {
			if matcher.MatchString(n.label) {
				matches[n] = true
				found = true
			}
		}
		if !found {
			return nil, fmt.Errorf("no block matches %q; give an address such as aws_vpc.main, module.db or var.region, with * for any text", pattern)
		}
	}
	return matches, nil
}
