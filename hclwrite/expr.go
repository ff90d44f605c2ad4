package hclwrite

import "strings"

func (p *Printer) expr(x Expr) {
	switch x := x.(type) {
	case *Name:
		p.name(x.Text)
	case *Number:
		digits, negative := strings.CutPrefix(x.Text, "-")
		if negative {
			p.token(tokenMinus, "-")
		}
		p.token(tokenNumber, digits)
	case Text:
		p.quoted(string(x))
	case *Template:
		p.template(x)
	case *Paren:
		p.enclosed(tokenOpenParen, "(", x.Open, x.X, x.Close, tokenCloseParen, ")")
	case *Tuple:
		p.token(tokenOpenBracket, "[")
		p.list(&x.List, false)
		p.token(tokenCloseBracket, "]")
	case *Call:
		p.name(x.Name)
		p.token(tokenOpenParen, "(")
		p.list(&x.List, x.Expand)
		p.token(tokenCloseParen, ")")
	case *Object:
		p.object(x)
	case *Attr, *Index, *Splat:
		p.steps(x, false, true)
	case *Unary:
		p.token(operatorKind(x.Op), x.Op)
		p.operand(x.X, Prefix)
	case *Binary:
		least := OperatorPrecedence(x.Op)
		p.operand(x.Operands[0].X, least)
		for _, operand := range x.Operands[1:] {
			p.operator(x.Op, operand.Before, operand.Place)
			p.operand(operand.X, least+1)
		}
	case *Conditional:
		p.operand(x.Cond, Loosest+1)
		p.operator("?", x.Then.Before, x.Then.Place)
		p.expr(x.Then.X)
		p.operator(":", x.Else.Before, x.Else.Place)
		p.expr(x.Else.X)
	case *For:
		p.forExpr(x)
	}
}

func (p *Printer) operand(x Expr, least Precedence) {
	if PrecedenceOf(x) < least {
		x = &Paren{X: x}
	}
	p.expr(x)
}

func (p *Printer) operator(op string, gap Gap, place Place) {
	switch {
	case place == Alone && gap.Breaks():
		trailing, rest := gap.Split()
		p.gapToNewLine(trailing)
		p.token(operatorKind(op), op)
		p.gapToNewLine(rest)
	case place == Trailing:
		p.token(operatorKind(op), op)
		p.gap(gap)
	default:
		p.gap(gap)
		p.token(operatorKind(op), op)
	}
}

func operatorKind(op string) tokenKind {
	switch op {
	case "-":
		return tokenMinus
	case "!":
		return tokenBang
	}
	return tokenOperator
}

// enclosed writes an expression between two brackets.
func (p *Printer) enclosed(openKind tokenKind, open string, before Gap, x Expr, after Gap, closeKind tokenKind, closing string) {
	p.token(openKind, open)
	p.gap(before)
	p.expr(x)
	p.gap(after)
	p.token(closeKind, closing)
}

func (p *Printer) list(l *List, expand bool) {
	for i, element := range l.Elements {
		if i > 0 {
			p.token(tokenComma, ",")
		}
		p.gap(element.Before)
		p.expr(element.X)
	}
	switch {
	case expand:
		p.token(tokenEllipsis, "...")
	case l.Comma && len(l.Elements) > 0 && !p.needsNewline:
		p.token(tokenComma, ",")
	}
	p.gap(l.Close)
}

func (p *Printer) object(o *Object) {
	p.token(tokenOpenBrace, "{")
	for i, entry := range o.Entries {
		if i > 0 && !p.needsNewline && (entry.Comma || !entry.Before.Breaks()) {
			p.token(tokenComma, ",")
		}
		p.gap(entry.Before)
		p.key(entry.Key, i == 0)
		if entry.Colon {
			p.token(tokenOperator, ":")
		} else {
			p.token(tokenEqual, "=")
		}
		p.value(entry.Value)
	}
	if o.Comma && len(o.Entries) > 0 && !p.needsNewline {
		p.token(tokenComma, ",")
	}
	p.gap(o.Close)
	p.token(tokenCloseBrace, "}")
}

func (p *Printer) key(key Expr, first bool) {
	if name, ok := key.(*Name); ok && first && name.Text == "for" {
		key = Text(name.Text)
	}
	if PrecedenceOf(key) == Loosest || endsInHeredoc(key) {
		key = &Paren{X: key}
	}
	p.value(key)
}

func (p *Printer) forExpr(f *For) {
	if f.Key == nil {
		p.token(tokenOpenBracket, "[")
	} else {
		p.token(tokenOpenBrace, "{")
	}
	p.gap(f.Open)
	p.loop(&f.Loop, f.BreakIn)
	p.operator(":", f.Result, f.Colon)
	if f.Key != nil {
		p.expr(f.Key)
		p.token(tokenArrow, "=>")
		p.gap(f.BeforeValue)
	}
	p.expr(f.Value)
	if f.Group {
		p.token(tokenEllipsis, "...")
	}
	if f.If != nil {
		p.gap(f.BeforeIf)
		p.name("if")
		p.expr(f.If)
	}
	p.gap(f.Close)
	if f.Key == nil {
		p.token(tokenCloseBracket, "]")
	} else {
		p.token(tokenCloseBrace, "}")
	}
}

func (p *Printer) loop(l *Loop, breakIn bool) {
	p.name("for")
	if l.KeyVar != nil {
		p.name(l.KeyVar.Text)
		p.token(tokenComma, ",")
	}
	p.name(l.ValueVar.Text)
	p.name("in")
	if breakIn {
		p.newline()
	}
	p.expr(l.Collection)
}
