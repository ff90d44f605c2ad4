package expand

import (
	"errors"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/model/problem"
)

// Problems evaluates everything, and returns what an engine's plan would refuse:
// expressions that fail, values of the wrong type, and validations and
// preconditions that are known to be false.
func (x *Expansion) Problems() problem.List {
	if err := x.TooLarge(); err != nil {
		return problem.From(err)
	}
	for _, s := range x.Modules() {
		s.check()
	}
	return x.problems.Sorted()
}

// Refusals returns those of the Problems with which the configuration itself
// turns its variables down: by their types, by validations and by preconditions.
func (x *Expansion) Refusals() problem.List {
	if all := x.Problems(); x.tooLarge != nil {
		return all
	}
	return x.refusals.Sorted()
}

// A refusal is the error of a wrong variable or a false condition. Its text starts with "it".
type refusal struct{ error }

func (s *Scope) check() {
	for _, b := range s.Module.Blocks {
		if b.Language() == nil {
			continue
		}
		switch b.Kind {
		case "variable":
			s.named(b)
			for _, validation := range syntax.Blocks(b.Body, "validation") {
				if err := s.site(b).test(validation, "it is invalid"); err != nil {
					s.refuse(b, err)
				}
			}
		case language.Local:
			s.named(b)
		case "output":
			if s.site(b).meets(b.Body) {
				s.checkOutput(b)
			}
		case "resource", "data", "ephemeral", "module", "provider":
			for _, i := range s.InstancesOf(b) {
				i.check()
			}
		}
	}
}

// checkOutput warns of a secret in an output of the root module that is not marked as one.
// It is no error, since the same directory is sound as a module that another calls.
func (s *Scope) checkOutput(b *model.Block) {
	value := s.Value(b)
	if s.Call != nil || b.Argument("sensitive") != nil || !eval.HoldsDeclaredSensitive(value) || s.x.reported[b.Item] {
		return
	}
	s.x.reported[b.Item] = true
	s.x.problems = append(s.x.problems, problem.Problem{
		Severity: problem.Warning, Address: b.Address, Origins: b.Origins(nil),
		Summary: "it holds a sensitive value, which a plan refuses in an output that is not sensitive",
		Fix:     "set sensitive, or add `,sensitive` to the tf tag of its field",
	})
}

func (i *Instance) check() {
	for _, lifecycle := range syntax.Blocks(i.Block.Body, "lifecycle") {
		if !i.site().meets(lifecycle.Body) {
			return
		}
	}
	for _, item := range i.items() {
		i.argument(syntax.NameOf(item))
	}
}

// meets reports the preconditions in a body that fail, and whether none does.
func (at site) meets(body *hclwrite.Body) bool {
	met := true
	for _, precondition := range syntax.Blocks(body, "precondition") {
		if err := at.test(precondition, "it fails a precondition"); err != nil {
			at.fail(precondition, refusal{err})
			met = false
		}
	}
	return met
}

// test returns an error if the condition of a block is known to be false.
func (at site) test(block *hclwrite.Item, failure string) error {
	condition, err := eval.As(at.eval(syntax.Find(block.Body, "condition")), cty.Bool, "the condition")
	if err != nil || !eval.Plain(condition).RawEquals(cty.False) {
		return err
	}
	message := at.eval(syntax.Find(block.Body, "error_message"))
	if message.Type() != cty.String || !message.IsKnown() || message.IsNull() || eval.IsSensitive(message) {
		return errors.New(failure)
	}
	return errors.New(failure + ": " + strings.Join(strings.Fields(eval.Plain(message).AsString()), " "))
}
