package lower

import (
	"slices"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/build/layout"
	"github.com/tfgo-dev/tfgo/internal/build/source"
)

// An arrangement gives each item of a body its places: one for an argument, and
// one for each nested block. The nested blocks of an item fill its places in
// their own order, so the source cannot change the meaning.
type arrangement struct {
	sequence
	items  []expr.Item
	placed []int // for each item, how many places it has
	names  map[string]int
}

// The sections of a body in the order of HashiCorp's style guide.
const (
	sectionRepeat = iota
	sectionFirst
	sectionArguments
	sectionBlocks
	sectionLastBlocks
	sectionLastArguments
)

func section(item *expr.Item) int {
	switch last := item.Field != nil && item.Field.Last; {
	case item.Field == nil && (item.Name == "count" || item.Name == "for_each"):
		return sectionRepeat
	case item.Field != nil && item.Field.First:
		return sectionFirst
	case item.Value != nil && last:
		return sectionLastArguments
	case item.Value != nil:
		return sectionArguments
	case last:
		return sectionLastBlocks
	}
	return sectionBlocks
}

func size(item *expr.Item) int { return max(1, len(item.Nested)) }

// arrange returns the places of a body's items, appended to room.
func arrange(room []itemPlace, items []expr.Item, lay *source.Node, typed bool) sequence {
	a := arrangement{items: items, placed: make([]int, len(items))}
	a.places = room
	if lay != nil && lay.Kind == source.Literal {
		if typed {
			a.addFields(lay)
		} else {
			a.addEntries(lay)
		}
		a.close = a.end(lay.Close)
		a.fillMarkers()
		a.dropUnfilled()
		for at, p := range a.places {
			if len(p.lead) == 0 {
				a.separate(at, lay) // a literal on one line cannot show blank lines
			}
		}
	}
	a.addRest(lay)
	return a.sequence
}

// addFields adds the places of a struct literal.
func (a *arrangement) addFields(lay *source.Node) {
	for _, field := range lay.Items {
		i := slices.IndexFunc(a.items, func(item expr.Item) bool { return item.Field != nil && item.Field.GoName == field.Key })
		if inner := field.Value; i >= 0 && a.items[i].Field.Extra && !field.Marker {
			inner = inner.Resolve()
			if inner != nil && inner.Kind == source.Literal {
				a.unbracket(field.Before, inner, func() { a.addEntries(inner) })
			}
		} else {
			a.addItem(field, i)
		}
	}
}

// addEntries adds the places of a map literal.
func (a *arrangement) addEntries(lay *source.Node) {
	for _, entry := range lay.AsMap().Items {
		a.addItem(entry, a.find(entry.Key))
	}
}

func (a *arrangement) find(name string) int {
	if a.names == nil {
		a.names = make(map[string]int, len(a.items))
		for i, item := range a.items {
			a.names[item.Name] = i
		}
	}
	if i, ok := a.names[name]; ok {
		return i
	}
	return unfilled
}

// unbracket adds places from inside Go brackets that have no like in HCL.
func (a *arrangement) unbracket(before hclwrite.Gap, inner *source.Node, addPlaces func()) {
	a.close = a.end(before)
	addPlaces()
	a.close = a.end(inner.Close)
}

func (a *arrangement) addItem(at source.Item, i int) {
	switch {
	case at.Marker:
		a.add(at.Before, itemPlace{marker: at.Key, line: at.Line, index: unfilled})
	case i == unfilled || a.placed[i] > 0:
		a.add(at.Before, itemPlace{index: unfilled})
	case a.items[i].Value != nil:
		a.take(i, at.Before, at)
	default:
		a.addBlocks(at, i)
	}
}

func (a *arrangement) take(i int, before hclwrite.Gap, at source.Item) {
	a.add(before, itemPlace{lay: at.Value, line: at.Line, index: i})
	a.placed[i]++
}

