// Package syntax answers small questions about the document trees of package hclwrite.
package syntax

import (
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
)

// Invalid stands in for an expression whose problem is reported already.
var Invalid hclwrite.Expr = &hclwrite.Name{Text: "null"}

// Find returns the argument of a name, or nil. The body may be nil.
func Find(body *hclwrite.Body, name string) *hclwrite.Item {
	if body == nil {
		return nil
	}
	for i := range body.Items {
		if item := &body.Items[i]; item.Name == name && item.Body == nil {
			return item
		}
	}
	return nil
}

// Argument returns the value of an argument, with "${x}" as x, or nil.
func Argument(body *hclwrite.Body, name string) hclwrite.Expr {
	if item := Find(body, name); item != nil {
		return hclwrite.Unwrap(item.Value)
	}
	return nil
}

// Blocks returns the nested blocks of a type, without dynamic ones. The body may be nil.
func Blocks(body *hclwrite.Body, name string) []*hclwrite.Item {
	if body == nil {
		return nil
	}
	var found []*hclwrite.Item
	for i := range body.Items {
		if item := &body.Items[i]; item.Name == name && item.Body != nil {
			found = append(found, item)
		}
	}
	return found
}

// IsDynamic reports whether an item is a dynamic block.
func IsDynamic(item *hclwrite.Item) bool {
	return item.Name == "dynamic" && item.Body != nil && len(item.Labels) == 1
}

// NameOf returns the name of an item, or for a dynamic block, that of the blocks it makes.
func NameOf(item *hclwrite.Item) string {
	if IsDynamic(item) {
		return item.Labels[0]
	}
	return item.Name
}

// Iterator returns the name of a dynamic block's variable.
func Iterator(dynamic *hclwrite.Item) string {
	if name := Word(Argument(dynamic.Body, "iterator")); name != "" {
		return name
	}
	return dynamic.Labels[0]
}

// Word returns the text of a bare name, or "".
func Word(x hclwrite.Expr) string {
	if name, ok := x.(*hclwrite.Name); ok {
		return name.Text
	}
	return ""
}

// IsVariable reports whether x is a bare name other than null, true and false.
func IsVariable(x hclwrite.Expr) bool {
	word := Word(x)
	return word != "" && word != "null" && word != "true" && word != "false"
}

// Text returns the value of a string that interpolates nothing.
func Text(x hclwrite.Expr) (string, bool) {
	switch x := x.(type) {
	case hclwrite.Text:
		return string(x), true
	case *hclwrite.Template:
		var joined strings.Builder
		for _, part := range x.Parts {
			text, ok := part.(hclwrite.Text)
			if !ok {
				return "", false
			}
			joined.WriteString(string(text))
		}
		return joined.String(), true
	}
	return "", false
}

// Key returns the key of an object's entry, unless it is computed.
func Key(key hclwrite.Expr) (string, bool) {
	if word := Word(key); word != "" {
		return word, true
	}
	return Text(key)
}

// Entry returns the value under a literal key of an object, or nil. Of equal keys, the last wins.
func Entry(x hclwrite.Expr, key string) hclwrite.Expr {
	object, ok := x.(*hclwrite.Object)
	if !ok {
		return nil
	}
	for _, entry := range slices.Backward(object.Entries) {
		if text, ok := Key(entry.Key); ok && text == key {
			return entry.Value
		}
	}
	return nil
}

// Elements returns the expressions of a tuple, and whether x is one.
func Elements(x hclwrite.Expr) ([]hclwrite.Expr, bool) {
	tuple, ok := x.(*hclwrite.Tuple)
	if !ok {
		return nil, false
	}
	all := make([]hclwrite.Expr, len(tuple.Elements))
	for i, element := range tuple.Elements {
		all[i] = element.X
	}
	return all, true
}

// Bare returns x without the parentheses and "${ }" around it, which leave its value as it is.
func Bare(x hclwrite.Expr) hclwrite.Expr {
	for {
		x = hclwrite.Unwrap(x)
		paren, ok := x.(*hclwrite.Paren)
		if !ok {
			return x
		}
		x = paren.X
	}
}

// Steps returns what a chain of attributes and indexes starts from, and the
// steps in order. Inside a splat, a nil base is the element.
func Steps(x hclwrite.Expr) (base hclwrite.Expr, steps []hclwrite.Expr) {
	length := 0
	base = x
	for inner, ok := stepBase(base); ok; inner, ok = stepBase(base) {
		base = inner
		length++
	}
	steps = make([]hclwrite.Expr, length)
	for i := length - 1; i >= 0; i-- {
		steps[i] = x
		x, _ = stepBase(x)
	}
	return base, steps
}

// Base returns what a chain of attributes and indexes starts from.
func Base(x hclwrite.Expr) hclwrite.Expr {
	for inner, ok := stepBase(x); ok; inner, ok = stepBase(x) {
		x = inner
	}
	return x
}

func stepBase(x hclwrite.Expr) (base hclwrite.Expr, isStep bool) {
	switch step := x.(type) {
	case *hclwrite.Attr:
		return step.X, true
	case *hclwrite.Index:
		return step.X, true
	}
	return nil, false
}

// StepName returns the name that .name or ["name"] selects, or "".
func StepName(step hclwrite.Expr) string {
	if index, ok := step.(*hclwrite.Index); ok {
		name, _ := Text(index.Key)
		return name
	}
	return step.(*hclwrite.Attr).Name
}

// IsLiteralKey reports whether an index is a plain string or number.
func IsLiteralKey(key hclwrite.Expr) bool {
	_, isText := Text(key)
	_, isNumber := key.(*hclwrite.Number)
	return isText || isNumber
}

// Traversal returns the text of a name that has only literal steps, such as a.b["c"].
func Traversal(x hclwrite.Expr) (string, bool) {
	base, steps := Steps(x)
	text := Word(base)
	if text == "" {
		return "", false
	}
	for _, step := range steps {
		switch step := step.(type) {
		case *hclwrite.Attr:
			text += "." + step.Name
		case *hclwrite.Index:
			if !IsLiteralKey(step.Key) {
				return "", false
			}
			text += "[" + Print(step.Key) + "]"
		}
	}
	return text, true
}

// Unquote returns the reference that a string spells, as Terraform 0.11 wrote
// dependencies and providers. Any other expression comes back as it is.
func Unquote(x hclwrite.Expr) hclwrite.Expr {
	text, ok := Text(x)
	if !ok {
		return x
	}
	parsed, _, err := hclwrite.ParseExpression(text, "")
	if _, isReference := Traversal(parsed); err != nil || !isReference {
		return x
	}
	return parsed
}

// Print returns an expression as HCL.
func Print(x hclwrite.Expr) string {
	text := hclwrite.Print(&hclwrite.Body{Items: []hclwrite.Item{{Name: "x", Value: x}}})
	return strings.TrimSuffix(strings.TrimPrefix(string(text), "x = "), "\n")
}
