package refactor

import (
	"slices"
	"strings"
)

// questions lists the free objects that could be paired in several ways, or that
// nearly match. It uses up the matcher.
func (m *matcher) questions() []Question {
	// What the configuration already accounts for raises no question.
	m.old = slices.DeleteFunc(m.old, func(o *object) bool {
		return m.plan.pairs[o] != nil || o.stack.twin != nil && o.stack.twin.isForgotten(m.plan.arrivals[o])
	})
	m.current = slices.DeleteFunc(m.current, func(o *object) bool { return m.plan.pairs[o] != nil || o.isImported })
	if len(m.old) == 0 {
		return nil
	}

	m.look(false)
	questions := m.ask(whyAmbiguous)
	m.look(true)
	questions = append(questions, m.ask(whyAmbiguous)...)
	m.likeness = newLikeness(m.pairs, anyProvider)
	questions = append(questions, m.ask(func(group) string { return "they are alike but for the configuration of their providers" })...)
	m.look(false)
	return slices.Concat(questions, m.displaced(), m.nearMisses())
}

func whyAmbiguous(g group) string {
	if len(g.old) == 1 && len(g.current) == 1 {
		return "they look alike, but what referred to the one now refers to a third"
	}
	return "they look alike, and nothing that refers to them says which is which"
}

// ask returns a question for each group of look-alikes, which are then no longer free.
func (m *matcher) ask(reason func(group) string) []Question {
	var questions []Question
	groups := m.groups(m.likeness.content)
	for _, g := range groups {
		questions = append(questions, newQuestion(g, reason(g)))
	}
	isAlone := lacksLookAlike(groups)
	m.old = slices.DeleteFunc(m.old, func(o *object) bool { return !isAlone(o) })
	m.current = slices.DeleteFunc(m.current, func(o *object) bool { return !isAlone(o) })
	return questions
}

// displaced asks about each free object whose values go to an address that another one has.
func (m *matcher) displaced() []Question {
	type holding struct {
		stack   *stack
		content string
	}
	heirs := map[holding][]*object{}
	for _, old := range m.plan.old {
		if current := m.plan.pairs[old]; current != nil && m.likeness.content(old) != m.likeness.content(current) {
			key := holding{current.stack, m.likeness.content(current)}
			heirs[key] = append(heirs[key], current)
		}
	}
	var questions []Question
	for _, old := range m.old {
		if found := heirs[holding{old.stack.twin, m.likeness.content(old)}]; len(found) == 1 {
			reason := "they have the same values, but the engines move nothing to an address that the state holds; free it in an earlier apply"
			questions = append(questions, pairQuestion(old, found[0], reason))
		}
	}
	return questions
}

// maxCompared bounds the search for near misses, which tries each old object with each new one.
const maxCompared = 10_000

func (m *matcher) nearMisses() []Question {
	var questions []Question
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
