package translate

import (
	"strconv"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/generate/gocode"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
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
		return t.constant(x, t.typedLiteral(x, literal, own, want), want)
	}
	code, got := t.build(x, want)
	return t.constant(x, convert(code, got, want), want)
}

// natural returns an expression as the type that takes the fewest conversions.
func (t *translator) natural(x hclwrite.Expr) (gocode.Code, *gotype.Type) {
	own := t.writtenType(x)
	return t.value(x, own), own
}

// loose returns an expression for a place that takes any Go value.
func (t *translator) loose(x hclwrite.Expr) gocode.Code {
	if literal, _ := plainLiteral(x); literal != nil {
		return t.constant(x, t.goLiteral(x, literal), goAnyType)
	}
	switch x := x.(type) {
	case *hclwrite.Name:
		if x.Text == "null" {
			return t.constant(x, gocode.Text("nil"), goAnyType)
		}
	case *hclwrite.Tuple:
		return t.constant(x, t.slice(x), goAnyType)
	case *hclwrite.Object:
		if hasDistinctKeys(x) {
			return t.constant(x, t.mapLiteral(tf("Object"), x, goAnyType), goAnyType)
		}
	case *hclwrite.Paren:
		if isPlainParen(x) {
			return t.paren(x, t.loose)
		}
		if !enclosesOperation(x) {
			code, _ := t.natural(x)
			return code
		}
	}
	code, _ := t.build(x, t.writtenType(x))
	return code
}

// like returns an expression for a parameter such as tf.StringLike.
func (t *translator) like(x hclwrite.Expr, want *gotype.Type) gocode.Code {
	if literal, own := plainLiteral(x); literal != nil && own == want {
		return t.goLiteral(x, literal)
	}
	_, isObject := withoutParens(x).(*hclwrite.Object)
	if is(t.writtenType(x), gotype.Any) && !t.isFlexible(x) && !isObject {
		want = anyType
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
	if syntax.Word(x) == "null" {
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
		if text, ok := syntax.Text(x); ok {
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
		return gocode.Heredoc{Text: text, Style: *template.Heredoc}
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

// typedLiteral turns the Go constant for x, whose type in package tf is own, into the wanted type.
func (t *translator) typedLiteral(x hclwrite.Expr, literal gocode.Code, own, want *gotype.Type) gocode.Code {
	switch {
	case own.Kind != want.Kind && want.Kind == gotype.String:
		return gocode.Call(tf("AsString"), literal)
	case own.Kind != want.Kind:
		return convert(literal, goAnyType, want)
	case own == stringType:
		return gocode.Call(tf("Str"), t.goLiteral(x, literal))
	case own == numberType:
		return gocode.Call(tf("Num"), t.goLiteral(x, literal))
	case literal == gocode.Text("true"):
		return tf("True")
	}
	return tf("False")
}

// paren writes parentheses as Go's own, or with tf.Paren where gofmt would change those.
func (t *translator) paren(x *hclwrite.Paren, write func(hclwrite.Expr) gocode.Code) gocode.Code {
	if isPlainParen(x) {
		return gocode.Seq{gocode.Text("("), write(x.X), gocode.Text(")")}
	}
	return &gocode.List{Head: tf("Paren"), Brackets: "()", Items: []gocode.Item{{Before: x.Open, Code: write(x.X)}}, Close: x.Close}
}

// isPlainParen reports whether Go's own parentheses can stand for some.
func isPlainParen(x *hclwrite.Paren) bool {
	_, twice := x.X.(*hclwrite.Paren)
	return !twice && len(x.Open)+len(x.Close) == 0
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
