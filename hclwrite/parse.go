package hclwrite

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	hashicorp "github.com/hashicorp/hcl/v2/hclwrite"

	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
)

// Parse reads a file in native syntax. Every comment is in one of the gaps.
func Parse(src []byte, filename string) (*Body, error) {
	body, tokens, err := hclfile.Parse(src, filename)
	if err != nil {
		return nil, err
	}
	if bytes.Contains(src, []byte("<<-")) {
		// The indent of a heredoc is measured against the lines as fmt indents them.
		src = hashicorp.Format(src)
		if body, tokens, err = hclfile.Parse(src, filename); err != nil {
			return nil, err
		}
	}
	r := reader{filename: filename, src: src, tokens: tokens}
	return r.body(body, 0, len(src)), nil
}

// ParseExpression reads one expression, and lists the references in it.
func ParseExpression(src, filename string) (Expr, []hcl.Traversal, error) {
	text := []byte(src + "\n") // a heredoc ends with its line
	parsed, err := hclfile.ParseExpression(text, filename)
	if err != nil {
		return nil, nil, err
	}
	tokens, _ := hclsyntax.LexExpression(text, filename, hcl.InitialPos)
	r := reader{src: text, tokens: tokens}
	return r.expr(parsed), parsed.Variables(), nil
}

// ParseTemplate reads a template that has no quotes around it, as in a .tf.json file.
func ParseTemplate(src, filename string) (Expr, error) {
	parsed, err := hclfile.ParseTemplate([]byte(src), filename)
	if err != nil {
		return nil, err
	}
	r := reader{src: []byte(src), bare: parsed}
	return r.expr(parsed), nil
}

// A reader visits the syntax in the order of the source.
type reader struct {
	filename string
	src      []byte
	tokens   hclsyntax.Tokens
	next     int                  // the first token that no gap has passed
	strays   Gap                  // comments from places that have no gap
	bare     hclsyntax.Expression // a template whose text is not an opening quote
}

func (r *reader) body(b *hclsyntax.Body, from, to int) *Body {
	nodes := make([]hclsyntax.Node, 0, len(b.Attributes)+len(b.Blocks))
	for _, attribute := range b.Attributes {
		nodes = append(nodes, attribute)
	}
	for _, block := range b.Blocks {
		nodes = append(nodes, block)
	}
	slices.SortFunc(nodes, func(a, b hclsyntax.Node) int { return cmp.Compare(start(a), start(b)) })

	body := &Body{Items: make([]Item, len(nodes))}
	for i, node := range nodes {
		item := &body.Items[i]
		item.Before = r.withStrays(r.gap(from, start(node)))
		item.File = r.filename
		item.Source = node.Range().Start.Line
		from = end(node)
		switch node := node.(type) {
		case *hclsyntax.Attribute:
			item.Name = node.Name
			item.Value = r.expr(node.Expr)
		case *hclsyntax.Block:
			item.Name = node.Type
			item.Labels = node.Labels
			item.Body = r.body(node.Body, node.OpenBraceRange.End.Byte, node.CloseBraceRange.Start.Byte)
			item.Inline = len(item.Body.Items) == 1 && !item.Body.Items[0].Before.Breaks()
		}
	}
	body.Close = r.withStrays(r.gap(from, to))
	return body
}

func start(n hclsyntax.Node) int { return n.Range().Start.Byte }
func end(n hclsyntax.Node) int   { return n.Range().End.Byte }
