package hclwrite_test

import (
	"fmt"
	"log"

	"github.com/tfgo-dev/tfgo/hclwrite"
)

func ExampleWalk() {
	body, err := hclwrite.Parse([]byte(`name = "${lower(var.team)}-%{if var.on}${upper("a")}%{endif}"`), "main.tf")
	if err != nil {
		log.Fatal(err)
	}
	hclwrite.Walk(body.Items[0].Value, func(x hclwrite.Expr) bool {
		if call, ok := x.(*hclwrite.Call); ok {
			call.Name = "core::" + call.Name
		}
		return true
	})
	fmt.Print(string(hclwrite.Print(body)))
	// Output: name = "${core::lower(var.team)}-%{if var.on}${core::upper("a")}%{endif}"
}
