package carry

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/analysis/meaning"
	"github.com/tfgo-dev/tfgo/internal/generate/carry/patch"
	"github.com/tfgo-dev/tfgo/internal/project/program"
)

// A trial is an attempt, and how it came out.
type trial struct {
	patch.Attempt
	avoided map[patch.Choice]bool

	failure     error // the Go does not build, or does not synthesize
	differences []difference
}

// A difference is one way in which a file is not synthesized as it is wanted.
type difference struct {
	file    string
	address string // "" if it is not about one block
	what    string
}

// distance is 0 for a trial that is proved, and larger the more is wrong.
func (t *trial) distance() int {
	const failed = 1 << 30
	if t.failure != nil {
		return failed + strings.Count(t.failure.Error(), "\n")
	}
	return len(t.differences)
}

// maxTrials limits the builds of one import.
const maxTrials = 24

// search returns the changes of the first attempt that is proved. After one that
// is not, it takes back each choice in turn, and keeps what comes closer.
func (r *run) search(s *sketches) ([]Change, error) {
	outcomes := map[string]*trial{}
	best := r.try(s, map[patch.Choice]bool{}, outcomes)
	doubted := map[patch.Choice]bool{}
	for best.distance() > 0 && len(outcomes) < maxTrials && r.ctx.Err() == nil {
		suspects := slices.DeleteFunc(best.suspects(), func(c patch.Choice) bool { return doubted[c] })
		if len(suspects) == 0 {
			break
		}
		doubted[suspects[0]] = true
		// What takes the place of a choice may be a choice again.
		for last, taken := best, suspects[:1]; len(taken) > 0 && len(outcomes) < maxTrials; {
			avoided := maps.Clone(last.avoided)
			for _, choice := range taken {
				avoided[choice] = true
			}
			next := r.try(s, avoided, outcomes)
			if next.distance() < best.distance() {
				best, doubted = next, map[patch.Choice]bool{}
				break
			}
			taken = slices.DeleteFunc(slices.Clone(next.Choices), func(c patch.Choice) bool { return slices.Contains(best.Choices, c) })
			last = next
		}
	}
	if err := context.Cause(r.ctx); err != nil {
		return nil, err
	}
	if best.distance() > 0 {
		return nil, r.refusal(s, best)
	}
	return r.changesFor(best.Files)
}

// suspects returns the choices that may be to blame, the likeliest first.
func (t *trial) suspects() []patch.Choice {
	var named, others []patch.Choice
	for _, choice := range t.Choices {
		switch {
		case t.failure != nil && strings.Contains(t.failure.Error(), choice.Clue):
			named = append(named, choice)
		case t.failure != nil || !choice.OnlyCompiles:
			others = append(others, choice)
		}
	}
	return append(named, others...)
}

// try builds and runs an attempt, unless one with the same Go has been.
func (r *run) try(s *sketches, avoided map[patch.Choice]bool, outcomes map[string]*trial) *trial {
	t := &trial{avoided: avoided}
	t.Attempt, t.failure = s.Try(avoided)
	key := fmt.Sprintf("%q %v", t.Files, t.failure)
	if t.failure == nil {
		var additions map[string][]byte
		additions, t.failure = r.bindings.filesFor(t.Files)
		maps.Copy(t.Files, additions)
	}
	if known := outcomes[key]; known != nil {
		t.failure, t.differences = known.failure, known.differences
		return t
	}
	outcomes[key] = t
	if t.failure != nil {
		return t
	}
	synthesized, err := program.RunChanged(r.ctx, r.Project.Dir, t.Files)
	if t.failure = err; err == nil {
		t.differences = r.compare(sourcesOf(synthesized))
	}
	return t
}

// compare returns how the files that some Go synthesizes differ from those that
// are wanted, in anything but layout.
func (r *run) compare(got map[string]source) (all []difference) {
	for _, name := range pathsOf(r.wanted, got) {
		want, isWanted := r.wanted[name]
		have, isThere := got[name]
		if isWanted == isThere && want.equals(have) {
			continue
		}
		add := func(address, format string, args ...any) {
			all = append(all, difference{name, address, fmt.Sprintf(format, args...)})
		}
		changes, err := changesBetween(name, want, have)
		if err != nil {
			add("", "%v", err)
		}
		implied := false
		for _, change := range changes {
			if r.isImplied(name, change) {
				implied = true
			} else if change.Kind != meaning.Changed {
				add(change.Block().Address, "would be %s", map[meaning.Kind]string{meaning.Added: "there", meaning.Removed: "missing"}[change.Kind])
			} else {
				for _, edit := range change.Edits {
					add(change.Block().Address, "would differ in %s", cmp.Or(edit.Path, "its value"))
				}
			}
		}
		wantedComments, comments := meaning.Comments(want.content), meaning.Comments(have.content)
		for _, text := range slices.Sorted(maps.Keys(wantedComments)) {
			if comments[text] < wantedComments[text] {
				add("", "would lack the comment %q", text)
			}
		}
		for _, text := range slices.Sorted(maps.Keys(comments)) {
			if comments[text] > wantedComments[text] {
				add("", "would have the comment %q", text)
			}
		}
		switch {
		case isWanted && !isThere && !implied:
			add("", "would be missing")
		case isThere && !isWanted && !implied:
			add("", "would be written")
		case path.Clean(want.link) != path.Clean(have.link):
			add("", "would not link to the same file")
		}
	}
	return all
}

func changesBetween(name string, before, after source) ([]meaning.Change, error) {
	return meaning.Compare(map[string][]byte{name: before.content}, map[string][]byte{name: after.content})
}

// isImplied reports whether a change only adds or drops entries of required_providers
// that nobody has edited. Synthesis does that as a stack starts or ceases to use a provider.
func (r *run) isImplied(name string, change meaning.Change) bool {
	const address = "terraform.required_providers"
	if change.Block().Address != address || r.program.IsExact(path.Dir(name)) {
		return false
	}
	byHand, _ := changesBetween(name, r.ours[name], r.wanted[name]) // both have parsed
	for _, edit := range change.Edits {
		if edit.Before != nil && edit.After != nil || edit.Path != edit.Argument {
			return false
		}
		for _, other := range byHand {
			if other.Block().Address == address && slices.ContainsFunc(other.Edits, func(e meaning.Edit) bool { return e.Argument == edit.Argument }) {
				return false
			}
		}
	}
	return true
}
