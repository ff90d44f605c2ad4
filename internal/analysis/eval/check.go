package eval

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// check refuses the variables that an engine would refuse, by their types and
// validations or else by a precondition.
func (m *Module) check() error {
	var errs []error
	for _, name := range slices.Sorted(maps.Keys(m.given)) {
		if m.blocks["var."+name] == nil {
			errs = append(errs, fmt.Errorf("the stack has no variable %q", name))
		}
	}
	for _, b := range m.order {
		if b.kind == "variable" {
			errs = append(errs, m.validate(b))
		}
	}
	if err := errors.Join(errs...); err != nil {
		return err
	}
	for _, b := range m.order {
		errs = append(errs, m.checkPreconditions(b))
	}
	return errors.Join(errs...)
}

func (m *Module) validate(b *block) error {
	if _, err := m.named(b); err != nil {
		return err
	}
	return m.require(b.body.Blocks, instance{address: b.address}, "is invalid")
}

func (m *Module) checkPreconditions(b *block) error {
	conditions := blocksIn(b.body, "precondition")
	for _, lifecycle := range blocksIn(b.body, "lifecycle") {
		conditions = append(conditions, blocksIn(lifecycle.Body, "precondition")...)
	}
	if len(conditions) == 0 {
		return nil
	}
	e, err := m.expand(b)
	for i := 0; err == nil && i < len(e.instances); i++ {
		err = m.require(conditions, e.instances[i], "fails a precondition")
	}
	return err
}

// require fails for the first of the conditions that is known to be false.
func (m *Module) require(conditions hclsyntax.Blocks, of instance, failure string) error {
	for _, c := range conditions {
		condition, err := m.argument(c.Body, "condition", of.scope)
		if err != nil {
			return fmt.Errorf("%s: %w", of.address, err)
		}
		if condition.value.RawEquals(cty.False) {
			message, err := m.argument(c.Body, "error_message", of.scope)
			if err != nil || !isKnownString(message.value) {
				return fmt.Errorf("%s %s", of.address, failure)
			}
			return fmt.Errorf("%s %s: %s", of.address, failure, message.value.AsString())
		}
	}
	return nil
}

func blocksIn(body *hclsyntax.Body, typ string) hclsyntax.Blocks {
	return slices.DeleteFunc(slices.Clone(body.Blocks), func(b *hclsyntax.Block) bool { return b.Type != typ })
}
