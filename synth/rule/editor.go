package rule

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
)

// A plan is the edits that reach a stack along one chain of calls.
type plan struct {
	root  *expr.Stack
	call  string // the address of the stack's call, from the root; "" for the root itself
	edits []step
}

// A step is one edit of a plan.
type step struct {
	*rule
	// isCopy is set if the line that made the edit also made one for the module that it is passed to.
	isCopy bool
}

func (p plan) String() string { return fmt.Sprintf("%s in %q", p.call, p.root.Dir) }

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
			if !e.editBlock(b, plans) {
				break // the module's other blocks would say the same
			}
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
	var own []step
	for _, r := range rulesOf(stack) {
		if r.edit != nil {
			own = append(own, step{rule: r})
		}
	}
	var plans []plan
	for _, call := range e.calls[stack] {
		for _, outer := range e.plansOf(call.File.Stack()) {
			edits := slices.Concat(own, inherited(call, outer.edits, own))
			if !slices.ContainsFunc(plans, func(p plan) bool { return slices.Equal(p.edits, edits) }) {
				address := strings.TrimPrefix(outer.call+"."+call.Address, ".")
				plans = append(plans, plan{root: outer.root, call: address, edits: edits})
			}
		}
	}
	if len(plans) == 0 {
		plans = []plan{{root: stack, edits: own}}
	}
	e.plans[stack] = plans
	return plans
}

// inherited returns the edits that a call passes on to a module with edits of its own.
// A loop over all stacks gives the module its callers' rules, and none may run twice.
func inherited(call *expr.Block, outer, own []step) []step {
	var passed []step
	for _, s := range outer {
		isOwn := slices.ContainsFunc(own, func(other step) bool { return other.rule == s.rule })
		if isOwn || excepts(call, s.rule) || setsNoOtherTag(s.rule, own) {
			continue
		}
		if s.tagKeys == nil && slices.ContainsFunc(own, func(other step) bool { return other.site == s.site }) {
			s.isCopy = true
		}
		passed = append(passed, s)
	}
	return passed
}

// setsNoOtherTag reports whether a rule is from Tags, and earlier ones have set all its keys.
func setsNoOtherTag(r *rule, earlier []step) bool {
	isNew := func(key string) bool {
		return !slices.ContainsFunc(earlier, func(other step) bool { return slices.Contains(other.tagKeys, key) })
	}
	return r.tagKeys != nil && !slices.ContainsFunc(r.tagKeys, isNew)
}

func excepts(b *expr.Block, r *rule) bool {
	return slices.ContainsFunc(b.Exceptions, func(e expr.Exception) bool { return e.Rule == r.name })
}

// editBlock edits a block, and reports whether it could. A module is written
// once, so all its callers have to edit it alike.
func (e *editor) editBlock(b *expr.Block, plans []plan) bool {
	edited := e.apply(plans[0], b)
	for _, other := range plans[1:] {
		if !new(expr.Comparison).Bodies(edited, e.apply(other, b)) {
			e.problems = append(e.problems, expr.Mistake{Site: b.Site, Address: b.Address, Message: fmt.Sprintf(
				"the module %q is written once, but its calls %s and %s would edit it differently; "+
					"use the same edits in both, and pass what differs as an input", b.File.Stack().Dir, plans[0], other)})
			return false
		}
	}
	if edited != b.Body {
		e.bodies[b] = edited
	}
	return true
}

func (e *editor) apply(p plan, b *expr.Block) *expr.Body {
	body := b.Body
	if body == nil || body.Unread() {
		return body
	}
	for _, s := range p.edits {
		if excepts(b, s.rule) {
			continue
		}
		edited := s.edit(b, body)
		if s.isCopy && edited != body {
			e.refuseCopy(s.rule, b)
			continue
		}
		body = edited
	}
	if body != b.Body && hclfile.IsOverride(b.File.Name()) {
		// What an override gained would replace what its block has.
		body.Items = slices.DeleteFunc(body.Items, func(item expr.Item) bool { return b.Body.Item(item.Name) == nil })
	}
	return body
}

// refuseCopy reports an edit that one line has made for a module and for its caller,
// and that changes a block again. Nothing tells whether the two functions differ on purpose.
func (e *editor) refuseCopy(r *rule, b *expr.Block) {
	if slices.ContainsFunc(e.problems, func(m expr.Mistake) bool { return m.Site == r.site }) {
		return
	}
	e.problems = append(e.problems, expr.Mistake{Site: r.site, Message: fmt.Sprintf(
		"this edit is made anew for the module %q and for its caller, so it would change %s twice; "+
			"make it once, in a variable, and give that to each stack", b.File.Stack().Dir, b.Address)})
}
