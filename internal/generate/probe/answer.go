package probe

import (
	"context"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/engine/plugin"
)

// An answer is a provider's diagnostics, sorted by what they are about.
type answer struct {
	complaints  map[*site][]string // about the values of sites
	brokeARule  map[*site]bool
	taughtARule bool
}

// unclear stands for a complaint that may be about a site, or about another one.
const unclear = "unclear"

// hides reports whether the provider may have skipped a site's value, because
// the site or a block around it broke a rule.
func (a answer) hides(s *site) bool {
	for at := s; at != nil; at = at.parent {
		if a.brokeARule[at] {
			return true
		}
	}
	return false
}

func (s *study) ask(ctx context.Context, d *draft) (answer, error) {
	diagnostics, err := s.provider.Validate(ctx, s.block, d.object(s.root))
	heard := answer{complaints: map[*site][]string{}, brokeARule: map[*site]bool{}}
	for _, diagnostic := range diagnostics {
		if diagnostic.Warning {
			continue
		}
		text := diagnostic.String()
		if r, isRule := readRule(text, dottedPath(diagnostic.Path)); isRule {
			heard.taughtARule = s.learn(r) || heard.taughtARule
			if owner := s.byPath[r.owner]; owner != nil && r.hidesValue {
				heard.brokeARule[owner] = true
			}
			continue
		}
		if strings.HasPrefix(diagnostic.Summary, "Missing ") {
			continue // it is about something that the question left out
		}
		suspects := s.suspects(d, diagnostic, text)
		for _, at := range suspects {
			complaint := text
			if len(suspects) > 1 && at.trial.isNew() {
				complaint = unclear
			}
			heard.complaints[at] = append(heard.complaints[at], complaint)
		}
	}
	return heard, err
}

// suspects returns the arguments that a complaint may be about. Its text tells
// more than its path, which ends at the first set and can be wrong further on.
func (s *study) suspects(d *draft, diagnostic plugin.Diagnostic, text string) []*site {
	var quoted []*site
	for _, wrong := range wrongValuesIn(text) {
		if at := s.byWrong[wrong]; at != nil && !slices.Contains(quoted, at) {
			quoted = append(quoted, at)
		}
	}
	if len(quoted) > 0 {
		return quoted
	}

	within := s.byPath[dottedPath(diagnostic.SurePath())]
	if within != nil && within.body == nil {
		return []*site{within}
	}
	var named []*site
	for _, path := range pathsIn(text) {
		if at := s.byPath[path]; at != nil && at.body == nil && at.parent != s.root {
			return []*site{at}
		}
		for _, at := range s.byName[path] {
			if d.set[at] && (within == nil || at.isWithin(within)) && !slices.Contains(named, at) {
				named = append(named, at)
			}
		}
	}
	quotesItsValue := func(at *site) bool { return strings.Contains(text, at.trial.text()) }
	if slices.ContainsFunc(named, quotesItsValue) {
		return slices.DeleteFunc(named, func(at *site) bool { return !quotesItsValue(at) })
	}
	return named
}
