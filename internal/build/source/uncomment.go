package source

import (
	"slices"

	"github.com/tfgo-dev/tfgo/hclwrite"
)

// hasComments reports whether a layout has a comment inside, or is a name for
// one that may have. Only then is it worth the search for changes.
func (n *Node) hasComments() bool { return n != nil && n.follow != nil || n.holdsComments() }

func (n *Node) holdsComments() bool {
	if n == nil {
		return false
	}
	return n.Close.HasComment() || slices.ContainsFunc(n.Items, func(item Item) bool { return item.Before.HasComment() || item.Value.holdsComments() })
}

// after returns a layout without the comments on the parts that some changes may replace.
func (n *Node) after(changes []change) *Node {
	for _, c := range changes {
		n = n.uncommented(c.path)
	}
	return n
}

// uncommented returns a copy of a layout without the comments on and in the part
// that a path leads to. An empty path stands for all parts.
func (n *Node) uncommented(path []string) *Node {
	if n == nil {
		return nil
	}
	copied := *n
	if n.follow != nil {
		copied.follow = func() *Node { return n.follow().uncommented(path) }
		return &copied
	}
	key := anyKey
	var below []string
	if len(path) > 0 {
		key = path[0]
		below = path[1:]
	}
	copied.Items = slices.Clone(n.Items)
	for i := range copied.Items {
		item := &copied.Items[i]
		if key != anyKey && item.Keyed && key != item.Key {
			continue
		}
		item.Value = item.Value.uncommented(below)
		if len(below) > 0 {
			continue
		}
		next := &copied.Close
		if i+1 < len(copied.Items) {
			next = &copied.Items[i+1].Before
		}
		item.Before = withoutLeadingComments(item.Before)
		_, *next = next.Split()
	}
	return &copied
}

// withoutLeadingComments drops the comments on the lines before an item.
func withoutLeadingComments(g hclwrite.Gap) hclwrite.Gap {
	trailing, lines := g.Split()
	if len(lines) == 0 {
		return nil
	}
	if i := slices.IndexFunc(lines, func(s string) bool { return s != hclwrite.Newline }); i >= 0 {
		lines = lines[:i]
	}
	return trailing.Then(lines)
}
