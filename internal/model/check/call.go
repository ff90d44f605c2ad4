package check

import (
	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/model"
)

// checkCall checks the inputs of a module call against the module, or if that is
// not at hand, against its bindings.
func (c *checker) checkCall() {
	b := c.block
	callee := c.module.Callee(b)
	if callee == nil {
		c.checkLimits(nil, b.Body, b.Schema.Arguments)
		for _, input := range b.Inputs() {
			if field := b.Schema.Arguments.Field(input.Name); field != nil {
				c.checkInputType(input, field.Type)
			}
		}
		return
	}
	source, _ := c.module.Source(b)
	given := map[string]bool{}
	for _, input := range b.Inputs() {
		given[input.Name] = true
		variable := callee.Lookup("var." + input.Name)
		if variable == nil {
			c.report(nil, "the module %q has no variable %s; remove the input, or declare the variable", source, input.Name)
			continue
		}
		c.checkInputType(input, model.ParseType(variable.Constraint()))
	}
	for _, variable := range callee.OfKind("variable") {
		if variable.Argument("default") == nil && !given[variable.Name()] {
			c.report(nil, "the input %s is missing, and the module %q has no default for it; set %s", variable.Name(), source, c.fieldFor(variable.Name()))
		}
	}
}

// fieldFor returns the Go field that sets an input of the call, or "it" if the call has no bindings.
func (c *checker) fieldFor(input string) string {
	if field := c.block.Schema.Arguments.Field(input); field != nil {
		return field.GoName
	}
	return "it"
}

func (c *checker) checkInputType(input *hclwrite.Item, want *gotype.Type) {
	have := c.module.TypeOf(input.Value, c.block.Scope())
	if why := model.Mismatch("the input "+input.Name, have, want); why != "" {
		c.report(input, "%s; pass a value of the variable's type", why)
	}
}
