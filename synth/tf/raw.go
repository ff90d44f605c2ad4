package tf

import (
	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/expr"
)

// Raw returns an expression written in HCL. The parser checks its syntax, and
// synthesis checks that what it refers to is declared. It can use each, count
// and self, but not the variables of loops written in Go.
func Raw(hcl string) Any {
	syntax, references, err := hclwrite.ParseExpression(hcl, "tf.Raw")
	if err != nil {
		return Any{Expr: expr.Hold(expr.Errorf("%v", err))}
	}
	detail := &expr.Detail{Syntax: syntax}
	for _, reference := range references {
		address, _ := expr.SplitAddress(reference)
		detail.Texts = append(detail.Texts, address)
	}
	return Any{Expr: expr.Hold(expr.New(expr.Raw, hcl).With(detail))}
}
