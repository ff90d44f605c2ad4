package driver

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/model/problem"
	"github.com/tfgo-dev/tfgo/internal/model/state"
)

// dependencies are the stacks that one stack needs.
type dependencies struct {
	stacks []string
	doubts []doubt
}

// A doubt is a read that could be of any of some stacks, or of none.
type doubt struct {
	read
	candidates []string
}

func (d dependencies) allPossible() []string {
	all := slices.Clone(d.stacks)
	for _, open := range d.doubts {
		all = append(all, open.candidates...)
	}
	return all
}

// An owner is a root with the state that it writes.
type owner struct {
	stack string
	name  state.Name
}

// owners reads every stack of the project, once.
func (r *Run) owners() []owner {
	if r.knownOwners == nil {
		for _, stack := range unique(slices.Concat(r.roots(), r.chosen)) {
			r.knownOwners = append(r.knownOwners, owner{stack, r.stateOf(stack).Name()})
		}
	}
	return r.knownOwners
}

// dependencies returns what each of some stacks needs.
func (r *Run) dependencies(stacks []string) map[string]dependencies {
	surveys := r.surveys(stacks...)
	all := map[string]dependencies{}
	for _, stack := range stacks {
		all[stack] = r.dependenciesOf(stack, surveys[stack])
	}
	return all
}

// declarations are what the program says of a stack and of its modules.
type declarations struct {
	reads        []string // through synth.RemoteState
	dependsOn    []string
	readsOutside bool
}

func (r *Run) declarations(stack string, s *survey) declarations {
	var d declarations
	called := func(dir string) []string {
		if declared := r.stacks[dir]; declared != nil {
			return declared.Calls
		}
		return nil
	}
	for _, dir := range reach(append([]string{stack}, s.calls...), called) {
		if declared := r.stacks[dir]; declared != nil {
			d.reads = append(d.reads, declared.Reads...)
			d.dependsOn = append(d.dependsOn, declared.DependsOn...)
			d.readsOutside = d.readsOutside || declared.ReadsOutside
		}
	}
	return d
}

// dependenciesOf finds whose state each read of a stack is. Where several
// could be meant, one that the program declares settles it.
func (r *Run) dependenciesOf(stack string, s *survey) dependencies {
	declared := r.declarations(stack, s)
	var found dependencies
	var open []doubt
	for _, each := range s.reads {
		match, candidates := r.bestOwners(each.name, stack)
		switch {
		case match == state.Possible:
			open = append(open, doubt{each, candidates})
		case match == state.Likely && overlaps(candidates, declared.dependsOn):
		default:
			found.stacks = append(found.stacks, candidates...)
		}
	}
	// Each use of RemoteState accounts for one read, so one that is found already settles no other.
	unmatched := slices.DeleteFunc(slices.Clone(declared.reads), func(other string) bool { return slices.Contains(found.stacks, other) })
	for _, each := range open {
		if !declared.readsOutside && !overlaps(each.candidates, slices.Concat(declared.dependsOn, unmatched)) {
			found.doubts = append(found.doubts, each)
		}
	}
	found.stacks = unique(slices.Concat(declared.reads, declared.dependsOn, found.stacks))
	found.stacks = slices.DeleteFunc(found.stacks, func(other string) bool { return other == stack || r.stacks[other] == nil })
	return found
}

// bestOwners returns the stacks, other than the reader, whose state fits a read best.
func (r *Run) bestOwners(read state.Name, reader string) (state.Match, []string) {
	best := state.Different
	var stacks []string
	for _, o := range r.owners() {
		match := read.Match(o.name)
		if match == state.Different || match < best || o.stack == reader && match != state.Same {
			continue
		}
		if match > best {
			best = match
			stacks = nil
		}
		stacks = append(stacks, o.stack)
	}
	return best, stacks
}

func overlaps(a, b []string) bool {
	return slices.ContainsFunc(b, func(name string) bool { return slices.Contains(a, name) })
}

