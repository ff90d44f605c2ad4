package lower

import "slices"

// placeByHints moves each block that has the hint "after" behind the block that the
// hint names. That puts a directory's own blocks among those of a shared function.
func (s *stack) placeByHints(blocks []*block) []*block {
	type move struct {
		group []*block
		after string
	}
	var placed []*block
	var moves []move
	for rest := blocks; len(rest) > 0; {
		group := rest[:s.groupLength(rest)]
		rest = rest[len(group):]
		decl := s.run.reader.Decl(group[0].Site)
		after := decl.After
		if group[0].Type == "local" && decl.Group != nil {
			after = decl.Group.After
		}
		if after == nil {
			placed = append(placed, group...)
		} else {
			moves = append(moves, move{group, *after})
		}
	}
	for _, m := range moves {
		at := 0
		if m.after != "" {
			at = endOf(placed, m.after)
		}
		placed = slices.Insert(placed, at, m.group...)
	}
	return placed
}

// endOf returns the position after the last block of a name, or else after all blocks.
func endOf(blocks []*block, name string) int {
	for i, b := range slices.Backward(blocks) {
		if b.Name() == name {
			return i + 1
		}
	}
	return len(blocks)
}
