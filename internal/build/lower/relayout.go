package lower

import (
	"slices"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/build/source"
)

// relayBody fits the layout of a body to what an edit has made of it, so that
// what the edit kept also keeps its line breaks and comments.
func relayBody(lay *source.Node, old, edited *expr.Body) *source.Node {
	literal := lay.Resolve()
	if old == edited || old == nil || edited == nil || literal == nil || literal.Kind != source.Literal {
		return lay
	}
	return withValues(literal, func(place source.Item) *source.Node {
		i := slices.IndexFunc(old.Items, func(item expr.Item) bool { return place.Key == keyOf(item) })
		if i < 0 {
			return place.Value
		}
		was := old.Items[i]
		now := edited.Item(was.Name)
		switch {
		case was.Field != nil && was.Field.Extra:
			return relayBody(place.Value, untyped(old, was.Field), edited)
		case now == nil:
			return place.Value
		case now.Value != nil:
			return relayValue(place.Value, was.Value, now.Value)
		}
		return relayBlocks(place.Value, was.Nested, now.Nested)
	})
}

// keyOf returns the key under which the Go source has an item.
func keyOf(item expr.Item) string {
	if item.Field == nil {
		return item.Name
	}
	return item.Field.GoName
}

// untyped returns the items that the map in an extra field gave to a body.
func untyped(b *expr.Body, extra *expr.Field) *expr.Body {
	entries := &expr.Body{}
	for _, item := range b.Items {
		if item.Field == extra {
			item.Field = nil
			entries.Items = append(entries.Items, item)
		}
	}
	return entries
}

// withValues returns a copy of a layout in which each item has another value.
func withValues(lay *source.Node, value func(source.Item) *source.Node) *source.Node {
	copied := *lay
	copied.Items = slices.Clone(lay.Items)
	for i, item := range copied.Items {
		copied.Items[i].Value = value(item)
	}
	return &copied
}

func relayValue(lay *source.Node, old, edited *expr.Node) *source.Node {
	literal := lay.Resolve()
	var same expr.Comparison
	switch {
	case old == nil || literal == nil || same.Nodes(old, edited):
		return lay
	case edited.Kind == expr.Call && slices.ContainsFunc(edited.Args, func(arg *expr.Node) bool { return same.Nodes(old, arg) }):
		call := &source.Node{Kind: source.Call, Items: make([]source.Item, len(edited.Args))}
		call.Items[slices.IndexFunc(edited.Args, func(arg *expr.Node) bool { return same.Nodes(old, arg) })].Value = lay
		return call
	case old.Kind != edited.Kind:
		return nil
	case old.Kind == expr.Object && !old.KeepsOrder && literal.Kind == source.Literal:
		return withSpaceFor(literal, len(edited.Args) > len(old.Args))
	case old.Kind == expr.Tuple && len(literal.Items) == len(old.Args):
		return realign(literal, old.Args, edited.Args, same.Nodes, relayValue)
	}
	return lay
}

// withSpaceFor gives each entry of an object a line of its own if it gains more, since those get one.
func withSpaceFor(object *source.Node, grows bool) *source.Node {
	if !grows || object.Close.Breaks() {
		return object
	}
	copied := withValues(object, func(item source.Item) *source.Node { return item.Value })
	for i, item := range copied.Items {
		if !item.Before.Breaks() {
			copied.Items[i].Before = item.Before.Then(hclwrite.LineBreak)
		}
	}
	return copied
}

func relayBlocks(lay *source.Node, old, edited []expr.Nested) *source.Node {
	relay := func(lay *source.Node, old, edited expr.Nested) *source.Node {
		return relayBody(lay, old.Body, edited.Body)
	}
	list := lay.Resolve()
	if list.Is(source.Literal, len(old)) && len(old) > 0 && !list.Items[0].Keyed && !list.Items[0].Marker {
		return realign(list, old, edited, new(expr.Comparison).Blocks, relay)
	}
	if len(old) == 1 && len(edited) == 1 {
		return relay(lay, old[0], edited[0])
	}
	return lay
}

// realign gives each element of an edited list the place of the one that it was.
// If the number is the same, that is the one at its position, and else an equal one.
func realign[T any](list *source.Node, old, edited []T, equal func(a, b T) bool, relay func(*source.Node, T, T) *source.Node) *source.Node {
	// The comment at the end of an element's line is at the start of the next gap.
	gapAfter := func(i int) hclwrite.Gap {
		if i+1 < len(list.Items) {
			return list.Items[i+1].Before
		}
		return list.Close
	}
	copied := *list
	copied.Items = make([]source.Item, len(edited))
	trail, _ := gapAfter(-1).Split()
	next := 0
	for i, element := range edited {
		var item source.Item
		var lead, nextTrail hclwrite.Gap
		found := slices.IndexFunc(old[next:], func(was T) bool { return len(old) == len(edited) || equal(was, element) })
		if found >= 0 {
			at := next + found
			item = list.Items[at]
			item.Value = relay(item.Value, old[at], element)
			_, lead = item.Before.Split()
			nextTrail, _ = gapAfter(at).Split()
			next = at + 1
		} else if list.Close.Breaks() {
			lead = hclwrite.LineBreak
		}
		item.Before = trail.Then(lead)
		copied.Items[i] = item
		trail = nextTrail
	}
	_, closing := list.Close.Split()
	copied.Close = trail.Then(closing)
	return &copied
}
