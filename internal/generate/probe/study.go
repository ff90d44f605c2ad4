package probe

import (
	"context"
	"errors"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/engine/plugin"
)

// A study is the questions about one type of block. Each question sets as many
// sites as can go together, so a few questions cover a whole resource.
type study struct {
	provider *plugin.Provider
	block    *plugin.Block
	root     *site
	sites    []*site // all but the root, breadth first
	byPath   map[string]*site
	byName   map[string][]*site
	byWrong  map[string]*site // by the wrong value of its trial
}

func askAbout(ctx context.Context, provider *plugin.Provider, schema *plugin.Schema, name plugin.Name) (Facts, error) {
	block, err := schema.Block(name)
	if block == nil {
		return Facts{}, err
	}
	all := findSites(block)
	s := &study{
		provider: provider, block: block, root: all[0], sites: all[1:],
		byPath: map[string]*site{}, byName: map[string][]*site{}, byWrong: map[string]*site{},
	}
	for _, at := range s.sites {
		s.byPath[at.path] = at
		if at.body == nil {
			s.byName[at.field.Name] = append(s.byName[at.field.Name], at)
			s.byWrong[at.trial.wrong] = at
		}
	}
	for _, phase := range []func(context.Context) error{s.tryValues, s.tryEmptyBlocks} {
		// A crash costs the rest of a phase. What is confirmed by then stays true.
		if err := phase(ctx); err != nil && !errors.Is(err, plugin.ErrNoAnswer) {
			return nil, err
		}
	}
	facts := make(Facts, len(s.sites))
	for _, at := range s.sites {
		facts[at.path] = at.trial.conclude(at.allowed)
	}
	return facts, nil
}

// mostQuestions ends a phase whose provider never stops naming new rules.
const mostQuestions = 200

// tryValues takes every site through its trial. On the way it learns which
// sites conflict, because a provider then complains of that, and not of the value.
func (s *study) tryValues(ctx context.Context) error {
	for range mostQuestions {
		d := newDraft(s.root)
		var tried []*site
		for _, at := range s.sites {
			if !at.trial.isOver() && d.add(at) {
				tried = append(tried, at)
			}
		}
		if len(tried) == 0 {
			return nil
		}
		// A provider names one conflict of a site at a time, so a site that has
		// not been heard yet is set beside all that it is not known to conflict with.
		if slices.ContainsFunc(tried, func(at *site) bool { return at.trial.isNew() }) {
			for _, at := range s.sites {
				if d.set[at.parent] {
					d.add(at)
				}
			}
		}
		heard, err := s.ask(ctx, d)
		if err != nil {
			return err
		}
		for _, at := range tried {
			switch {
			case !heard.hides(at):
				at.trial.observe(heard.complaints[at])
			case !heard.taughtARule:
				at.trial.abandon() // the same question would get the same answer
			}
		}
	}
	return nil
}

// tryEmptyBlocks finds the groups of which a block needs one.
func (s *study) tryEmptyBlocks(ctx context.Context) error {
	waiting := slices.DeleteFunc(append([]*site{s.root}, s.sites...), func(at *site) bool { return len(at.children) < 2 })
	slices.Reverse(waiting) // the deepest first, since most of those can go together
	for range mostQuestions {
		d := newDraft(s.root)
		waiting = slices.DeleteFunc(waiting, d.addBare)
		if len(d.bare) == 0 {
			return nil
		}
		if _, err := s.ask(ctx, d); err != nil {
			return err
		}
	}
	return nil
}
