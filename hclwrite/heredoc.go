package hclwrite

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// maxIndent bounds the indent that a Heredoc may ask for.
const maxIndent = 200

// fitsHeredoc reports whether a heredoc, which has no escapes and always ends
// a line, can hold the segments.
func fitsHeredoc(segments []segment) bool {
	for _, s := range segments {
		text := strings.ReplaceAll(s.text, "\r\n", "\n")
		if strings.ContainsFunc(text, func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }) {
			return false
		}
	}
	if len(segments) == 0 {
		return true
	}
	last := segments[len(segments)-1]
	return last.tag || strings.HasSuffix(last.text, "\n")
}

// A heredocPiece is a segment, or one line of a text segment, as it is written.
type heredocPiece struct {
	segment
	indented bool // "<<-" strips the indent before it
	strips   bool // a tag that is followed by a line end, which "~" removes
}

// pieces splits text into lines, and finds the lines that "<<-" looks at: not
// blank ones, nor one that follows a stripped line end.
func pieces(segments []segment) []heredocPiece {
	var out []heredocPiece
	lineStart, onlySpace := true, true
	for i, s := range segments {
		if s.write != nil {
			strips := s.tag && (i+1 == len(segments) || s.ownLine && onlySpace && !startsBlank(segments[i+1].text))
			out = append(out, heredocPiece{segment: s, indented: lineStart, strips: strips})
			lineStart, onlySpace = false, strips
		}
		for line := range strings.Lines(s.text) {
			out = append(out, heredocPiece{segment: segment{text: line}, indented: lineStart && !startsBlank(line)})
			lineStart = strings.HasSuffix(line, "\n")
			onlySpace = lineStart || onlySpace && strings.TrimSpace(line) == ""
		}
	}
	return out
}

// startsBlank reports whether text starts with a whole line of white space.
func startsBlank(text string) bool {
	first, _, ended := strings.Cut(text, "\n")
	return ended && strings.TrimSpace(first) == ""
}

// canFlush reports whether "<<-" would remove exactly the indent that is added.
func canFlush(all []heredocPiece) bool {
	counted, atMargin := false, false
	for _, piece := range all {
		if !piece.indented {
			continue
		}
		if columns(" "+piece.text) == columns(piece.text) {
			return false // the first character would combine with the indent
		}
		counted = true
		atMargin = atMargin || strings.TrimLeftFunc(piece.text, unicode.IsSpace) == piece.text
	}
	return atMargin || !counted
}

// freeMarker returns a marker that no line of the text could be taken for.
func freeMarker(wanted string, all []heredocPiece) string {
	if !hclsyntax.ValidIdentifier(wanted) {
		wanted = "EOT"
	}
	taken := map[string]bool{}
	for _, piece := range all {
		taken[strings.TrimSpace(piece.text)] = true
	}
	marker := wanted
	for n := 2; taken[marker]; n++ {
		marker = wanted + strconv.Itoa(n)
	}
	return marker
}

func (p *Printer) heredoc(h Heredoc, segments []segment) {
	all := pieces(segments)
	marker := freeMarker(h.Marker, all)
	opener := "<<"
	indent := ""
	closeIndent := h.spaces(h.CloseIndent, 0)
	if h.Flush && canFlush(all) {
		current := 2 * len(p.indents)
		opener = "<<-"
		indent = h.spaces(h.Indent, current+2)
		closeIndent = h.spaces(h.CloseIndent, current)
	}
	p.openHeredoc(opener + marker + "\n")
	for _, piece := range all {
		if piece.indented && indent != "" {
			p.token(tokenText, indent)
		}
		switch {
		case piece.write == nil:
			p.token(tokenText, escapeMarkers(piece.text))
		case piece.strips:
			p.sequence(piece.segment, "~}")
			p.token(tokenText, "\n")
		default:
			p.sequence(piece.segment, "}")
		}
	}
	p.token(tokenCloseQuote, closeIndent+marker)
	p.needsNewline = true
}

func (h Heredoc) spaces(n, auto int) string {
	switch {
	case n < 0 || n > maxIndent:
		return strings.Repeat(" ", auto)
	case h.Tabs:
		return strings.Repeat("\t", n)
	}
	return strings.Repeat(" ", n)
}
