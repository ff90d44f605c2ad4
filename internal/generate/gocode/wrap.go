package gocode

import "strings"

const (
	lineWidth    = 118
	commentWidth = 106
	tabWidth     = 4
)

// A wrapper decides where to break a list that HCL has on one line.
type wrapper struct {
	*printer
	list    *List
	stacked bool // every further item starts a line
}

// before reports whether item i starts a new line. The items stay together if
// they fit, and are otherwise split at the outermost list that helps.
func (w *wrapper) before(i int) bool {
	items := w.list.Items
	room, fresh := lineWidth-w.column, lineWidth-(w.indent+1)*tabWidth
	own, tall := w.width(items[i].Code)
	rest, _ := w.itemsWidth(items[i:])
	if f, ok := items[len(items)-1].Code.(*Func); ok && rest > room {
		whole, _ := w.width(f)
		head, _ := w.width(signature(f))
		rest -= whole - head // a closure can break its own body
		if i == len(items)-1 {
			own = head
			tall = true
		}
	}
	switch {
	case w.stacked:
		return true
	case rest <= room || room >= fresh-tabWidth && i == 0:
		return false
	case isPlain(items):
		return own >= room
	case i == 0 && len(items) == 1:
		return own <= fresh || room < lineWidth/3
	case i == 0:
		w.stacked = own > room
		return w.stacked
	case own <= room && (tall || !w.list.Stacked && i < len(items)-1 && isAtom(items[i].Code)):
		return false
	}
	w.stacked = rest > fresh
	return true
}

// isPlain reports whether a long list holds only names and constants, which fill their lines.
func isPlain(items []Item) bool {
	const sample = 4
	for _, item := range items[:min(sample, len(items))] {
		if !isAtom(item.Code) {
			return false
		}
	}
	return len(items) >= sample
}

func isAtom(c Code) bool {
	switch c := c.(type) {
	case Text, Prose, Heredoc, *Name:
		return true
	case *Slot:
		return c.Address != "" || isAtom(c.Code)
	}
	return false
}

// width returns how far code reaches before it has to end a line, and whether it does.
func (p *printer) width(c Code) (width int, breaks bool) {
	switch c := c.(type) {
	case Seq:
		for i := 0; i < len(c) && !breaks; i++ {
			var part int
			part, breaks = p.width(c[i])
			width += part
		}
		return width, breaks
	case *Slot:
		return p.width(c.Code)
	case *List:
		return p.listWidth(c)
	case *Func:
		head, _ := p.width(signature(c))
		body, breaks := p.itemsWidth(c.Returns)
		if whole := head + len(" return  }") + body; !breaks && whole < lineWidth*2/3 {
			return whole, false
		}
		return head, true
	}
	first, _, breaks := strings.Cut(p.atom(c), "\n")
	return len(first), breaks
}

func (p *printer) listWidth(l *List) (width int, breaks bool) {
	if l.width > 0 {
		return l.width, l.breaks
	}
	l.width, l.breaks = p.width(l.Head)
	if !l.breaks {
		items, itemsBreak := p.itemsWidth(l.Items)
		l.width += items + len(l.Brackets)
		l.breaks = itemsBreak || l.Close.Breaks()
	}
	return l.width, l.breaks
}

func (p *printer) itemsWidth(items []Item) (width int, breaks bool) {
	for i, item := range items {
		if item.Before.Breaks() {
			return width, true
		}
		part, breaks := p.width(item.Code)
		width += part + min(i, 1)*len(", ")
		if breaks || width > 2*lineWidth {
			return width, breaks // how far past the margin it goes does not matter
		}
	}
	return width, false
}
