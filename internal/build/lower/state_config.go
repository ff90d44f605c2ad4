package lower

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/model/state"
)

// A foreignBackend is another stack's backend, as one terraform_remote_state has to spell it.
type foreignBackend struct {
	reader *lowering
	stack  *stack
	module *model.Module
	state  state.State // its paths start in that stack's directory
}

// backendOf returns the backend of another stack. A .tofu file may give
// OpenTofu another one than Terraform.
func (l *lowering) backendOf(other *stack) *foreignBackend {
	run := state.Run{Folder: ".", Workspace: state.Unknown}
	forTofu := other.excerpt().For(model.OpenTofu)
	forTerraform := other.excerpt().For(model.Terraform)
	chosen := forTofu
	if forTerraform.Settings().Backend != nil && state.Of(forTofu, run).Name() != state.Of(forTerraform, run).Name() {
		name := l.block.file.name
		switch {
		case strings.HasSuffix(name, ".tofu"):
		case l.stack.hasFileNamed(strings.TrimSuffix(name, ".tf") + ".tofu"):
			chosen = forTerraform
		default:
			l.fail("the stack %q has another state under OpenTofu than under Terraform; read it in a .tf file and again in its .tofu twin", other.Dir)
		}
	}
	return &foreignBackend{reader: l, stack: other, module: chosen, state: state.Of(chosen, run)}
}

func (s *stack) hasFileNamed(name string) bool {
	return slices.ContainsFunc(s.files, func(f *stackFile) bool { return f.name == name })
}

// config returns the settings as the data source takes them, but for those that are given.
func (b *foreignBackend) config(given map[string]any) map[string]any {
	declared := b.module.Settings().Backend
	if declared == nil {
		return map[string]any{}
	}
	body := &hclwrite.Body{Items: slices.DeleteFunc(slices.Clone(declared.Body.Items), func(item hclwrite.Item) bool {
		return given[item.Name] != nil || b.state.Backend == "cloud" && item.Name == "workspaces"
	})}
	return b.object("", body)
}

// object returns the settings of a body. A nested block becomes an object, or a list of one.
func (b *foreignBackend) object(prefix string, body *hclwrite.Body) map[string]any {
	settings := map[string]any{}
	for _, item := range body.Items {
		name := prefix + item.Name
		switch {
		case item.Body == nil:
			settings[item.Name] = b.value(name, item.Value)
		case state.IsListOfBlocks(b.state.Backend, name, strings.HasSuffix(b.reader.block.file.name, ".tofu")):
			settings[item.Name] = []any{b.object(name+".", item.Body)}
		default:
			settings[item.Name] = b.object(name+".", item.Body)
		}
	}
	return settings
}

// value returns what a setting has to be in the reader's stack.
func (b *foreignBackend) value(name string, x hclwrite.Expr) *expr.Node {
	switch x := syntax.Bare(x).(type) {
	case *hclwrite.Number:
		return expr.New(expr.Number, x.Text)
	case *hclwrite.Name:
		if !syntax.IsVariable(x) {
			return expr.New(expr.Keyword, x.Text)
		}
	case *hclwrite.Tuple:
		var elements []*expr.Node
		for _, element := range x.Elements {
			elements = append(elements, b.value(name, element.X))
		}
		return expr.New(expr.Tuple, "", elements...)
	case *hclwrite.Object:
		var pairs []*expr.Node
		for _, entry := range x.Entries {
			key, isLiteral := syntax.Key(entry.Key)
			if !isLiteral {
				return b.refuse(name, "is not a constant")
			}
			pairs = append(pairs, expr.New(expr.String, key), b.value(name+"."+key, entry.Value))
		}
		return expr.New(expr.Object, "", pairs...)
	}
	return b.text(name, state.Fold(b.module, x, state.Run{Folder: ".", Workspace: state.Unknown}))
}

func (b *foreignBackend) text(name, text string) *expr.Node {
	declaredIn := b.module.Settings().BackendIn
	switch {
	case !state.IsKnown(text):
		return b.refuse(name, "is not a constant")
	case state.IsPath(b.state.Backend, name, text):
		return b.relocated(text)
	case state.IsSecret(name) && b.stack.excerpt().owners[declaredIn] == nil:
		// The file may be one that git ignores.
		return b.refuse(name, "is a secret in the hand-written file "+declaredIn.File.Name+", which is not copied")
	}
	node := expr.New(expr.String, text)
	node.Plaintext = state.IsSecret(name) // the other stack could not have it otherwise
	return node
}

func (b *foreignBackend) refuse(name, why string) *expr.Node {
	outer, _, _ := strings.Cut(name, ".")
	b.reader.fail("in the backend of the stack %q, %s %s; set %s in Config, to tf.Null if the environment supplies it", b.stack.Dir, name, why, outer)
	return expr.Null
}

// addDefault sets a path that the backend leaves out.
func (b *foreignBackend) addDefault(config map[string]any, name, target string) {
	if b.state.Settings[name] == "" {
		config[name] = b.relocated(target)
	}
}

// relocated makes a path from the other stack's directory lead there from the reader.
func (b *foreignBackend) relocated(target string) *expr.Node {
	if path.IsAbs(target) || filepath.IsAbs(target) {
		return expr.New(expr.String, target)
	}
	reader := b.reader.stack
	target = path.Join(language.RelativeSource(reader.Dir, b.stack.Dir), target)
	if len(reader.callers()) == 0 {
		return expr.New(expr.String, target)
	}
	// The engine runs in the directory of a caller.
	return expr.New(expr.Template, "", expr.New(expr.Address, "path.module")).With(&expr.Detail{Texts: []string{"", "/" + target}})
}
