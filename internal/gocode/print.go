package gocode

import (
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/gotype"
	"github.com/tfgo-dev/tfgo/internal/layout"
)

const (
	lineWidth = 110
	tabWidth  = 4
)

// A printer writes Go that gofmt then indents.
type printer struct {
	out            strings.Builder
	qualify        gotype.Qualifier
	style          layout.Style
	indent, column int
	lines          int
}

func (p *printer) write(text string) {
	p.out.WriteString(text)
	if i := strings.LastIndexByte(text, '\n'); i >= 0 {
		p.column, p.lines = len(text)-i-1, p.lines+1
	} else {
		p.column += len(text)
	}
}

func (p *printer) newline() {
	p.write("\n")
	p.column = p.indent * tabWidth
}

// atom returns the text of code that has no parts.
func (p *printer) atom(c Code) string {
	switch c := c.(type) {
	case Text:
		return string(c)
	case *Name:
		return c.Text
	case Type:
		return c.Go(p.qualify)
	case Ident:
		return strings.TrimPrefix(p.qualify(c.Package)+"."+c.Name, ".")
	}
	return ""
}

func (p *printer) print(c Code) {
	switch c := c.(type) {
	case Seq:
		for _, part := range c {
			p.print(part)
		}
	case *Slot:
		p.print(c.Code)
	case *List:
		p.list(c)
	case *Func:
		p.function(c)
	default:
		p.write(p.atom(c))
	}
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

func (p *printer) listWidth(l *List) (int, bool) {
	if l.width == 0 {
		head, _ := p.width(l.Head)
		items, breaks := p.itemsWidth(l.Items)
		if l.width = head + items + len(l.Brackets); breaks || l.Close.Breaks() {
			l.width = -l.width
		}
	}
	return max(l.width, -l.width), l.width < 0
}

func (p *printer) itemsWidth(items []Item) (width int, breaks bool) {
	for i, item := range items {
		if item.Before.Breaks() {
			return width, true
		}
		part, breaks := p.width(item.Code)
		if width += part + min(i, 1)*len(", "); breaks {
			return width, true
		}
	}
	return width, false
}

func signature(f *Func) Code {
	head := Seq{Text("func(")}
	for i, param := range f.Params {
		if i > 0 {
			head = append(head, Text(", "))
		}
		head = append(head, param)
	}
	return append(head, Text(") "), f.Result, Text(" {"))
}

func (p *printer) function(f *Func) {
	width, tall := p.width(f)
	tall = tall || p.column+width > lineWidth
	p.print(signature(f))
	if p.indent++; tall {
		p.newline()
	}
	p.write(" return ")
	for i, result := range f.Returns {
		if i > 0 {
			p.write(", ")
			p.gap(result.Before, gapOptions{keep: true})
		}
		p.print(result.Code)
	}
	if p.indent--; tall {
		p.newline()
	}
	p.write(" }")
}

// list writes a list. If its closing bracket does not start a line, then its
// other line breaks only wrap the Go, and those that HCL has need a mark.
func (p *printer) list(l *List) {
	p.print(l.Head)
	p.write(l.Brackets[:1])
	mirrored := p.breaksInGo(l.Close) || slices.ContainsFunc(l.Items, func(item Item) bool { return item.Marker != "" })
	options := gapOptions{keep: !mirrored, protectFirst: l.Lines}
	if words := (p.style&^l.Asked | l.Style).Words(p.style); len(words) > 0 {
		options.hint = strings.Join(words, " ")
	}
	width, _ := p.itemsWidth(l.Items)
	wrapAll := l.Stacked && p.column+width > lineWidth

	outer, wasTall, afterMarker := p.indent, false, false
	gap := func(g hclwrite.Gap) {
		if afterMarker {
			g = p.markerComment(g)
		}
		if p.breaksInGo(g) {
			p.indent = outer + 1
		}
		p.gap(g, options)
		options = gapOptions{keep: !mirrored}
	}
	for i, item := range l.Items {
		gap(item.Before)
		if afterMarker = item.Marker != ""; afterMarker {
			p.write("//" + layout.HintPrefix + layout.HintHere + " " + item.Marker)
			continue
		}
		if !mirrored && len(item.Before) == 0 && p.shouldWrap(item.Code, i, wrapAll || wasTall) {
			p.indent = outer + 1
			p.newline()
		}
		before := p.lines
		p.print(item.Code)
		_, breaks := p.width(item.Code)
		wasTall = p.lines > before && !breaks
		if !l.Lines && (i+1 < len(l.Items) || mirrored) {
			p.write(", ")
		}
	}
	options.protectLast, options.keep = true, len(l.Items) == 0 && !l.Lines
	if mirrored && !p.breaksInGo(l.Close) {
		gap(l.Close.Then(hclwrite.LineBreak))
	} else {
		gap(l.Close)
	}
	if p.indent = outer; mirrored {
		p.column = outer * tabWidth
	}
	p.write(l.Brackets[1:])
}

// shouldWrap reports whether item i of a call had better start a new line.
func (p *printer) shouldWrap(c Code, i int, eager bool) bool {
	if p.column <= (p.indent+2)*tabWidth {
		return false
	}
	width, breaks := p.width(c)
	if i == 0 {
		// The first argument can wrap inside itself, if it starts early enough.
		return p.column+width > lineWidth && p.column > lineWidth*3/5
	}
	if f, isFunc := c.(*Func); isFunc {
		width, _ = p.width(signature(f))
		return p.column+width > lineWidth
	}
	return eager && !breaks || p.column+width+len("),") > lineWidth
}
