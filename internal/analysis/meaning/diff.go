package meaning

import (
	"iter"
	"slices"
	"strconv"
	"strings"
)

// A differ collects the edits between two nodes.
type differ struct {
	path  []string // the pieces of Edit.Path, each with its punctuation
	keys  []string // of the last pieces, which are entries of objects
	edits []Edit
}

// compare adds the edits between two nodes, of which one may be nil.
func (d *differ) compare(before, after *node) {
	either := after
	if either == nil {
		either = before
	}
	both := before != nil && after != nil
	switch {
	case both && before.digest == after.digest:
	case both && before.value == nil && after.value == nil:
		d.compareParts(before, after)
	case both && before.isObject && after.isObject:
		d.compareEntries(before, after)
	case either.value != nil:
		d.add(before, after)
	case len(either.arguments.keys)+len(either.blocks.keys) > 0:
		d.compareParts(orEmpty(before), orEmpty(after))
	case len(d.path) > 0:
		d.add(before, after)
	}
}

func (d *differ) add(before, after *node) {
	d.edits = append(d.edits, Edit{
		Path:     strings.TrimPrefix(strings.Join(d.path, ""), "."),
		Argument: strings.TrimPrefix(strings.Join(d.path[:len(d.path)-len(d.keys)], ""), "."),
		Keys:     slices.Clone(d.keys),
		Before:   valueOf(before),
		After:    valueOf(after),
	})
}

func (d *differ) descend(piece string, before, after *node) {
	d.path = append(d.path, piece)
	d.compare(before, after)
	d.path = d.path[:len(d.path)-1]
}

func (d *differ) compareEntries(before, after *node) {
	for _, key := range after.arguments.keysWith(before.arguments) {
		d.keys = append(d.keys, key)
		d.descend(step(key), before.argument(key), after.argument(key))
		d.keys = d.keys[:len(d.keys)-1]
	}
}

func (d *differ) compareParts(before, after *node) {
	for _, name := range after.arguments.keysWith(before.arguments) {
		d.descend(step(name), before.argument(name), after.argument(name))
	}
	for _, typ := range after.blocks.keysWith(before.blocks) {
		olds, currents := before.blocks.items[typ], after.blocks.items[typ]
		numbered := max(len(olds), len(currents)) > 1
		for i, j := range align(olds, currents, func(n *node) Digest { return n.digest }) {
			old, current := at(olds, i), at(currents, j)
			if old != nil && (current == nil || !slices.Equal(old.header, current.header)) {
				d.descend(blockStep(old, i, numbered), old, nil)
				old = nil
			}
			if current != nil {
				d.descend(blockStep(current, j, numbered), old, current)
			}
		}
	}
}

func step(name string) string {
	plain := name != "" && !strings.ContainsFunc(name, func(r rune) bool {
		return r != '_' && r != '-' && (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9')
	})
	if plain {
		return "." + name
	}
	return "[" + strconv.Quote(name) + "]"
}

func blockStep(block *node, index int, numbered bool) string {
	var text strings.Builder
	for _, word := range block.header {
		text.WriteString(step(word))
	}
	if numbered {
		text.WriteString("[" + strconv.Itoa(index) + "]")
	}
	return text.String()
}

func orEmpty(n *node) *node {
	if n == nil {
		return &node{}
	}
	return n
}

func valueOf(n *node) *Value {
	switch {
	case n == nil:
		return nil
	case n.value == nil:
		return &Value{}
	default:
		return n.value
	}
}

// align yields the indexes of the items that differ between two sequences, in
// pairs, with -1 for an item that has no partner. An item that the other side
// lacks altogether is taken for an insertion or a deletion, so that its
// neighbours are not all reported as changed.
func align[T any](before, after []T, digest func(T) Digest) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		inBefore, inAfter := map[Digest]int{}, map[Digest]int{} // among the items still to come
		for _, item := range before {
			inBefore[digest(item)]++
		}
		for _, item := range after {
			inAfter[digest(item)]++
		}
		for i, j := 0, 0; i < len(before) || j < len(after); {
			oldStays := i < len(before) && inAfter[digest(before[i])] > 0
			newWasThere := j < len(after) && inBefore[digest(after[j])] > 0
			old, current := -1, -1
			if i < len(before) && (!oldStays || newWasThere) {
				old = i
				inBefore[digest(before[i])]--
				i++
			}
			if j < len(after) && (!newWasThere || oldStays) {
				current = j
				inAfter[digest(after[j])]--
				j++
			}
			same := old >= 0 && current >= 0 && digest(before[old]) == digest(after[current])
			if !same && !yield(old, current) {
				return
			}
		}
	}
}

// at returns an item, or the zero value if there is none at the index.
func at[T any](items []T, index int) T {
	var item T
	if 0 <= index && index < len(items) {
		item = items[index]
	}
	return item
}
