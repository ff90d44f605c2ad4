package providers

import (
	"errors"
	"fmt"
	"slices"

	"github.com/agext/levenshtein"

	"github.com/tfgo-dev/tfgo/internal/schema"
)

func (t target) includes(block schema.Block) bool {
	return len(t.Resources) == 0 || slices.ContainsFunc(t.Resources, func(name string) bool { return selects(name, block) })
}

// selects reports whether a name in a limit means the block: aws_vpc means
// every kind of block of that type, and data.aws_vpc only one.
func selects(name string, block schema.Block) bool {
	return name == block.Type || name == block.Kind+"."+block.Type
}

// checkLimit refuses the names in a limit that mean no block.
func (t target) checkLimit(s *schema.Provider) error {
	const longestTypo = 3
	var errs []error
	for _, name := range t.Resources {
		if slices.ContainsFunc(s.Blocks, func(block schema.Block) bool { return selects(name, block) }) {
			continue
		}
		fix, nearest := "remove it from the list of resources", longestTypo+1
		for _, block := range s.Blocks {
			if distance := levenshtein.Distance(name, block.Type, nil); distance < nearest {
				fix, nearest = fmt.Sprintf("did you mean %q?", block.Type), distance
			}
		}
		errs = append(errs, fmt.Errorf("%s has no resource or data source %q; %s", t.Address, name, fix))
	}
	return errors.Join(errs...)
}
