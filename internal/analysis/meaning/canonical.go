package meaning

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
	"github.com/tfgo-dev/tfgo/internal/model"
)

// A mode says which spellings of an expression are alike. In all but the
// ordinary one the engines look at the syntax, so parentheses and "${ }" count.
type mode uint8

const (
	ordinary      mode = iota // it is evaluated
	written                   // a keyword, type or address
	quotable                  // the same, and the engines also take it in quotes
	attributePath             // quotable, and a.b is a["b"]
)

func modeOf(construct *language.Construct) mode {
	switch reading := construct.Read(); {
	case !reading.IsStatic():
		return ordinary
	case reading == language.AttributePaths:
		return attributePath
	case construct.Quotable:
		return quotable
	default:
		return written
	}
}

// A writer spells an expression in a canonical form, in which two have the same
// text only if they mean the same. Compound forms are lists such as (+ a b),
// steps follow their operand, and a loop variable is a number.
type writer struct {
	text  []byte
	scope *model.Scope
}

func (w *writer) write(text string) { w.text = append(w.text, text...) }

func (w *writer) quote(text string) { w.text = strconv.AppendQuote(w.text, cty.NormalizeString(text)) }

// list writes (head operand...).
func (w *writer) list(head string, how mode, operands ...hclwrite.Expr) {
	w.write("(" + head)
	for _, operand := range operands {
		w.write(" ")
		w.expression(operand, how)
	}
	w.write(")")
}

func (w *writer) expression(x hclwrite.Expr, how mode) {
	switch how {
	case ordinary:
		x = syntax.Bare(x)
	case quotable, attributePath:
		x = syntax.Unquote(x)
	}
	switch x := x.(type) {
	case nil: // a part that a loop lacks, or the element of a splat
		w.write("<none>")
	case *hclwrite.Paren:
		w.list("parentheses", how, x.X)
	case hclwrite.Text:
		w.quote(string(x))
	case *hclwrite.Number:
		w.number(x)
	case *hclwrite.Template:
		w.template(x.Parts)
	case *hclwrite.Name:
		w.name(x, how)
	case *hclwrite.Attr, *hclwrite.Index:
		w.chain(x, how)
	case *hclwrite.Splat:
		w.list("splat", how, x.X, x.Each)
	case *hclwrite.Unary:
		w.list(x.Op, ordinary, x.X)
	case *hclwrite.Binary:
		w.binary(x)
	case *hclwrite.Conditional:
		w.list("if", ordinary, x.Cond, x.Then.X, x.Else.X)
	case *hclwrite.Tuple:
		elements, _ := syntax.Elements(x)
		w.list("tuple", how, elements...)
	case *hclwrite.Object:
		w.object(x, how)
	case *hclwrite.Call:
		w.call(x, how)
	case *hclwrite.For:
		w.loop(&x.Loop, func() { w.list(fmt.Sprint("yield ", x.Group), ordinary, x.Key, x.Value, x.If) })
	default: // a form newer than this package equals nothing but itself
		w.write(fmt.Sprintf("<%p>", x))
	}
}

func (w *writer) number(x *hclwrite.Number) {
	text := x.Text
	if value, err := cty.ParseNumberVal(text); err == nil {
		text = value.AsBigFloat().Text('p', 0)
	}
	w.write("<" + text + ">")
}

// binary writes a + b + c as (+ (+ a b) c).
func (w *writer) binary(x *hclwrite.Binary) {
	w.write(strings.Repeat("("+x.Op+" ", len(x.Operands)-1))
	w.expression(x.Operands[0].X, ordinary)
	for _, operand := range x.Operands[1:] {
		w.write(" ")
		w.expression(operand.X, ordinary)
		w.write(")")
	}
}

// template joins literal parts, however they were split, quoted or nested.
func (w *writer) template(parts []hclwrite.Part) {
	var pending strings.Builder
	isComputed := false
	startComputedPart := func() {
		if !isComputed {
			w.write("(template ")
			isComputed = true
		}
		w.quote(pending.String())
		pending.Reset()
	}
	for _, part := range flatten(parts) {
		switch part := part.(type) {
		case hclwrite.Text:
			pending.WriteString(string(part))
		case *hclwrite.Interpolation:
			startComputedPart()
			w.list("insert", ordinary, part.X)
		case *hclwrite.IfDirective:
			startComputedPart()
			w.list("choose", ordinary, part.Cond)
			w.template(part.Then)
			w.template(part.Else)
		case *hclwrite.ForDirective:
			startComputedPart()
			w.loop(&part.Loop, func() { w.template(part.Body) })
		}
	}
	w.quote(pending.String())
	if isComputed {
		w.write(")")
	}
}

// flatten replaces each interpolation of a literal or of a template with its parts.
func flatten(parts []hclwrite.Part) []hclwrite.Part {
	var flat []hclwrite.Part
	for _, part := range parts {
		interpolation, ok := part.(*hclwrite.Interpolation)
		if !ok {
			flat = append(flat, part)
		} else if nested, ok := syntax.Bare(interpolation.X).(*hclwrite.Template); ok {
			flat = append(flat, flatten(nested.Parts)...)
		} else if text, ok := literalText(interpolation.X); ok {
			flat = append(flat, hclwrite.Text(text))
		} else {
			flat = append(flat, part)
		}
	}
	return flat
}

// object sorts each run of literal keys. A computed key may equal any other,
// and the last of equal keys wins, so nothing moves past one.
func (w *writer) object(object *hclwrite.Object, how mode) {
	type entry struct {
		key   string
		value hclwrite.Expr
	}
	var run []entry
	endRun := func() {
		slices.SortStableFunc(run, func(a, b entry) int { return strings.Compare(a.key, b.key) })
		for _, e := range run {
			w.list(strconv.Quote(e.key), how, e.value)
		}
		run = run[:0]
	}
	w.write("(object ")
	for _, e := range object.Entries {
		if how != ordinary {
			var key writer
			key.expression(e.Key, how)
			run = append(run, entry{string(key.text), e.Value})
		} else if text, ok := literalKey(e.Key); ok {
			run = append(run, entry{text, e.Value})
		} else {
			endRun()
			_, isAmbiguous := syntax.Traversal(e.Key) // { a.b = 1 } is an error
			w.list(fmt.Sprint("computed ", isAmbiguous), ordinary, e.Key, e.Value)
		}
	}
	endRun()
	w.write(")")
}

func (w *writer) call(call *hclwrite.Call, how mode) {
	name := call.Name
	if short := model.FunctionName(call); how == ordinary && !strings.Contains(short, ":") {
		name = short
	}
	w.write("(call " + name)
	for i, argument := range call.Elements {
		w.write(" ")
		switch {
		case i == 1 && name == "optional": // the default of an attribute's type
			w.expression(argument.X, ordinary)
		case i == 1 && name == "convert":
			w.expression(argument.X, written)
		default:
			w.expression(argument.X, how)
		}
	}
	if call.Expand {
		w.write(" ...")
	}
	w.write(")")
}

// loop writes a collection, and then calls body with the loop's variables in scope.
func (w *writer) loop(loop *hclwrite.Loop, body func()) {
	w.write("(for ")
	w.expression(loop.Collection, ordinary)
	outer := w.scope
	w.scope = outer.InLoop(loop)
	body()
	w.scope = outer
	w.write(")")
}
