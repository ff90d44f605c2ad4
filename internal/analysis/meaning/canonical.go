package meaning

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
)

var operators = map[*hclsyntax.Operation]string{
	hclsyntax.OpLogicalOr: "||", hclsyntax.OpLogicalAnd: "&&", hclsyntax.OpLogicalNot: "!",
	hclsyntax.OpEqual: "==", hclsyntax.OpNotEqual: "!=",
	hclsyntax.OpGreaterThan: ">", hclsyntax.OpGreaterThanOrEqual: ">=",
	hclsyntax.OpLessThan: "<", hclsyntax.OpLessThanOrEqual: "<=",
	hclsyntax.OpAdd: "+", hclsyntax.OpSubtract: "-", hclsyntax.OpNegate: "-",
	hclsyntax.OpMultiply: "*", hclsyntax.OpDivide: "/", hclsyntax.OpModulo: "%",
}

// A writer spells expressions in a canonical form, in which two of them have
// the same text only if they mean the same. Compound forms are lists such as
// (+ a b), steps follow their operand, and a loop variable is a number.
type writer struct {
	text   []byte
	levels map[string][]int // the loop variables in scope, innermost last
	depth  int
}

// canonical returns text that is valid until the next call.
func (w *writer) canonical(expr hclsyntax.Expression, where position) []byte {
	w.text = w.text[:0]
	if where == variableType {
		expr, where = modernType(expr), written
	}
	w.expression(expr, where)
	return w.text
}

func modernType(expr hclsyntax.Expression) hclsyntax.Expression {
	old := hcl.ExprAsKeyword(expr)
	if text, ok := quoted(expr); ok {
		old = strconv.Quote(text)
	}
	if text, ok := modernTypes[old]; ok {
		expr, _ = hclfile.ParseExpression([]byte(text), "") // every entry parses
	}
	return expr
}

// quoted returns the text of a string with no interpolation.
func quoted(expr hclsyntax.Expression) (string, bool) {
	if template, ok := expr.(*hclsyntax.TemplateExpr); ok && template.IsStringLiteral() {
		return literalText(template)
	}
	return "", false
}

// unquote returns the reference that a string spells, or else the expression.
func unquote(expr hclsyntax.Expression) hclsyntax.Expression {
	if text, ok := quoted(expr); ok {
		inner, _ := hclfile.ParseExpression([]byte(text), "")
		if reference, ok := inner.(*hclsyntax.ScopeTraversalExpr); ok {
			return reference
		}
	}
	return expr
}

// bind brings a loop variable into scope, until the returned function is called.
func (w *writer) bind(name string) func() {
	if w.levels == nil {
		w.levels = map[string][]int{}
	}
	w.depth++
	w.levels[name] = append(w.levels[name], w.depth)
	return func() {
		w.depth--
		w.levels[name] = w.levels[name][:len(w.levels[name])-1]
	}
}

func (w *writer) write(text string) { w.text = append(w.text, text...) }

func (w *writer) quote(text string) { w.text = strconv.AppendQuote(w.text, cty.NormalizeString(text)) }

// list writes (head operand...).
func (w *writer) list(head string, where position, operands ...hclsyntax.Expression) {
	w.write("(" + head)
	for _, operand := range operands {
		w.write(" ")
		w.expression(operand, where)
	}
	w.write(")")
}

func (w *writer) expression(expr hclsyntax.Expression, where position) {
	switch where {
	case ordinary:
		expr = unwrap(expr)
	case quotable, attributePath:
		expr = unquote(expr)
	}
	switch e := expr.(type) {
	case nil:
		w.write("<none>")
	case *hclsyntax.ParenthesesExpr:
		w.list("parentheses", where, e.Expression)
	case *hclsyntax.TemplateWrapExpr:
		w.list("interpolation", where, e.Wrapped)
	case *hclsyntax.LiteralValueExpr:
		w.literal(e.Val)
	case *hclsyntax.TemplateExpr:
		w.template(e)
	case *hclsyntax.TemplateJoinExpr:
		w.list("join", ordinary, e.Tuple)
	case *hclsyntax.ScopeTraversalExpr:
		w.reference(e.Traversal, where)
	case *hclsyntax.RelativeTraversalExpr:
		if start, ok := unwrap(e.Source).(*hclsyntax.ScopeTraversalExpr); ok && where == ordinary {
			w.reference(hcl.TraversalJoin(start.Traversal, e.Traversal), where)
		} else {
			w.expression(e.Source, where)
			w.steps(e.Traversal, 0, where)
		}
	case *hclsyntax.IndexExpr:
		w.expression(e.Collection, where)
		w.write("[")
		w.expression(e.Key, ordinary)
		w.write("]")
	case *hclsyntax.SplatExpr:
		w.list("splat", where, e.Source, e.Each)
	case *hclsyntax.AnonSymbolExpr:
		w.write("<element>")
	case *hclsyntax.UnaryOpExpr:
		w.list(operators[e.Op], ordinary, e.Val)
	case *hclsyntax.BinaryOpExpr:
		w.list(operators[e.Op], ordinary, e.LHS, e.RHS)
	case *hclsyntax.ConditionalExpr:
		w.list("if", ordinary, e.Condition, e.TrueResult, e.FalseResult)
	case *hclsyntax.TupleConsExpr:
		w.list("tuple", where, e.Exprs...)
	case *hclsyntax.ObjectConsExpr:
		w.object(e, where)
	case *hclsyntax.FunctionCallExpr:
		w.call(e, where)
	case *hclsyntax.ForExpr:
		w.loop(e)
	default: // a form newer than this package equals nothing but itself
		w.write(fmt.Sprintf("<%p>", e))
	}
}

