package gocode

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/layout"
)

// String returns a string literal on one line.
func String(text string) Text {
	if strings.ContainsAny(text, `"\`) && !strings.ContainsFunc(text, needsEscape) && !strings.ContainsAny(text, "\n\t") {
		return Text("`" + text + "`")
	}
	return Text(strconv.Quote(text))
}

// needsEscape reports whether a raw string cannot hold a character, or would hide it.
func needsEscape(r rune) bool {
	return r == '`' || !unicode.IsGraphic(r) && r != '\n' && r != '\t'
}

// heredoc returns a string literal that is written as the given heredoc.
func (p *printer) heredoc(text string, h hclwrite.Heredoc) string {
	var pieces []string
	spansLines := false
	if strings.Contains(text, "\r\n") {
		for line := range strings.Lines(text) {
			pieces = append(pieces, "\n"+strconv.Quote(line))
		}
		pieces[0] = pieces[0][1:]
		text = ""
	}
	for text != "" || len(pieces) == 0 {
		plain := strings.IndexFunc(text, needsEscape)
		if plain < 0 {
			plain = len(text)
		}
		rest := strings.TrimLeftFunc(text[plain:], needsEscape)
		if plain > 0 || text == "" {
			pieces = append(pieces, "`"+text[:plain]+"`")
			spansLines = spansLines || strings.Contains(text[:plain], "\n")
		}
		if escaped := text[plain : len(text)-len(rest)]; escaped != "" {
			pieces = append(pieces, strconv.Quote(escaped))
		}
		text = rest
	}
	// go generate runs what it finds at the start of any line, even inside a string.
	literal := strings.ReplaceAll(strings.Join(pieces, " + "), "\n//go:", "\n/` + `/go:")
	if p.noHints || spansLines && h == layout.DefaultHeredoc {
		return literal
	}
	return "/*" + layout.HintPrefix + layout.HeredocHint(h) + "*/ " + literal
}

// prose writes a string, in several literals if it is too long for its line.
func (p *printer) prose(text string) {
	const leastPiece, leastRest = 40, 4
	outer := p.indent
	for len(text) > leastPiece && p.column+len(text)+len(`"",`) > lineWidth {
		limit := min(max(lineWidth-p.column-len(`"" +`), leastPiece), len(text))
		end := strings.LastIndexByte(text[:limit], ' ') + 1
		if end < leastPiece/2 {
			end = limit + strings.IndexByte(text[limit:], ' ') + 1
		}
		if text == "" || end == limit && text[end-1] != ' ' || len(text)-end < leastRest {
			break
		}
		p.write(string(String(text[:end])) + " +")
		p.indent = outer + 1
		text = text[end:]
		p.newline()
	}
	p.write(string(String(text)))
	p.indent = outer
}

// Comment returns a text as comment lines of a readable width, which no tool takes for an instruction.
func Comment(text string) Text {
	var out strings.Builder
	line := "//"
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsGraphic(r) }) {
		if len(line)+len(word) > commentWidth && line != "//" {
			out.WriteString(line + "\n")
			line = "//"
		}
		if line == "//" && layout.IsDirective("// "+word) {
			word = strconv.Quote(word)
		}
		line += " " + word
	}
	if line != "//" {
		out.WriteString(line + "\n")
	}
	return Text(out.String())
}
