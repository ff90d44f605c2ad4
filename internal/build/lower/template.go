package lower

import (
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/build/layout"
	"github.com/tfgo-dev/tfgo/internal/build/source"
)

// template lowers a literal string, or one that is put together.
func (l *lowering) template(n *expr.Node, lay *source.Node) hclwrite.Expr {
	text := lay
	if lay != nil && lay.Name == "Sprintf" {
		text = lay.Item(0).Value.Resolve()
		if n.Kind != expr.Template {
			lay = lay.Item(1).Value // the format added nothing to its argument
		}
	}
	var heredoc *hclwrite.Heredoc
	if text != nil && text.Kind == source.String {
		heredoc = text.Heredoc
	} else if lines(n) > 1 {
		heredoc = &layout.DefaultHeredoc
	}
	if n.Kind == expr.String && heredoc == nil {
		return hclwrite.Text(l.text(n.Text))
	}
	if n.Kind == expr.Interp {
		heredoc = nil
	}
	return &hclwrite.Template{Parts: l.parts(nil, n, lay), Heredoc: heredoc}
}

// lines counts the line ends in the text of a string.
func lines(n *expr.Node) int {
	count := 0
	n.Walk(func(part *expr.Node) bool {
		switch part.Kind {
		case expr.String:
			count += strings.Count(part.Text, "\n")
		case expr.Template:
			count += strings.Count(strings.Join(part.Texts, ""), "\n")
		}
		return part.Kind == expr.Template || part.Kind == expr.TemplateIf || part.Kind == expr.TemplateFor
	})
	return count
}

// parts appends what a value adds to a template. Literals and other templates
// merge into it.
func (l *lowering) parts(out []hclwrite.Part, n *expr.Node, outer *source.Node) []hclwrite.Part {
	if text, ok := n.AsText(); ok {
		return append(out, hclwrite.Text(l.text(text)))
	}
	lay := outer
	if n.Kind != expr.Attr && len(n.Args) > 0 {
		lay = lay.Resolve()
	}
	switch n.Kind {
	case expr.Template:
		lay = callLayout(lay, len(n.Args)+1)
		for i, arg := range n.Args {
			out = l.parts(append(out, hclwrite.Text(l.text(n.Texts[i]))), arg, lay.Item(i+1).Value)
		}
		return append(out, hclwrite.Text(l.text(n.Texts[len(n.Args)])))
	case expr.TemplateIf:
		lay = callLayout(lay, len(n.Args))
		directive := &hclwrite.IfDirective{Cond: l.expr(n.Args[0], lay.Item(0).Value, 0), Then: l.parts(nil, n.Args[1], lay.Item(1).Value)}
		if len(n.Args) == 3 {
			directive.Else = l.parts(nil, n.Args[2], lay.Item(2).Value)
		}
		return append(out, directive)
	case expr.TemplateFor:
		directive := &hclwrite.ForDirective{}
		directive.Loop = l.loop(n, callLayout(lay, 2), 0, func(closure *source.Node) {
			directive.Body = l.parts(nil, n.Args[1], closure.Item(0).Value)
		})
		return append(out, directive)
	case expr.Interp:
		interpolation := &hclwrite.Interpolation{}
		lay = callLayout(lay, 1)
		if lay != nil {
			interpolation.Open = lay.Items[0].Before
			interpolation.Close = lay.Close
		}
		interpolation.X = l.expr(n.Args[0], lay.Item(0).Value, 0)
		return append(out, interpolation)
	}
	return append(out, &hclwrite.Interpolation{X: l.expr(n, outer, 0)})
}

// callLayout returns a layout if it is that of a call with so many arguments.
func callLayout(lay *source.Node, args int) *source.Node {
	if lay.Is(source.Call, args) {
		return lay
	}
	return nil
}
