package hclwrite

import (
	"bytes"
	"cmp"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/internal/language"
)

// expr returns nil for the placeholder from which the steps of a splat start.
func (r *reader) expr(e hclsyntax.Expression) Expr {
	switch e := e.(type) {
	case *hclsyntax.LiteralValueExpr:
		if e.Val.Type() == cty.Number {
			return &Number{Text: string(e.SrcRange.SliceBytes(r.src))}
		}
		return literal(e.Val)
	case *hclsyntax.ScopeTraversalExpr:
		return r.steps(&Name{Text: e.Traversal.RootName()}, e.Traversal[1:])
	case *hclsyntax.RelativeTraversalExpr:
		return r.steps(r.expr(e.Source), e.Traversal)
	case *hclsyntax.IndexExpr:
		index := &Index{X: r.expr(e.Collection)}
		index.Open, index.Key, index.Close = r.enclosed(e.Key)
		return index
	case *hclsyntax.SplatExpr:
		return &Splat{X: r.expr(e.Source), Each: r.expr(e.Each), Legacy: r.src[e.MarkerRange.Start.Byte] == '.'}
	case *hclsyntax.ParenthesesExpr:
		paren := &Paren{}
		paren.Open, paren.X, paren.Close = r.enclosed(e.Expression)
		return paren
	case *hclsyntax.TemplateExpr:
		return r.template(e, e.Parts)
	case *hclsyntax.TemplateWrapExpr:
		return r.template(e, []hclsyntax.Expression{e.Wrapped})
	case *hclsyntax.TupleConsExpr:
		return &Tuple{List: r.list(e.OpenRange.End.Byte, e.Exprs, end(e)-1)}
	case *hclsyntax.FunctionCallExpr:
		list := r.list(e.OpenParenRange.End.Byte, e.Args, e.CloseParenRange.Start.Byte)
		return &Call{Name: e.Name, List: list, Expand: e.ExpandFinal}
	case *hclsyntax.ObjectConsExpr:
		return r.object(e)
	case *hclsyntax.ObjectConsKeyExpr:
		return r.expr(e.Wrapped)
	case *hclsyntax.UnaryOpExpr:
		return &Unary{Op: language.Sign(e.Op), X: r.expr(e.Val)}
	case *hclsyntax.BinaryOpExpr:
		return r.binary(e)
	case *hclsyntax.ConditionalExpr:
		return &Conditional{Cond: r.expr(e.Condition), Then: r.operand(e.Condition, e.TrueResult), Else: r.operand(e.TrueResult, e.FalseResult)}
	case *hclsyntax.ForExpr:
		return r.forExpr(e)
	}
	return nil
}

func literal(v cty.Value) Expr {
	switch {
	case v.IsNull():
		return &Name{Text: "null"}
	case v.Type() == cty.String:
		return Text(v.AsString())
	case v.Type() == cty.Number:
		return &Number{Text: v.AsBigFloat().Text('g', -1)}
	case v.True():
		return &Name{Text: "true"}
	}
	return &Name{Text: "false"}
}

func (r *reader) steps(x Expr, traversal hcl.Traversal) Expr {
	for _, step := range traversal {
		switch step := step.(type) {
		case hcl.TraverseAttr:
			x = &Attr{X: x, Name: step.Name}
		case hcl.TraverseIndex:
			x = &Index{X: x, Key: literal(step.Key), Legacy: r.src[step.SrcRange.Start.Byte] == '.'}
		}
	}
	return x
}

// enclosed reads an expression that stands alone between two brackets.
func (r *reader) enclosed(e hclsyntax.Expression) (before Gap, x Expr, after Gap) {
	before = r.gap(r.triviaBefore(start(e)), start(e))
	x = r.expr(e)
	closing, _ := r.find(end(e), len(r.src))
	return before, x, r.gap(end(e), closing)
}

func (r *reader) list(from int, elements []hclsyntax.Expression, to int) List {
	list := List{Elements: make([]Element, len(elements))}
	for i, e := range elements {
		list.Elements[i].Before, _, _ = r.separator(from, start(e))
		list.Elements[i].X = r.expr(e)
		from = end(e)
	}
	list.Close, list.Comma = r.closing(from, to)
	return list
}

func (r *reader) closing(from, to int) (g Gap, comma bool) {
	g, found, _ := r.separator(from, to)
	return g, found == hclsyntax.TokenComma
}

func (r *reader) object(e *hclsyntax.ObjectConsExpr) *Object {
	object := &Object{Entries: make([]Entry, len(e.Items))}
	from := e.OpenRange.End.Byte
	for i, item := range e.Items {
		before, comma := r.closing(from, start(item.KeyExpr))
		_, sign := r.find(end(item.KeyExpr), start(item.ValueExpr))
		object.Entries[i] = Entry{
			Before: before, Key: r.expr(item.KeyExpr), Value: r.expr(item.ValueExpr), Comma: comma, Colon: sign == hclsyntax.TokenColon,
		}
		from = end(item.ValueExpr)
	}
	object.Close, object.Comma = r.closing(from, end(e)-1)
	return object
}

// operand reads an operator and what follows it.
func (r *reader) operand(previous, e hclsyntax.Expression) Operand {
	before, _, place := r.separator(end(previous), start(e))
	return Operand{Before: before, Place: place, X: r.expr(e)}
}

func (r *reader) binary(e *hclsyntax.BinaryOpExpr) *Binary {
	left := r.expr(e.LHS)
	chain, ok := left.(*Binary)
	if !ok || chain.Op != language.Sign(e.Op) {
		chain = &Binary{Op: language.Sign(e.Op), Operands: []Operand{{X: left}}}
	}
	chain.Operands = append(chain.Operands, r.operand(e.LHS, e.RHS))
	return chain
}

func (r *reader) forExpr(e *hclsyntax.ForExpr) *For {
	keyword, _ := r.find(e.OpenRange.End.Byte, start(e.CollExpr))
	f := &For{Open: r.gap(e.OpenRange.End.Byte, keyword), Loop: r.loop(e), Group: e.Group}
	f.BreakIn = bytes.ContainsRune(r.src[keyword:start(e.CollExpr)], '\n')
	last := cmp.Or(e.KeyExpr, e.ValExpr)
	result := r.operand(e.CollExpr, last)
	f.Result = result.Before
	f.Colon = result.Place
	f.Value = result.X
	next := func(part hclsyntax.Expression) (Gap, Expr) {
		g := r.gap(end(last), start(part))
		last = part
		return g, r.expr(part)
	}
	if e.KeyExpr != nil {
		f.Key = result.X
		f.BeforeValue, f.Value = next(e.ValExpr)
	}
	if e.CondExpr != nil {
		f.BeforeIf, f.If = next(e.CondExpr)
	}
	f.Close = r.gap(end(last), e.CloseRange.Start.Byte)
	return f
}

func (r *reader) loop(e *hclsyntax.ForExpr) Loop {
	loop := Loop{ValueVar: &Name{Text: e.ValVar}, Collection: r.expr(e.CollExpr)}
	if e.KeyVar != "" {
		loop.KeyVar = &Name{Text: e.KeyVar}
	}
	return loop
}
