package lower

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/model"
)

// readState points a terraform_remote_state at the backend of another stack.
func (l *lowering) readState(other *stack) {
	declared := other.backend()
	kind, settings := declared.kind, declared.settings
	handWritten := model.NewDirectory(other.Dir, other.handWrittenFiles()).For(model.OpenTofu).Settings().BackendIn
	if kind == "" && handWritten != nil && !handWritten.File.IsOverride() {
		l.fail("the stack %q declares its backend in the hand-written file %s; declare it with synth.Terraform, or read the state with synth.Data", other.Dir, handWritten.File.Name)
	}
	body := l.block.body
	if kind = cmp.Or(kind, "local"); kind == "local" {
		l.relocate(other, settings, "path", "terraform.tfstate")
		if body.Item("workspace") != nil || settings["workspace_dir"] != nil {
			l.relocate(other, settings, "workspace_dir", "terraform.tfstate.d")
		}
	}
	if config := body.Value("config"); config != nil && config.Kind == expr.Object {
		for i := 0; i < len(config.Args); i += 2 {
			settings[config.Args[i].Text] = config.Args[i+1]
		}
	}
	body = body.With(expr.Item{Name: "config", Value: expr.Of(settings)})
	l.block.body = body.With(expr.Item{Name: "backend", Value: expr.New(expr.String, kind)})
}

// relocate makes a path of another stack's local backend lead there from this stack.
func (l *lowering) relocate(other *stack, settings map[string]any, name, fallback string) {
	target := fallback
	if given, _ := settings[name].(*expr.Node); given != nil && given != expr.Null {
		if given.Kind != expr.String {
			return
		}
		target = cmp.Or(given.Text, fallback)
	}
	if path.IsAbs(target) || filepath.IsAbs(target) {
		return
	}
	target = path.Join(language.RelativeSource(l.stack.Dir, other.Dir), target)
	settings[name] = target
	if l.stack.isModule() { // the engine runs in the directory of a caller
		settings[name] = expr.New(expr.Template, "", expr.New(expr.Address, "path.module")).With(&expr.Detail{Texts: []string{"", "/" + target}})
	}
}

// isModule reports whether a stack that is written calls this one.
func (s *stack) isModule() bool {
	return slices.ContainsFunc(s.run.order, func(caller *stack) bool {
		return slices.ContainsFunc(caller.blocks, func(b *block) bool {
			return b.Calls == s.Stack || b.Type == "module" && caller.calledByPath(b) == s
		})
	})
}
