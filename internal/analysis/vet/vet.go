// Package vet has the real providers validate every instance of an expansion, so
// that a wrong value is found behind variables, loops and modules too.
package vet

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/internal/analysis/expand"
	"github.com/tfgo-dev/tfgo/internal/engine/plugin"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/model"
	"github.com/tfgo-dev/tfgo/internal/model/problem"
)

// A Finding is a problem with an instance, and what led to it.
type Finding struct {
	problem.Problem
	Argument string // such as ingress[0].protocol, or "" for the instance as a whole
	Trail    []Step // the way that the value came, from the argument back to its source
	Others   int    // how many more instances of the block have the same problem
}

// A Result is what was found in one stack.
type Result struct {
	Findings []Finding
	Vetted   int // the instances that a provider has seen
}

// Stack vets the expansion of a root module with the providers that are installed for it.
// It fails only if ctx ends.
func (p *Providers) Stack(ctx context.Context, x *expand.Expansion, installed *Installed) (Result, error) {
	s := &stack{
		providers: p, installed: installed,
		reported: map[repeat]int{}, skipped: map[string]bool{}, silences: map[*model.Block][]string{},
	}
	defer p.trim()
	for _, i := range x.Instances() {
		s.vet(ctx, i)
		if err := ctx.Err(); err != nil {
			return Result{}, err
		}
	}
	for _, gap := range x.Gaps() {
		s.reportGap(gap)
	}
	return s.result, nil
}

// A stack is the vetting of one root module.
type stack struct {
	providers *Providers
	installed *Installed
	result    Result
	reported  map[repeat]int            // the index of each finding
	skipped   map[string]bool           // the sources of providers that are not installed or do not work
	silences  map[*model.Block][]string // a warning for each instance that got no answer
}

// A repeat is what the findings for several instances of one block have in common.
type repeat struct {
	at       problem.Position
	block    string
	severity problem.Severity
	message  string
}

func (s *stack) add(i *expand.Instance, f Finding) {
	key := repeat{f.Position(), i.Scope.Node.Key + " " + i.Block.Address, f.Severity, f.Argument + f.Message()}
	if index, isRepeat := s.reported[key]; isRepeat {
		if first := &s.result.Findings[index]; first.Address != f.Address {
			first.Others++
		}
		return
	}
	s.reported[key] = len(s.result.Findings)
	s.result.Findings = append(s.result.Findings, f)
}

func (s *stack) warn(i *expand.Instance, message string) {
	warning := problem.New(i.Address, message, i.Block.Origins(nil)...)
	warning.Severity = problem.Warning
	s.add(i, Finding{Problem: warning})
}

func (s *stack) fail(i *expand.Instance, message string) {
	s.add(i, Finding{Problem: problem.New(i.Address, message, i.Block.Origins(nil)...)})
}

// reportGap reports a module that is not at hand. It is an error unless init, or
// a value for a variable, would bring it.
func (s *stack) reportGap(gap expand.Gap) {
	switch reason := gap.Instance.Missing(); {
	case reason == "":
	case needsInit(gap) || strings.Contains(reason, " depends on "):
		s.warn(gap.Instance, "its resources are not vetted: "+reason)
	default:
		s.fail(gap.Instance, "its resources are not vetted: "+reason)
	}
}

func needsInit(gap expand.Gap) bool {
	return strings.HasSuffix(gap.Instance.Missing(), "run the engine's init")
}

func (s *stack) vet(ctx context.Context, i *expand.Instance) {
	required, ok := i.Scope.Module.ProviderOf(i.Block)
	if !ok || required.Source == language.BuiltinProvider || s.skipped[required.Source] {
		return
	}
	release, isInstalled := s.installed.Release(required.Source)
	if !isInstalled {
		s.warn(i, fmt.Sprintf("no block of %s is vetted, since it is not installed; run the engine's init", required.Source))
		s.skipped[required.Source] = true
		return
	}
	if err := s.examine(ctx, i, release); err != nil {
		s.fail(i, fmt.Sprintf("no block of %s is vetted from here on, since %v", release, err))
		s.skipped[required.Source] = true
	}
}

// mostSilences is how often the instances of one block may crash or hang a
// provider. The others are then not tried, since each would cost a start or a wait.
const mostSilences = 3

// examine adds the findings of one instance. The error is for a provider that does not work at all.
func (s *stack) examine(ctx context.Context, i *expand.Instance, release Release) error {
	if earlier := s.silences[i.Block]; len(earlier) == mostSilences {
		s.warn(i, earlier[0])
		return nil
	}
	provider := s.providers.anywhere(release, s.installed.folder)
	block, err := provider.Block(ctx, plugin.Name{Kind: i.Block.Kind, Type: i.Block.Labels[0]})
	if err != nil {
		return err
	}
	if block == nil {
		s.fail(i, fmt.Sprintf("%s has no %s of the type %s; correct the type, or use a version that has it", release, nouns[i.Block.Kind], i.Block.Labels[0]))
		return nil
	}

	e := &examination{instance: i, block: block, provider: provider}
	findings, err := e.run(ctx)
	if hasError(findings) && provider.Dir != s.installed.folder {
		// A provider may look for files, so an objection has to hold in the stack's own directory.
		e.provider = s.providers.in(release, s.installed.folder)
		findings, err = e.run(ctx)
	}
	for _, f := range findings {
		s.add(i, f)
	}
	if errors.Is(err, plugin.ErrNoAnswer) {
		message := "it is not vetted, since " + e.secrets().mask(err.Error(), false)
		s.silences[i.Block] = append(s.silences[i.Block], message)
		s.warn(i, message)
		return nil
	}
	if err == nil {
		s.result.Vetted++
	}
	return err
}

var nouns = map[string]string{"resource": "resource", "data": "data source", "ephemeral": "ephemeral resource"}

func hasError(findings []Finding) bool {
	return slices.ContainsFunc(findings, func(f Finding) bool { return f.Severity == problem.Error })
}

// isCollection reports whether a value is known, and has elements or attributes.
func isCollection(value cty.Value) bool {
	return value.IsKnown() && !value.IsNull() && value.CanIterateElements()
}

func isMapping(t cty.Type) bool { return t.IsObjectType() || t.IsMapType() }
