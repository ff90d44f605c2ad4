package vet

import (
	"context"
	"errors"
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
		if d.Warning {
			p.Severity = problem.Warning
		}
		findings = append(findings, e.finding(at, p))
	}
	return findings, err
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

// askAboutSkipped finds what otherwise fails only in the middle of an apply. The
// old SDK for providers skips a whole nested block or list if any part of it is
// unknown, so this asks again without those parts. It keeps only the complaints
// that their absence cannot have caused.
func (e *examination) askAboutSkipped(ctx context.Context, arguments cty.Value, heard []plugin.Diagnostic) ([]plugin.Diagnostic, error) {
	known, hidesAny := withoutNestedUnknowns(e.block.Body, arguments)
	if !hidesAny {
		return nil, nil
	}
	diagnostics, err := e.provider.Validate(ctx, e.block, known)
	if errors.Is(err, plugin.ErrNoAnswer) {
		return nil, nil // it may have missed what was left out
	}
	return slices.DeleteFunc(diagnostics, func(d plugin.Diagnostic) bool {
		isOld := slices.ContainsFunc(heard, func(other plugin.Diagnostic) bool { return other.String() == d.String() })
		return isOld || !isAboutPresence(d) && !e.isAboutAKnownValue(d)
	}), err
}

// isAboutPresence reports whether the old SDK objects only to arguments being set.
func isAboutPresence(d plugin.Diagnostic) bool {
	return d.Summary == "Conflicting configuration arguments" || d.Summary == "Argument is deprecated" ||
		d.Summary == "Invalid combination of arguments" && strings.Contains(d.Detail, "only one of")
}

// isAboutAKnownValue reports whether a complaint comes from the old SDK's check of
// one value, which sees no other. Only those have no detail.
func (e *examination) isAboutAKnownValue(d plugin.Diagnostic) bool {
	if d.Detail != "" {
		return false
	}
	at := e.spotOf(d)
	return at.isArgument && at.value.IsKnown()
}

// withoutNestedUnknowns leaves out the unknown parts of each argument that is
// partly known, and reports whether there is such an argument.
func withoutNestedUnknowns(body *plugin.Body, arguments cty.Value) (cty.Value, bool) {
	all := arguments.AsValueMap()
	found := false
	for name, value := range all {
		if value.IsKnown() && !value.IsWhollyKnown() && !value.Type().IsMapType() && !body.Type.AttributeType(name).HasDynamicTypes() {
			all[name] = knownPart(body.Field(name), value)
			found = true
		}
	}
	return cty.ObjectVal(all), found
}

func knownPart(field *plugin.Field, value cty.Value) cty.Value {
	t := value.Type()
	isSequence := t.IsListType() || t.IsSetType()
	switch {
	case value.IsWhollyKnown():
		return value
	case !value.IsKnown() && field != nil && field.IsBlock:
		return field.Sequence(nil)
	case !value.IsKnown() || !isSequence && !t.IsObjectType():
		return cty.NullVal(t)
	case t.IsObjectType():
		attributes := value.AsValueMap()
		for name, attribute := range attributes {
			attributes[name] = knownPart(innerField(field, name), attribute)
		}
		return cty.ObjectVal(attributes)
	}
	var elements []cty.Value
	for _, element := range value.Elements() {
		if element = knownPart(field, element); element.Type().Equals(t.ElementType()) && !element.IsNull() {
			elements = append(elements, element)
		}
	}
	switch {
	case len(elements) == 0:
		return cty.NullVal(t)
	case t.IsSetType():
		return cty.SetVal(elements)
	}
	return cty.ListVal(elements)
}

// innerField returns a field of the body of another, or nil. The outer one may be nil.
func innerField(outer *plugin.Field, name string) *plugin.Field {
	if outer == nil || outer.Body == nil {
		return nil
	}
	return outer.Body.Field(name)
}

// finding completes a problem with where it is, and how the value got there.
func (e *examination) finding(at *spot, p problem.Problem) Finding {
	p.Address = e.instance.Address
	p.Origins = e.instance.Block.Origins(at.item)
	return Finding{Problem: p, Argument: at.String(), Trail: trail(e.instance, at)}
}
