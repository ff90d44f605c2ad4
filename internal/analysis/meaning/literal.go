package meaning

import (
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
)

// maxExponent keeps numbers such as 1e99999 from being written out.
const maxExponent = 512

// literalKey returns the key of an object's entry, unless it is computed.
func literalKey(key hclwrite.Expr) (string, bool) {
	if name := syntax.Word(key); name != "" {
		return cty.NormalizeString(name), true
	}
	return literalText(key)
}

// literalText returns the string that a literal converts to.
func literalText(x hclwrite.Expr) (string, bool) {
	switch x := syntax.Bare(x).(type) {
	case hclwrite.Text:
		return cty.NormalizeString(string(x)), true
	case *hclwrite.Name:
		return x.Text, x.Text == "true" || x.Text == "false"
	case *hclwrite.Number:
		return numberText(x)
	case *hclwrite.Template:
		return partsText(x.Parts)
	}
	return "", false
}

func partsText(parts []hclwrite.Part) (string, bool) {
	var text strings.Builder
	for _, part := range parts {
		piece, ok := "", false
		switch part := part.(type) {
		case hclwrite.Text:
			piece, ok = string(part), true
		case *hclwrite.Interpolation:
			piece, ok = literalText(part.X)
		}
		if !ok {
			return "", false
		}
		text.WriteString(piece)
	}
	return cty.NormalizeString(text.String()), true
}

func numberText(x *hclwrite.Number) (string, bool) {
	value, err := cty.ParseNumberVal(x.Text)
	if err != nil {
		return "", false
	}
	number := value.AsBigFloat()
	if exponent := number.MantExp(nil); exponent <= -maxExponent || maxExponent <= exponent {
		return "", false
	}
	return number.Text('f', -1), true
}

// modernTypes holds what fmt makes of the old types of variables.
var modernTypes = map[string]string{
	`"string"`: "string", `"list"`: "list(string)", `"map"`: "map(string)",
	"list": "list(any)", "map": "map(any)", "set": "set(any)",
}

func modernType(x hclwrite.Expr) hclwrite.Expr {
	old := syntax.Word(x)
	if text, ok := syntax.Text(x); ok {
		old = `"` + text + `"`
	}
	if modern, ok := modernTypes[old]; ok {
		x, _, _ = hclwrite.ParseExpression(modern, "") // every entry parses
	}
	return x
}
