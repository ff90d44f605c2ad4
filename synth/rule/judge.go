package rule

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/internal/analysis/expand"
	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/build/lower"
	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/model/load"
	"github.com/tfgo-dev/tfgo/internal/model/problem"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
)

// CheckStacks implements lower.RuleRunner.
func (*rule) CheckStacks(built lower.Built) problem.List {
	c := court{built: built, stacks: map[string]*expr.Stack{}, declared: map[*expr.Stack]map[string]*expr.Block{}}
	c.calls = callsOf(built.Stacks)
	for _, stack := range built.Stacks {
		c.stacks[stack.Dir] = stack
		c.declared[stack] = map[string]*expr.Block{}
		for _, b := range blocksOf(stack) {
			if !hclfile.IsOverride(b.File.Name()) {
				c.declared[stack][b.Address] = b
			}
		}
	}
	for _, stack := range built.Stacks {
		if len(c.calls[stack]) == 0 {
			c.judgeRoot(stack)
		}
	}
	return slices.Concat(c.findings, c.doubtReport())
}

// A court holds the findings of one synthesis.
type court struct {
	built    lower.Built
	stacks   map[string]*expr.Stack // by directory
	declared map[*expr.Stack]map[string]*expr.Block
	calls    map[*expr.Stack][]*expr.Block

	findings problem.List
	doubts   []doubt
}

// A doubt is an instance about which a rule could not decide.
type doubt struct {
	count   count
	problem problem.Problem
}

// A count is how a warning ends that starts with the number of some doubts.
type count struct{ one, many string }

// hiddenCalls counts a module that cannot be read once, however many rules it hides from.
var hiddenCalls = count{
	one:  "module call is hidden from the rules, since its module is not at hand",
	many: "module calls are hidden from the rules, since their modules are not at hand",
}

// checksOf returns the rules that judge the instances of a directory and of those that it calls.
func (c *court) checksOf(dir string) []*rule {
	stack := c.stacks[dir]
	if stack == nil {
		return nil
	}
	return slices.DeleteFunc(rulesOf(stack), func(r *rule) bool { return r.judge == nil || r.flaw != "" })
}

// judgeRoot expands a root module as each engine sees it, where they differ.
func (c *court) judgeRoot(stack *expr.Stack) {
	loader := c.built.Loader
	defer func(engine model.Engine) { loader.Engine = engine }(loader.Engine)
	for _, engine := range [...]model.Engine{model.OpenTofu, model.Terraform} {
		loader.Engine = engine
		root := loader.Tree(stack.Dir)
		hasChecks, enginesDiffer := false, false
		root.Walk(func(n *load.Node) {
			hasChecks = hasChecks || len(c.checksOf(n.Dir)) > 0
			enginesDiffer = enginesDiffer || n.Module != nil && len(n.Module.Directory.Modules()) > 1
		})
		if hasChecks {
			c.judgeExpansion(root)
		}
		if !enginesDiffer {
			return
		}
	}
}

// judgeExpansion leaves the workspace unknown, since the files serve all of them.
// Values that cannot be read do not stop synthesis, which does not need them.
func (c *court) judgeExpansion(root *load.Node) {
	disk := expand.DiskOf(c.built.Loader, root.Dir)
	inputs, problems := expand.ReadInputs(root.Module, disk, os.Environ(), c.built.Variables[root.Dir])
	for _, p := range problems {
		p.Severity = problem.Warning
		p.Fix = "until that is mended, checks know no variable of " + root.Dir
		c.findings = append(c.findings, p)
	}
	if len(problems) > 0 {
		for _, variable := range root.Module.OfKind("variable") {
			inputs[variable.Name()] = expand.Input{Value: cty.DynamicVal}
		}
	}
	x := expand.New(root, expand.Options{Variables: inputs, Disk: disk})
	if err := x.TooLarge(); err != nil {
		c.findings = append(c.findings, problem.From(err)...)
		return
	}
	c.judgeModule(x.Root(), nil)
}

