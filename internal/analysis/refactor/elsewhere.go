package refactor

import (
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
)

// whyElsewhere says why the provider may no longer find an instance, or returns "".
// One that is sought in another region or account drops out of the state, and is created again.
func (p *plan) whyElsewhere(old, current *object) string {
	before, after := old.provider, current.provider
	if before == nil || after == nil || p.likeness.provider(old) == p.likeness.provider(current) {
		return ""
	}
	const consequence = ", which may not find it"
	if before.address != after.address {
		return "it goes from " + before.address + " to " + after.address + consequence
	}
	if name := p.changedPlace(old, current, before, after); name != "" {
		return "another " + name + " is given to " + after.address + consequence
	}
	return ""
}

// changedPlace returns an argument that may point the provider of two objects to different places, or "".
func (p *plan) changedPlace(old, current *object, before, after *provider) string {
	was, is := before.arguments(), after.arguments()
	for _, name := range slices.Sorted(maps.Keys(was)) {
		value, stays := is[name]
		if stays && mayNamePlace(was[name]) && mayNamePlace(value) && p.likeness.value(old, was[name]) != p.likeness.value(current, value) {
			return name
		}
	}
	return ""
}

func (p *provider) arguments() map[string]cty.Value {
	values, _ := p.values.Unmark()
	if !values.IsKnown() || !values.Type().IsObjectType() {
		return nil
	}
	return values.AsValueMap()
}

// mayNamePlace reports whether a provider's argument is a text that someone chose,
// such as a region. A secret is not, nor what another instance computes.
func mayNamePlace(value cty.Value) bool {
	isText := value.Type() == cty.String || value.Type() == cty.DynamicPseudoType
	return isText && !eval.IsSensitive(value) && (value.IsKnown() || len(eval.References(value)) == 0)
}
