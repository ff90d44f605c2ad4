package expr

import (
	"slices"

	"github.com/tfgo-dev/tfgo/internal/language/syntax"
)

// A Comparison tells whether two things would be written alike. It remembers
// which variables of loops stand for each other. The zero value is ready to use.
type Comparison struct{ paired map[*Node]*Node }

// Bodies compares two bodies, either of which may be nil.
func (c *Comparison) Bodies(a, b *Body) bool {
	if a == nil || b == nil || a == b {
		return a == b
	}
	return slices.EqualFunc(a.Items, b.Items, c.Items)
}

// Items compares two arguments, or two lists of nested blocks.
func (c *Comparison) Items(a, b Item) bool {
	return a.Name == b.Name && c.Nodes(a.Value, b.Value) && slices.EqualFunc(a.Nested, b.Nested, c.Blocks)
}

// Blocks compares two nested blocks.
func (c *Comparison) Blocks(a, b Nested) bool {
	c.pair(a.Iterator, b.Iterator)
	return a.Block == b.Block && c.Nodes(a.ForEach, b.ForEach) && slices.EqualFunc(a.Labels, b.Labels, c.Nodes) && c.Bodies(a.Body, b.Body)
}

// Nodes compares two expressions, either of which may be nil.
func (c *Comparison) Nodes(a, b *Node) bool {
	switch {
	case a == b:
		return true
	case a == nil || b == nil || a.TooLarge():
		return false
	case a.Kind == Variable:
		return c.paired[a] == b
	}
	sameFlags := a.Plaintext == b.Plaintext && a.AllInstances == b.AllInstances && a.KeepsOrder == b.KeepsOrder && a.Groups == b.Groups
	return a.Kind == b.Kind && a.Text == b.Text && a.Block == b.Block && sameFlags &&
		c.details(a, b) && slices.EqualFunc(a.Args, b.Args, c.Nodes)
}

func (c *Comparison) details(a, b *Node) bool {
	if a.Detail == nil || b.Detail == nil {
		return true // the kinds that need details always have them
	}
	for i := range min(len(a.Vars), len(b.Vars)) {
		c.pair(a.Vars[i], b.Vars[i])
	}
	if a.Kind == Raw && syntax.Print(a.Syntax) != syntax.Print(b.Syntax) || a.Kind == Type && a.GoType != b.GoType {
		return false
	}
	return slices.Equal(a.Texts, b.Texts)
}

func (c *Comparison) pair(a, b *Node) {
	if a == b {
		return
	}
	if c.paired == nil {
		c.paired = map[*Node]*Node{}
	}
	c.paired[a] = b
}
