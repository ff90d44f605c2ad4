package translate

import (
	"slices"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
)

// withoutParens returns x without the parentheses around it.
func withoutParens(x hclwrite.Expr) hclwrite.Expr {
	for {
		paren, ok := x.(*hclwrite.Paren)
		if !ok {
			return x
		}
		x = paren.X
	}
}

// staticAddress returns the text of a chain that has only literal steps and no gaps.
func staticAddress(x hclwrite.Expr) (string, bool) {
	_, steps := syntax.Steps(x)
	for _, step := range steps {
		if index, ok := step.(*hclwrite.Index); ok && len(index.Open)+len(index.Close) > 0 {
			return "", false
		}
	}
	return syntax.Traversal(x)
}

// hasDistinctKeys reports whether an object's keys are literals that all differ.
func hasDistinctKeys(x *hclwrite.Object) bool {
	seen := make(map[string]bool, len(x.Entries))
	for _, entry := range x.Entries {
		key, ok := literalKey(entry.Key)
		if !ok || seen[key] {
			return false
		}
		seen[key] = true
	}
	return true
}

// literalKey returns a key that is a name or a string in quotes.
func literalKey(key hclwrite.Expr) (string, bool) {
	if _, isTemplate := key.(*hclwrite.Template); isTemplate {
		return "", false
	}
	return syntax.Key(key)
}

func every[T any](all []T, test func(T) bool) bool {
	return !slices.ContainsFunc(all, func(x T) bool { return !test(x) })
}
