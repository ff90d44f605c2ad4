package meaning

import "slices"

// groups is a map of slices that remembers the order of its keys.
type groups[K comparable, V any] struct {
	keys  []K
	items map[K][]V
}

func (g *groups[K, V]) add(key K, item V) {
	if g.items == nil {
		g.items = map[K][]V{}
	}
	if g.items[key] == nil {
		g.keys = append(g.keys, key)
	}
	g.items[key] = append(g.items[key], item)
}

// keysWith returns the keys of g, then those that only other has.
func (g *groups[K, V]) keysWith(other groups[K, V]) []K {
	keys := slices.Clone(g.keys)
	for _, key := range other.keys {
		if g.items[key] == nil {
			keys = append(keys, key)
		}
	}
	return keys
}
