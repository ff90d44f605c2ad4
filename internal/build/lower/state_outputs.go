package lower

import (
	"slices"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/build/source"
)

// readOutputs lowers a use of what synth.RemoteState returns, if the other stack
// has sensitive outputs, and otherwise returns nil. terraform_remote_state
// forgets that an output is sensitive, so a plan would show it.
func (l *lowering) readOutputs(n *expr.Node, lay *source.Node, column int) hclwrite.Expr {
	isField := n.Kind == expr.Attr && isOutputs(n.Args[0])
	reference := n.Args[0]
	if isField {
		reference = reference.Args[0]
	}
	if reference.Kind != expr.Reference || reference.Block.Reads == nil || l.stack.isExcerpt || l.reading().IsStatic() {
		return nil
	}
	secrets := l.stack.run.stack(reference.Block.Reads).sensitiveOutputs()
	if len(secrets) == 0 {
		return nil
	}
	switch {
	case isField:
		field := &hclwrite.Attr{X: outputsOf(l.reference(reference)), Name: n.Text}
		if slices.Contains(secrets, n.Text) {
			return callOf("sensitive", field)
		}
		return field
	case isOutputs(n):
		return withSensitive(outputsOf(l.reference(reference)), secrets)
	case n.Kind == expr.Splat: // from tf.Count
		item := &hclwrite.Name{Text: "item"}
		return &hclwrite.For{Loop: hclwrite.Loop{ValueVar: item, Collection: l.reference(reference)}, Value: withSensitive(outputsOf(item), secrets)}
	case n.Kind == expr.For: // from tf.ForEach
		x := l.forExpr(n, lay, column)
		if loop, ok := x.(*hclwrite.For); ok {
			loop.Value = withSensitive(loop.Value, secrets)
		}
		return x
	}
	return nil
}

func isOutputs(n *expr.Node) bool {
	return n.Kind == expr.Attr && n.Text == "outputs" && n.Args[0].Kind == expr.Reference
}

// sensitiveOutputs returns the names of the outputs that either engine takes as sensitive.
func (s *stack) sensitiveOutputs() []string {
	var names []string
	for _, m := range s.excerpt().Modules() {
		for _, output := range m.OfKind("output") {
			if output.IsTrue("sensitive") {
				names = append(names, output.Name())
			}
		}
	}
	return sortedSet(names)
}

func outputsOf(instance hclwrite.Expr) hclwrite.Expr {
	return &hclwrite.Attr{X: instance, Name: "outputs"}
}

// withSensitive returns an object of outputs in which some are sensitive.
func withSensitive(outputs hclwrite.Expr, names []string) hclwrite.Expr {
	marked := &hclwrite.Object{Close: hclwrite.LineBreak}
	for _, name := range names {
		marked.Entries = append(marked.Entries, hclwrite.Entry{
			Before: hclwrite.LineBreak,
			Key:    &hclwrite.Name{Text: name},
			Value:  callOf("sensitive", &hclwrite.Attr{X: outputs, Name: name}),
		})
	}
	return callOf("merge", outputs, marked)
}

func callOf(name string, arguments ...hclwrite.Expr) hclwrite.Expr {
	call := &hclwrite.Call{Name: name}
	for _, x := range arguments {
		call.Elements = append(call.Elements, hclwrite.Element{X: x})
	}
	return call
}
