package refactor

import (
	"cmp"
	"slices"
	"strings"
)

// Advice says how to keep the instances that a change would lose.
type Advice struct {
	Moves     []Move     `json:"moves,omitempty"`
	Transfers []Transfer `json:"transfers,omitempty"`
	Questions []Question `json:"questions,omitempty"`
}

// A Move is a moved block that a directory lacks.
type Move struct {
	Dir  string `json:"dir"`
	From string `json:"from"`
	To   string `json:"to"`
	// ByHand says that the program does not write the directory.
	ByHand bool `json:"by_hand,omitempty"`
}

// A Question is some instances that go and some that come, for which no move can be given.
type Question struct {
	Old    []Name `json:"old"`
	New    []Name `json:"new"`
	Reason string `json:"reason"`
}

// Dispute turns into a question each move that shares one end with one of the
// rivals, and not the other end.
func (a *Advice) Dispute(rivals []Move, reason string) {
	destinations, origins := map[Name]string{}, map[Name]string{}
	for _, rival := range rivals {
		destinations[Name{rival.Dir, rival.From}] = rival.To
		origins[Name{rival.Dir, rival.To}] = rival.From
	}
	question := Question{Reason: reason}
	a.Moves = slices.DeleteFunc(a.Moves, func(move Move) bool {
		from, to := Name{move.Dir, move.From}, Name{move.Dir, move.To}
		if cmp.Or(destinations[from], move.To) == move.To && cmp.Or(origins[to], move.From) == move.From {
			return false
		}
		question.Old = append(question.Old, from)
		question.New = append(question.New, to)
		return true
	})
	if len(question.Old) > 0 {
		a.Questions = append(a.Questions, question)
	}
}

func newQuestion(g group, reason string) Question {
	q := Question{Reason: reason}
	for _, o := range g.old {
		q.Old = append(q.Old, o.name())
	}
	for _, o := range g.current {
		q.New = append(q.New, o.name())
	}
	return q
}

func pairQuestion(old, current *object, reason string) Question {
	return newQuestion(group{[]*object{old}, []*object{current}}, reason)
}

func advise(p *plan, m *matcher, isStack func(dir string) bool) Advice {
	var movers, leavers []*object
	for _, old := range p.old {
		switch current := m.pairs[old]; {
		case current == nil:
		case current.stack != old.stack.twin:
			leavers = append(leavers, old)
		case current != p.pairs[old] || p.implied[old]:
			movers = append(movers, old)
		}
	}
	var advice Advice
	w := newWriter(p, m.pairs, isStack)
	if len(movers) > 0 {
		for _, old := range w.write(movers) {
			advice.Questions = append(advice.Questions, pairQuestion(old, m.pairs[old], whyStuck(old, m.pairs[old])))
		}
	}
	advice.Moves = w.chosen
	slices.SortStableFunc(advice.Moves, func(a, b Move) int { return strings.Compare(a.Dir, b.Dir) })
	advice.addTransfers(w, leavers)
	advice.Questions = append(advice.Questions, m.questions()...)
	return advice
}

func whyStuck(old, current *object) string {
	if old.address.hasUnknownKey() {
		return "they are the same, but a moved block would have to name their keys, and " + old.doubt
	}
	if current.stack.moves.mentioned[current.address.names()] {
		return "they are the same, but an earlier moved block names the new address; delete that one if it has been applied everywhere, or else make it end at the old address"
	}
	return "they are the same, but the engines take no moved block between these addresses; move it to another name first"
}

// maxCompared bounds the search for similar objects, which tries each old one with each new one.
const maxCompared = 10_000

// questions lists the free objects that could be paired in several ways, or that nearly match.
func (m *matcher) questions() []Question {
	// What the configuration already accounts for raises no question.
	m.old = slices.DeleteFunc(m.old, func(o *object) bool {
		return m.plan.pairs[o] != nil || o.stack.twin != nil && o.stack.twin.isForgotten(m.plan.arrivals[o])
	})
	m.current = slices.DeleteFunc(m.current, func(o *object) bool { return m.plan.pairs[o] != nil || o.isImported })

	var questions []Question
	for _, m.acrossStacks = range []bool{false, true} {
		groups := m.groups(m.likeness.content)
		for _, g := range groups {
			reason := "they look alike, and nothing that refers to them says which is which"
			if len(g.old) == 1 && len(g.current) == 1 {
				reason = "they look alike, but what referred to the one now refers to a third"
			}
			questions = append(questions, newQuestion(g, reason))
		}
		isAlone := lacksLookAlike(groups)
		m.old = slices.DeleteFunc(m.old, func(o *object) bool { return !isAlone(o) })
		m.current = slices.DeleteFunc(m.current, func(o *object) bool { return !isAlone(o) })
	}

	m.acrossStacks = false
	for _, g := range m.groups(func(o *object) string { return o.class }) {
		if len(g.old)*len(g.current) > maxCompared {
			continue
		}
		for _, old := range g.old {
			similar := slices.DeleteFunc(slices.Clone(g.current), func(o *object) bool { return !m.likeness.areSimilar(old, o) })
			if len(similar) > 0 {
				reason := "they are alike but for " + strings.Join(m.differencesFrom(old, similar), ", ") + ", and nothing shows that they are one"
				questions = append(questions, newQuestion(group{[]*object{old}, similar}, reason))
			}
		}
	}
	return questions
}

func (m *matcher) differencesFrom(old *object, others []*object) []string {
	var names []string
	for _, other := range others {
		names = append(names, m.likeness.differences(old, other)...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// A Rename is a block whose instances all go to one other block of the same directory.
type Rename struct {
	Dir, From, To string
	Declared      bool // moved blocks take them there
}

func renames(p *plan, m *matcher) []Rename {
	type block struct{ dir, name string }
	partners := [2]map[block]string{{}, {}} // from the old name, and from the new one; "" for several
	undeclared := map[block]bool{}
	note := func(partners map[block]string, b block, partner string) {
		if known, ok := partners[b]; ok && known != partner {
			partner = ""
		}
		partners[b] = partner
	}
	for _, old := range p.old {
		current := m.pairs[old]
		if current == nil || len(old.dirs) != len(current.dirs) {
			continue
		}
		for i, dir := range old.dirs {
			if from, to := old.address[i].name, current.address[i].name; dir == current.dirs[i] {
				note(partners[0], block{dir, from}, to)
				note(partners[1], block{dir, to}, from)
				undeclared[block{dir, from}] = undeclared[block{dir, from}] || p.pairs[old] != current
			}
		}
	}
	var found []Rename
	for from, to := range partners[0] {
		if to != "" && to != from.name && partners[1][block{from.dir, to}] == from.name {
			found = append(found, Rename{from.dir, from.name, to, !undeclared[from]})
		}
	}
	slices.SortFunc(found, func(a, b Rename) int { return cmp.Or(strings.Compare(a.Dir, b.Dir), strings.Compare(a.From, b.From)) })
	return found
}
