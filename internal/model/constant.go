package model

import (
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
)

// maxFolded bounds the work of folding, since locals can form a cycle or double at each level.
const maxFolded = 10_000

// Constant returns the text of an expression that is made of literals, templates
// and locals alone. The function given, which may be nil, can supply the text of
// other addresses, such as path.module. Anything more takes package eval.
func (m *Module) Constant(x hclwrite.Expr, given func(address string) (string, bool)) (string, bool) {
	f := folder{module: m, given: given}
	ok := f.fold(x, nil)
	return f.text.String(), ok
}

// Source returns the source of a module call, if it is a constant.
func (m *Module) Source(call *Block) (string, bool) { return m.Constant(call.Argument("source"), nil) }

type folder struct {
	module *Module
	given  func(address string) (string, bool)
	text   strings.Builder
	work   int
}

// fold adds the text of what some steps select from an expression.
func (f *folder) fold(x hclwrite.Expr, steps []hclwrite.Expr) bool {
	f.work++
	if f.work > maxFolded {
		return false
	}
	x = syntax.Bare(x)
	if r, ok := f.module.Resolve(x, nil); ok {
		return f.reference(r, append(r.Steps, steps...))
	}
	if len(steps) > 0 {
		return hasOnlyLiteralKeys(x) && f.fold(syntax.Entry(x, syntax.StepName(steps[0])), steps[1:])
	}
	switch x := x.(type) {
	case hclwrite.Text:
		f.text.WriteString(string(x))
		return true
	case *hclwrite.Name:
		f.text.WriteString(x.Text)
		return x.Text != "null"
	case *hclwrite.Number:
		f.text.WriteString(x.Text)
		return isPlainInteger(x.Text)
	case *hclwrite.Template:
		return f.template(x)
	}
	return false
}

func (f *folder) reference(r Reference, steps []hclwrite.Expr) bool {
	if r.Block != nil && r.Block.Kind == language.Local {
		return f.fold(r.Block.Value(), steps)
	}
	if f.given == nil || len(steps) > 0 {
		return false
	}
	text, ok := f.given(r.Address)
	f.text.WriteString(text)
	return ok
}

func (f *folder) template(t *hclwrite.Template) bool {
	for _, part := range t.Parts {
		switch part := part.(type) {
		case hclwrite.Text:
			f.text.WriteString(string(part))
		case *hclwrite.Interpolation:
			if !f.fold(part.X, nil) {
				return false
			}
		default:
			return false
		}
	}
	return true
}

// hasOnlyLiteralKeys reports whether x is an object in which no computed key can replace another.
func hasOnlyLiteralKeys(x hclwrite.Expr) bool {
	object, ok := x.(*hclwrite.Object)
	if !ok {
		return false
	}
	for _, entry := range object.Entries {
		if _, isLiteral := syntax.Key(entry.Key); !isLiteral {
			return false
		}
	}
	return true
}

// isPlainInteger reports whether a number is spelled as the engines print it.
func isPlainInteger(text string) bool {
	return strings.Trim(text, "0123456789") == "" && (text == "0" || !strings.HasPrefix(text, "0"))
}
