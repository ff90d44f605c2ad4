package hclmerge

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/generate/carry/align"
	"github.com/tfgo-dev/tfgo/internal/language/syntax"
)

// A sequence is the items of a body or the entries of an object.
type sequence struct {
	open    hclwrite.Gap // on the line of the opening bracket
	members []*member
	close   hclwrite.Gap // after the line of the last member
}

// A member is an item or an entry with the comments that belong to it.
type member struct {
	name        string
	kind        string // only members of one kind can be versions of each other
	lead, trail hclwrite.Gap
	item        hclwrite.Item  // for an entry, it has only the value
	entry       hclwrite.Entry // zero for an item

	was *member // in the base
}

func (s *sequence) add(before hclwrite.Gap, m *member) {
	m.item.Before = nil
	m.lead = s.endLine(before)
	s.members = append(s.members, m)
}

// endLine gives the comments that start a gap to what stands before it, and returns the rest.
func (s *sequence) endLine(g hclwrite.Gap) hclwrite.Gap {
	trail, rest := g.Split()
	if len(s.members) == 0 {
		s.open = trail
	} else {
		s.members[len(s.members)-1].trail = trail
	}
	return rest
}

// gapBefore returns the gap before member i, or after the last.
func (s sequence) gapBefore(i int) hclwrite.Gap {
	trail, lead := s.open, s.close
	if i > 0 {
		trail = s.members[i-1].trail
	}
	if i < len(s.members) {
		lead = s.members[i].lead
	}
	return trail.Then(lead)
}

// text returns a member as HCL, without the comments around it.
func (m *member) text() string {
	if m.item.Body == nil {
		return syntax.Print(m.item.Value)
	}
	return strings.TrimSpace(string(hclwrite.Print(&hclwrite.Body{Items: []hclwrite.Item{m.item}})))
}

func (m *member) differsFrom(other *member) bool {
	return m.text() != other.text() || comments(m.lead.Then(m.trail)) != comments(other.lead.Then(other.trail))
}

// trace finds the member of the base that each one is a version of, and returns
// the versions by that member.
func (s sequence) trace(base sequence) map[*member]*member {
	byKind := func(members []*member) map[string][]*member {
		groups := map[string][]*member{}
		for _, m := range members {
			groups[m.kind] = append(groups[m.kind], m)
		}
		return groups
	}
	texts := func(members []*member) (all []string) {
		for _, m := range members {
			all = append(all, m.text())
		}
		return all
	}
	versions, before := map[*member]*member{}, byKind(base.members)
	for kind, after := range byKind(s.members) {
		for j, i := range align.Edited(texts(before[kind]), texts(after)) {
			if i != align.None {
				after[j].was = before[kind][i]
				versions[after[j].was] = after[j]
			}
		}
	}
	return versions
}

// sequence merges members. They take the order of theirs, unless only ours changed it.
func (p cursor) sequence(base, ours, theirs sequence) sequence {
	ourVersions, theirVersions := ours.trace(base), theirs.trace(base)
	twins := p.addedByBoth(ours, theirs)
	merged := map[*member]*member{} // by the member of either side; nil for one that goes
	for _, was := range base.members {
		our, their := ourVersions[was], theirVersions[was]
		result := p.member(was, our, their)
		merged[our] = result
		merged[their] = result
	}
	for _, m := range slices.Concat(theirs.members, ours.members) {
		if m.was == nil {
			merged[m] = cmp.Or(merged[twins[m]], m)
		}
	}

	first, second := theirs, ours
	if theirs.keepsOrderOf(base) && !ours.keepsOrderOf(base) {
		first = ours
		second = theirs
	}
	result := sequence{open: p.gap(base.open, ours.open, theirs.open), close: p.gap(base.close, ours.close, theirs.close)}
	for _, side := range []sequence{first, second} {
		next := 0
		for _, m := range side.members {
			if at := slices.Index(result.members, merged[m]); at >= 0 {
				next = at + 1
			} else if merged[m] != nil {
				result.members = slices.Insert(result.members, next, merged[m])
				next++
			}
		}
	}
	return result
}

func (s sequence) keepsOrderOf(base sequence) bool {
	var places []int
	for _, m := range s.members {
		if m.was != nil {
			places = append(places, slices.Index(base.members, m.was))
		}
	}
	return slices.IsSorted(places)
}

// addedByBoth returns, for each member that we added, the same one that they
// added. Two different members under a name that has to be unique conflict.
func (p cursor) addedByBoth(ours, theirs sequence) map[*member]*member {
	twins := map[*member]*member{}
	for _, our := range ours.members {
		for _, their := range theirs.members {
			switch {
			case our.was != nil || their.was != nil || our.kind != their.kind:
			case our.text() == their.text():
				twins[our] = their
				their.lead = p.gap(nil, our.lead, their.lead)
				their.trail = p.gap(nil, our.trail, their.trail)
			case our.item.Body == nil, p.path == "" && len(our.item.Labels) > 0 && our.item.Name != "provider":
				p.inside(our, our, their).conflict(false, false)
			}
		}
	}
	return twins
}

// inside returns the place of a member, either version of which may be nil.
func (p cursor) inside(m, ours, theirs *member) cursor {
	p.path += "." + m.name
	if ours != nil {
		p.ourLine = cmp.Or(ours.item.Source, p.ourLine)
	}
	if theirs != nil {
		p.theirLine = cmp.Or(theirs.item.Source, p.theirLine)
	}
	return p
}

// member merges the versions of one member. Nil stands for one that is removed.
func (p cursor) member(base, ours, theirs *member) *member {
	p = p.inside(base, ours, theirs)
	switch {
	case ours == nil && theirs != nil && theirs.differsFrom(base):
		p.conflict(true, false)
	case theirs == nil && ours != nil && ours.differsFrom(base):
		p.conflict(false, true)
	}
	if ours == nil || theirs == nil {
		return nil
	}
	merged := *theirs
	merged.lead = p.gap(base.lead, ours.lead, theirs.lead)
	merged.trail = p.gap(base.trail, ours.trail, theirs.trail)
	if base.item.Body == nil {
		merged.item.Value = p.value(base.item.Value, ours.item.Value, theirs.item.Value)
	} else {
		merged.item.Body = p.body(base.item.Body, ours.item.Body, theirs.item.Body)
	}
	return &merged
}
