package hclwrite

// steps writes a chain of attributes, indexes and splats. With dots set, every
// index has to take the old form; with legacy unset, the last one may not.
func (p *Printer) steps(x Expr, dots, legacy bool) {
	switch x := x.(type) {
	case nil:
	case *Attr:
		// After ".0", a name such as e1 would be read as an exponent.
		p.stepBase(x.X, dots, !looksLikeExponent(x.Name))
		p.token(tokenDot, ".")
		p.name(x.Name)
	case *Index:
		p.index(x, dots, legacy)
	case *Splat:
		p.stepBase(x.X, false, true)
		old := IsLegacySplat(x)
		if old {
			p.token(tokenDot, ".")
			p.token(tokenOperator, "*")
		} else {
			p.enclosed(tokenOpenBracket, "[", nil, &Name{Text: "*"}, nil, tokenCloseBracket, "]")
		}
		p.steps(x.Each, old, true)
	}
}

func (p *Printer) index(x *Index, dots, legacy bool) {
	splat, afterSplat := x.X.(*Splat)
	switch {
	case afterSplat && IsLegacySplat(splat):
		p.expr(splat) // brackets end an old splat
	case dots || legacy && x.Legacy && hasLegacyKey(x):
		p.stepBase(x.X, dots, false)
		p.token(tokenDot, ".")
		p.expr(x.Key)
		return
	default:
		p.stepBase(x.X, false, true)
	}
	p.enclosed(tokenOpenBracket, "[", x.Open, x.Key, x.Close, tokenCloseBracket, "]")
}

// stepBase writes what a step applies to.
func (p *Printer) stepBase(x Expr, dots, legacy bool) {
	switch x.(type) {
	case nil, *Attr, *Index:
		p.steps(x, dots, legacy)
	default:
		if endsInHeredoc(x) {
			x = &Paren{X: x}
		}
		p.operand(x, Term)
	}
}

// IsLegacySplat reports whether a splat is written in the old form x.*.a.
func IsLegacySplat(s *Splat) bool {
	if !s.Legacy {
		return false
	}
	indexAllowed := true
	for step := s.Each; step != nil; {
		switch x := step.(type) {
		case *Attr:
			step = x.X
			indexAllowed = !looksLikeExponent(x.Name)
		case *Index:
			if !indexAllowed || !hasLegacyKey(x) {
				return false
			}
			step = x.X
			indexAllowed = false
		default:
			return false
		}
	}
	return true
}

func hasLegacyKey(x *Index) bool {
	number, ok := x.Key.(*Number)
	return ok && isDigits(number.Text) && len(x.Open)+len(x.Close) == 0
}

func looksLikeExponent(name string) bool {
	return len(name) > 1 && (name[0] == 'e' || name[0] == 'E') && (name[1] == '-' || isDigits(name[1:2]))
}
