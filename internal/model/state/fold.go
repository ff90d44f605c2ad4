package state

import (
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
	"github.com/tfgo-dev/tfgo/internal/model"
)

// A folder turns the settings of a backend into text, as far as they are constant.
type folder struct {
	module *model.Module
	run    Run
	path   string // path.module

	followed int // how many locals it has looked into
	depth    int // of the template that it is in
}

// These bound the work, since locals can form a cycle.
const (
	maxFollowed = 1000
	maxDepth    = 4
)

// Fold returns the value of a setting in a root module's backend, with Unknown
// for each part that is no constant.
func Fold(root *model.Module, x hclwrite.Expr, run Run) string {
	f := &folder{module: root, run: run, path: "."}
	return f.text(x)
}

// text returns the value of an expression, with Unknown for each part that is no constant.
func (f *folder) text(x hclwrite.Expr) string {
	if text, ok := f.module.Constant(x, f.builtin); ok {
		return text
	}
	template, ok := f.definition(x).(*hclwrite.Template)
	if !ok || f.depth == maxDepth {
		return Unknown
	}
	f.depth++
	defer func() { f.depth-- }()
	var text strings.Builder
	for _, part := range template.Parts {
		switch part := part.(type) {
		case hclwrite.Text:
			text.WriteString(string(part))
		case *hclwrite.Interpolation:
			text.WriteString(f.text(part.X))
		default:
			text.WriteString(Unknown)
		}
	}
	return text.String()
}

func (f *folder) builtin(address string) (string, bool) {
	switch address {
	case "path.module":
		return f.path, true
	case "path.root":
		return ".", true
	case "path.cwd":
		return f.run.Folder, true
	case "terraform.workspace", "tofu.workspace":
		return f.run.Workspace, true
	}
	return "", false
}

// definition returns the expression of the local that x names, or else x.
func (f *folder) definition(x hclwrite.Expr) hclwrite.Expr {
	for ; f.followed < maxFollowed; f.followed++ {
		x = syntax.Bare(x)
		r, _ := f.module.Resolve(x, nil)
		if r.Block == nil || r.Block.Kind != language.Local || len(r.Steps) > 0 {
			break
		}
		x = r.Block.Value()
	}
	return x
}

// addBody adds the settings of a backend block.
func (f *folder) addBody(settings map[string]string, prefix string, body *hclwrite.Body) {
	for _, item := range body.Items {
		if item.Body != nil {
			f.addBody(settings, prefix+item.Name+".", item.Body)
		} else {
			f.add(settings, prefix+item.Name, item.Value)
		}
	}
}

func (f *folder) add(settings map[string]string, name string, x hclwrite.Expr) {
	if isSet(f.definition(x)) && !f.addObject(settings, name+".", x) {
		settings[name] = f.text(x)
	}
}

// addObject adds the entries of an object, and reports whether x is one whose keys are known.
func (f *folder) addObject(settings map[string]string, prefix string, x hclwrite.Expr) bool {
	object, ok := f.definition(x).(*hclwrite.Object)
	if !ok {
		return false
	}
	for _, entry := range object.Entries {
		key, isLiteral := syntax.Key(entry.Key)
		if !isLiteral {
			return false
		}
		f.add(settings, prefix+key, entry.Value)
	}
	return true
}
