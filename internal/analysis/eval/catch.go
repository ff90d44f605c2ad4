package eval

import (
	"errors"
	"fmt"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/hclwrite"
)

// catch evaluates try or can.
func (e *evaluation) catch(name string, choices []hclwrite.Element) (cty.Value, error) {
	if len(choices) == 0 || name == "can" && len(choices) > 1 {
		return cty.NilVal, fmt.Errorf("%s has the wrong number of arguments", name)
	}
	var failure error
	for i, choice := range choices {
		before := e.doubts
		value, err := e.eval(choice.X)
		doubts := slices.Clone(e.doubts[len(before):])
		e.doubts = before
		switch {
		case errors.Is(err, ErrLimit):
			return cty.NilVal, err
		case err != nil:
			failure = err
		case name == "can" && len(doubts) == 0 && value.IsWhollyKnown():
			return cty.True, nil
		case name == "can":
			return Derive(cty.UnknownVal(cty.Bool), name, showing(value, doubts)...), nil
		case len(doubts) == 0 || i == len(choices)-1:
			e.doubts = append(e.doubts, doubts...)
			return value, nil
		default:
			// It may yet fail, so the result is this value or one of the later ones.
			candidates := showing(value, doubts)
			for _, later := range choices[i+1:] {
				candidates = append(candidates, e.attempt(later.X))
			}
			return e.doubtful(cty.DynamicPseudoType, name, candidates...), nil
		}
	}
	if name == "can" {
		return cty.False, nil
	}
	return cty.NilVal, fmt.Errorf("try: every choice fails, the last with: %w", failure)
}

// showing returns a value that may yet fail, with its doubts if nothing in it shows them.
func showing(value cty.Value, doubts []cty.Value) []cty.Value {
	if value.IsWhollyKnown() {
		return append([]cty.Value{value}, doubts...)
	}
	return []cty.Value{value}
}
