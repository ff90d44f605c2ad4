package review

import (
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
)

// keyMasker returns a function that masks, in an address, the keys that are
// secrets themselves: those of a for_each whose elements go straight into a
// sensitive argument.
func (s *secrets) keyMasker() func(address string) string {
	collections := map[spot]bool{}
	for item, a := range s.arguments {
		if text, _ := syntax.Traversal(syntax.Bare(item.Value)); covers(s.marked, a.spot) && (text == "each.key" || text == "each.value") {
			collections[spot{a.dir, a.block, "for_each"}] = true
		}
	}
	s.spread(collections)

	var replacements []string
	for item, a := range s.arguments {
		if !collections[a.spot] {
			continue
		}
		hclwrite.Walk(item.Value, func(x hclwrite.Expr) bool {
			elements, _ := syntax.Elements(x)
			for _, element := range elements {
				if text, ok := syntax.Text(element); ok {
					replacements = append(replacements, eval.Key(cty.StringVal(text)), "["+masked+"]")
				}
			}
			return true
		})
	}
	return strings.NewReplacer(replacements...).Replace
}
