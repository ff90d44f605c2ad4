package hcljson

import (
	"fmt"

	"github.com/tfgo-dev/tfgo/hclwrite"
)

// Values reads a file of values, such as terraform.tfvars.json, as the arguments of a native one.
func Values(src []byte, filename string) ([]hclwrite.Item, error) {
	document, err := Parse(src, filename)
	if err != nil {
		return nil, err
	}
	if !document.root.isObject() {
		return nil, fmt.Errorf(`%s: it is not an object of values; write { "name": value }`, filename)
	}
	r := &reader{filename: filename}
	var items []hclwrite.Item
	for _, property := range document.root.children {
		if property.key != "//" {
			items = append(items, hclwrite.Item{Name: property.key, Value: r.value(property, asLiteral), File: filename, Source: property.line})
		}
	}
	return items, nil
}
