package hclwrite

// Walk calls visit for x and then, if visit returns true, for each expression
// inside x, in the order of the source.
func Walk(x Expr, visit func(Expr) bool) {
	if x != nil && visit(x) {
		Children(x, func(child Expr) { Walk(child, visit) })
	}
}

// Children calls visit for each expression that is directly inside x, in the
// order of the source. The text of a template is left out, and so are the names
// that a loop binds.
func Children(x Expr, visit func(Expr)) {
	visitAll := func(children ...Expr) {
		for _, child := range children {
			if child != nil {
				visit(child)
			}
		}
	}
	switch x := x.(type) {
	case *Paren:
		visit(x.X)
	case *Tuple:
		x.each(visit)
	case *Call:
		x.each(visit)
	case *Object:
		for _, entry := range x.Entries {
			visitAll(entry.Key, entry.Value)
		}
	case *Attr:
		visitAll(x.X)
	case *Index:
		visitAll(x.X, x.Key)
	case *Splat:
		visitAll(x.X, x.Each)
	case *Unary:
		visit(x.X)
	case *Binary:
		for _, operand := range x.Operands {
			visit(operand.X)
		}
	case *Conditional:
		visitAll(x.Cond, x.Then.X, x.Else.X)
	case *For:
		visitAll(x.Collection, x.Key, x.Value, x.If)
	case *Template:
		eachInParts(x.Parts, visit)
	}
}

func (l *List) each(visit func(Expr)) {
	for _, element := range l.Elements {
		visit(element.X)
	}
}

func eachInParts(parts []Part, visit func(Expr)) {
	for _, part := range parts {
		switch part := part.(type) {
		case *Interpolation:
			visit(part.X)
		case *IfDirective:
			visit(part.Cond)
			eachInParts(part.Then, visit)
			eachInParts(part.Else, visit)
		case *ForDirective:
			visit(part.Collection)
			eachInParts(part.Body, visit)
		}
	}
}
