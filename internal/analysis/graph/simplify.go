package graph

import (
	"fmt"
	"slices"
	"strings"
)

// maxReducible is the number of arrows above which implied ones stay, because
// finding them takes quadratic time and nobody can read such a drawing anyway.
const maxReducible = 5000

func needsOf(n *node) []*node { return n.needs }

// users returns the inverse of needsOf.
func (g *Graph) users() func(*node) []*node {
	users := map[*node][]*node{}
	for _, n := range g.nodes {
		for _, need := range n.needs {
			users[need] = append(users[need], n)
		}
	}
	return func(n *node) []*node { return users[n] }
}

// reach returns the starts and all nodes within depth steps of them. Zero is no limit.
func reach(starts []*node, next func(*node) []*node, depth int) map[*node]bool {
	seen := map[*node]bool{}
	for level, steps := starts, 0; len(level) > 0 && (depth == 0 || steps <= depth); steps++ {
		var following []*node
		for _, n := range level {
			if !seen[n] {
				seen[n] = true
				following = append(following, next(n)...)
			}
		}
		level = following
	}
	return seen
}

// bypass removes the hidden nodes, and joins the paths that led through them.
func (g *Graph) bypass(hidden func(*node) bool) {
	users := g.users()
	throughHidden := func(n *node) []*node {
		if hidden(n) {
			return users(n)
		}
		return nil
	}
	g.nodes = slices.DeleteFunc(g.nodes, hidden)
	for _, n := range g.nodes {
		n.needs = nil
	}
	for _, n := range g.nodes {
		for user := range reach(users(n), throughHidden, 0) {
			user.needs = append(user.needs, n)
		}
	}
}

func (g *Graph) keepNear(focus map[*node]bool, depth int) {
	starts := slices.DeleteFunc(slices.Clone(g.nodes), func(n *node) bool { return !focus[n] })
	needed, needing := reach(starts, needsOf, depth), reach(starts, g.users(), depth)
	far := func(n *node) bool { return !needed[n] && !needing[n] }
	g.nodes = slices.DeleteFunc(g.nodes, far)
	for _, n := range g.nodes {
		n.needs = slices.DeleteFunc(n.needs, far)
	}
}

// mergeTypes makes one node of all resources, or data sources and so on, of a type.
func (g *Graph) mergeTypes() {
	typeOf := func(n *node) string {
		if last := strings.LastIndexByte(n.label, '.'); last >= 0 && n.kind != "module" && n.kind != "stack" {
			return n.label[:last]
		}
		return n.label
	}
	first, counts, merged := map[string]*node{}, map[*node]int{}, map[*node]*node{}
	for _, n := range g.nodes {
		if first[typeOf(n)] == nil {
			first[typeOf(n)] = n
		}
		merged[n] = first[typeOf(n)]
		counts[merged[n]]++
	}
	needs := map[*node][]*node{}
	for _, n := range g.nodes {
		for _, need := range n.needs {
			needs[merged[n]] = append(needs[merged[n]], merged[need])
		}
	}
	g.nodes = slices.DeleteFunc(g.nodes, func(n *node) bool { return merged[n] != n })
	for _, n := range g.nodes {
		n.needs = needs[n]
		if counts[n] > 1 {
			n.label = fmt.Sprintf("%s (%d)", typeOf(n), counts[n])
		}
	}
}

// tidy puts each node's needs in the order of the nodes, once each and without itself.
func (g *Graph) tidy() {
	numbers := g.numbers()
	for _, n := range g.nodes {
		slices.SortFunc(n.needs, func(a, b *node) int { return numbers[a] - numbers[b] })
		n.needs = slices.DeleteFunc(slices.Compact(n.needs), func(need *node) bool { return need == n })
	}
}

func (g *Graph) numbers() map[*node]int {
	numbers := make(map[*node]int, len(g.nodes))
	for i, n := range g.nodes {
		numbers[n] = i
	}
	return numbers
}

// dropImplied removes each arrow whose ends another path joins. It takes them
// one at a time, so that a cycle stays connected.
func (g *Graph) dropImplied() {
	if g.arrows() > maxReducible {
		return
	}
	for _, n := range g.nodes {
		for i := len(n.needs) - 1; i >= 0; i-- {
			need := n.needs[i]
			n.needs = slices.Delete(n.needs, i, i+1)
			if !reach(n.needs, needsOf, 0)[need] {
				n.needs = slices.Insert(n.needs, i, need)
			}
		}
	}
}
