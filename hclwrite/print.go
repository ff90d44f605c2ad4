package hclwrite

// A Printer writes one file, item by item. The zero value is ready to use.
type Printer struct {
	lineWriter
	marks []Mark
}

// A Mark says on which Line of the output an item with a Source starts.
type Mark struct {
	Line   int
	File   string // that of the item
	Source int    // that of the item
}

// Print returns the text of a file.
func Print(file *Body) []byte {
	var p Printer
	for i := range file.Items {
		p.Item(&file.Items[i])
	}
	return p.Finish(file.Close)
}

// Item writes a top-level item. The marks are valid until the next call.
func (p *Printer) Item(item *Item) []Mark {
	p.marks = p.marks[:0]
	if p.last == tokenNone {
		p.gap(item.Before)
	} else {
		p.gapToNewLine(item.Before)
	}
	p.item(item)
	return p.marks
}

// Finish writes the gap that ends the file, and returns the file's text.
func (p *Printer) Finish(end Gap) []byte {
	p.gap(end)
	if p.last != tokenNone {
		p.newline()
	}
	p.flush()
	return p.out
}

func (p *Printer) item(item *Item) {
	if item.Source != 0 {
		p.marks = append(p.marks, Mark{Line: p.number + 1, File: item.File, Source: item.Source})
	}
	p.name(item.Name)
	if item.Body == nil {
		p.token(tokenEqual, "=")
		p.value(Unwrap(item.Value))
		return
	}
	for _, label := range item.Labels {
		p.quoted(label)
	}
	p.token(tokenOpenBrace, "{")
	p.body(item.Body, item.Inline)
	p.token(tokenCloseBrace, "}")
}

func (p *Printer) body(b *Body, inline bool) {
	switch {
	case len(b.Items) == 0:
		p.gap(b.Close)
	case inline && fitsInline(b):
		p.item(&b.Items[0])
	default:
		for i := range b.Items {
			p.gapToNewLine(b.Items[i].Before)
			p.item(&b.Items[i])
		}
		p.gapToNewLine(b.Close)
	}
}

func fitsInline(b *Body) bool {
	first := b.Items[0]
	return len(b.Items) == 1 && first.Body == nil && !endsInHeredoc(Unwrap(first.Value)) &&
		!first.Before.HasComment() && !b.Close.HasComment()
}

// Unwrap returns x for "${x}", as fmt does to the whole value of an argument.
func Unwrap(x Expr) Expr {
	t, ok := x.(*Template)
	if !ok || len(t.Parts) != 1 {
		return x
	}
	only, ok := t.Parts[0].(*Interpolation)
	switch {
	case !ok:
		return x
	case len(only.Open)+len(only.Close) > 0:
		return &Paren{Open: only.Open, X: only.X, Close: only.Close}
	}
	return Unwrap(only.X)
}

// value writes an expression where a line end would finish it.
func (p *Printer) value(x Expr) {
	if BreaksOutsideBrackets(x) {
		x = &Paren{X: x}
	}
	p.expr(x)
}

func (p *Printer) name(text string) {
	if text == "in" {
		p.token(tokenIn, text)
	} else {
		p.token(tokenName, text)
	}
}
