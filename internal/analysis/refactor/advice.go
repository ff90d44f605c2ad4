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
