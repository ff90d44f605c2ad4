package bindgen

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/agext/levenshtein"

	"github.com/tfgo-dev/tfgo/internal/language/schema"
)

func (t target) includes(block schema.Block) bool {
	return len(t.Resources) == 0 || slices.ContainsFunc(t.Resources, func(name string) bool { return selects(name, block) })
}

// count returns the number of resources and data sources that get bindings.
func (t target) count(s *schema.Provider) int {
	n := 0
	for _, block := range s.Blocks {
		if (block.Kind == schema.Resource || block.Kind == schema.Data) && t.includes(block) {
			n++
		}
	}
	return n
}

// selects reports whether a name in a limit means the block: aws_vpc means
// every kind of block of that type, and data.aws_vpc only one.
func selects(name string, block schema.Block) bool {
	return name == block.Type || name == block.Kind+"."+block.Type
}

func selectsAny(name string, s *schema.Provider) bool {
	return slices.ContainsFunc(s.Blocks, func(block schema.Block) bool { return selects(name, block) })
}

// limitWith returns the target's limit, and the types that declare some Go names.
func (t target) limitWith(s *schema.Provider, goNames []string) []string {
	if len(t.Resources) == 0 || len(goNames) == 0 {
		return t.Resources
	}
	top, taken := topNames(s, t)
	add := func(block schema.Block) {
		if !t.includes(block) {
			t.Resources = slices.Sorted(slices.Values(append(slices.Clone(t.Resources), block.Type)))
		}
	}
	for i, stem := range top.Stems {
		if slices.Contains(goNames, stem) || slices.Contains(goNames, "New"+stem) || slices.Contains(goNames, stem+"Args") {
			add(s.Blocks[i])
		}
	}
	// The name of a nested type starts with the stem of its block, and may start with other stems too.
	for _, name := range goNames {
		if taken[name] != 0 {
			continue
		}
		longest, isCovered := -1, false
		for i, stem := range top.Stems {
			if !strings.HasPrefix(name, stem) {
				continue
			}
			isCovered = isCovered || t.includes(s.Blocks[i])
			if longest < 0 || len(stem) > len(top.Stems[longest]) {
				longest = i
			}
		}
		if longest >= 0 && !isCovered {
			add(s.Blocks[longest])
		}
	}
	return t.Resources
}

// checkLimit refuses the names in a limit that mean no block.
func (t target) checkLimit(s *schema.Provider) error {
	var errs []error
	for _, name := range t.Resources {
		if selectsAny(name, s) {
			continue
		}
		fix := "remove it from the list of resources"
		if meant := nearest(name, s.Blocks); meant != "" {
			fix = fmt.Sprintf("did you mean %q?", meant)
		}
		errs = append(errs, fmt.Errorf("%s has no resource or data source %q; %s", t.Address, name, fix))
	}
	return errors.Join(errs...)
}

// nearest returns the name in a limit that a wrong one was likely meant to be,
// or "". The mistake may be a typo, the wrong kind, or a missing provider's prefix.
func nearest(name string, blocks []schema.Block) string {
	kind, typ, hasKind := strings.Cut(strings.ToLower(name), ".")
	if !hasKind {
		typ = kind
		kind = ""
	}
	meant, least := "", 1+len(typ)/3
	for _, block := range blocks {
		_, bare, _ := strings.Cut(block.Type, "_")
		distance := min(levenshtein.Distance(typ, block.Type, nil), levenshtein.Distance(typ, bare, nil))
		if distance < least {
			meant = block.Type
			least = distance
		}
		if block.Kind == kind && block.Type == meant {
			meant = kind + "." + meant
		}
	}
	return meant
}