// Levels returns the chosen stacks in groups. Each needs only stacks of earlier groups.
func (r *Run) Levels() ([][]string, error) {
	if len(r.chosen) > 1 {
		r.tryToInstallModules(r.chosen)
	}
	o, err := r.strictOrder()
	return o.levels(), err
}

// Stacks returns the chosen stacks, each after those that it is known to need.
func (r *Run) Stacks() []string { return r.looseOrder().stacks }

// looseOrder is for commands that change nothing, where any order is safe.
func (r *Run) looseOrder() order {
	o, err := r.knownOrder(r.needs())
	if err != nil {
		return order{stacks: r.chosen}
	}
	return o
}

func (r *Run) knownOrder(needs func(string) dependencies) (order, error) {
	if len(r.chosen) < 2 {
		return order{stacks: r.chosen}, nil
	}
	r.surveys(r.chosen...)
	return newOrder(r.chosen, func(stack string) []string { return needs(stack).stacks })
}

// needs returns a function that works out the dependencies of each stack once.
func (r *Run) needs() func(stack string) dependencies {
	known := map[string]dependencies{}
	return func(stack string) dependencies {
		if _, done := known[stack]; !done {
			known[stack] = r.dependenciesOf(stack, r.survey(stack))
		}
		return known[stack]
	}
}

// strictOrder fails unless the order is certainly right.
func (r *Run) strictOrder() (order, error) {
	needs := r.needs()
	o, err := r.knownOrder(needs)
	if err != nil || len(r.chosen) < 2 {
		return o, err
	}
	earlier := map[string]map[string]bool{}
	comesAfter := func(stack, other string) bool {
		if earlier[stack] == nil {
			earlier[stack] = setOf(reach([]string{stack}, func(next string) []string { return o.waitsFor[next] }))
		}
		return earlier[stack][other]
	}
	var problems problem.List
	for _, stack := range r.chosen {
		problems = append(problems, r.survey(stack).problems...)
		for _, open := range needs(stack).doubts {
			unordered := slices.DeleteFunc(slices.Clone(open.candidates), func(other string) bool {
				return !r.isChosen[other] || comesAfter(stack, other) || comesAfter(other, stack)
			})
			if len(unordered) > 0 {
				problems = append(problems, open.problem("the order of the stacks is not known, since %s reads the state %s, which may be that of %s; "+
					"give its variables a value, or declare in Go which it is: stack.DependsOn(other), or stack.ReadsOutside() if it is none of them",
					stack, open.name, list(unordered)))
			}
		}
	}
	return o, problems.Err()
}

// checkOwnStates refuses to run two stacks on one state. Synthesis refuses most
// such stacks, but it knows neither the workspace nor the arguments of init.
func (r *Run) checkOwnStates() error {
	first := map[string]string{}
	var errs []error
	for _, stack := range r.chosen {
		s := r.stateOf(stack)
		s.Partial = false // init gets no more than this
		id := s.Name().ID()
		if other, isTaken := first[id]; isTaken && id != "" {
			errs = append(errs, fmt.Errorf("the stacks %s and %s have the same state, %s, so an apply of one would destroy the other's resources; give each its own %s",
				other, stack, s.Name(), s.Identifier()))
		} else {
			first[id] = stack
		}
		if other := r.ownerOfGivenState(stack); other != "" {
			errs = append(errs, fmt.Errorf("the arguments of init give the stack %s the state of %s, %s, so its resources would be destroyed; correct -backend-config, and run `%s init -reconfigure` in %[1]s",
				stack, other, s.Name(), r.job.Engine.Name))
		}
	}
	return errors.Join(errs...)
}

// ownerOfGivenState returns a stack that is not chosen, and whose state init gives to a chosen one; or else "".
func (r *Run) ownerOfGivenState(stack string) string {
	given := r.stateOf(stack).Name()
	if given.ID() == r.survey(stack).state.Name().ID() {
		return ""
	}
	for _, o := range r.owners() {
		if !r.isChosen[o.stack] && given.Match(o.name) == state.Same {
			return o.stack
		}
	}
	return ""
}
