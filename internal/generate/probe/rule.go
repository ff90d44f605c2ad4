package probe

import (
	"regexp"
	"slices"
	"strings"
)

// A rule says which sites go together.
type rule struct {
	kind    ruleKind
	owner   string   // the path of the site that has the rule, or "" for the block itself
	members []string // the paths that it names

	// hidesValue says that the provider did not go on to check the owner's value.
	hidesValue bool
}

type ruleKind int

const (
	conflicts  ruleKind = iota // the owner with each member; with no owner, each with each
	requires                   // likewise
	exactlyOne                 // of the members and the owner
	atLeastOne
)

// rulePatterns are the words of HashiCorp's two libraries for providers. Those
// of the old SDK check a value only if it breaks no rule.
var rulePatterns = []struct {
	pattern *regexp.Regexp
	kind    ruleKind
	oldSDK  bool
}{
	{regexp.MustCompile(`"(?P<owner>\S+)": conflicts with (?P<members>[\w.]+)`), conflicts, true},
	{regexp.MustCompile(`"(?P<owner>\S+)": only one of .(?P<members>\S+). can be specified`), exactlyOne, true},
	{regexp.MustCompile(`^Invalid combination of arguments: "(?P<owner>\S+)": one of .(?P<members>\S+). must be specified`), exactlyOne, true},
	{regexp.MustCompile(`^Missing required argument: "(?P<owner>\S+)": one of .(?P<members>\S+). must be specified`), atLeastOne, true},
	{regexp.MustCompile(`"(?P<owner>\S+)": all of .(?P<members>\S+). must be specified`), requires, true},

	{regexp.MustCompile(`Attribute "(?P<members>\S+)" cannot be specified when "(?P<owner>\S+)" is specified`), conflicts, false},
	{regexp.MustCompile(`Attribute "(?P<members>\S+)" must be specified when "(?P<owner>\S+)" is specified`), requires, false},
	{regexp.MustCompile(`specified when one \(and only one\) of \[(?P<members>\S+)\] is required(?P<here>)`), exactlyOne, false},
	{regexp.MustCompile(`At least one attribute out of \[(?P<members>\S+)\] must be specified(?P<here>)`), atLeastOne, false},
	{regexp.MustCompile(`These attributes cannot be configured together: \[(?P<members>\S+)\]`), conflicts, false},
	{regexp.MustCompile(`These attributes must be configured together: \[(?P<members>\S+)\]`), requires, false},
	{regexp.MustCompile(`Exactly one of these attributes must be configured: \[(?P<members>\S+)\]`), exactlyOne, false},
	{regexp.MustCompile(`At least one of these attributes must be configured: \[(?P<members>\S+)\]`), atLeastOne, false},
}

// readRule reads a diagnostic that has a path. In a pattern, the group "here"
// says that this path is the owner.
func readRule(text, path string) (rule, bool) {
	if !strings.Contains(text, "specified") && !strings.Contains(text, "configured") && !strings.Contains(text, "conflicts") {
		return rule{}, false
	}
	for _, known := range rulePatterns {
		match := known.pattern.FindStringSubmatch(text)
		if match == nil {
			continue
		}
		r := rule{kind: known.kind, hidesValue: known.oldSDK}
		for i, group := range known.pattern.SubexpNames() {
			switch group {
			case "owner":
				r.owner = cleanPath(match[i])
			case "here":
				r.owner = path
			case "members":
				for member := range strings.SplitSeq(match[i], ",") {
					r.members = append(r.members, cleanPath(member))
				}
			}
		}
		return r, true
	}
	return rule{}, false
}

// cleanPath drops the indexes from a path as a provider writes it, such as
// rule.0.action or rule[0].action.<.filter, where "<" steps back.
func cleanPath(written string) string {
	var steps []string
	for step := range strings.SplitSeq(strings.ReplaceAll(written, "[", ".["), ".") {
		if step == "<" && len(steps) > 0 {
			steps = steps[:len(steps)-1]
		} else {
			steps = append(steps, step)
		}
	}
	isIndex := func(step string) bool { return strings.HasPrefix(step, "[") || strings.Trim(step, "0123456789") == "" }
	return strings.Join(slices.DeleteFunc(steps, isIndex), ".")
}

// learn records a rule, and reports whether that changes which sites can be set together.
func (s *study) learn(r rule) bool {
	paths := r.members
	if r.owner != "" {
		paths = append(paths, r.owner)
	}
	paths = slices.Compact(slices.Sorted(slices.Values(paths)))
	var group []*site
	for _, path := range paths {
		if at := s.byPath[path]; at != nil {
			group = append(group, at)
		}
	}
	owners := group
	if r.owner != "" {
		owners = slices.DeleteFunc(slices.Clone(group), func(at *site) bool { return at.path != r.owner })
	}

	changed := false
	for _, owner := range owners {
		// A path that ended at a set names a block around the real owner.
		others := slices.DeleteFunc(slices.Clone(group), func(at *site) bool { return at.isWithin(owner) || owner.isWithin(at) })
		isWhole := len(others) > 0 && len(others) == len(paths)-1
		switch {
		case r.kind == exactlyOne && isWhole && owner.allowed.ExactlyOne == nil:
			owner.allowed.ExactlyOne = paths
		case r.kind == atLeastOne && isWhole && owner.allowed.AtLeastOne == nil:
			owner.allowed.AtLeastOne = paths
		}
		for _, other := range others {
			changed = owner.relate(r.kind, other) || changed
		}
	}
	return changed
}

// relate records one other site of a rule of this one, and reports whether that
// changes which sites can be set together.
func (s *site) relate(kind ruleKind, other *site) bool {
	switch kind {
	case atLeastOne:
		return false
	case requires:
		isNew := !slices.Contains(s.needs, other)
		if isNew {
			s.needs = append(s.needs, other)
			s.allowed.Requires = withPath(s.allowed.Requires, other.path)
		}
		return isNew
	case conflicts:
		s.allowed.Conflicts = withPath(s.allowed.Conflicts, other.path)
		other.allowed.Conflicts = withPath(other.allowed.Conflicts, s.path)
	}
	isNew := !s.excludes[other]
	s.excludes[other] = true
	other.excludes[s] = true
	return isNew
}

// withPath adds a path to a sorted list, unless it is there.
func withPath(list []string, path string) []string {
	if i, found := slices.BinarySearch(list, path); !found {
		return slices.Insert(list, i, path)
	}
	return list
}
