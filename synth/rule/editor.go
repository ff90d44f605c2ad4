package rule

import (
	"fmt"
	"path"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
)

// A plan is the edits that reach a stack along one chain of calls.
type plan struct {
	root  *expr.Stack
	edits []*rule
}

// EditStacks implements lower.RuleRunner.
func (*rule) EditStacks(stacks []*expr.Stack) (map[*expr.Block]*expr.Body, []expr.Mistake) {
	e := editor{calls: callsOf(stacks), plans: map[*expr.Stack][]plan{}, bodies: map[*expr.Block]*expr.Body{}}
	for _, stack := range stacks {
		for _, r := range rulesOf(stack) {
			if r.flaw != "" {
				e.problems = append(e.problems, expr.Mistake{Site: r.site, Message: r.flaw})
			}
		}
	}
	for _, stack := range stacks {
		plans := e.plansOf(stack)
		for _, b := range blocksOf(stack) {
			e.editBlock(b, plans)
		}
	}
	return e.bodies, e.problems
}

// callsOf returns the module blocks in Go that call each stack, as a Go value or by a path.
func callsOf(stacks []*expr.Stack) map[*expr.Stack][]*expr.Block {
	byDir := map[string]*expr.Stack{}
	for _, stack := range stacks {
		byDir[stack.Dir] = stack
	}
	calls := map[*expr.Stack][]*expr.Block{}
	for _, stack := range stacks {
		for _, b := range blocksOf(stack) {
			if b.Type != "module" {
				continue
			}
			callee := b.Calls
			if relative, isLocal := language.LocalSource(b.Body.Text("source")); isLocal && callee == nil {
				callee = byDir[path.Join(stack.Dir, relative)]
			}
			if callee != nil {
				calls[callee] = append(calls[callee], b)
			}
		}
	}
	return calls
}

func blocksOf(stack *expr.Stack) []*expr.Block {
	var blocks []*expr.Block
	for _, file := range stack.Files() {
		blocks = append(blocks, file.Blocks()...)
	}
	return blocks
}

type editor struct {
	calls    map[*expr.Stack][]*expr.Block // of each module
	plans    map[*expr.Stack][]plan
	bodies   map[*expr.Block]*expr.Body
	problems []expr.Mistake
}

// plansOf returns the different lists of edits that reach a stack: its own, and then those of its callers.
func (e *editor) plansOf(stack *expr.Stack) []plan {
	if plans, known := e.plans[stack]; known {
		return plans
	}
	e.plans[stack] = nil // a module that calls itself is reported elsewhere
	own := slices.DeleteFunc(rulesOf(stack), func(r *rule) bool { return r.edit == nil })
	var plans []plan
	for _, call := range e.calls[stack] {
		for _, outer := range e.plansOf(call.File.Stack()) {
			inherited := slices.DeleteFunc(slices.Clone(outer.edits), func(r *rule) bool { return slices.Contains(own, r) || excepts(call, r) })
			edits := slices.Concat(own, inherited)
			if !slices.ContainsFunc(plans, func(p plan) bool { return slices.Equal(p.edits, edits) }) {
				plans = append(plans, plan{outer.root, edits})
			}
		}
	}
	if len(plans) == 0 {
		plans = []plan{{stack, own}}
	}
	e.plans[stack] = plans
	return plans
}

func excepts(b *expr.Block, r *rule) bool {
	return slices.ContainsFunc(b.Exceptions, func(e expr.Exception) bool { return e.Rule == r.name })
}

// editBlock edits a block. A module is written once, so all its callers have to edit it alike.
func (e *editor) editBlock(b *expr.Block, plans []plan) {
	edited := plans[0].apply(b)
	for _, other := range plans[1:] {
		if !new(expr.Comparison).Bodies(edited, other.apply(b)) {
			e.problems = append(e.problems, expr.Mistake{Site: b.Site, Address: b.Address, Message: fmt.Sprintf(
				"the module %q is written once, but its calls from %q and %q would edit it differently; "+
					"use the same edits in both, and pass what differs as an input", b.File.Stack().Dir, plans[0].root.Dir, other.root.Dir)})
			return
		}
	}
	if edited != b.Body {
		e.bodies[b] = edited
	}
}

func (p plan) apply(b *expr.Block) *expr.Body {
	body := b.Body
	if body == nil || body.Unread() {
		return body
	}
	for _, r := range p.edits {
		if !excepts(b, r) {
			body = r.edit(b, body)
		}
	}
	if body != b.Body && hclfile.IsOverride(b.File.Name()) {
		// What an override gained would replace what its block has.
		body.Items = slices.DeleteFunc(body.Items, func(item expr.Item) bool { return b.Body.Item(item.Name) == nil })
	}
	return body
}
