package hclwrite_test

import (
	"fmt"
	"strings"

	"pgregory.net/rapid"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/dev/hcltest"
)

// A generator makes document trees. With each tree it returns the same in the
// dullest HCL: no gaps, everything in parentheses, every character escaped.
type generator struct {
	*rapid.T
	comments []string
}

func (g *generator) flip() bool { return hcltest.Pick(g.T, false, true) }
func (g *generator) few() int   { return hcltest.Pick(g.T, 0, 1, 2, 3) }

func (g *generator) name() string {
	return hcltest.Pick(g.T, "a", "long_name", "in", "if", "e1", "e-1", "x-y", "\u540d\u524d")
}

func (g *generator) gap() hclwrite.Gap {
	var gap hclwrite.Gap
	for range hcltest.Pick(g.T, 0, 0, 0, 1, 1, 2, 3) {
		if !g.flip() {
			gap = append(gap, hclwrite.Newline)
			continue
		}
		comment := hcltest.Comment().Draw(g.T, "comment")
		gap, g.comments = append(gap, comment), append(g.comments, comment)
	}
	return gap
}

func (g *generator) body(depth int) (*hclwrite.Body, string) {
	body, plain := &hclwrite.Body{Close: g.gap()}, ""
	for i := range g.few() {
		item, inner := hclwrite.Item{Before: g.gap(), Name: fmt.Sprint(g.name(), i), Inline: g.flip()}, ""
		if depth > 0 && g.few() == 3 {
			item.Body, inner = g.body(depth - 1)
			plain += item.Name + " {\n" + inner + "}\n"
		} else {
			item.Value, inner = g.expr(g.few())
			plain += item.Name + " = " + inner + "\n"
		}
		body.Items = append(body.Items, item)
	}
	return body, plain
}

func (g *generator) expr(depth int) (hclwrite.Expr, string) {
	forms := []func(int) (hclwrite.Expr, string){
		g.leaf, g.template, g.paren, g.tuple, g.call, g.object, g.steps, g.steps, g.unary, g.binary, g.conditional, g.forExpr,
	}
	if depth <= 0 {
		forms = forms[:1]
	}
	x, plain := hcltest.Pick(g.T, forms...)(depth - 1)
	return x, "(" + plain + ")"
}

func (g *generator) leaf(int) (hclwrite.Expr, string) {
	switch g.few() {
	case 1:
		number := hcltest.Pick(g.T, "0", "12", "-3", "1.50", "1e3")
		return &hclwrite.Number{Text: number}, number
	case 2:
		text := hcltest.Text().Draw(g.T, "text")
		return hclwrite.Text(text), `"` + escaped(text) + `"`
	case 3:
		return &hclwrite.Template{Parts: []hclwrite.Part{hclwrite.Text("a\n")}, Heredoc: &hclwrite.Heredoc{Flush: g.flip(), Indent: hclwrite.Auto}}, `"a\n"`
	}
	text := g.name()
	return name(text), text
}

func escaped(text string) string {
	var b strings.Builder
	for _, r := range text {
		fmt.Fprintf(&b, `\U%08x`, r)
	}
	return b.String()
}

func (g *generator) paren(depth int) (hclwrite.Expr, string) {
	x, plain := g.expr(depth)
	return &hclwrite.Paren{Open: g.gap(), X: x, Close: g.gap()}, plain
}

func (g *generator) elements(n, depth int) (elements []hclwrite.Element, plain []string) {
	for range n {
		x, text := g.expr(depth)
		elements, plain = append(elements, hclwrite.Element{Before: g.gap(), X: x}), append(plain, text)
	}
	return elements, plain
}

func (g *generator) place() hclwrite.Place {
	return hcltest.Pick(g.T, hclwrite.Trailing, hclwrite.Leading, hclwrite.Alone)
}

func (g *generator) operands(n, depth int) (operands []hclwrite.Operand, plain []string) {
	elements, plain := g.elements(n, depth)
	for _, e := range elements {
		operands = append(operands, hclwrite.Operand{Before: e.Before, Place: g.place(), X: e.X})
	}
	return operands, plain
}

func (g *generator) list(depth int) (hclwrite.List, string) {
	elements, plain := g.elements(g.few(), depth)
	return hclwrite.List{Elements: elements, Close: g.gap(), Comma: g.flip()}, strings.Join(plain, ", ")
}

func (g *generator) tuple(depth int) (hclwrite.Expr, string) {
	list, plain := g.list(depth)
	return &hclwrite.Tuple{List: list}, "[" + plain + "]"
}

func (g *generator) call(depth int) (hclwrite.Expr, string) {
	list, plain := g.list(depth)
	call := &hclwrite.Call{Name: hcltest.Pick(g.T, "f", "provider::p::f"), List: list, Expand: plain != "" && g.flip()}
	if call.Expand {
		plain += "..."
	}
	return call, call.Name + "(" + plain + ")"
}

func (g *generator) object(depth int) (hclwrite.Expr, string) {
	object, plain := &hclwrite.Object{Close: g.gap(), Comma: g.flip()}, ""
	for range g.few() {
		key, keyText := g.expr(depth)
		if _, bare := key.(*hclwrite.Name); bare {
			word := hcltest.Pick(g.T, "k", "for", "null", "in", "longer")
			key, keyText = name(word), `"`+word+`"`
		} else {
			key = &hclwrite.Paren{X: key}
		}
		value, valueText := g.expr(depth)
		object.Entries = append(object.Entries, hclwrite.Entry{Before: g.gap(), Key: key, Value: value, Comma: g.flip(), Colon: g.flip()})
		plain += keyText + " = " + valueText + ", "
	}
	return object, "{" + plain + "}"
}

