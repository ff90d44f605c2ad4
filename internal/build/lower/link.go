package lower

import (
	"path"
	"reflect"

	"github.com/tfgo-dev/tfgo/internal/build/expr"
)

// linkStacks completes and checks a block that calls or reads another stack.
func (l *lowering) linkStacks() {
	b := l.block
	switch {
	case b.Reads != nil:
		other := l.stack.run.stack(b.Reads)
		l.readState(other)
		l.checkOutputs(other)
	case b.Calls != nil:
		callee := l.stack.run.stack(b.Calls)
		if callee == l.stack {
			l.fail("the stack calls itself, which would never end; call another stack")
		} else if b.body.Item("source") == nil && !b.partial {
			b.body = b.body.With(expr.First("source", expr.RelativeSource(l.stack.Dir, callee.Dir)))
		} else if !b.partial && l.stack.calledByPath(b) != callee {
			l.fail("its source does not lead to the stack %q that it calls; leave Source out, or set it to %q", callee.Dir, expr.RelativeSource(l.stack.Dir, callee.Dir))
		}
		l.checkInputs(callee)
		l.checkOutputs(callee)
	default:
		if callee := l.stack.calledByPath(b); callee != nil {
			l.checkInputs(callee)
		}
	}
}

// calledByPath returns the stack that a module block's local source leads to, or nil.
func (s *stack) calledByPath(b *block) *stack {
	if source := b.body.Text("source"); b.Type == "module" && expr.IsLocalSource(source) {
		return s.run.byDir[path.Join(s.Dir, source)]
	}
	return nil
}

func (s *stack) declares(address string) bool {
	return s.declared[address] != nil || s.handWritten().declared[address] != ""
}

func (l *lowering) checkInputs(callee *stack) {
	if l.block.body.Unread() {
		return
	}
	if l.block.Calls != nil {
		l.settleZeroInputs(callee)
		l.checkSecretInputs(callee)
	}
	given := map[string]bool{}
	for _, item := range l.block.body.Items {
		given[item.Name] = true
		if !expr.IsModuleArgument(item.Name) && !callee.declares("var."+item.Name) {
			l.lint("the module %q has no variable %s; remove the input, or declare the variable", callee.Dir, item.Name)
		}
	}
	if l.block.partial || given["_"] {
		return
	}
	for _, b := range callee.blocks {
		if b.Type == "variable" && !b.partial && len(b.Labels) == 1 && b.body.Item("default") == nil && !given[b.Labels[0]] {
			l.lint("the input %s is missing, and the module %q has no default for it; set it", b.Labels[0], callee.Dir)
		}
	}
}

// checkOutputs checks that a stack has an output for each field of the block's Go type.
func (l *lowering) checkOutputs(other *stack) {
	t := l.block.GoType.Elem()
	if t.Kind() != reflect.Struct || expr.IsValue(t) {
		return
	}
	for _, f := range expr.StructOf(t).Fields {
		if !other.declares("output." + f.Name) {
			l.lint("the stack %q has no output %s; declare it, or remove the field %s from %s", other.Dir, f.Name, f.GoName, t)
		}
	}
}
