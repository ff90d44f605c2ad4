package hclwrite

import (
	"bytes"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

func (r *reader) template(e hclsyntax.Expression, parts []hclsyntax.Expression) Expr {
	t := &Template{Parts: r.parts(parts)}
	if e != r.bare && r.src[start(e)] == '<' && len(r.tokens) > 0 {
		t.Heredoc = r.heredoc(start(e), end(e))
	}
	if len(t.Parts) == 1 && t.Heredoc == nil {
		if text, ok := t.Parts[0].(Text); ok {
			return text
		}
	}
	return t
}

func (r *reader) parts(exprs []hclsyntax.Expression) []Part {
	parts := make([]Part, len(exprs))
	for i, e := range exprs {
		parts[i] = r.part(e)
	}
	return parts
}

func (r *reader) part(e hclsyntax.Expression) Part {
	switch e := e.(type) {
	case *hclsyntax.LiteralValueExpr:
		if e.Val.Type() == cty.String {
			return Text(e.Val.AsString())
		}
	case *hclsyntax.ConditionalExpr:
		if bytes.HasPrefix(r.src[start(e):], []byte("%{")) {
			return &IfDirective{Cond: r.expr(e.Condition), Then: r.branch(e.TrueResult), Else: r.branch(e.FalseResult)}
		}
	case *hclsyntax.TemplateJoinExpr:
		loop := e.Tuple.(*hclsyntax.ForExpr)
		return &ForDirective{Loop: r.loop(loop), Body: r.branch(loop.ValExpr)}
	}
	interpolation := &Interpolation{}
	interpolation.Open, interpolation.X, interpolation.Close = r.enclosed(e)
	return interpolation
}

// branch reads the body of a directive, which is nil if it is empty.
func (r *reader) branch(e hclsyntax.Expression) []Part {
	parts := r.parts(e.(*hclsyntax.TemplateExpr).Parts)
	if len(parts) == 1 && parts[0] == Text("") {
		return nil
	}
	return parts
}

func (r *reader) heredoc(from, to int) *Heredoc {
	tokens := r.tokens[r.at(from):r.at(to)]
	h := &Heredoc{}
	h.Marker, h.Flush = strings.CutPrefix(strings.TrimSpace(string(tokens[0].Bytes[len("<<"):])), "-")

	closing := indentOf(tokens[len(tokens)-1].Bytes)
	autoClose := 0
	h.Indent = Auto
	h.CloseIndent = len(closing)
	text := ""
	if h.Flush {
		autoClose = len(indentOf(r.src[bytes.LastIndexByte(r.src[:from], '\n')+1:]))
		text = sharedIndent(tokens[1 : len(tokens)-1])
		h.Indent = len(text)
	}
	h.Tabs = strings.Count(text+closing, "\t") > strings.Count(text+closing, " ")
	if !h.Tabs && h.CloseIndent == autoClose && (!h.Flush || h.Indent == autoClose+2) {
		h.Indent = Auto
		h.CloseIndent = Auto
	}
	return h
}

// sharedIndent returns the indent that "<<-" removes from the tokens of a heredoc.
func sharedIndent(tokens hclsyntax.Tokens) string {
	shortest := ""
	found := false
	depth := 0
	lineStart := true
	for i, token := range tokens {
		isText := depth == 0 && token.Type == hclsyntax.TokenStringLit
		blank := isText && len(bytes.TrimSpace(token.Bytes)) == 0
		endsLine := isText && bytes.HasSuffix(token.Bytes, []byte("\n"))
		if indent := indentOf(token.Bytes); lineStart && (!blank || !endsLine) && (!found || len(indent) < len(shortest)) {
			shortest, found = indent, true
		}
		lineStart = endsLine && (!blank || i == 0 || string(tokens[i-1].Bytes) != "~}")
		switch token.Type {
		case hclsyntax.TokenTemplateInterp, hclsyntax.TokenTemplateControl:
			depth++
		case hclsyntax.TokenTemplateSeqEnd:
			depth--
		}
	}
	return shortest
}

func indentOf(line []byte) string {
	return string(line[:len(line)-len(bytes.TrimLeft(line, " \t"))])
}
