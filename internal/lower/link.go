package lower

import (
	"cmp"
	"path"
	"path/filepath"
	"reflect"

	"github.com/tfgo-dev/tfgo/internal/expr"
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

// readState points a terraform_remote_state at the backend of another stack.
func (l *lowering) readState(other *stack) {
	kind, settings := "local", map[string]any{}
	for _, b := range other.blocks {
		if b.Type != "terraform" {
			continue
		}
		for _, cloud := range b.body.Blocks("cloud") {
			kind, settings = "remote", settingsOf(cloud.Body)
		}
		for _, backend := range b.body.Blocks("backend") {
			if len(backend.Labels) == 1 {
				kind, settings = backend.Labels[0].Text, settingsOf(backend.Body)
			}
		}
	}
	if given, _ := settings["path"].(*expr.Node); kind == "local" {
		state := "terraform.tfstate"
		if given != nil {
			state = cmp.Or(given.Text, state)
		}
		if (given == nil || given.Kind == expr.String) && !path.IsAbs(state) && !filepath.IsAbs(state) {
			settings["path"] = path.Join(expr.RelativeSource(l.stack.Dir, other.Dir), state)
		}
	}
	body := l.block.body
	if config := body.Value("config"); config != nil && config.Kind == expr.Object {
		for i := 0; i < len(config.Args); i += 2 {
			settings[config.Args[i].Text] = config.Args[i+1]
		}
	}
	body = body.With(expr.Item{Name: "config", Value: expr.Of(settings)})
	l.block.body = body.With(expr.Item{Name: "backend", Value: expr.New(expr.String, kind)})
}

// settingsOf returns a backend's body as the config of terraform_remote_state
// takes it, with objects for nested blocks.
func settingsOf(b *expr.Body) map[string]any {
	settings := map[string]any{}
	for _, item := range b.Items {
		if item.Value != nil {
			settings[item.Name] = item.Value
		} else {
			settings[item.Name] = settingsOf(item.Nested[0].Body)
		}
	}
	return settings
}
