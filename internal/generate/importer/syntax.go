package importer

import (
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
)

// find returns the first item of a name that is an argument, or nil.
func find(body *hclwrite.Body, name string) *hclwrite.Item {
	for i := range body.Items {
		if item := &body.Items[i]; item.Name == name && item.Body == nil {
			return item
		}
	}
	return nil
}

// argument returns the value of an argument, or nil.
func argument(body *hclwrite.Body, name string) hclwrite.Expr {
	if item := find(body, name); item != nil {
		return hclwrite.Unwrap(item.Value)
	}
	return nil
}

// repetition returns the count or for_each of a block, or nil unless it has just one.
func repetition(body *hclwrite.Body) *hclwrite.Item {
	count, forEach := find(body, "count"), find(body, "for_each")
	switch {
	case count == nil:
		return forEach
	case forEach == nil:
		return count
	}
	return nil
}

// literalText returns the value of a string that interpolates nothing.
func literalText(x hclwrite.Expr) (string, bool) {
	switch x := x.(type) {
	case hclwrite.Text:
		return string(x), true
	case *hclwrite.Template:
		if len(x.Parts) == 1 {
			text, ok := x.Parts[0].(hclwrite.Text)
			return string(text), ok
		}
	}
	return "", false
}

// word returns the text of a bare name, or "".
func word(x hclwrite.Expr) string {
	if name, ok := x.(*hclwrite.Name); ok {
		return name.Text
	}
	return ""
}

// keyText returns the key of an object's entry if it is a literal.
func keyText(key hclwrite.Expr) (string, bool) {
	if text, ok := key.(hclwrite.Text); ok {
		return string(text), true
	}
	return word(key), word(key) != ""
}

func withoutParens(x hclwrite.Expr) hclwrite.Expr {
	for {
		paren, ok := x.(*hclwrite.Paren)
		if !ok {
			return x
		}
		x = paren.X
	}
}

// splitSteps returns what a chain of attributes and indexes starts from, and the steps in order.
func splitSteps(x hclwrite.Expr) (base hclwrite.Expr, steps []hclwrite.Expr) {
	for {
		switch step := x.(type) {
		case *hclwrite.Attr:
			steps, x = append(steps, step), step.X
		case *hclwrite.Index:
			steps, x = append(steps, step), step.X
		default:
			slices.Reverse(steps)
			return x, steps
		}
	}
}

// staticAddress returns the text of a chain with only literal steps.
func staticAddress(x hclwrite.Expr) (string, bool) {
	base, steps := splitSteps(x)
	text := word(base)
	for _, step := range steps {
		switch step := step.(type) {
		case *hclwrite.Attr:
			text += "." + step.Name
		case *hclwrite.Index:
			_, isText := step.Key.(hclwrite.Text)
			_, isNumber := step.Key.(*hclwrite.Number)
			if !isText && !isNumber || len(step.Open)+len(step.Close) > 0 {
				return "", false
			}
			text += "[" + printExpr(step.Key) + "]"
		}
	}
	return text, word(base) != ""
}

func printExpr(x hclwrite.Expr) string {
	text := hclwrite.Print(&hclwrite.Body{Items: []hclwrite.Item{{Name: "x", Value: x}}})
	return strings.TrimSuffix(strings.TrimPrefix(string(text), "x = "), "\n")
}

// elements returns the expressions of a tuple, and whether x is one.
func elements(x hclwrite.Expr) ([]hclwrite.Expr, bool) {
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

func every[T any](all []T, test func(T) bool) bool {
	return !slices.ContainsFunc(all, func(x T) bool { return !test(x) })
}

func hasBlock(body *hclwrite.Body, name string) bool {
	return slices.ContainsFunc(body.Items, func(item hclwrite.Item) bool { return item.Name == name && item.Body != nil })
}

func dotted(names []string) string { return strings.Join(names, ".") }
