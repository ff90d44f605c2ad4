package gocode

import (
	"iter"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/layout"
)

// Choices are those of a style that matter in one place.
type Choices struct{ Style, Asked layout.Style }

// Choose records a choice that the place needs.
func (c *Choices) Choose(choice layout.Style, on bool) {
	c.Asked |= choice
	if on {
		c.Style |= choice
	}
}

// ChooseLike records the choices that give a list, with an item for each entry, the
// commas and colons of an object.
func (l *List) ChooseLike(x *hclwrite.Object) {
	if len(x.Entries) == 0 {
		return
	}
	if x.Close.Breaks() {
		l.Choose(layout.ObjectComma, x.Comma)
	} else {
		l.Choose(layout.EndComma, x.Comma)
	}
	for i, entry := range x.Entries {
		l.Items[i].Choose(layout.Colons, entry.Colon)
		if i > 0 && entry.Before.Breaks() {
			l.Items[i].Choose(layout.Commas, entry.Comma)
		}
	}
}

// within returns the style of the place inside an outer one.
func (c Choices) within(outer layout.Style) layout.Style { return outer&^c.Asked | c.Style }

// each yields the choices of a set one by one.
func each(choices layout.Style) iter.Seq[layout.Style] {
	return func(yield func(layout.Style) bool) {
		for choices != 0 && yield(choices&-choices) {
			choices &= choices - 1
		}
	}
}

// votes holds, for each choice, how many more places differ from the default than not.
type votes map[layout.Style]int

func (v votes) add(c Choices) {
	for choice := range each(c.Asked) {
		if (c.Style ^ layout.Default).Has(choice) {
			v[choice]++
		} else {
			v[choice]--
		}
	}
}

// settle makes the choices of most of a list's items for the whole list. The first
// item has its way, because its hint is that of the list.
func (l *List) settle() {
	against := votes{}
	for _, item := range l.Items {
		against.add(item.Choices)
	}
	for choice, n := range against {
		if first := l.Items[0]; first.Asked.Has(choice) {
			l.Choose(choice, first.Style.Has(choice))
		} else {
			l.Choose(choice, n > 0 != layout.Default.Has(choice))
		}
	}
}

// commonStyle settles the file's lists, and returns the style that needs the fewest hints.
func (f *File) commonStyle() layout.Style {
	if f.NoHints {
		return layout.Default
	}
	against := votes{}
	for _, decl := range f.Decls {
		walk(append(Seq{decl.Code}, decl.Extra...), func(c Code) bool {
			if l, ok := c.(*List); ok {
				l.settle()
				against.add(l.Choices)
			}
			return true
		})
	}
	if f.Style != nil {
		return *f.Style
	}
	style := layout.Default
	for choice, n := range against {
		if n > 1 && choice != layout.Inline {
			style ^= choice
		}
	}
	if f.Slashes {
		style |= layout.Slashes
	}
	return style
}
