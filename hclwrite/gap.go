package hclwrite

import (
	"slices"
	"strings"
)

// A Gap is what stands between two pieces of syntax: line ends and comments,
// in order. A comment includes its markers but no line end. Gaps are shared,
// so they are never changed in place.
type Gap []string

// Newline is the element of a Gap that ends a line.
const Newline = "\n"

// Gaps without comments.
var (
	LineBreak = Gap{Newline}
	BlankLine = Gap{Newline, Newline}
)

// Breaks reports whether the gap ends a line.
func (g Gap) Breaks() bool {
	return slices.ContainsFunc(g, func(s string) bool { return !isBlockComment(s) })
}

// HasComment reports whether the gap holds a comment.
func (g Gap) HasComment() bool {
	return slices.ContainsFunc(g, func(s string) bool { return s != Newline })
}

// Split returns the comments on the line where the gap starts, and the rest.
func (g Gap) Split() (trailing, rest Gap) {
	i := slices.Index(g, Newline)
	if i < 0 {
		i = len(g)
	}
	return g[:i:i], g[i:]
}

// Then returns the gap followed by another.
func (g Gap) Then(next Gap) Gap {
	switch {
	case len(g) == 0:
		return next
	case len(next) == 0:
		return g
	}
	return slices.Concat(g, next)
}

// isBlockComment reports whether s is exactly one /* */ comment.
func isBlockComment(s string) bool {
	return strings.HasPrefix(s, "/*") && strings.Index(s[2:], "*/") == len(s)-len("/**/") && len(s) >= len("/**/")
}

// gap writes a gap. Text that is not a well-formed comment is made into one.
func (p *Printer) gap(g Gap) {
	for i, s := range g {
		switch {
		case s == Newline:
			p.newline()
		case isBlockComment(s):
			p.token(tokenComment, s)
		default:
			p.lineComments(s)
			if i+1 == len(g) || g[i+1] != Newline {
				p.newline()
			}
		}
	}
}

func (p *Printer) lineComments(text string) {
	for i, line := range strings.Split(text, "\n") {
		if i > 0 {
			p.newline()
		}
		if !strings.HasPrefix(line, "#") && !strings.HasPrefix(line, "//") {
			line = "# " + line
		}
		p.token(tokenLineComment, line)
	}
}

// gapToNewLine writes a gap that has to end at least one line.
func (p *Printer) gapToNewLine(g Gap) {
	p.gap(g)
	if !g.Breaks() {
		p.newline()
	}
}
