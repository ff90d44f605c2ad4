package lower

import (
	"path/filepath"
	"slices"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/model/load"
	"github.com/tfgo-dev/tfgo/internal/model/problem"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
)

// A RuleRunner carries out the rules of all stacks of one synthesis. Every rule
// is one, so that only a program with rules links the code that runs them.
type RuleRunner interface {
	// EditStacks returns the new body of each block that the rules change.
	EditStacks(stacks []*expr.Stack) (map[*expr.Block]*expr.Body, []expr.Mistake)
	// CheckStacks judges the finished stacks. Its warnings tell what it could not decide.
	CheckStacks(built Built) problem.List
}

// Built is what a synthesis has made of its stacks.
type Built struct {
	Stacks []*expr.Stack // with the modules that they call
	Loader *load.Loader  // has their models, and the directories of HCL that they call

	Variables bundle.Variables // what the engine will get on its command line
}

// withRules returns the stacks that are written, and a runner if any has a rule.
func (r *run) withRules() (stacks []*expr.Stack, runner RuleRunner) {
	for _, s := range r.order {
		stacks = append(stacks, s.Stack)
		if rules := s.Rules(); len(rules) > 0 {
			runner, _ = rules[0].(RuleRunner)
		}
	}
	return stacks, runner
}

func (r *run) applyEdits() {
	stacks, runner := r.withRules()
	if runner == nil {
		return
	}
	bodies, mistakes := runner.EditStacks(stacks)
	for _, s := range r.order {
		for _, b := range s.blocks {
			if body := bodies[b.Block]; body != nil {
				b.body = body
				b.isEdited = true
			}
		}
	}
	// A mistake in an edit, such as a value that it printed, has waited for a declaration to claim it.
	for _, mistake := range slices.Concat(mistakes, expr.ClaimOwn()) {
		r.report(mistake.Site, 0, mistake.Address, "%s", mistake.Message)
	}
}

// applyChecks judges only stacks that are sound, since others have no meaning.
func (r *run) applyChecks(result *bundle.Bundle) {
	stacks, runner := r.withRules()
	if runner == nil || r.problems.Err() != nil {
		return
	}
	if r.DefersChecks {
		result.AwaitsChecks = true
		return
	}
	stacks = slices.DeleteFunc(stacks, func(s *expr.Stack) bool { return r.stacks[s].isSkipped })
	for _, p := range runner.CheckStacks(Built{stacks, r.loader, r.Variables}) {
		for i, origin := range p.Origins {
			if relative, err := filepath.Rel(r.Base, origin.File); err == nil && filepath.IsAbs(origin.File) {
				p.Origins[i].File = filepath.ToSlash(relative)
			}
		}
		r.problems = append(r.problems, p)
	}
}

// withExceptions returns the gap before a block, with a comment for each of its exceptions to rules.
func withExceptions(before hclwrite.Gap, b *block) hclwrite.Gap {
	for _, exception := range b.Exceptions {
		comment := "# " + expr.ExceptionLead + exception.Rule + ": " + exception.Reason
		if slices.Contains(before, comment) {
			continue
		}
		if len(before) == 0 || before[len(before)-1] != hclwrite.Newline {
			before = before.Then(hclwrite.LineBreak)
		}
		before = slices.Concat(before, hclwrite.Gap{comment, hclwrite.Newline})
	}
	return before
}
