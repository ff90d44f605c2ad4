package secret

import (
	"slices"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
	"github.com/tfgo-dev/tfgo/internal/model"
)

// A makeup says what an expression is made of. That of a whole is the greatest of its parts.
type makeup uint8

const (
	noText       makeup = iota // numbers, keys and empty strings at most
	literalsOnly               // some text, all of it written in the configuration
	mixed                      // also a value from outside, or text that is allowed
)

func (f *flow) makeupOf(x hclwrite.Expr) makeup {
	result := noText
	model.Walk(x, nil, func(x hclwrite.Expr, scope *model.Scope) bool {
		result = max(result, f.ownMakeup(x, scope))
		return result != mixed
	})
	return result
}

// ownMakeup is the makeup of an expression, apart from that of the ones inside it.
func (f *flow) ownMakeup(x hclwrite.Expr, scope *model.Scope) makeup {
	if f.allowed[x] || x == syntax.Invalid {
		return mixed
	}
	switch x := x.(type) {
	case hclwrite.Text:
		if x != "" {
			return literalsOnly
		}
	case *hclwrite.Template:
		if slices.ContainsFunc(x.Parts, isText) {
			return literalsOnly
		}
	case *hclwrite.Call:
		name := model.FunctionName(x)
		if name == "templatefile" || !slices.Contains(revealing, name) && !slices.Contains(composing, name) {
			return mixed
		}
	}
	if r, ok := f.module.Resolve(x, scope); ok && r.Variable == nil {
		return f.makeupOfBlock(r.Block)
	}
	return noText
}

func isText(part hclwrite.Part) bool {
	text, ok := part.(hclwrite.Text)
	return ok && text != ""
}

func (f *flow) makeupOfBlock(b *model.Block) makeup {
	if b == nil || b.Kind != language.Local {
		return mixed
	}
	if _, known := f.makeups[b]; !known {
		f.makeups[b] = mixed // in a cycle, this is what the local sees of itself
		f.makeups[b] = f.makeupOf(b.Body.Items[0].Value)
	}
	return f.makeups[b]
}