// judgeModule applies a module's own rules, and those of its callers, to it and to the modules that it calls.
func (c *court) judgeModule(scope *expand.Scope, inherited []*rule) {
	rules := slices.Clone(inherited)
	for _, r := range c.checksOf(scope.Node.Dir) {
		if !slices.Contains(rules, r) {
			rules = append(rules, r)
		}
	}
	declared := c.declared[c.stacks[scope.Node.Dir]]
	isBehindHCL := c.isBehindHCL(scope)
	for _, i := range scope.Instances("resource", "data", "ephemeral", "module") {
		inGo := declared[i.Block.Address]
		active := withoutExcepted(rules, i.Block, inGo)
		if callee := i.Callee(); callee != nil {
			c.judgeModule(callee, active)
			continue
		}
		for _, r := range active {
			c.judge(r, &trial{instance: i, declared: inGo, isBehindHCL: isBehindHCL, root: scope.Node.Root().Dir})
		}
	}
}

// isBehindHCL reports whether a module is reached through a call that edits cannot follow.
func (c *court) isBehindHCL(scope *expand.Scope) bool {
	if scope.Call == nil {
		return false
	}
	caller := scope.Call.Scope
	call := c.declared[c.stacks[caller.Node.Dir]][scope.Call.Block.Address]
	return !slices.Contains(c.calls[c.stacks[scope.Node.Dir]], call) || c.isBehindHCL(caller)
}

// withoutExcepted returns the rules from which a block has no exception. It may not be one of Go.
func withoutExcepted(rules []*rule, b *model.Block, inGo *expr.Block) []*rule {
	excepted := func(r *rule) bool { return inGo != nil && excepts(inGo, r) || exceptsInComment(b, r) }
	if !slices.ContainsFunc(rules, excepted) {
		return rules
	}
	return slices.DeleteFunc(slices.Clone(rules), excepted)
}

func exceptsInComment(b *model.Block, r *rule) bool {
	_, above := b.Written().Item.Before.Split()
	if b.Written().Item == &b.Written().File.Body.Items[0] {
		above = b.Written().Item.Before // no line comes before it
	}
	return slices.ContainsFunc(above, func(comment string) bool {
		rest, isException := strings.CutPrefix(strings.Trim(comment, "#/* "), expr.ExceptionLead)
		name, reason, _ := strings.Cut(rest, ":")
		return isException && name == r.name && strings.TrimSpace(reason) != ""
	})
}

func (c *court) judge(r *rule, t *trial) {
	var err error
	missing := t.instance.Missing()
	if missing != "" {
		t.undecide("the module is not at hand: " + missing)
	} else {
		err = r.judge(t)
	}
	const except = "or give a reason for it with rule.Except"
	switch {
	case err != nil:
		c.findings = append(c.findings, t.problem(fmt.Sprintf("it breaks the rule %s: %s", r.name, t.masked(err.Error())), "change it, "+except))
	case t.doubt == "":
	case r.strict:
		c.findings = append(c.findings, t.problem(fmt.Sprintf("it is %s, which is strict: %s", r.undecided, t.doubt), r.remedy+", "+except))
	case missing != "":
		c.doubts = append(c.doubts, doubt{hiddenCalls, t.problem("no rule can see inside it: "+missing, "")})
	default:
		undecided := count{one: "instance is " + r.undecided, many: "instances are " + r.undecided}
		c.doubts = append(c.doubts, doubt{undecided, t.problem(fmt.Sprintf("it is %s: %s", r.undecided, t.doubt), "")})
	}
}

// problem returns a problem at the instance's block, and at the module calls that lead there.
func (t *trial) problem(summary, fix string) problem.Problem {
	p := problem.Problem{Address: t.instance.Address, Summary: summary, Fix: fix, Origins: t.instance.Block.Origins(nil)}
	for call := t.instance.Scope.Call; call != nil; call = call.Scope.Call {
		p.Origins = append(p.Origins, call.Block.Position())
	}
	if t.root != "." {
		p.Address += " in " + t.root
	}
	return p
}

// doubtReport returns a warning with the count of each rule, or on request one for each instance.
func (c *court) doubtReport() problem.List {
	byCount := map[count]problem.List{}
	for _, d := range c.doubts {
		d.problem.Severity = problem.Warning
		byCount[d.count] = append(byCount[d.count], d.problem)
	}
	var warnings problem.List
	for words, all := range byCount {
		all = all.Sorted()
		if os.Getenv(bundle.UndecidedEnv) != "" {
			warnings = append(warnings, all...)
			continue
		}
		summary := fmt.Sprintf("%d %s", len(all), words.many)
		if len(all) == 1 {
			summary = "1 " + words.one
		}
		warnings = append(warnings, problem.Problem{Severity: problem.Warning, Summary: summary, Fix: "`tfgo synth --undecided` lists them"})
	}
	return warnings.Sorted()
}
