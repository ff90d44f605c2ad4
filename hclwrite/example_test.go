package hclwrite_test

import (
	"fmt"

	"github.com/tfgo-dev/tfgo/hclwrite"
)

func ExamplePrint() {
	sum := &hclwrite.Binary{Op: "+", Operands: []hclwrite.Operand{{X: &hclwrite.Name{Text: "a"}}, {X: &hclwrite.Number{Text: "1"}}}}
	locals := &hclwrite.Body{Items: []hclwrite.Item{
		{Name: "negative", Value: &hclwrite.Unary{Op: "-", X: sum}},
		{Name: "text", Value: hclwrite.Text("${not} a template"), Before: hclwrite.Gap{"# needs parentheses"}},
	}}
	fmt.Printf("%s", hclwrite.Print(&hclwrite.Body{Items: []hclwrite.Item{{Name: "locals", Body: locals}}}))
	// Output:
	// locals {
	//   negative = -(a + 1) # needs parentheses
	//   text     = "$${not} a template"
	// }
}
