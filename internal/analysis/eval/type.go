package eval

import (
	"errors"

	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
)

// A Constraint is a type as a variable declares it, with the defaults of its optional attributes.
type Constraint struct {
	Type     cty.Type
	defaults *typeexpr.Defaults
}

var bareTypes = map[string]cty.Type{
	"any": cty.DynamicPseudoType, "string": cty.String, "number": cty.Number, "bool": cty.Bool,
}

// ReadConstraint reads a type. A nil expression allows any.
func ReadConstraint(x hclwrite.Expr) (Constraint, error) {
	anything := Constraint{Type: cty.DynamicPseudoType}
	if x == nil {
		return anything, nil
	}
	if typ, isBare := bareTypes[syntax.Word(x)]; isBare {
		return Constraint{Type: typ}, nil
	}
	// HCL's reader of types takes only HCL's own trees.
	parsed, err := hclfile.ParseExpression([]byte(syntax.Print(x)+"\n"), "the type")
	if err != nil {
		return anything, err
	}
	typ, defaults, diags := typeexpr.TypeConstraintWithDefaults(parsed)
	if diags.HasErrors() {
		return anything, errorOf(diags)
	}
	return Constraint{typ, defaults}, nil
}

// String returns the type as it is written, or only its kind if that is long.
func (c Constraint) String() string {
	const longest = 40
	if written := typeexpr.TypeString(c.Type); len(written) <= longest {
		return written
	}
	return "fitting " + c.Type.FriendlyNameForConstraint()
}

// Apply fills in the defaults of a value, and converts it.
func (c Constraint) Apply(value cty.Value) (result cty.Value, err error) {
	defer refusePanic(&err)
	if c.defaults != nil && !value.IsNull() {
		value = c.defaults.Apply(awaitDefaults(Settle(value), c.defaults))
	}
	return Convert(value, c.Type)
}

// convert evaluates Terraform's convert, whose second argument is a type.
func (e *evaluation) convert(x *hclwrite.Call) (cty.Value, error) {
	if len(x.Elements) != 2 {
		return cty.NilVal, errors.New("convert takes a value and a type")
	}
	constraint, err := ReadConstraint(x.Elements[1].X)
	if err != nil {
		return cty.NilVal, err
	}
	value, err := e.eval(x.Elements[0].X)
	if err != nil {
		return cty.NilVal, err
	}
	if !value.IsWhollyKnown() {
		e.doubt(value)
	}
	return constraint.Apply(value)
}
