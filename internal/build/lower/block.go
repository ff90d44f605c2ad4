package lower

import (
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/build/layout"
	"github.com/tfgo-dev/tfgo/internal/build/source"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
	"github.com/tfgo-dev/tfgo/internal/model/check"
)

// A lowering is the pass over one block.
type lowering struct {
	stack *stack
	block *block
	decl  *source.Decl
	file  string // the Go file that declares the block, as messages call it
	scope
	context
}

// context is where in the block the pass is. Whoever changes it puts it back.
type context struct {
	path []string // the names of the enclosing nested blocks, and of the argument
	line int      // in Go, or 0 for that of the block
}

// fail reports a problem that keeps the block from being written as it is meant.
func (l *lowering) fail(format string, args ...any) {
	if len(l.path) > 0 && l.block.Type != "local" {
		format = strings.ReplaceAll(strings.Join(l.path, "."), "%", "%%") + ": " + format
	}
	l.stack.run.report(l.block.Site, l.line, l.block.Name(), format, args...)
}

// lint reports a problem that the engine would find, unless the block is unchecked.
func (l *lowering) lint(format string, args ...any) {
	if !l.block.Unchecked {
		l.fail(format, args...)
	}
}

func (s *stack) newLowering(b *block) *lowering {
	return &lowering{stack: s, block: b, decl: s.run.reader.Decl(b.Site), file: s.run.path(b.Site.File)}
}

// argumentsLayout returns the layout of the last argument of the declaring call.
func (l *lowering) argumentsLayout() *source.Node {
	if l.decl.Call == nil {
		return nil
	}
	lay := l.decl.Call.Item(len(l.decl.Call.Items) - 1).Value
	if l.block.isEdited {
		return relayBody(lay, l.block.Body, l.block.body)
	}
	return lay
}

func (s *stack) lowerLocal(b *block) hclwrite.Item {
	l := s.newLowering(b)
	item := &b.body.Items[0]
	return hclwrite.Item{Name: item.Name, Value: l.argument(item, l.argumentsLayout()), File: l.file, Source: b.Site.Line}
}

func (s *stack) lowerBlock(b *block) hclwrite.Item {
	l := s.newLowering(b)
	l.linkStacks()
	l.reachProvider()

	body := b.body
	lay := l.argumentsLayout().Resolve()
	var header []hclwrite.Item
	if r := b.Repeat; r != nil {
		if body.Item(r.Name) != nil {
			l.fail("it has %s from its closure, and as an argument too; keep one", r.Name)
		}
		value := l.argument(&expr.Item{Name: r.Name, Value: r.Value}, l.decl.Repeat.Item(0).Value)
		header = []hclwrite.Item{{Name: r.Name, Value: value}}
		l.bind(r.Variable, r.Variable.Text, fixedName)
	}
	item := hclwrite.Item{
		Name: b.Type, Labels: b.Labels, File: l.file, Source: b.Site.Line,
		Body: l.body(body, lay, header), Inline: lay.Has(layout.Inline),
	}
	if b.Type == "provider" {
		item.Labels = s.providerLabels(b.Block)[:min(1, len(b.Labels))] // the alias is an argument
	}
	return item
}

// argument lowers the value of an argument.
func (l *lowering) argument(item *expr.Item, lay *source.Node) hclwrite.Expr {
	l.path = append(l.path, item.Name)
	defer func() { l.path = l.path[:len(l.path)-1] }()
	if item.Value.TooLarge() {
		l.fail("the expression is too large to write, since a value is written out each time it is used; name its parts with synth.Local")
		return syntax.Invalid
	}
	n := item.Value
	if l.reading() == language.AttributePaths && n.Kind == expr.Tuple {
		if len(n.Args) == 1 && n.Args[0].Kind == expr.Keyword {
			n = n.Args[0] // synth.All
		} else if slices.ContainsFunc(n.Args, isOtherBlock) {
			// In HCL, a reference to another block would pass for a path inside this one.
			l.lint("%s", check.OwnPathRule)
		}
	}
	return l.expr(n, lay, 2*len(l.path)+len(item.Name)+len(" = "))
}

