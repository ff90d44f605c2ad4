package gocode

import (
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/layout"
)

const (
	blankHint = "//" + layout.HintPrefix + layout.HintBlank
	tightHint = "//" + layout.HintPrefix + layout.HintTight
)

type gapOptions struct {
	hint         []string // to start the gap with
	keep         bool     // line breaks need a mark to count
	protectFirst bool     // gofmt would remove a blank line at the start
	protectLast  bool     // gofmt would remove a blank line at the end
	blocks       bool     // gofmt leaves a comment of several lines as it is
}

// breaksInGo reports whether the Go for a gap ends a line.
func (p *printer) breaksInGo(g hclwrite.Gap) bool {
	return slices.ContainsFunc(g, func(s string) bool {
		return s == hclwrite.Newline || strings.HasPrefix(layout.CommentToGo(s, p.style, false)[0], "//")
	})
}

// iteratorWords returns the words of a hint that say whether a dynamic block has
// the argument iterator. Restyling keeps them, since it drops no argument.
func iteratorWords(hint []string) []string {
	return slices.DeleteFunc(slices.Clone(hint), func(word string) bool { return strings.TrimPrefix(word, "no-") != "iterator" })
}

func (p *printer) gap(g hclwrite.Gap, options gapOptions) {
	if p.noHints {
		options = gapOptions{blocks: options.blocks, hint: iteratorWords(options.hint)}
	}
	keep := options.keep && g.Breaks() && !g.HasComment()
	switch {
	case len(options.hint) == 0:
	case len(g) > 0 && g[0] == hclwrite.Newline && !keep:
		p.write(" //" + layout.HintPrefix + strings.Join(options.hint, " "))
	default:
		p.write(" /*" + layout.HintPrefix + strings.Join(options.hint, " ") + "*/ ")
	}
	if keep {
		p.write(" " + layout.KeepBreak)
	}
	for i := 0; i < len(g); {
		run := 0
		for i+run < len(g) && g[i+run] == hclwrite.Newline {
			run++
		}
		if run > 0 {
			p.newlines(run, options.protectFirst && i == 0, options.protectLast && i+run == len(g))
			i += run
			continue
		}
		p.comment(g, i, options.blocks)
		i++
	}
}

// newlines ends so many lines, with hints between them where gofmt would drop some.
func (p *printer) newlines(n int, protectFirst, protectLast bool) {
	if p.noHints {
		n = min(n, len(hclwrite.BlankLine))
	}
	p.newline()
	for i := 1; i < n; i++ {
		if i > 1 || protectFirst {
			p.write(blankHint)
			p.newline()
		}
		p.newline()
	}
	if protectLast && n > 1 {
		p.write(blankHint)
		p.newline()
	}
}

// comment writes element i of a gap.
func (p *printer) comment(g hclwrite.Gap, i int, keepBlock bool) {
	text, endsLine := g[i], i+1 < len(g) && g[i+1] == hclwrite.Newline
	lines := layout.CommentToGo(text, p.style, i == 0 || g[i-1] != hclwrite.Newline)
	if keepBlock && len(lines) > 1 && !layout.IsDirective(text) && !strings.Contains(text, "\n//") && !strings.ContainsAny(text, "\r\x00\ufeff") {
		lines = []string{text}
	}
	if p.indent > 0 || !slices.Contains(g[:i], hclwrite.Newline) {
		p.write(" ") // gofmt would outdent a comment that is in line with the ")" after it
	}
	for i, line := range lines {
		if i > 0 {
			p.newline()
		}
		p.write(line)
	}
	switch {
	case endsLine:
	case strings.HasPrefix(lines[0], "//"):
		p.newline()
	default:
		p.write(" ")
	}
}

// markerComment ends the line of a marker with the comment that starts a gap,
// and returns the rest of the gap.
func (p *printer) markerComment(g hclwrite.Gap) hclwrite.Gap {
	trailing, rest := g.Split()
	if len(rest) == 0 {
		rest = hclwrite.LineBreak
	}
	if len(trailing) == 1 && !strings.ContainsAny(trailing[0], "\r\n\x00\ufeff") {
		p.write(" " + trailing[0])
		return rest
	}
	if len(trailing) > 0 {
		return slices.Concat(hclwrite.LineBreak, trailing, rest)
	}
	return rest
}

// OnNewLine returns a gap that ends a line, even if the given one does not.
func OnNewLine(g hclwrite.Gap) hclwrite.Gap {
	if g.Breaks() {
		return g
	}
	return g.Then(hclwrite.LineBreak)
}

// CommentLines returns the comments of a gap, each followed by a line end.
func CommentLines(g hclwrite.Gap) hclwrite.Gap {
	var lines hclwrite.Gap
	for _, s := range g {
		if s != hclwrite.Newline {
			lines = append(lines, s, hclwrite.Newline)
		}
	}
	return lines
}
