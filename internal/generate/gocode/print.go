package gocode

import (
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/layout"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
)

// A printer writes Go that gofmt then indents.
type printer struct {
	out            strings.Builder
	qualify        gotype.Qualifier
	style          layout.Style
	noHints        bool
	indent, column int
}

func (p *printer) write(text string) {
	p.out.WriteString(text)
	if i := strings.LastIndexByte(text, '\n'); i >= 0 {
		p.column = len(text) - i - 1
	} else {
		p.column += len(text)
	}
}

func (p *printer) newline() {
	p.write("\n")
	if p.indent > 0 {
		p.write("\t") // gofmt takes a comment in the first column for a doc comment, and rewrites it
	}
	p.column = p.indent * tabWidth
}

// atom returns the text of code that has no parts.
func (p *printer) atom(c Code) string {
	switch c := c.(type) {
	case Text:
		return string(c)
	case Prose:
		return string(String(string(c)))
	case Heredoc:
		return p.heredoc(c.Text, c.Style)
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
	case Prose:
		p.prose(string(c))
	default:
		p.write(p.atom(c))
	}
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

// signature writes the head of a closure. If it is too wide and has one parameter,
// that gets a line of its own.
func (p *printer) signature(f *Func) {
	width, _ := p.width(signature(f))
	result, _ := p.width(f.Result)
	if len(f.Params) != 1 || p.column+width <= lineWidth || p.indent*tabWidth+result+len(")  {") > lineWidth {
		p.print(signature(f))
		return
	}
	p.write("func(")
	p.newline()
	p.print(f.Params[0])
	p.write(",")
	p.newline()
	p.print(Seq{Text(") "), f.Result, Text(" {")})
}

func (p *printer) function(f *Func) {
	width, tall := p.width(f)
	tall = tall || p.column+width > lineWidth
	p.signature(f)
	p.indent++
	if tall {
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
	p.indent--
	if tall {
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
	style := l.within(p.style)
	options.hint = append(style.Words(p.style), l.Hints...)
	outer, afterMarker, wrap := p.indent, false, wrapper{printer: p, list: l}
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
		options.hint = slices.Concat(options.hint, item.within(style).Words(style), item.Hints)
		gap(item.Before)
		if i == 0 && mirrored && p.onOneLine(l.Items) {
			if !p.noHints {
				p.write(" //" + layout.HintPrefix + layout.HintJoin)
			}
			p.indent = outer + 1
			p.newline()
		}
		afterMarker = item.Marker != ""
		if afterMarker {
			p.write("//" + layout.HintPrefix + layout.HintHere + " " + item.Marker)
			continue
		}
		if !mirrored && len(item.Before) == 0 && wrap.before(i) {
			p.indent = outer + 1
			p.newline()
		}
		p.print(item.Code)
		if !l.Lines && (i+1 < len(l.Items) || mirrored) {
			p.write(", ")
		}
	}
	options.protectLast = true
	options.keep = len(l.Items) == 0 && !l.Lines
	if n := len(l.Close); mirrored && (n == 0 || l.Close[n-1] != hclwrite.Newline) {
		gap(l.Close.Then(hclwrite.LineBreak))
	} else {
		gap(l.Close)
	}
	p.indent = outer
	if mirrored {
		p.column = outer * tabWidth
	}
	p.write(l.Brackets[1:])
}

// onOneLine reports whether items may all end up on the line of their opening
// bracket, in which case gofmt would pull the closing one up too.
func (p *printer) onOneLine(items []Item) bool {
	return !slices.ContainsFunc(items, func(item Item) bool {
		_, tall := p.width(item.Code)
		return tall || item.Marker != "" || p.breaksInGo(item.Before)
	})
}
