package translate

import (
	"cmp"
	"slices"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/layout"
	"github.com/tfgo-dev/tfgo/internal/generate/gocode"
)

// A Go literal cannot have every item where a body has it: count is outside it,
// and the blocks of one type, like the untyped arguments, stand together. This
// file decides which items are left out, which move, and which get a hint.

// isOutside reports whether Go says an item of a top-level block outside its literal.
func (t *translator) isOutside(m *member) bool {
	if m.Item == t.decl.repetition() {
		return true
	}
	return t.decl.kind() == "variable" && m.name == "type" && t.decl.constraint.Form() == nil
}

// ownGap returns the gap before member i, or for the end the literal's last gap,
// in a form that can be changed without changing the HCL.
func ownGap(literal *gocode.List, members []*member, i int) *hclwrite.Gap {
	if i == len(members) {
		return &literal.Close
	}
	copied := *members[i].Item
	members[i].Item = &copied
	return &copied.Before
}

// gapAt is ownGap for reading.
func gapAt(literal *gocode.List, members []*member, i int) hclwrite.Gap {
	if i == len(members) {
		return literal.Close
	}
	return members[i].Before
}

func startsWithBlankLine(g hclwrite.Gap) bool {
	return len(g) > 1 && g[0] == hclwrite.Newline && g[1] == hclwrite.Newline
}

// hasComments reports whether member i has a comment above it or on its line.
func hasComments(literal *gocode.List, members []*member, i int) bool {
	_, lead := members[i].Before.Split()
	trailing, _ := gapAt(literal, members, i+1).Split()
	return lead.HasComment() || len(trailing) > 0
}

// without removes member i, which has no comments. A comment that ends the line
// before it stays there.
func without(literal *gocode.List, members []*member, i int) []*member {
	previous, _ := members[i].Before.Split()
	rest := slices.Delete(slices.Clone(members), i, i+1)
	after := ownGap(literal, rest, i)
	*after = previous.Then(*after)
	if len(rest) == 0 && len(*after) == 1 && !after.HasComment() {
		*after = nil
	}
	return rest
}

// dropBlankLine removes the one blank line that synthesis itself puts before member i.
func dropBlankLine(literal *gocode.List, members []*member, i int) {
	if g := gapAt(literal, members, i); i < len(members) && startsWithBlankLine(g) && !startsWithBlankLine(g[1:]) {
		*ownGap(literal, members, i) = g[1:]
	}
}

// omitOutside drops count, for_each or a variable's type from the members where a
// choice of style can say how it stands.
func (t *translator) omitOutside(literal *gocode.List, members []*member) []*member {
	if c := t.decl.constraint; c != nil {
		t.strays = t.strays.Then(c.Comments)
		literal.Hints = c.Hints
		if !c.Written {
			literal.Items = append(literal.Items, leadingField(literal, "Type", c.Form()))
		}
	}
	i := slices.IndexFunc(members, func(m *member) bool { return m.outside })
	if i < 0 || hasComments(literal, members, i) {
		return members
	}
	if t.project.Restyle {
		return without(literal, members, i)
	}
	previous, lead := members[i].Before.Split()
	switch {
	case len(lead) > 1, i > 0 && len(previous) > 0:
		return members
	case members[i].name == "type":
		if !chooseTypePosition(literal, members, i) {
			return members
		}
	case i > 0:
		return members
	case len(members) > 1:
		literal.Choose(layout.Compact, !startsWithBlankLine(members[1].Before))
		dropBlankLine(literal, members, 1)
	}
	return without(literal, members, i)
}

// chooseTypePosition makes the choice of style that puts a variable's type at
// position i, and reports whether there is one.
func chooseTypePosition(literal *gocode.List, members []*member, i int) bool {
	if len(members) == 1 {
		return true
	}
	isLast := i+1 == len(members) || members[i+1].Body != nil
	afterFields := every(members[:i], func(m *member) bool { return m.Body == nil && m.field != nil })
	switch {
	case !afterFields, i > 1 && !isLast, i == 0 && isLast:
		return false
	case i == 1:
		literal.Choose(layout.TypeSecond, true)
	default:
		literal.Choose(layout.TypeSecond, false)
		literal.Choose(layout.TypeLast, i > 0)
	}
	return true
}

// choosePlaces finds the members that Go can have in their place: for each field
// the first run of them, and for the extra field the longest.
func choosePlaces(members []*member) {
	for _, m := range longestRunOfExtras(members) {
		m.inPlace = true
	}
	started := map[string]bool{}
	for i, m := range members {
		continues := i > 0 && members[i-1].name == m.name && members[i-1].inPlace
		m.inPlace = !m.outside && (m.inPlace || m.field != nil) && (continues || !started[m.name])
		started[m.name] = started[m.name] || m.inPlace
	}
}

func longestRunOfExtras(members []*member) []*member {
	var longest []*member
	start := 0
	for i, m := range members {
		if !m.isExtra() {
			start = i + 1
		} else if run := members[start : i+1]; len(run) > len(longest) {
			longest = run
		}
	}
	return longest
}

// moveOpeningComment keeps a comment after the opening brace there, ahead of the
// fields that are no items in HCL.
func moveOpeningComment(literal *gocode.List, members []*member) {
	if len(literal.Items) == 0 {
		return
	}
	first := ownGap(literal, members, 0)
	opening, rest := first.Split()
	*first = rest
	literal.Items[0].Before = opening.Then(literal.Items[0].Before)
}

// regroup moves the members of a restyled block so that none needs a hint: each
// goes after the others of its field. The blocks of one type keep their order.
func regroup(literal *gocode.List, members []*member) []*member {
	fieldOf := func(m *member) string {
		if m.isExtra() {
			return ""
		}
		return m.name
	}
	firstOfField, firstOfName := map[string]int{}, map[string]int{}
	for i, m := range slices.Backward(members) {
		firstOfField[fieldOf(m)] = i
		firstOfName[m.name] = i
	}
	sorted := slices.Clone(members)
	slices.SortStableFunc(sorted, func(a, b *member) int {
		return cmp.Or(firstOfField[fieldOf(a)]-firstOfField[fieldOf(b)], firstOfName[a.name]-firstOfName[b.name])
	})
	if slices.Equal(sorted, members) {
		return members
	}

	// The comment that ends a member's line is in the next gap, and has to move with it.
	trailing := map[*member]hclwrite.Gap{}
	for i, m := range members {
		trailing[m], _ = gapAt(literal, members, i+1).Split()
	}
	previous, _ := members[0].Before.Split()
	for i := range len(sorted) + 1 {
		gap := ownGap(literal, sorted, i)
		_, lead := gap.Split()
		*gap = previous.Then(lead)
		if i < len(sorted) {
			previous = trailing[sorted[i]]
		}
	}
	return sorted
}