// addBlocks adds the places of a block, or of a slice of them.
func (a *arrangement) addBlocks(at source.Item, i int) {
	n := len(a.items[i].Nested)
	inner := at.Value.Resolve()
	isSlice := inner.Is(source.Literal, n) && !inner.Items[0].Keyed && !inner.Items[0].Marker
	switch {
	case isSlice || inner.Is(source.Call, n) && inner.Name == "OneOf":
		a.unbracket(at.Before, inner, func() {
			for _, element := range inner.Items {
				a.take(i, element.Before, element)
			}
		})
	case n == 1:
		a.take(i, at.Before, at)
	default:
		a.take(i, at.Before, source.Item{Line: at.Line})
		for range n - 1 {
			a.take(i, hclwrite.BlankLine, source.Item{Line: at.Line})
		}
	}
}

// fillMarkers lets each hint take the place of the last of its item's blocks
// that has none yet. The layouts of the blocks keep their order.
func (a *arrangement) fillMarkers() {
	if !slices.ContainsFunc(a.places, func(p itemPlace) bool { return p.marker != "" }) {
		return
	}
	layouts := map[int][]itemPlace{}
	own := map[int][]int{}
	moved := map[int]bool{}
	for j, p := range a.places {
		layouts[p.index] = append(layouts[p.index], p)
		own[p.index] = append(own[p.index], j)
	}
	for j := range a.places {
		marker := &a.places[j]
		switch i := a.find(marker.marker); {
		case i == unfilled:
		case a.placed[i] < size(&a.items[i]):
			marker.index = i
			a.placed[i]++
		case len(own[i]) > 0:
			last := len(own[i]) - 1
			moved[own[i][last]] = true
			marker.index = i
			own[i] = own[i][:last]
		}
	}
	for j := len(a.places) - 1; j > 0; j-- {
		if moved[j] { // a comment after it belongs to the line that is left before it
			a.places[j-1].trail = a.places[j-1].trail.Then(a.places[j].trail)
		}
	}
	for j := range moved {
		a.places[j] = itemPlace{index: unfilled}
	}
	for j := range a.places {
		if p := &a.places[j]; len(layouts[p.index]) > 0 {
			p.lay = layouts[p.index][0].lay
			p.line = layouts[p.index][0].line
			layouts[p.index] = layouts[p.index][1:]
		}
	}
}

// addRest gives the default layout to what the source does not place.
func (a *arrangement) addRest(lay *source.Node) {
	var rest []int
	for i := range a.items {
		for range size(&a.items[i]) - a.placed[i] {
			rest = append(rest, i)
		}
	}
	slices.SortStableFunc(rest, func(i, j int) int { return section(&a.items[i]) - section(&a.items[j]) })
	fromSource := len(a.places) > 0
	front := 0
	for _, i := range rest {
		item := &a.items[i]
		at := len(a.places)
		switch {
		case !fromSource:
		case section(item) <= sectionFirst:
			at = front
			front++
		case item.Value != nil && item.Value.Kind == expr.Type:
			a.places = slices.Insert(a.places, a.typePosition(lay), itemPlace{lead: hclwrite.LineBreak, index: i})
			continue
		}
		a.places = slices.Insert(a.places, at, itemPlace{lead: hclwrite.LineBreak, index: i})
		a.separate(at, lay)
	}
	if front > 0 {
		a.separate(front, lay)
	}
}

// separate puts a blank line before a place if it starts a section or is a block.
func (a *arrangement) separate(at int, lay *source.Node) {
	if at == 0 {
		return
	}
	previous := section(&a.items[a.places[at-1].index])
	next := section(&a.items[a.places[at].index])
	if previous == sectionRepeat && lay.Has(layout.Compact) || previous == next && next < sectionBlocks {
		return
	}
	a.places[at].lead = withBlankLine(a.places[at].lead)
}

// typePosition returns where a variable's type goes, which no Go field shows.
func (a *arrangement) typePosition(lay *source.Node) int {
	switch {
	case lay.Has(layout.TypeSecond):
		return 1
	case lay.Has(layout.TypeLast):
		if i := slices.IndexFunc(a.places, func(p itemPlace) bool { return a.items[p.index].Value == nil }); i >= 0 {
			return i
		}
		return len(a.places)
	}
	return 0
}
