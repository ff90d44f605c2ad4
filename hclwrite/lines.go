package hclwrite

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2/hclwrite"
)

// A lineWriter turns tokens into indented, aligned lines. Its output is a
// fixed point of HashiCorp's hclwrite.Format, which is too slow to call.
type lineWriter struct {
	out     []byte
	text    []byte // the pending lines, with single spaces and no indent
	pending []line // lines whose alignment is not settled
	indents []int  // for each level of indent, how many brackets opened it
	number  int    // of lines ended

	line           line // being written
	before, last   tokenKind
	brackets       int // opened less closed on this line
	atEqual        int // brackets at the line's first "="
	atHeredoc      int // brackets at the line's first heredoc
	hasHeredoc     bool
	heredocInValue bool // that heredoc follows the "="
	needsNewline   bool // the last token closed a heredoc
}

// A line has up to three cells: the lead, an assignment and a comment.
type line struct {
	start, end int
	indent     int
	width      int // in columns, without the indent and the comment
	equal      cell
	comment    cell
}

// A cell starts at an offset of text (0 if absent) and gets padding before it.
type cell struct{ offset, column, padding int }

func (w *lineWriter) token(kind tokenKind, text string) {
	if w.needsNewline {
		w.newline()
	}
	l := &w.line
	switch {
	case kind == tokenLineComment && w.last != tokenNone:
		l.comment.offset = len(w.text)
		w.text = append(append(w.text, ' '), text...)
		return
	case kind == tokenEqual && l.equal.offset == 0:
		l.equal = cell{offset: len(w.text), column: l.width}
		w.atEqual = w.brackets
	case kind.opens():
		w.brackets++
	case kind.closes():
		w.brackets--
	}
	if spaced(w.before, w.last, kind) {
		w.text = append(w.text, ' ')
		l.width++
	}
	w.text = append(w.text, text...)
	if kind == tokenText {
		l.width += textColumns(text)
	} else {
		l.width += columns(text)
	}
	if kind == tokenText || kind == tokenOpenQuote || kind == tokenComment {
		w.number += strings.Count(text, "\n")
	}
	w.before = w.last
	w.last = kind
}

// openHeredoc writes a heredoc's first line. Brackets after it do not indent.
func (w *lineWriter) openHeredoc(text string) {
	w.token(tokenOpenQuote, text)
	if !w.hasHeredoc {
		w.hasHeredoc = true
		w.atHeredoc = w.brackets
		w.heredocInValue = w.line.equal.offset != 0
	}
}

func (w *lineWriter) newline() {
	l := w.line
	l.end = len(w.text)
	if w.brackets != w.atEqual {
		l.equal = cell{} // a value that spans lines is not aligned
	}
	if w.hasHeredoc && (l.equal.offset == 0 || !w.heredocInValue) {
		w.brackets = w.atHeredoc
	}
	if l.end > l.start {
		l.indent = w.indent(w.brackets)
	}
	w.pending = append(w.pending, l)
	w.number++
	if l.equal.offset == 0 && l.comment.offset == 0 {
		w.flush()
	}
	w.line = line{start: len(w.text)}
	w.before = tokenNone
	w.last = tokenNone
	w.brackets = 0
	w.atEqual = 0
	w.hasHeredoc = false
	w.needsNewline = false
}

// indent returns the indent of a line that opens or closes some brackets.
func (w *lineWriter) indent(opened int) int {
	if opened > 0 {
		w.indents = append(w.indents, opened)
		return 2 * (len(w.indents) - 1)
	}
	for opened < 0 && len(w.indents) > 0 {
		top := &w.indents[len(w.indents)-1]
		closed := min(-opened, *top)
		opened += closed
		*top -= closed
		if *top == 0 {
			w.indents = w.indents[:len(w.indents)-1]
		}
	}
	return 2 * len(w.indents)
}

// flush aligns and writes the pending lines.
func (w *lineWriter) flush() {
	align(w.pending, func(l *line) *cell { return &l.equal })
	for i := range w.pending {
		l := &w.pending[i]
		l.comment.column = l.width + l.equal.padding
	}
	align(w.pending, func(l *line) *cell { return &l.comment })

	if cap(w.out)-len(w.out) < 2*len(w.text) {
		w.out = slices.Grow(w.out, len(w.out)+2*len(w.text)) // append alone would copy a large file many times
	}
	for i := range w.pending {
		l := &w.pending[i]
		from := l.start
		w.pad(l.indent)
		for _, c := range [...]*cell{&l.equal, &l.comment} {
			if c.padding > 0 {
				w.out = append(w.out, w.text[from:c.offset]...)
				w.pad(c.padding)
				from = c.offset
			}
		}
		w.out = append(append(w.out, w.text[from:l.end]...), '\n')
	}
	w.pending = w.pending[:0]
	w.text = w.text[:0]
}

func (w *lineWriter) pad(n int) {
	for range n {
		w.out = append(w.out, ' ')
	}
}

// align pads one cell to the same column in each run of lines that have it.
func align(lines []line, cellOf func(*line) *cell) {
	for start := 0; start < len(lines); start++ {
		end := start
		widest := 0
		for ; end < len(lines) && cellOf(&lines[end]).offset != 0; end++ {
			widest = max(widest, lines[end].indent+cellOf(&lines[end]).column)
		}
		for ; start < end; start++ {
			c := cellOf(&lines[start])
			c.padding = widest - lines[start].indent - c.column
		}
	}
}

// columns returns the width of a token as fmt counts it.
func columns(text string) int {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf || text[i] == '\r' {
			return hclwrite.Tokens{{Bytes: []byte(text)}}.Columns()
		}
	}
	return len(text)
}

// textColumns is columns for the text of a string. HCL's scanner makes a token
// of each "$", "%" and escaped marker, so no character combines with those.
func textColumns(text string) int {
	width := 0
	for {
		start := strings.IndexAny(text, "$%")
		if start < 0 {
			return width + columns(text)
		}
		end := start + 1
		if strings.HasPrefix(text[end:], "{~") {
			end += len("{~")
		} else if strings.HasPrefix(text[end:], "{") {
			end++
		}
		width = width + columns(text[:start]) + end - start
		text = text[end:]
	}
}
