package importer

import (
	"strconv"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/generate/gocode"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
)

// An expression is written in one of three ways: as a value of exactly some Go
// type, as whatever is simplest where Go takes any, or as something like a
// string, number or bool where a function takes those.

// value returns an expression as exactly the wanted type.
func (t *translator) value(x hclwrite.Expr, want *gotype.Type) gocode.Code {
	if want.Kind == gotype.GoAny {
		return t.loose(x)
	}
	if paren, ok := x.(*hclwrite.Paren); ok && !enclosesOperation(paren) {
		return t.paren(paren, func(inner hclwrite.Expr) gocode.Code { return t.value(inner, want) })
	}
	if literal, own := plainLiteral(x); literal != nil {
		return typedLiteral(literal, own, want)
	}
	code, got := t.build(x, want)
	return convert(code, got, want)
}

// natural returns an expression as its inferred type.
func (t *translator) natural(x hclwrite.Expr) (gocode.Code, *gotype.Type) {
	own := complete(t.typeOf(x, t.scope))
	return t.value(x, own), own
}

// loose returns an expression for a place that takes any Go value.
func (t *translator) loose(x hclwrite.Expr) gocode.Code {
	if literal, _ := plainLiteral(x); literal != nil {
		return literal
	}
	switch x := x.(type) {
	case *hclwrite.Name:
		if x.Text == "null" {
			return gocode.Text("nil")
		}
	case *hclwrite.Tuple:
		return t.slice(x)
	case *hclwrite.Object:
		if hasDistinctKeys(x) {
			return t.mapLiteral(tf("Object"), x, goAnyType)
		}
	case *hclwrite.Paren:
		if _, twice := x.X.(*hclwrite.Paren); !twice && len(x.Open)+len(x.Close) == 0 {
			return t.paren(x, t.loose)
		}
	}
	if paren, ok := x.(*hclwrite.Paren); ok && !enclosesOperation(paren) {
		code, _ := t.natural(x)
		return code
	}
	code, _ := t.build(x, complete(t.typeOf(x, t.scope)))
	return code
}

// like returns an expression for a parameter such as tf.StringLike.
func (t *translator) like(x hclwrite.Expr, want *gotype.Type) gocode.Code {
	if literal, own := plainLiteral(x); literal != nil && own == want {
		return literal
	}
	if is(t.typeOf(x, t.scope), gotype.Any) && !t.isFlexible(x, t.scope) {
		if _, isObject := withoutParens(x).(*hclwrite.Object); !isObject {
			want = anyType
		}
	}
	return t.value(x, want)
}

// build returns the Go for an expression and its type, which is the wanted one
// where that takes no conversion.
func (t *translator) build(x hclwrite.Expr, want *gotype.Type) (gocode.Code, *gotype.Type) {
	switch x := x.(type) {
	case *hclwrite.Number:
		return gocode.Call(tf("Decimal"), gocode.String(x.Text)), numberType
	case *hclwrite.Template:
		return t.template(x, want)
	case *hclwrite.Paren:
		return t.operation(x.X, want, x)
	case *hclwrite.Unary, *hclwrite.Binary, *hclwrite.Conditional:
		if short := t.orEmpty(x, want); short != nil {
			return short, want
		}
		return t.operation(x, want, &hclwrite.Paren{})
	case *hclwrite.Tuple:
		return t.tuple(x, want)
	case *hclwrite.Object:
		return t.object(x, want)
	case *hclwrite.Call:
		return t.call(x, want)
	case *hclwrite.For:
		return t.forExpr(x, want)
	case *hclwrite.Splat:
		return t.splat(x, want)
	}
	if word(x) == "null" {
		return gocode.Call(gocode.Generic(tf("Null"), want)), want
	}
	return t.chain(x, want)
}

// convert changes the Go type of some code.
func convert(code gocode.Code, from, to *gotype.Type) gocode.Code {
	switch {
	case sameType(from, to):
		return code
	case isScalar(from) && isScalar(to):
		return gocode.Call(typeCode(to), code)
	case to.Kind == gotype.Any:
		return gocode.Call(tf("Val"), code)
	}
	return gocode.Call(gocode.Generic(tf("As"), to), code)
}

// plainLiteral returns an expression as a Go constant, and its type in package
// tf, or nil if it is not one.
func plainLiteral(x hclwrite.Expr) (gocode.Code, *gotype.Type) {
	switch x := x.(type) {
	case hclwrite.Text, *hclwrite.Template:
		if text, ok := literalText(x); ok {
			return stringLiteral(text, x), stringType
		}
	case *hclwrite.Name:
		if x.Text == "true" || x.Text == "false" {
			return gocode.Text(x.Text), boolType
		}
	case *hclwrite.Number:
		if isGoNumber(x.Text) {
			return gocode.Text(x.Text), numberType
		}
	case *hclwrite.Unary:
		if number, ok := x.X.(*hclwrite.Number); ok && x.Op == "-" && isGoNumber("-"+number.Text) {
			return gocode.Text("-" + number.Text), numberType
		}
	}
	return nil, nil
}

// stringLiteral returns a Go string that keeps the heredoc of x, if it is one.
func stringLiteral(text string, x hclwrite.Expr) gocode.Code {
	if template, ok := x.(*hclwrite.Template); ok && template.Heredoc != nil {
		return gocode.Heredoc(text, *template.Heredoc)
	}
	return gocode.Prose(text)
}

// isGoNumber reports whether a Go constant is written back with the same digits.
func isGoNumber(text string) bool {
	if whole, err := strconv.ParseInt(text, 10, 64); err == nil {
		return strconv.FormatInt(whole, 10) == text
	}
	f, err := strconv.ParseFloat(text, 64)
	return err == nil && f != 0 && strings.Contains(text, ".") && expr.Float(f, 64).Text == text
}

func typedLiteral(literal gocode.Code, own, want *gotype.Type) gocode.Code {
	switch {
	case own.Kind != want.Kind && want.Kind == gotype.String:
		return gocode.Call(tf("AsString"), literal)
	case own.Kind != want.Kind:
		return convert(literal, goAnyType, want)
	case own == stringType:
		return gocode.Call(tf("Str"), literal)
	case own == numberType:
		return gocode.Call(tf("Num"), literal)
	case literal == gocode.Text("true"):
		return tf("True")
	}
	return tf("False")
}

// paren writes parentheses as Go's own, or with tf.Paren where gofmt would change those.
func (t *translator) paren(x *hclwrite.Paren, write func(hclwrite.Expr) gocode.Code) gocode.Code {
	if _, twice := x.X.(*hclwrite.Paren); !twice && len(x.Open)+len(x.Close) == 0 {
		return gocode.Seq{gocode.Text("("), write(x.X), gocode.Text(")")}
	}
	return &gocode.List{Head: tf("Paren"), Brackets: "()", Items: []gocode.Item{{Before: x.Open, Code: write(x.X)}}, Close: x.Close}
}

// operand drops the parentheses that synthesis puts back because they are needed.
func operand(x hclwrite.Expr, least hclwrite.Precedence) hclwrite.Expr {
	paren, ok := x.(*hclwrite.Paren)
	if !ok || len(paren.Open)+len(paren.Close) > 0 || hclwrite.PrecedenceOf(paren.X) >= least {
		return x
	}
	if splat, ok := paren.X.(*hclwrite.Splat); ok && splat.Legacy {
		return x
	}
	return paren.X
}
