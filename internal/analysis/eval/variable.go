package eval

import (
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
)

func isKnownString(value cty.Value) bool {
	return value.Type() == cty.String && value.IsKnown() && !value.IsNull()
}

func (m *Module) variable(b *block) (result, error) {
	value, given := m.given[strings.TrimPrefix(b.address, "var.")]
	if nullable, err := m.argument(b.body, "nullable", nil); given && value.IsNull() && err == nil && nullable.value.RawEquals(cty.False) {
		if given = false; b.body.Attributes["default"] == nil {
			return result{}, fmt.Errorf("%s must not be null", b.address)
		}
	}
	if given {
		return conform(b, result{value: value})
	}
	if b.body.Attributes["default"] == nil {
		return unknown(b.address + ", which has no default and was given no value"), nil
	}
	fallback, err := m.argument(b.body, "default", nil)
	if err != nil {
		return result{}, err
	}
	return conform(b, fallback)
}

func (m *Module) typedOutput(b *block) (result, error) {
	found, err := m.argument(b.body, "value", nil)
	if err != nil {
		return result{}, err
	}
	return conform(b, found)
}

// conform converts a value to the type that a block declares, with the defaults of optional attributes.
func conform(b *block, r result) (result, error) {
	declared := b.body.Attributes["type"]
	if declared == nil {
		return r, nil
	}
	typ, defaults, diags := typeexpr.TypeConstraintWithDefaults(declared.Expr)
	switch hcl.ExprAsKeyword(declared.Expr) {
	case "list":
		typ, diags = cty.List(cty.DynamicPseudoType), nil
	case "map":
		typ, diags = cty.Map(cty.DynamicPseudoType), nil
	}
	if err := hclfile.Errors(diags); err != nil {
		return result{}, err
	}
	if defaults != nil && !r.value.IsNull() {
		r.value = defaults.Apply(r.value)
	}
	var err error
	if r.value, err = convert.Convert(r.value, typ); err != nil {
		return result{}, fmt.Errorf("%s is not a %s: %w", b.address, typeexpr.TypeString(typ), err)
	}
	return r, nil
}
