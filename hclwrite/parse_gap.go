package hclwrite

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// at returns the index of the first token that starts at or after an offset.
func (r *reader) at(offset int) int {
	i, _ := slices.BinarySearchFunc(r.tokens, offset, func(t hclsyntax.Token, offset int) int {
		return cmp.Compare(t.Range.Start.Byte, offset)
	})
	return i
}

// gap returns the line ends and comments between two offsets. Comments that it
// passes on the way there become strays.
func (r *reader) gap(from, to int) Gap {
	var g Gap
	for ; r.next < len(r.tokens) && r.tokens[r.next].Range.Start.Byte < to; r.next++ {
		token := r.tokens[r.next]
		inside := token.Range.Start.Byte >= from
		switch {
		case token.Type == hclsyntax.TokenNewline && inside:
			g = append(g, Newline)
		case token.Type == hclsyntax.TokenComment:
			text := strings.ReplaceAll(string(token.Bytes), "\r\n", "\n")
			text, endsLine := strings.CutSuffix(text, "\n")
			if !inside {
				r.strays = append(r.strays, text, Newline)
				continue
			}
			g = append(g, text)
			if endsLine {
				g = append(g, Newline)
			}
		}
	}
	return g
}

// withStrays adds the stray comments to a gap of a body, each on its own line.
func (r *reader) withStrays(g Gap) Gap {
	if len(r.strays) == 0 {
		return g
	}
	trailing, rest := g.Split()
	if len(rest) > 0 {
		rest = rest[1:]
	}
	g = slices.Concat(trailing, LineBreak, r.strays, rest)
	r.strays = nil
	return g
}

// find returns the offset of the first token between two offsets that is not a
// comment or a line end, and that token's type.
func (r *reader) find(from, to int) (int, hclsyntax.TokenType) {
	for _, token := range r.tokens[r.at(from):r.at(to)] {
		if !isTrivia(token) {
			return token.Range.Start.Byte, token.Type
		}
	}
	return to, hclsyntax.TokenNil
}

// triviaBefore returns where the comments and line ends before an offset start.
func (r *reader) triviaBefore(offset int) int {
	for i := r.at(offset) - 1; i >= 0 && isTrivia(r.tokens[i]); i-- {
		offset = r.tokens[i].Range.Start.Byte
	}
	return offset
}

func isTrivia(t hclsyntax.Token) bool {
	return t.Type == hclsyntax.TokenNewline || t.Type == hclsyntax.TokenComment
}

// separator returns the gap around a comma or an operator, what the separator
// is, and where it stands.
func (r *reader) separator(from, to int) (Gap, hclsyntax.TokenType, Place) {
	offset, found := r.find(from, to)
	before, after := r.gap(from, offset), r.gap(offset, to)
	if i := r.at(from); found != hclsyntax.TokenNil && r.tokens[i-1].Type == hclsyntax.TokenCHeredoc {
		before = before[1:] // the printer ends the line of a heredoc's marker
	}
	switch {
	case found == hclsyntax.TokenNil || !before.Breaks():
		return before.Then(after), found, Trailing
	case len(after) > 0 && after[0] == Newline:
		return before.Then(after[1:]), found, Alone
	}
	return before.Then(after), found, Leading
}