// isOtherBlock reports whether a path of ignore_changes starts anywhere but at an attribute of tf.Self.
func isOtherBlock(path *expr.Node) bool {
	start := path
	for start.Kind == expr.Attr || start.Kind == expr.Index {
		start = start.Args[0]
	}
	return path.Kind == expr.Self || start.Kind == expr.Reference || start.Kind == expr.Address || start.Kind == expr.Variable
}

// reading returns how the engines read the argument that is being lowered.
func (l *lowering) reading() language.Reading { return language.At(l.block.Type, l.path...).Read() }

// isStatic reports whether the engines read the syntax of an expression here
// instead of evaluating it. They refuse parentheses in such a place.
func (l *lowering) isStatic(n *expr.Node) bool {
	isWord := n.Kind == expr.Keyword && n.Text != "true" && n.Text != "false" && n.Text != "null"
	return isWord || n.Kind == expr.Type || l.reading().IsStatic()
}

// nested lowers a nested block.
func (l *lowering) nested(name string, n *expr.Nested, lay *source.Node) hclwrite.Item {
	if n.Block != nil {
		return l.scopedData(n.Block)
	}
	l.path = append(l.path, name)
	defer func() { l.path = l.path[:len(l.path)-1] }()
	lay = lay.Resolve()
	if n.ForEach != nil {
		return l.dynamic(name, n, lay)
	}
	item := hclwrite.Item{Name: name, Body: l.body(n.Body, lay, nil), Inline: lay.Has(layout.Inline)}
	for _, label := range n.Labels {
		if label.Kind != expr.String {
			l.fail("only a dynamic block can have a computed label; use a Go string")
		}
		item.Labels = append(item.Labels, l.text(label.Text))
	}
	return item
}

// scopedData lowers the data source of a check block.
func (l *lowering) scopedData(declared *expr.Block) hclwrite.Item {
	data := l.stack.find(declared)
	if data == nil {
		l.fail("its data source %s is in another stack; declare it in the check's file", declared.Address)
		return hclwrite.Item{Name: "data", Body: &hclwrite.Body{}}
	}
	return l.stack.lowerBlock(data)
}

func (l *lowering) dynamic(name string, n *expr.Nested, lay *source.Node) hclwrite.Item {
	if !lay.Is(source.Call, 2) {
		lay = nil
	}
	closure := lay.Item(1).Value.Resolve()
	contentLayout := closure.Item(0).Value.Resolve()
	forEach := l.argument(&expr.Item{Name: "for_each", Value: n.ForEach}, lay.Item(0).Value)

	iterator := l.bind(n.Iterator, loopName(closure, 0, name), name)
	content := hclwrite.Item{Name: "content", Body: l.body(n.Body, contentLayout, nil), Inline: contentLayout.Has(layout.Inline)}
	items := []hclwrite.Item{{Name: "for_each", Value: forEach}}
	if len(n.Labels) > 0 {
		items = append(items, hclwrite.Item{Name: "labels", Value: l.expr(expr.New(expr.Tuple, "", n.Labels...), nil, 0)})
	}
	l.unbind()
	if iterator.Text != name || lay.Has(layout.Iterator) {
		items = append(items, hclwrite.Item{Name: "iterator", Value: iterator})
		if last := len(items) - 1; lay.Has(layout.IteratorFirst) {
			items[0], items[last] = items[last], items[0]
		}
	}

	body := &hclwrite.Body{Items: append(items, content)}
	body.Items[0].Before = unusual(lay.Item(0).Before, nil)
	if !lay.Has(layout.Compact) {
		body.Items[len(items)].Before = hclwrite.BlankLine
	}
	body.Items[len(items)].Before = unusual(lay.Item(1).Before, body.Items[len(items)].Before)
	if lay != nil {
		body.Close = lay.Close
	}
	return hclwrite.Item{Name: "dynamic", Labels: []string{name}, Body: body}
}

// unusual returns a gap if it says more than a line break, and else the usual one.
func unusual(g, usual hclwrite.Gap) hclwrite.Gap {
	if len(g) > 1 || g.HasComment() {
		return g
	}
	return usual
}
