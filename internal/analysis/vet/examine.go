package vet

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
	"github.com/tfgo-dev/tfgo/internal/analysis/expand"
	"github.com/tfgo-dev/tfgo/internal/engine/plugin"
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/model/problem"
)

// An examination is the questions about one instance.
type examination struct {
	instance *expand.Instance
	block    *plugin.Block
	provider *plugin.Provider

	knownSpots []*spot // see spots
}

// run returns the findings, even with an error.
func (e *examination) run(ctx context.Context) ([]Finding, error) {
	values := e.instance.Values()
	findings, err := e.ask(ctx, values)
	if err != nil || e.instance.IsCertain() || !hasError(findings) {
		return findings, err
	}

	// There may be no such instance. The engine then refuses only what is wrong
	// whatever the variables are.
	inAnyCase, err := e.ask(ctx, e.constantsOnly(values))
	for n, f := range findings {
		isSame := func(other Finding) bool { return other.Argument == f.Argument && other.Summary == f.Summary }
		if f.Severity == problem.Error && !slices.ContainsFunc(inAnyCase, isSame) {
			findings[n].Severity = problem.Warning
			findings[n].Summary = "if it is created: " + f.Summary
		}
	}
	return findings, err
}

// constantsOnly makes each argument and type of nested block unknown that refers to anything.
func (e *examination) constantsOnly(values cty.Value) cty.Value {
	kept := map[string]cty.Value{}
	for name, value := range values.Elements() {
		kept[name.AsString()] = value
	}
	e.instance.Block.Members(func(m *model.Member) {
		if m.Construct == nil && e.block.Body.Field(m.Path[0]) != nil {
			e.instance.Scope.Module.References(m.Item.Value, m.Scope, func(model.Reference) { kept[m.Path[0]] = cty.DynamicVal })
		}
	})
	return cty.ObjectVal(kept)
}

func (e *examination) ask(ctx context.Context, values cty.Value) ([]Finding, error) {
	shaper := shaper{isGuessed: strings.HasSuffix(e.instance.Block.File.Name, ".json")}
	arguments := shaper.object(e.block.Body, eval.Plain(values), nil)
	var findings []Finding
	for _, m := range shaper.misfits {
		findings = append(findings, e.finding(e.spotAt(m.path), problem.New("", m.message)))
	}

	diagnostics, err := e.provider.Validate(ctx, e.block, arguments)
	if err != nil {
		return findings, err
	}
	skipped, err := e.askAboutSkipped(ctx, arguments, diagnostics)
	for _, d := range oneForEachGroup(slices.Concat(diagnostics, skipped)) {
		at := e.spotOf(d)
		d.Summary = e.secrets().mask(d.Summary, at.isSecret)
		d.Detail = e.secrets().mask(d.Detail, at.isSecret)
		p := problem.Problem{Summary: d.String()}
		read, isRead := readFromResource(at.value)
		switch {
		case d.Warning:
			p.Severity = problem.Warning
		case isRead && at.isArgument && !isAboutPresence(d):
			p.Severity = problem.Warning
			p.Summary = fmt.Sprintf("unless its provider rewrites %s: %s", read, p.Summary)
		}
		findings = append(findings, e.finding(at, p))
	}
	return findings, err
}

// readFromResource returns an argument of another resource that a known part of a
// value comes from. A plan may give it another spelling, as it makes "westeurope"
// of "West Europe".
func readFromResource(value cty.Value) (eval.Reference, bool) {
	if value.IsWhollyKnown() {
		references := eval.References(value)
		if len(references) == 0 {
			return eval.Reference{}, false
		}
		return references[0], true
	}
	if bare, _ := value.Unmark(); isCollection(bare) {
		for _, element := range bare.Elements() {
			if reference, found := readFromResource(element); found {
				return reference, true
			}
		}
	}
	return eval.Reference{}, false
}

// groupRule is how the old SDK says that a rule for a group of arguments is broken.
var groupRule = regexp.MustCompile(`^"\S+": ((?:only one|one|all) of .*)`)

// oneForEachGroup drops the repeats of such a complaint, which comes once for
// each member. It keeps that of the first member by name.
func oneForEachGroup(diagnostics []plugin.Diagnostic) []plugin.Diagnostic {
	slices.SortStableFunc(diagnostics, func(a, b plugin.Diagnostic) int { return strings.Compare(a.Detail, b.Detail) })
	var kept []plugin.Diagnostic
	seen := map[string]bool{}
	for _, d := range diagnostics {
		if match := groupRule.FindStringSubmatch(d.Detail); match != nil {
			d.Detail = match[1]
			if seen[d.Detail] {
				continue
			}
			seen[d.Detail] = true
		}
		kept = append(kept, d)
	}
	return kept
}

// finding completes a problem with where it is, and how the value got there.
func (e *examination) finding(at *spot, p problem.Problem) Finding {
	p.Address = e.instance.Address
	p.Origins = e.instance.Block.Origins(at.item)
	return Finding{Problem: p, Argument: at.String(), Trail: trail(e.instance, at)}
}
