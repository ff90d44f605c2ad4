package translate

import (
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/generate/gocode"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
)

// The Go for a constant is put in a slot, so that package fold can turn it into a
// setting where it differs between directories.

// constant returns the code for x, in a slot if x is a constant that could be a setting.
func (t *translator) constant(x hclwrite.Expr, code gocode.Code, typ *gotype.Type) gocode.Code {
	if !isConstant(x, maxConstantDepth) || t.inProse() {
		return code
	}
	return &gocode.Slot{Code: code, Type: typ, Path: slices.Concat(t.path, t.keys)}
}

// goLiteral is constant for a Go string, number or bool.
func (t *translator) goLiteral(x hclwrite.Expr, literal gocode.Code) gocode.Code {
	text, _ := literal.(gocode.Text)
	_, isString := syntax.Text(x)
	switch {
	case isString:
		return t.constant(x, literal, goStringType)
	case text == "true" || text == "false":
		return t.constant(x, literal, &gotype.Type{Kind: gotype.GoBool})
	case strings.Contains(string(text), "."):
		return literal
	}
	return t.constant(x, literal, &gotype.Type{Kind: gotype.GoInt})
}

// inProse reports whether the translator is in an argument that is written for
// people. Two blocks that say different things there are not the same block.
func (t *translator) inProse() bool {
	if len(t.decl.Block.Labels) != 1 {
		return slices.Contains(t.path, "error_message")
	}
	return t.in("description") && t.decl.kind() != "module" || slices.Contains(t.path, "error_message")
}

// maxConstantDepth keeps a deeply nested value from being looked at once for each level.
const maxConstantDepth = 6

// isConstant reports whether x is a literal, or a collection of them, that holds
// no comment and no heredoc. Those would be lost on the way through a setting.
func isConstant(x hclwrite.Expr, depth int) bool {
	if depth == 0 {
		return false
	}
	switch x := x.(type) {
	case *hclwrite.Template:
		return false
	case *hclwrite.Tuple:
		return !x.Close.HasComment() && every(x.Elements, func(e hclwrite.Element) bool {
			return !e.Before.HasComment() && isConstant(e.X, depth-1)
		})
	case *hclwrite.Object:
		return !x.Close.HasComment() && every(x.Entries, func(e hclwrite.Entry) bool {
			_, isLiteral := literalKey(e.Key)
			return isLiteral && !e.Before.HasComment() && isConstant(e.Value, depth-1)
		})
	}
	literal, _ := plainLiteral(x)
	return literal != nil || syntax.Word(x) == "null"
}

// withoutSlot returns the code of a constant.
func withoutSlot(code gocode.Code) gocode.Code {
	if slot, ok := code.(*gocode.Slot); ok && slot.Address == "" {
		return slot.Code
	}
	return code
}

// MarkSecret has the string in a slot of a directory's HCL written in tf.Plaintext.
// It wraps the string in a call that the model takes for a string.
func (d *Directory) MarkSecret(slot *hclwrite.Expr) {
	if call, ok := (*slot).(*hclwrite.Call); ok && d.secrets[call] {
		return
	}
	if d.secrets == nil {
		d.secrets = map[*hclwrite.Call]bool{}
	}
	wrapper := &hclwrite.Call{Name: "tostring", List: hclwrite.List{Elements: []hclwrite.Element{{X: *slot}}}}
	d.secrets[wrapper] = true
	*slot = wrapper
}

// plaintext writes a string that MarkSecret has wrapped.
func (t *translator) plaintext(wrapper *hclwrite.Call) gocode.Code {
	return gocode.Call(tf("Plaintext"), withoutSlot(t.like(wrapper.Elements[0].X, stringType)))
}
