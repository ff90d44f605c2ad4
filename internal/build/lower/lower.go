// Package lower turns the stacks that a program built into files. For each
// stack it joins meaning (package expr) with layout (package source) into the
// model, has the model checked, and prints it.
//
// It reports only the mistakes that are Go's own, such as a value that left its
// closure. The rules of the language are in package check.
package lower

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/build/source"
	"github.com/tfgo-dev/tfgo/internal/model/load"
	"github.com/tfgo-dev/tfgo/internal/model/problem"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
)

// Options say where the program's surroundings are. Each path may be "".
type Options struct {
	Project string // the main module
	Base    string // positions are relative to it
	Root    string // the output root, for hand-written files and modules
	DataDir string // the value of TF_DATA_DIR

	// Only, if not nil, has the directories of the stacks to synthesize, with
	// their modules. The others are only listed.
	Only []string

	// Variables has the engine's flags, for the checks of rules.
	Variables bundle.Variables
	// DefersChecks leaves those checks out, and has the bundle say so.
	DefersChecks bool

	// Final is set if these are all the stacks that the program will write. What
	// it declares anywhere else is then a mistake.
	Final bool
	// OnLate, if set, gets the problem with each block that the stacks get later.
	OnLate func(problem.Problem)
	// OnBuilt, if set, gets the loader that has the model of each stack.
	OnBuilt func(*load.Loader)
}

// A run is one synthesis.
type run struct {
	Options
	reader    *source.Reader
	loader    *load.Loader // for hand-written files, and for the modules that stacks call
	describer expr.Describer
	paths     map[string]string // of Go files: as the compiler recorded it -> in messages
	callersOf map[*source.Site][]problem.Position

	stacks map[*expr.Stack]*stack
	byDir  map[string]*stack // those that are written
	order  []*stack          // the same

	callersByStack map[*stack][]*stack // nil until a stack is asked for its callers

	spare    sparePlaces
	secrets  expr.Secrets
	problems problem.List
}

// NilStack is the message for a stack that is nil.
const NilStack = "a *synth.Stack is nil; pass the result of synth.NewStack"

// Stacks synthesizes some stacks and the modules that they call. With an error
// among the problems, the bundle is only a draft.
func Stacks(stacks []*expr.Stack, opts Options) (*bundle.Bundle, problem.List) {
	r := &run{
		Options: opts, reader: source.NewReader(opts.Project), paths: map[string]string{},
		callersOf: map[*source.Site][]problem.Position{},
		stacks:    map[*expr.Stack]*stack{}, byDir: map[string]*stack{}, secrets: expr.Secrets{},
	}
	r.loader = r.newLoader()
	if r.OnBuilt != nil {
		defer r.OnBuilt(r.loader)
	}
	if slices.Contains(stacks, nil) {
		r.report(source.Caller(), 0, "", NilStack)
		stacks = slices.DeleteFunc(slices.Clone(stacks), func(s *expr.Stack) bool { return s == nil })
	}
	unclaimed := r.claimMistakes(stacks)
	for _, s := range stacks {
		r.include(s)
	}
	r.applyEdits()
	result := r.synthesizeChosen()
	r.checkSharedState()
	r.reportMistakes(unclaimed)
	if r.Final {
		r.checkForgottenStacks()
	}
	r.applyChecks(result)
	r.seal()
	return result, r.problems
}

// include adds a stack and its modules to those that are written.
func (r *run) include(declared *expr.Stack) {
	s := r.stack(declared)
	if s.included {
		return
	}
	s.included = true
	s.Redeem()
	if other := r.byDir[s.Dir]; other != nil {
		r.report(s.Site, 0, "", "the directory %q already has a stack, from %s; use one stack for each directory", s.Dir, r.position(other.Site, 0))
	}
	r.byDir[s.Dir] = s
	r.order = append(r.order, s)
	for _, b := range s.blocks {
		if b.Calls != nil {
			r.include(b.Calls)
		}
	}
}

// path returns how messages call a Go file that the compiler recorded.
func (r *run) path(recorded string) string {
	path, ok := r.paths[recorded]
	if !ok {
		path = r.reader.Path(recorded)
		if relative, err := filepath.Rel(r.Base, path); err == nil && filepath.IsLocal(relative) {
			path = relative
		}
		path = filepath.ToSlash(path)
		r.paths[recorded] = path
	}
	return path
}

// position returns a site's position, or that of another line in its file.
func (r *run) position(site *source.Site, line int) problem.Position {
	return problem.Position{File: r.path(site.File), Line: cmp.Or(line, site.Line)}
}

// callers returns the calls that led to a site, innermost first.
func (r *run) callers(site *source.Site) []problem.Position {
	callers, known := r.callersOf[site]
	if !known {
		for _, caller := range site.Callers {
			callers = append(callers, problem.Position{File: r.path(caller.File), Line: caller.Line})
		}
		r.callersOf[site] = callers
	}
	return callers
}

// problemAt returns a problem at a site, or at another line in its file.
func (r *run) problemAt(site *source.Site, line int, address, format string, args ...any) problem.Problem {
	origins := append([]problem.Position{r.position(site, line)}, r.callers(site)...)
	return problem.New(address, fmt.Sprintf(format, args...), origins...)
}

func (r *run) report(site *source.Site, line int, address, format string, args ...any) {
	r.problems = append(r.problems, r.problemAt(site, line, address, format, args...))
}