func (w *writer) literal(value cty.Value) {
	switch {
	case value.IsNull():
		w.write("<null>")
	case value.Type() == cty.String:
		w.quote(value.AsString())
	case value.Type() == cty.Number:
		w.write("<" + value.AsBigFloat().Text('p', 0) + ">")
	default:
		w.write("<" + strconv.FormatBool(value.True()) + ">")
	}
}

func (w *writer) reference(traversal hcl.Traversal, where position) {
	root, fixed := traversal.RootName(), 0
	if levels := w.levels[root]; len(levels) > 0 && where == ordinary {
		w.write("#" + strconv.Itoa(levels[len(levels)-1]))
	} else {
		w.write(root)
		fixed = addressSteps(root)
	}
	w.steps(traversal[1:], fixed, where)
}

// steps writes attributes as indexes where the two are alike, which the first
// fixed steps of a reference are not.
func (w *writer) steps(steps hcl.Traversal, fixed int, where position) {
	for i, step := range steps {
		attribute, isAttribute := step.(hcl.TraverseAttr)
		if isAttribute && where != attributePath && (where != ordinary || i < fixed) {
			w.write("." + attribute.Name)
			continue
		}
		w.write("[")
		if isAttribute {
			w.quote(attribute.Name)
		} else {
			w.literal(step.(hcl.TraverseIndex).Key)
		}
		w.write("]")
	}
}

// template joins literal parts, however they were split, quoted or nested.
func (w *writer) template(template *hclsyntax.TemplateExpr) {
	var pending strings.Builder
	computed := false
	var add func(parts []hclsyntax.Expression)
	add = func(parts []hclsyntax.Expression) {
		for _, part := range parts {
			if nested, ok := unwrap(part).(*hclsyntax.TemplateExpr); ok {
				add(nested.Parts)
			} else if text, ok := literalText(part); ok {
				pending.WriteString(text)
			} else {
				if !computed {
					w.write("(template ")
					computed = true
				}
				w.quote(pending.String())
				pending.Reset()
				w.list("insert", ordinary, part)
			}
		}
	}
	add(template.Parts)
	w.quote(pending.String())
	if computed {
		w.write(")")
	}
}

// object sorts each run of literal keys. A computed key may equal any other,
// and the last of equal keys wins, so nothing moves past one.
func (w *writer) object(object *hclsyntax.ObjectConsExpr, where position) {
	type entry struct {
		key   string
		value hclsyntax.Expression
	}
	var run []entry
	endRun := func() {
		slices.SortStableFunc(run, func(a, b entry) int { return strings.Compare(a.key, b.key) })
		for _, e := range run {
			w.list(strconv.Quote(e.key), where, e.value)
		}
		run = run[:0]
	}
	w.write("(object ")
	for _, item := range object.Items {
		key := item.KeyExpr.(*hclsyntax.ObjectConsKeyExpr)
		if where != ordinary {
			run = append(run, entry{string(new(writer).canonical(key.Wrapped, where)), item.ValueExpr})
		} else if text, ok := literalKey(key); ok {
			run = append(run, entry{text, item.ValueExpr})
		} else {
			endRun()
			head := "computed"
			if _, bare := key.Wrapped.(*hclsyntax.ScopeTraversalExpr); bare && !key.ForceNonLiteral {
				head = "ambiguous" // { a.b = 1 } is an error
			}
			w.list(head, ordinary, key.Wrapped, item.ValueExpr)
		}
	}
	endRun()
	w.write(")")
}

func (w *writer) call(call *hclsyntax.FunctionCallExpr, where position) {
	name := call.Name
	if short, ok := strings.CutPrefix(name, "core::"); ok && where == ordinary && !strings.Contains(short, ":") {
		name = short
	}
	w.write("(call " + name)
	for i, argument := range call.Args {
		w.write(" ")
		switch {
		case i == 1 && name == "optional": // the default of an attribute's type
			w.expression(argument, ordinary)
		case i == 1 && name == "convert":
			w.expression(argument, written)
		default:
			w.expression(argument, where)
		}
	}
	if call.ExpandFinal {
		w.write(" ...")
	}
	w.write(")")
}

func (w *writer) loop(loop *hclsyntax.ForExpr) {
	w.write("(for ")
	w.expression(loop.CollExpr, ordinary)
	defer w.bind(loop.KeyVar)()
	defer w.bind(loop.ValVar)()
	head := "yield"
	if loop.Group {
		head = "group"
	}
	w.list(head, ordinary, loop.KeyExpr, loop.ValExpr, loop.CondExpr)
	w.write(")")
}