func (g *generator) steps(depth int) (hclwrite.Expr, string) {
	x, plain := g.expr(depth)
	for range 1 + g.few() {
		x, plain = g.step(x, plain, depth, true)
		plain = "(" + plain + ")"
	}
	return x, plain
}

func (g *generator) step(x hclwrite.Expr, plain string, depth int, maySplat bool) (hclwrite.Expr, string) {
	switch choice := g.few(); {
	case choice == 1:
		return &hclwrite.Index{X: x, Key: &hclwrite.Number{Text: "0"}, Legacy: g.flip()}, plain + "[0]"
	case choice == 2:
		key, text := g.expr(depth)
		return &hclwrite.Index{X: x, Open: g.gap(), Key: key, Close: g.gap(), Legacy: g.flip()}, plain + "[" + text + "]"
	case choice == 3 && maySplat:
		splat, plain := &hclwrite.Splat{X: x, Legacy: g.flip()}, plain+"[*]"
		for left := g.few(); left > 0; left-- {
			splat.Each, plain = g.step(splat.Each, plain, depth, left == 1)
		}
		return splat, plain
	}
	attribute := g.name()
	return &hclwrite.Attr{X: x, Name: attribute}, plain + "." + attribute
}

func (g *generator) unary(depth int) (hclwrite.Expr, string) {
	op := hcltest.Pick(g.T, "!", "-")
	x, plain := g.expr(depth)
	return &hclwrite.Unary{Op: op, X: x}, op + plain
}

func (g *generator) binary(depth int) (hclwrite.Expr, string) {
	op := hcltest.Pick(g.T, "+", "-", "*", "/", "%", "==", "!=", "<", ">=", "&&", "||")
	first, firstText := g.expr(depth)
	rest, plain := g.operands(hcltest.Pick(g.T, 1, 2), depth)
	operands := append([]hclwrite.Operand{{X: first}}, rest...)
	return &hclwrite.Binary{Op: op, Operands: operands}, firstText + " " + op + " " + strings.Join(plain, " "+op+" ")
}

func (g *generator) conditional(depth int) (hclwrite.Expr, string) {
	cond, condText := g.expr(depth)
	results, plain := g.operands(2, depth)
	return &hclwrite.Conditional{Cond: cond, Then: results[0], Else: results[1]}, condText + " ? " + plain[0] + " : " + plain[1]
}

func (g *generator) loop(depth int) (hclwrite.Loop, string) {
	collection, plain := g.expr(depth)
	if g.flip() {
		return hclwrite.Loop{KeyVar: name("k"), ValueVar: name("a"), Collection: collection}, "for k, a in " + plain
	}
	return hclwrite.Loop{ValueVar: name("a"), Collection: collection}, "for a in " + plain
}

func (g *generator) forExpr(depth int) (hclwrite.Expr, string) {
	f := &hclwrite.For{Open: g.gap(), Result: g.gap(), Close: g.gap(), Colon: g.place(), BreakIn: g.flip()}
	var head, key, value, tail string
	f.Loop, head = g.loop(depth)
	f.Value, value = g.expr(depth)
	if g.flip() {
		f.If, tail = g.expr(depth)
		f.BeforeIf, tail = g.gap(), " if "+tail
	}
	if !g.flip() {
		return f, "[" + head + " : " + value + tail + "]"
	}
	f.Key, key = g.expr(depth)
	if f.BeforeValue, f.Group = g.gap(), g.flip(); f.Group {
		value += "..."
	}
	return f, "{" + head + " : " + key + " => " + value + tail + "}"
}

func (g *generator) template(depth int) (hclwrite.Expr, string) {
	parts, plain := g.parts(depth)
	return &hclwrite.Template{Parts: parts, Heredoc: layoutChoice(rapid.Uint8().Draw(g.T, "layout")).heredoc()}, `"` + plain + `"`
}

func (g *generator) parts(depth int) (parts []hclwrite.Part, plain string) {
	for range 1 + g.few() {
		switch choice := g.few(); {
		case choice == 1:
			x, text := g.expr(depth)
			parts, plain = append(parts, &hclwrite.Interpolation{Open: g.gap(), X: x, Close: g.gap()}), plain+"${"+text+"}"
		case choice == 2 && depth >= 0:
			cond, condText := g.expr(depth)
			then, thenText := g.parts(depth - 1)
			parts, plain = append(parts, &hclwrite.IfDirective{Cond: cond, Then: then}), plain+"%{if "+condText+"}"+thenText+"%{endif}"
		case choice == 3 && depth >= 0:
			loop, head := g.loop(depth)
			body, bodyText := g.parts(depth - 1)
			parts, plain = append(parts, &hclwrite.ForDirective{Loop: loop, Body: body}), plain+"%{"+head+"}"+bodyText+"%{endfor}"
		default:
			text := hcltest.Pick(g.T, "a\n", " ", "\n", "  b", "\u00e9=")
			parts, plain = append(parts, hclwrite.Text(text)), plain+escaped(text)
		}
	}
	return parts, plain
}
