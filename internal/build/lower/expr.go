package lower

import (
	"strings"
	"unicode/utf8"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/build/layout"
	"github.com/tfgo-dev/tfgo/internal/build/source"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
)

// width is where the default layout breaks a line.
const width = 100

// expr lowers an expression that starts near a column.
func (l *lowering) expr(n *expr.Node, lay *source.Node, column int) hclwrite.Expr {
	outer := lay
	if len(n.Args) > 0 && n.Kind != expr.Attr || n.Kind == expr.Tuple || n.Kind == expr.Object || strings.Contains(n.Text, "\n") {
		lay = lay.Resolve() // names are followed only where a layout could be gained
	}
	x := l.bare(n, lay, column)
	if n.Plaintext {
		x = l.allow(x)
	}
	if outer != nil && len(outer.Parens) > 0 && !l.isStatic(n) {
		for _, p := range outer.Parens {
			x = &hclwrite.Paren{Open: p.Open, X: x, Close: p.Close}
		}
	}
	return x
}

// allow exempts an expression from the check of secrets. That goes by identity,
// which Text lacks, so a literal becomes a template that prints the same.
func (l *lowering) allow(x hclwrite.Expr) hclwrite.Expr {
	if text, ok := x.(hclwrite.Text); ok {
		x = &hclwrite.Template{Parts: []hclwrite.Part{text}}
	}
	l.stack.plaintext[x] = true
	return x
}

func (l *lowering) bare(n *expr.Node, lay *source.Node, column int) hclwrite.Expr {
	if n.Kind == expr.Attr || n.Kind == expr.Splat || n.Kind == expr.For {
		if x := l.readOutputs(n, lay, column); x != nil {
			return x
		}
	}
	switch n.Kind {
	case expr.String, expr.Template, expr.TemplateIf, expr.TemplateFor, expr.Interp:
		return l.template(n, lay)
	case expr.Number:
		return &hclwrite.Number{Text: n.Text}
	case expr.Keyword, expr.Address, expr.Provider:
		return l.dotted(n.Text)
	case expr.Reference:
		return l.reference(n)
	case expr.Variable:
		return l.variable(n)
	case expr.Self:
		return l.self(n)
	case expr.Attr, expr.Index, expr.Splat:
		return l.steps(n, lay, column, nil)
	case expr.Tuple:
		return &hclwrite.Tuple{List: l.list(n, lay, column, layout.ListComma)}
	case expr.Object:
		return l.object(n, lay, column)
	case expr.Call:
		return l.call(n, lay, column)
	case expr.Operation, expr.Conditional:
		return l.operation(n, lay, column)
	case expr.For:
		return l.forExpr(n, lay, column)
	case expr.Raw:
		return l.raw(n)
	case expr.Type:
		c := typeContext{words: expr.FormWords(n.Texts)}
		if arguments := l.argumentsLayout(); arguments != nil {
			c.hints = arguments.Hints
		}
		return l.typeExpr(n.GoType, c)
	case expr.Spread:
		l.fail("tf.Spread has to be the last argument of a function; move it there")
	case expr.Where:
		l.fail("tf.Where has to be the result of a closure of tf.For, tf.ForMap or tf.ForGroups; use tf.If elsewhere")
	default:
		l.fail("%s", n.Text)
	}
	return syntax.Invalid
}

// text checks a literal string.
func (l *lowering) text(s string) string {
	l.notePasted(s)
	return l.checkText(s)
}

// checkText refuses text that cannot be written.
func (l *lowering) checkText(s string) string {
	switch {
	case !utf8.ValidString(s):
		l.fail("a string is not valid UTF-8, which Terraform demands; encode it, for instance as base64")
	case strings.Contains(s, expr.Placeholder):
		l.fail("%s", expr.Misuse)
	}
	return s
}

func (l *lowering) raw(n *expr.Node) hclwrite.Expr {
	for _, name := range n.Texts {
		l.protect(name, 0)
	}
	l.checkText(n.Text)
	return n.Syntax
}

func (l *lowering) call(n *expr.Node, lay *source.Node, column int) hclwrite.Expr {
	for part := range strings.SplitSeq(n.Text, "::") {
		if !language.IsIdentifier(part) {
			l.fail("%q is not the name of a function; %s", n.Text, language.NameRule)
		}
	}
	call := &hclwrite.Call{Name: l.functionName(n)}
	if last := len(n.Args) - 1; last >= 0 && n.Args[last].Kind == expr.Spread {
		call.Expand = true
		n = expr.New(expr.Call, n.Text, append(n.Args[:last:last], n.Args[last].Args[0])...)
	}
	call.List = l.list(n, lay, column, layout.CallComma)
	return call
}

// operation lowers an operator or a conditional. The line breaks after the
// opening and before the closing bracket of its Go call are those of parentheses.
func (l *lowering) operation(n *expr.Node, lay *source.Node, column int) hclwrite.Expr {
	if !lay.Is(source.Call, len(n.Args)) {
		lay = nil
		if len(n.Args) > 1 && column+n.Width() > width && (n.Kind == expr.Conditional || n.Text == "&&" || n.Text == "||") {
			lay = broken(len(n.Args))
		}
	}
	operands := make([]hclwrite.Operand, len(n.Args))
	for i, arg := range n.Args {
		item := lay.Item(i)
		place := operatorPlace(lay.StyleWith(item.Hints), n.Kind)
		operands[i] = hclwrite.Operand{Before: item.Before, Place: place, X: l.expr(arg, item.Value, indented(column))}
	}
	var x hclwrite.Expr
	switch {
	case n.Kind == expr.Conditional:
		x = &hclwrite.Conditional{Cond: operands[0].X, Then: operands[1], Else: operands[2]}
	case len(operands) == 1:
		x = &hclwrite.Unary{Op: n.Text, X: operands[0].X}
	default:
		x = &hclwrite.Binary{Op: n.Text, Operands: operands}
	}
	if lay != nil && len(operands[0].Before)+len(lay.Close) > 0 {
		return &hclwrite.Paren{Open: operands[0].Before, X: x, Close: lay.Close}
	}
	return x
}

// operatorPlace returns where a style puts the operators of a kind of expression.
func operatorPlace(style layout.Style, kind expr.Kind) hclwrite.Place {
	switch {
	case style.Has(layout.Alone):
		return hclwrite.Alone
	case kind == expr.Conditional && !style.Has(layout.Trailing), kind != expr.Conditional && style.Has(layout.Leading):
		return hclwrite.Leading
	}
	return hclwrite.Trailing
}

// broken returns the layout that gives each of n items a line.
func broken(n int) *source.Node {
	lay := &source.Node{Items: make([]source.Item, n), Close: hclwrite.LineBreak, Style: layout.Default}
	for i := range lay.Items {
		lay.Items[i].Before = hclwrite.LineBreak
	}
	return lay
}

// indented estimates the column of what is nested in something near a column.
func indented(column int) int { return min(column, 12) + 2 }
