package model

import (
	"cmp"
	"slices"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
)

// merge returns a block with an override applied, and changes neither.
func merge(base, override *Block) *Block {
	merged := *base
	merged.Parts = slices.Clone(base.Parts)
	if len(merged.Parts) == 0 {
		merged.Parts = []*Block{base}
	}
	merged.Parts = append(merged.Parts, override)
	merged.Schema.Arguments = cmp.Or(base.Schema.Arguments, override.Schema.Arguments)
	merged.Body = mergeBodies(base.Body, override.Body, language.At(base.Kind))
	return &merged
}

// mergeBodies replaces each argument, and all nested blocks of each type, that
// the override has. Only a lifecycle block is merged argument by argument.
func mergeBodies(base, override *hclwrite.Body, construct *language.Construct) *hclwrite.Body {
	var changes []hclwrite.Item
	replaced := map[string]bool{}
	for _, item := range override.Items {
		if isEmptyIgnoreChanges(&item, construct) {
			continue // the engines take it for no change
		}
		if item.Name == "lifecycle" && item.Body != nil && construct.Member(item.Name) != nil {
			for _, own := range syntax.Blocks(base, item.Name) {
				item.Body = mergeBodies(own.Body, item.Body, construct.Member(item.Name))
			}
		}
		replaced[syntax.NameOf(&item)] = true
		changes = append(changes, item)
	}
	kept := slices.DeleteFunc(slices.Clone(base.Items), func(item hclwrite.Item) bool { return replaced[syntax.NameOf(&item)] })
	return &hclwrite.Body{Items: append(kept, changes...)}
}

func isEmptyIgnoreChanges(item *hclwrite.Item, around *language.Construct) bool {
	paths, isList := syntax.Elements(item.Value)
	return around.Member(item.Name).Read() == language.AttributePaths && isList && len(paths) == 0
}
