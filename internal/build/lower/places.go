package lower

import (
	"slices"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/source"
)

// An itemPlace is where the source puts one argument, block or map entry.
type itemPlace struct {
	lead, trail hclwrite.Gap // the lines before it, and the comments on its last line
	lay         *source.Node
	line        int
	quoted      bool
	hints       []string
	index       int    // of what stands here, or unfilled
	marker      string // the name that a hint holds this place for
}

const unfilled = -1

// A sequence is the places between two brackets.
type sequence struct {
	open   hclwrite.Gap // the comments on the line of the opening bracket
	places []itemPlace
	close  hclwrite.Gap // the lines after the last place
}

// sparePlaces has slices of places that are done with. Making new ones for each
// body and object would be a tenth of all that synthesis allocates.
type sparePlaces [][]itemPlace

// take returns an empty slice.
func (spare *sparePlaces) take() []itemPlace {
	if len(*spare) == 0 {
		return nil
	}
	last := len(*spare) - 1
	places := (*spare)[last]
	*spare = (*spare)[:last]
	return places[:0]
}

func (spare *sparePlaces) giveBack(places []itemPlace) { *spare = append(*spare, places) }

// add appends a place, given the whole gap before it.
func (s *sequence) add(before hclwrite.Gap, p itemPlace) {
	p.lead = s.end(before)
	s.places = append(s.places, p)
}

// end gives the start of a gap to the line before it, and returns the rest.
func (s *sequence) end(g hclwrite.Gap) hclwrite.Gap {
	trail, rest := g.Split()
	if n := len(s.places); n > 0 {
		s.places[n-1].trail = s.places[n-1].trail.Then(trail)
	} else {
		s.open = s.open.Then(trail)
	}
	rest = joinLines(s.close, rest)
	s.close = nil
	return rest
}

// joinLines merges two gaps that each start a line, such as those outside and
// inside a Go bracket that HCL does not have.
func joinLines(first, second hclwrite.Gap) hclwrite.Gap {
	if len(first) == 0 || len(second) == 0 {
		return first.Then(second)
	}
	return first.Then(second[1:])
}

// dropUnfilled removes the places of what is unset, keeping their blank lines.
func (s *sequence) dropUnfilled() {
	blank := false
	for i := range s.places {
		p := &s.places[i]
		if p.index == unfilled {
			blank = blank || startsWithBlankLine(p.lead)
		} else if blank {
			p.lead = withBlankLine(p.lead)
			blank = false
		}
	}
	s.places = slices.DeleteFunc(s.places, func(p itemPlace) bool { return p.index == unfilled })
}

// before returns the whole gap before a place, or before the closing bracket.
func (s *sequence) before(i int) hclwrite.Gap {
	trail, lead := s.open, s.close
	if i > 0 {
		trail = s.places[i-1].trail
	}
	if i < len(s.places) {
		lead = s.places[i].lead
	}
	return trail.Then(lead)
}

// keyedSequence places n entries of an object as a Go literal has them.
// Entries that it does not name take the places that have no literal key, if it
// is certain which is whose: there is one, or the entries are in the literal's
// order. Otherwise they go to the end. The places are appended to room.
func keyedSequence(room []itemPlace, lay *source.Node, n int, inOrder bool, key func(i int) string) sequence {
	var indexes map[string]int
	if n > 8 {
		indexes = make(map[string]int, n)
		for i := range n {
			indexes[key(i)] = i
		}
	}
	find := func(name string) int {
		if i, ok := indexes[name]; ok {
			return i
		}
		for i := 0; indexes == nil && i < n; i++ {
			if key(i) == name {
				return i
			}
		}
		return unfilled
	}

	s := sequence{places: room}
	placed := make([]bool, n)
	missing := n
	unkeyed := 0
	for _, item := range lay.Items {
		p := itemPlace{lay: item.Value, line: item.Line, quoted: item.Quoted, hints: item.Hints, index: unfilled}
		if i := find(item.Key); item.Keyed && i != unfilled && !placed[i] {
			p.index = i
			placed[i] = true
			missing--
		} else if !item.Keyed {
			unkeyed++
		}
		s.add(item.Before, p)
	}
	s.close = s.end(lay.Close)

	next := 0
	if missing != unkeyed || missing > 1 && !inOrder {
		next = len(lay.Items)
	}
	for i := range n {
		for !placed[i] && next < len(lay.Items) && lay.Items[next].Keyed {
			next++
		}
		switch {
		case placed[i]:
		case next < len(lay.Items):
			s.places[next].index = i
			next++
		default:
			s.places = append(s.places, itemPlace{lead: hclwrite.LineBreak, index: i})
			s.close = joinLines(hclwrite.LineBreak, s.close)
		}
	}
	s.dropUnfilled()
	return s
}

// flatten puts the places on one line, unless comments need their own.
func (s *sequence) flatten() {
	for i := range len(s.places) + 1 {
		if s.before(i).HasComment() {
			return
		}
	}
	for i := range s.places {
		s.places[i].lead = nil
	}
	s.close = nil
}
