package lower

import (
	"cmp"
	"path"
	"reflect"

	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/model"
)

// linkStacks completes a block that calls or reads another stack.
func (l *lowering) linkStacks() {
	b := l.block
	switch {
	case b.Reads != nil:
		l.readState(l.stack.run.stack(b.Reads))
	case b.Calls == l.stack.Stack:
		l.fail("the stack calls itself, which would never end; call another stack")
	case b.Calls != nil && !b.isOverride():
		callee := l.stack.run.stack(b.Calls)
		source := language.RelativeSource(l.stack.Dir, callee.Dir)
		if b.body.Item("source") == nil {
			b.body = b.body.With(expr.First("source", source))
		} else if l.stack.calledByPath(b) != callee {
			l.fail("its source does not lead to the stack %q that it calls; leave Source out, or set it to %q", callee.Dir, source)
		}
		l.settleZeroInputs(callee)
	}
}

// calledByPath returns the stack that a module block's local source leads to, or nil.
func (s *stack) calledByPath(b *block) *stack {
	if relative, isLocal := language.LocalSource(b.body.Text("source")); b.Type == "module" && isLocal {
		return s.run.byDir[path.Join(s.Dir, relative)]
	}
	return nil
}

// checkOutputs checks the Go struct through which a block reads the outputs of
// another stack: each field needs an output, of a type that the field can hold.
func (s *stack) checkOutputs(b *block) {
	declared := cmp.Or(b.Calls, b.Reads)
	if declared == nil || b.Unchecked {
		return
	}
	t := b.GoType.Elem()
	if t.Kind() != reflect.Struct || expr.IsValue(t) {
		return
	}
	other := s.run.stack(declared).directory()
	for _, f := range s.run.describer.Struct(t).Fields {
		if !other.Declares("output." + f.Name) {
			s.report(b, "the stack %q has no output %s; declare it, or remove the field %s from %s", other.Path, f.Name, f.GoName, t)
		} else if why := outputMismatch(other, f); why != "" {
			s.report(b, "in the stack %q, %s; change the type of the field %s of %s", other.Path, why, f.GoName, t)
		}
	}
}

// outputMismatch says why a field cannot hold its output in any engine, or returns "".
func outputMismatch(d *model.Directory, f *gotype.Field) (why string) {
	for _, m := range d.Modules() {
		if output := m.Lookup("output." + f.Name); output != nil {
			why = model.Mismatch("the output "+f.Name, m.TypeOfInstance(output), f.Type)
			if why == "" {
				return ""
			}
		}
	}
	return why
}
