package importer

import (
	"slices"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/expr"
)

// plaintext names a call that stands for tf.Plaintext, and that HCL cannot spell.
const plaintext = "tf.Plaintext"

// allowSecrets returns the value of a sensitive argument with each literal that
// synthesis would refuse marked, and reports them.
func (t *translator) allowSecrets(x hclwrite.Expr, name string) hclwrite.Expr {
	marked := markLiterals(x)
	if marked != x {
		t.note(Secret, "%s is sensitive and holds a literal", name)
	}
	return marked
}

// markLiterals returns x itself if it holds no literal to mark.
func markLiterals(x hclwrite.Expr) hclwrite.Expr {
	if text, ok := literalText(x); ok && text != "" {
		return &hclwrite.Call{Name: plaintext, List: hclwrite.List{Elements: []hclwrite.Element{{X: x}}}}
	}
	changed := false
	mark := func(part *hclwrite.Expr) {
		marked := markLiterals(*part)
		changed, *part = changed || marked != *part, marked
	}
	markElements := func(all []hclwrite.Element) []hclwrite.Element {
		all = slices.Clone(all)
		for i := range all {
			mark(&all[i].X)
		}
		return all
	}
	result := x
	switch x := x.(type) {
	case *hclwrite.Paren:
		copied := *x
		mark(&copied.X)
		result = &copied
	case *hclwrite.Conditional:
		copied := *x
		mark(&copied.Then.X)
		mark(&copied.Else.X)
		result = &copied
	case *hclwrite.Template:
		if only := loneInterpolation(x); only != nil {
			copied := *only
			mark(&copied.X)
			result = &hclwrite.Template{Parts: []hclwrite.Part{&copied}}
		}
	case *hclwrite.Call:
		if expr.RevealsArgument(x.Name) && !x.Expand {
			copied := *x
			copied.Elements = markElements(x.Elements)
			result = &copied
		}
	case *hclwrite.Tuple:
		copied := *x
		copied.Elements = markElements(x.Elements)
		result = &copied
	case *hclwrite.Object:
		copied := *x
		copied.Entries = slices.Clone(x.Entries)
		for i := range copied.Entries {
			mark(&copied.Entries[i].Value)
		}
		result = &copied
	}
	if !changed {
		return x
	}
	return result
}
