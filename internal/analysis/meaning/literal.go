package meaning

import (
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// maxExponent keeps numbers such as 1e999999999 from being written out.
const maxExponent = 512

// unwrap drops the parentheses and "${ }" around an expression.
func unwrap(expr hclsyntax.Expression) hclsyntax.Expression {
	for {
		switch e := expr.(type) {
		case *hclsyntax.ParenthesesExpr:
			expr = e.Expression
		case *hclsyntax.TemplateWrapExpr:
			expr = e.Wrapped
		default:
			return expr
		}
	}
}

// literalKey returns the key of an object's entry, unless it is computed.
func literalKey(key hclsyntax.Expression) (string, bool) {
	k := key.(*hclsyntax.ObjectConsKeyExpr)
	if name := hcl.ExprAsKeyword(k.Wrapped); name != "" && !k.ForceNonLiteral {
		return cty.NormalizeString(name), true
	}
	return literalText(k.Wrapped)
}

// literalText returns the string that a literal converts to.
func literalText(expr hclsyntax.Expression) (string, bool) {
	switch e := unwrap(expr).(type) {
	case *hclsyntax.LiteralValueExpr:
		return valueText(e.Val)
	case *hclsyntax.TemplateExpr:
		var text strings.Builder
		for _, part := range e.Parts {
			s, ok := literalText(part)
			if !ok {
				return "", false
			}
			text.WriteString(s)
		}
		return cty.NormalizeString(text.String()), true
	}
	return "", false
}

func valueText(value cty.Value) (string, bool) {
	switch value.Type() {
	case cty.String:
		return value.AsString(), true
	case cty.Bool:
		return strconv.FormatBool(value.True()), true
	case cty.Number:
		number := value.AsBigFloat()
		if exponent := number.MantExp(nil); -maxExponent < exponent && exponent < maxExponent {
			return number.Text('f', -1), true
		}
	}
	return "", false
}
