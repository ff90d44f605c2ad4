package carry

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/generate/carry/patch"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
	"github.com/tfgo-dev/tfgo/internal/project/program"
)

// A trial is an attempt, and how it came out.
type trial struct {
	patch.Attempt
	avoided map[patch.Choice]bool
	outcome
}

type outcome struct {
	failure     error // the Go does not build, or does not synthesize
	differences []difference
	ruled       []string // the addresses of the blocks that differ and that a rule edits
}

// distance is 0 for Go that is proved, and larger the more is wrong.
func (o outcome) distance() int {
	const failed = 1 << 30
	if o.failure != nil {
		return failed + strings.Count(o.failure.Error(), "\n")
	}
	return len(o.differences)
}

// A search looks for an attempt that is proved.
type search struct {
	*run
	*sketches
	outcomes map[string]outcome // by the Go that was built
}

// maxBuilds limits the time that one import takes to give up.
const maxBuilds = 24

func (s *search) mayGoOn() bool {
	return len(s.outcomes) < maxBuilds && s.ctx.Err() == nil && !s.needsAll
}

// search returns the changes of the first attempt that is proved. After one that
// is not, it takes back each choice in turn, and keeps what comes closer.
func (r *run) search(sketched *sketches) ([]Change, error) {
	s := &search{run: r, sketches: sketched, outcomes: map[string]outcome{}}
	best := s.try(map[patch.Choice]bool{})
	for suspects := s.suspects(best); best.distance() > 0 && len(suspects) > 0 && s.mayGoOn(); {
		if closer := s.without(best, suspects[0]); closer != nil {
			best = closer
			suspects = s.suspects(closer)
		} else {
			suspects = suspects[1:]
		}
	}
	if err := context.Cause(r.ctx); err != nil {
		return nil, err
	}
	if best.distance() > 0 {
		return nil, r.refusal(sketched, best)
	}
	return r.changesFor(best.Files)
}

// searchUnfolded is search for edits that do not fit a function which several
// stacks share for a file. It reports whether they were proved with Go of their own.
func (r *run) searchUnfolded(s sketches) ([]Change, bool) {
	parting := s.Parting(r.editedFiles())
	if len(parting) == 0 {
		return nil, false
	}
	var err error
	if s.Patch, err = patch.New(r.program, s.before, s.after, s.renamed, parting); err != nil {
		return nil, false
	}
	changes, err := r.search(&s)
	return changes, err == nil
}

// without returns a trial that avoids some choices and comes closer than best, or
// nil. What takes the place of a choice may be a choice again, and is then avoided too.
func (s *search) without(best *trial, choices []patch.Choice) *trial {
	for last := best; len(choices) > 0 && s.mayGoOn(); {
		avoided := maps.Clone(last.avoided)
		for _, choice := range choices {
			avoided[choice] = true
		}
		last = s.try(avoided)
		if last.distance() < best.distance() {
			return last
		}
		choices = slices.DeleteFunc(slices.Clone(last.Choices), func(c patch.Choice) bool { return slices.Contains(best.Choices, c) })
		if blamed := s.blamed(last); len(choices) == 0 || best.failure == nil && len(blamed) > 0 {
			choices = blamed
		}
	}
	return nil
}

// suspects returns the sets of choices that may be at fault, the likeliest first.
func (s *search) suspects(t *trial) [][]patch.Choice {
	var named, others [][]patch.Choice
	for _, choice := range t.Choices {
		switch {
		case t.failure != nil && strings.Contains(t.failure.Error(), choice.Clue):
			named = append(named, []patch.Choice{choice})
		case t.failure != nil || !choice.OnlyCompiles:
			others = append(others, []patch.Choice{choice})
		}
	}
	return slices.Concat(named, [][]patch.Choice{s.blamed(t)}, others)
}

// blamed returns the choices, not yet avoided, that the compiler's errors point to.
func (s *search) blamed(t *trial) []patch.Choice {
	if t.failure == nil {
		return nil
	}
	return slices.DeleteFunc(s.Blame(t.Attempt, t.failure), func(c patch.Choice) bool { return t.avoided[c] })
}

// try builds and runs an attempt, unless one with the same Go has been.
func (s *search) try(avoided map[patch.Choice]bool) *trial {
	t := &trial{avoided: avoided}
	t.Attempt, t.failure = s.Try(avoided)
	if t.failure != nil {
		return t
	}
	var additions map[string][]byte
	additions, t.failure = s.bindings.filesFor(t.Files)
	if t.failure != nil {
		return t
	}
	key := fmt.Sprintf("%q", t.Files)
	maps.Copy(t.Files, additions)
	if _, known := s.outcomes[key]; !known {
		s.outcomes[key] = s.prove(t.Files)
	}
	t.outcome = s.outcomes[key]
	return t
}

func (s *search) prove(files map[string][]byte) outcome {
	synthesized, err := s.runChanged(files)
	if err != nil {
		return outcome{failure: err}
	}
	differences := s.compare(sourcesOf(synthesized))
	return outcome{differences: differences, ruled: blocksEditedByRules(synthesized, differences)}
}

func (r *run) runChanged(files program.Changes) (*bundle.Bundle, error) {
	if r.survey == nil {
		return program.RunChanged(r.ctx, r.Project.Dir, files)
	}
	b, err := r.survey.RunChanged(r.ctx, files, r.Output)
	r.needsAll = r.needsAll || errors.Is(err, program.ErrNeedsAll)
	return b, err
}
