package hclwrite

import (
	"fmt"
	"strings"
	"unicode"
)

// A segment is a piece of a flattened template: text, an interpolation, or one
// tag of a directive.
type segment struct {
	text    string
	write   func(p *Printer) // the inside of "${ }" or "%{ }"; nil for text
	tag     bool
	ownLine bool // in a heredoc, a tag that starts a line may also end it
}

// flatten appends the segments of some parts, joining adjacent text.
func flatten(out []segment, parts []Part) []segment {
	tag := func(body []Part, write func(*Printer)) {
		out = append(out, segment{write: write, tag: true, ownLine: body == nil || spansLines(body)})
		out = flatten(out, body)
	}
	word := func(text string) func(*Printer) { return func(p *Printer) { p.name(text) } }
	for _, part := range parts {
		switch part := part.(type) {
		case Text:
			if n := len(out); n > 0 && out[n-1].write == nil {
				out[n-1].text += string(part)
			} else if part != "" {
				out = append(out, segment{text: string(part)})
			}
		case *Interpolation:
			out = append(out, segment{write: func(p *Printer) { p.gap(part.Open); p.expr(part.X); p.gap(part.Close) }})
		case *IfDirective:
			tag(part.Then, func(p *Printer) { p.name("if"); p.expr(part.Cond) })
			if len(part.Else) > 0 {
				tag(part.Else, word("else"))
			}
			tag(nil, word("endif"))
		case *ForDirective:
			tag(part.Body, func(p *Printer) { p.loop(&part.Loop, false) })
			tag(nil, word("endfor"))
		}
	}
	return out
}

func spansLines(parts []Part) bool {
	for _, s := range flatten(nil, parts) {
		if strings.Contains(s.text, "\n") {
			return true
		}
	}
	return false
}

// protect moves a "$" or "%" that would escape the sequence after it into an
// interpolation of its own.
func protect(segments []segment) []segment {
	out := make([]segment, 0, len(segments))
	for i, s := range segments {
		if s.write != nil || i+1 == len(segments) || !strings.HasSuffix(s.text, segments[i+1].opener()[:1]) {
			out = append(out, s)
			continue
		}
		safe := strings.TrimRight(s.text, "$%")
		if safe != "" {
			out = append(out, segment{text: safe})
		}
		out = append(out, segment{write: func(p *Printer) { p.quoted(s.text[len(safe):]) }})
	}
	return out
}

func (s segment) opener() string {
	if s.tag {
		return "%{"
	}
	return "${"
}

func (p *Printer) sequence(s segment, closing string) {
	p.token(tokenOpenSequence, s.opener())
	s.write(p)
	p.token(tokenCloseSequence, closing)
}

func (p *Printer) template(t *Template) {
	segments := protect(flatten(nil, t.Parts))
	if t.Heredoc != nil && fitsHeredoc(segments) {
		p.heredoc(*t.Heredoc, segments)
		return
	}
	p.token(tokenOpenQuote, `"`)
	for _, s := range segments {
		switch {
		case s.write == nil:
			p.token(tokenText, escapeQuoted(s.text))
		case len(segments) == 1 && len(t.Parts) > 1:
			// Text that is empty still makes the result a string.
			p.sequence(s, "~}")
			p.token(tokenText, " ")
		default:
			p.sequence(s, "}")
		}
	}
	p.token(tokenCloseQuote, `"`)
}

func (p *Printer) quoted(text string) {
	p.token(tokenOpenQuote, `"`)
	p.token(tokenText, escapeQuoted(text))
	p.token(tokenCloseQuote, `"`)
}

// escapeMarkers keeps "${" and "%{" from starting a sequence.
func escapeMarkers(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "${", "$${"), "%{", "%%{")
}

func escapeQuoted(text string) string {
	plain := true
	for i := 0; plain && i < len(text); i++ {
		c := text[i]
		plain = c >= ' ' && c <= '~' && c != '"' && c != '\\' && c != '{'
	}
	if plain {
		return text
	}
	var b strings.Builder
	for _, r := range escapeMarkers(text) {
		switch {
		case shortEscapes[r] != "":
			b.WriteString(shortEscapes[r])
		case unicode.IsGraphic(r) || r == zeroWidthJoiner:
			b.WriteRune(r)
		case r <= 0xffff:
			fmt.Fprintf(&b, `\u%04x`, r)
		default:
			fmt.Fprintf(&b, `\U%08x`, r)
		}
	}
	return b.String()
}

const zeroWidthJoiner = '\u200d' // part of many emoji

var shortEscapes = map[rune]string{'\n': `\n`, '\r': `\r`, '\t': `\t`, '"': `\"`, '\\': `\\`}
