package expand

import (
	"errors"
	"fmt"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
	"github.com/tfgo-dev/tfgo/internal/model"
)

// named returns the value of a variable, a local or an output, in which instances are still lazy.
func (s *Scope) named(b *model.Block) cty.Value {
	if c := s.values[b]; c != nil && c.done {
		return c.value
	}
	at := s.site(b)
	compute := func() cty.Value {
		switch b.Kind {
		case language.Local:
			return at.eval(syntax.Find(b.Body, b.Name()))
		case "variable":
			return withSecrecy(b, s.variable(at))
		default:
			return withSecrecy(b, at.output())
		}
	}
	return remember(s.values, b, compute, func() cty.Value { return at.fail(nil, errCycle) })
}

func withSecrecy(b *model.Block, value cty.Value) cty.Value {
	if b.IsTrue("sensitive") {
		value = eval.Sensitive(value)
	}
	if b.IsTrue("ephemeral") {
		value = eval.Ephemeral(value)
	}
	return value
}

// constraint returns the type that the block declares.
func (at site) constraint() eval.Constraint {
	constraint, read := at.x.constraints[at.block]
	if read {
		return constraint
	}
	constraint, err := eval.ReadConstraint(at.block.Constraint())
	if err != nil {
		at.fail(syntax.Find(at.block.Body, "type"), err)
	}
	at.x.constraints[at.block] = constraint
	return constraint
}

func (at site) output() cty.Value {
	item := syntax.Find(at.block.Body, "value")
	value, err := at.constraint().Apply(at.eval(item))
	if err != nil {
		return at.fail(item, wrongType(at.constraint(), err))
	}
	return value
}

func wrongType(wanted eval.Constraint, err error) error {
	return fmt.Errorf("it is not a %s: %w", wanted, err)
}

func (s *Scope) variable(at site) cty.Value {
	b := at.block
	fallback := syntax.Find(b.Body, "default")
	value, given := s.given(b)
	refusesNull := syntax.Word(b.Argument("nullable")) == "false"
	if given && refusesNull && value.IsNull() {
		if fallback == nil {
			return s.refuse(b, errors.New("it must not be null; give it a value"))
		}
		given = false
	}
	switch {
	case !given && fallback != nil:
		value = at.eval(fallback)
	case !given && s.Call != nil:
		return s.refuse(b, errors.New("it has no value; set it in the module block"))
	case !given:
		return eval.Unknown(at.constraint().Type.WithoutOptionalAttributesDeep(), b.Address, b.Address+", which has no value")
	case refusesNull && fallback != nil && eval.MayBeNull(value):
		value = eval.Derive(cty.DynamicVal, "coalesce", value, at.eval(fallback))
	}
	converted, err := at.constraint().Apply(value)
	if err != nil {
		return s.refuse(b, wrongType(at.constraint(), err))
	}
	return converted
}

// given returns the value that a variable gets from outside its module.
func (s *Scope) given(variable *model.Block) (cty.Value, bool) {
	if s.Call != nil {
		item := s.Call.input(variable.Name())
		if item == nil {
			return cty.NilVal, false
		}
		return s.Call.argument(variable.Name()), true
	}
	input, given := s.x.options.Variables[variable.Name()]
	if given && !input.Value.IsKnown() && !input.Value.IsMarked() {
		return eval.Unknown(input.Value.Type(), variable.Address, variable.Address+", whose value is not known"), true
	}
	return input.Value, given
}

// refuse reports that a variable has a wrong value, at the place that gives it.
func (s *Scope) refuse(variable *model.Block, err error) cty.Value {
	at := s.site(variable)
	var item *hclwrite.Item
	if s.Call != nil {
		item = s.Call.input(variable.Name())
	}
	if item != nil {
		at.block = s.Call.Block
	}
	if input := s.x.options.Variables[variable.Name()]; s.Call == nil && input.From.File != "" {
		s.x.report(refusal{err}, at.address, input.From)
		at.certain = false // it is reported
	}
	return at.fail(item, refusal{err})
}
