package translate

import (
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/generate/gocode"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
)

// loneInterpolation returns the part of "${x}", or nil for any other template.
func loneInterpolation(x *hclwrite.Template) *hclwrite.Interpolation {
	if len(x.Parts) != 1 {
		return nil
	}
	only, _ := x.Parts[0].(*hclwrite.Interpolation)
	return only
}

func (t *translator) template(x *hclwrite.Template, want *gotype.Type) (gocode.Code, *gotype.Type) {
	if only := loneInterpolation(x); only != nil {
		return interp(only, t.value(only.X, want)), want
	}
	return t.sprintf(x.Parts, x), stringType
}

func interp(x *hclwrite.Interpolation, inner gocode.Code) gocode.Code {
	return &gocode.List{Head: tf("Interp"), Brackets: "()", Items: []gocode.Item{{Before: x.Open, Code: inner}}, Close: x.Close}
}

// sprintf writes some parts as a tf.String. whole is their template, or nil
// inside a directive.
func (t *translator) sprintf(parts []hclwrite.Part, whole *hclwrite.Template) gocode.Code {
	var format strings.Builder
	var args []gocode.Code
	for _, part := range parts {
		if text, ok := part.(hclwrite.Text); ok {
			format.WriteString(strings.ReplaceAll(string(text), "%", "%%"))
		} else {
			format.WriteString("%s")
		}
	}
	alone := format.String() == "%s"
	for _, part := range parts {
		switch part := part.(type) {
		case *hclwrite.Interpolation:
			args = append(args, t.interpolation(part, alone))
		case *hclwrite.IfDirective:
			args = append(args, t.ifDirective(part))
		case *hclwrite.ForDirective:
			args = append(args, t.loop("TemplateFor", &part.Loop, func(closure *gocode.Func) {
				closure.Result, closure.Returns = typeCode(stringType), []gocode.Item{{Code: t.branch(part.Body, true)}}
			}))
		}
	}
	if alone && whole == nil && !slices.ContainsFunc(parts, isInterpolation) {
		return args[0] // a directive is a string already
	}
	var literal gocode.Code = gocode.String(format.String())
	if whole != nil {
		literal = stringLiteral(format.String(), whole)
	}
	return gocode.Call(tf("Sprintf"), append([]gocode.Code{literal}, args...)...)
}

func isInterpolation(part hclwrite.Part) bool {
	_, ok := part.(*hclwrite.Interpolation)
	return ok
}

// interpolation writes an argument of tf.Sprintf. tf.Interp keeps it from being
// merged into the text, or from standing for the whole string.
func (t *translator) interpolation(x *hclwrite.Interpolation, alone bool) gocode.Code {
	merges := false
	switch inner := withoutParens(x.X).(type) {
	case hclwrite.Text, *hclwrite.Template, *hclwrite.Number, *hclwrite.Tuple, *hclwrite.Object:
		merges = true
	default:
		literal, _ := plainLiteral(inner)
		merges = literal != nil || syntax.Word(inner) == "null"
	}
	if !merges && !alone && len(x.Open)+len(x.Close) == 0 {
		return t.loose(x.X)
	}
	code, _ := t.natural(x.X)
	return interp(x, code)
}

func (t *translator) ifDirective(x *hclwrite.IfDirective) gocode.Code {
	if len(x.Else) == 0 {
		return gocode.Call(tf("TemplateIf"), t.like(x.Cond, boolType), t.branch(x.Then, false))
	}
	return gocode.Call(tf("TemplateIfElse"), t.like(x.Cond, boolType), t.branch(x.Then, false), t.branch(x.Else, false))
}

// branch writes the body of a directive, as a Go string if it is only text and
// need not be a tf.String.
func (t *translator) branch(parts []hclwrite.Part, typed bool) gocode.Code {
	text := ""
	for _, part := range parts {
		literal, ok := part.(hclwrite.Text)
		if !ok {
			return t.sprintf(parts, nil)
		}
		text += string(literal)
	}
	if typed {
		return gocode.Call(tf("Str"), gocode.String(text))
	}
	return gocode.String(text)
}
