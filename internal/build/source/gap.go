package source

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/layout"
)

// A gap is what stands between two pieces of Go, in terms of HCL.
type gap struct {
	hcl     hclwrite.Gap // after the last marker
	markers []Item
	kept    bool // has a comment, so its line breaks are more than wrapping
	tight   bool
	ends    bool    // its comments end the file of HCL
	after   *string // the block that the next one follows, if a hint says
	style   []string
	heredoc *hclwrite.Heredoc
	name    string
}

func (f *goFile) gap(from, to token.Pos) gap {
	var g gap
	first, _ := slices.BinarySearchFunc(f.comments, from, func(c *ast.Comment, pos token.Pos) int { return cmp.Compare(c.Pos(), pos) })
	line := f.line(from)
	vanished := false
	tighten := false
	advance := func(to int) {
		n := to - line
		if vanished {
			n-- // a line that held only a hint is no line at all
		}
		for ; n > 0 && !tighten; n-- {
			g.hcl = append(g.hcl, hclwrite.Newline)
		}
	}
	for _, c := range f.comments[first:] {
		if c.Pos() >= to {
			break
		}
		at := f.line(c.Pos())
		ownLine := at > line
		advance(at)
		line = at + strings.Count(c.Text, "\n")
		vanished = false
		tighten = false

		hint, isHint := layout.CutHint(c.Text)
		switch {
		case isHint && strings.HasPrefix(hint, layout.HintHere+" "):
			g.addMarker(hint, at)
		case isHint && hint == layout.HintTight:
			g.hcl = append(layout.TrimEnd(g.hcl), hclwrite.Newline)
			_, lead := g.hcl.Split()
			g.tight = g.tight || len(lead) == 1
			tighten = true
		case isHint && hint == layout.HintJoin:
			vanished = true
		case isHint:
			g.addHint(strings.Fields(hint))
			vanished = ownLine
			// A blank line sets this hint apart from the next block's comment, and is not the HCL's.
			tighten = ownLine && strings.HasPrefix(hint, layout.HintAfter)
		case layout.IsDirective(c.Text):
			vanished = ownLine
		case c.Text == layout.KeepBreak && !ownLine:
			g.kept = true
		default:
			g.addComment(c.Text, f.style)
		}
	}
	advance(f.line(to))
	return g
}

func (g *gap) addComment(text string, style layout.Style) {
	g.kept = true
	rest, continues := strings.CutPrefix(text, layout.Continuation)
	if n := len(g.hcl); continues && n > 1 && strings.HasPrefix(g.hcl[n-2], "/*") {
		g.hcl[n-2] += "\n" + rest
		g.hcl = g.hcl[:n-1]
		return
	}
	g.hcl = append(g.hcl, layout.CommentToHCL(text, style))
}

func (g *gap) addMarker(hint string, line int) {
	name, comment, _ := strings.Cut(strings.TrimPrefix(hint, layout.HintHere+" "), " ")
	g.markers = append(g.markers, Item{Before: g.hcl, Key: name, Marker: true, Line: line})
	g.hcl = nil
	if comment != "" {
		g.hcl = hclwrite.Gap{comment}
	}
}

func (g *gap) addHint(words []string) {
	switch {
	case len(words) == 0, words[0] == layout.HintStyle:
	case words[0] == layout.HintEnd:
		g.ends = true
	case words[0] == layout.HintAfter:
		g.after = new(strings.Join(words[1:], " "))
	case words[0] == layout.HintHeredoc:
		g.heredoc = layout.ParseHeredoc(words[1:])
	case words[0] == layout.HintName && len(words) == 2:
		g.name = words[1]
	default:
		g.style = append(g.style, words...)
	}
}
