package synthtest

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
	"github.com/tfgo-dev/tfgo/internal/analysis/expand"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
)

// follow takes the steps into a value, whose type in the schema may be nil.
func follow(value cty.Value, steps []step, typ *gotype.Type) (cty.Value, error) {
	for _, s := range steps {
		bare, _ := value.Unmark()
		next, diags := hcl.Index(bare, s.key, nil)
		switch {
		case !bare.IsKnown():
			return value, misspelt(steps, typ)
		case isAfterUnknownBlocks(bare, s.key):
			return eval.Derive(cty.DynamicVal, "[]", value, s.key), nil
		case diags.HasErrors() && s.isName && bare.Type().IsTupleType():
			return cty.NilVal, fmt.Errorf("%w: .%s follows a list; nested blocks are always one, so put [0] before it", ErrBadPath, s.name())
		case diags.HasErrors() && !bare.IsNull() && (bare.Type().IsMapType() || bare.Type().IsObjectType()):
			return cty.NilVal, cmp.Or(misspelt(steps, typ), missingKey(value, s.key))
		case diags.HasErrors():
			return cty.NilVal, cmp.Or(misspelt(steps, typ), fmt.Errorf("%w: %s", ErrNotSet, diags[0].Detail))
		}
		value = eval.Part(value, s.key, next)
	}
	return value, nil
}

// missingKey returns the error for a key that a map or an object lacks.
func missingKey(value, key cty.Value) error {
	if eval.IsSensitive(value) {
		return fmt.Errorf("the key %s is %w", eval.Describe(key), ErrNotSet)
	}
	bare, _ := value.Unmark()
	keys := slices.Sorted(maps.Keys(bare.AsValueMap()))
	return fmt.Errorf("the key %s is %w; the keys are %q", eval.Describe(key), ErrNotSet, keys)
}

// isAfterUnknownBlocks reports whether a position among nested blocks depends on an unknown dynamic block.
func isAfterUnknownBlocks(blocks, key cty.Value) bool {
	if key.Type() != cty.Number || blocks.IsNull() || !blocks.Type().IsTupleType() {
		return false
	}
	for position, block := range blocks.Elements() {
		if expand.IsUnknownBlocks(block) && position.LessThanOrEqualTo(key).True() {
			return true
		}
	}
	return false
}

// spellingAdvice returns the end of a message about a name that looks like a field of Go, and else "".
func spellingAdvice(name string) string {
	if name == strings.ToLower(name) {
		return ""
	}
	return "; write its name as in HCL, such as vpc_id for VPCID"
}

// misspelt returns an error if some steps name a field that a type, which may be nil, does not have.
func misspelt(steps []step, typ *gotype.Type) error {
	for _, s := range steps {
		switch {
		case typ == nil:
			return nil
		case typ.Kind != gotype.Object:
			typ = typ.Elem
		case s.name() == "": // the index of the only block
		case typ.Struct.Field(s.name()) == nil:
			return fmt.Errorf("%w: there is no argument %s%s", ErrBadPath, s.name(), spellingAdvice(s.name()))
		default:
			typ = typ.Struct.Field(s.name()).Type
		}
	}
	return nil
}
