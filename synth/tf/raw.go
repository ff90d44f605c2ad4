package tf

import (
	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/expr"
)

// Raw returns an expression written in HCL. The parser checks its syntax, and
// synthesis checks it as it does any other value. It can use each, count
// and self, but not the variables of loops written in Go.
func Raw(hcl string) Any {
	syntax, references, err := hclwrite.ParseExpression(hcl, "tf.Raw")
	if err != nil {
		return Any{Expr: hold(expr.Errorf("%v", err))}
	}
	detail := &expr.Detail{Syntax: syntax}
	for _, reference := range references {
		detail.Texts = append(detail.Texts, reference.RootName())
	}
	return Any{Expr: hold(expr.New(expr.Raw, hcl).With(detail))}
}
