package refactor

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
)

// A plan is what an engine would do with the objects, as the configuration stands.
type plan struct {
	before, after *side

	old      []*object           // those with state
	arrivals map[*object]address // where each is after the moved blocks
	pairs    pairing
	implied  map[*object]bool // the old objects that the engines move unasked
	// doubts says why an object with no partner may have one, for both sides.
	doubts map[*object]string

	likeness *likeness
	stable   map[*object]bool
}

func foresee(before, after *side) *plan {
	p := &plan{
		before: before, after: after, arrivals: map[*object]address{}, pairs: pairing{},
		implied: map[*object]bool{}, doubts: map[*object]string{}, stable: map[*object]bool{},
	}
	for _, s := range before.affected() {
		for _, o := range s.objects {
			if o.hasState() {
				p.old = append(p.old, o)
				p.arrivals[o] = o.address
			}
		}
		if s.twin != nil {
			p.pairStack(s)
		}
	}
	p.likeness = newLikeness(p.pairs, sameValues)
	p.likeness.strict = true
	return p
}

func (p *plan) pairStack(s *stack) {
	var movers []*object
	for _, o := range s.objects {
		if o.kind == formula {
			continue
		}
		arrival, isImplied := s.twin.arrival(o, s.twin.moves)
		p.implied[o] = isImplied
		if o.hasState() {
			p.arrivals[o] = arrival
		}
		if slices.Equal(arrival, o.address) {
			p.pairAt(o, arrival)
		} else {
			movers = append(movers, o) // one that stays has the first claim to its address
		}
	}
	for _, o := range movers {
		p.pairAt(o, p.arrivals[o])
	}
	for _, o := range s.objects {
		if o.hasState() && p.pairs[o] == nil {
			p.noteOverlaps(o)
		}
	}
}

// arrival returns the address that an old object gets in this stack, given its moved blocks.
func (s *stack) arrival(o *object, moves *statements) (a address, isImplied bool) {
	if !o.hasState() {
		return o.address, false
	}
	a = moves.follow(o.address, o.stack.taken)
	if to, ok := s.implied(a, moves); ok && slices.Equal(a, o.address) {
		return to, true
	}
	return a, false
}

func (p *plan) pairAt(old *object, a address) {
	current := old.stack.twin.byAddress[a.String()]
	if current != nil && current.kind == old.kind && p.pairs[current] == nil {
		p.pairs.join(old, current)
	}
}

func (p *plan) noteOverlaps(old *object) {
	for _, current := range old.stack.twin.overlapping(p.arrivals[old], old.doubt == "") {
		p.doubts[old] = cmp.Or(current.doubt, old.doubt)
		if p.pairs[current] == nil {
			p.doubts[current] = p.doubts[old]
		}
	}
}

// report returns the instances to which something happens, and the outputs that change.
func (p *plan) report() (instances []Instance, outputs []Name) {
	instances = []Instance{}
	for _, old := range p.old {
		if instance := p.fateOf(old); instance.Fate != "" {
			instances = append(instances, instance)
		}
	}
	for _, s := range p.after.affected() {
		for _, reason := range s.doubts() {
			instances = append(instances, Instance{Fate: Undecided, Stack: s.Dir, Reason: reason})
		}
		for _, o := range s.objects {
			switch old := p.pairs[o]; {
			case o.kind == output && old != nil && len(p.likeness.differences(old, o)) > 0:
				outputs = append(outputs, o.name())
			case !o.hasState() || old != nil || p.doubts[o] != "":
			case o.isImported:
				instances = append(instances, Instance{Fate: Imported, Stack: s.Dir, Address: o.address.String()})
			default:
				instances = append(instances, Instance{Fate: Created, Stack: s.Dir, Address: o.address.String()})
			}
		}
	}
	fates := Fates()
	slices.SortStableFunc(instances, func(a, b Instance) int {
		return cmp.Or(slices.Index(fates, a.Fate)-slices.Index(fates, b.Fate), strings.Compare(a.Stack, b.Stack))
	})
	return instances, outputs
}

// fateOf returns an Instance with no Fate if nothing happens to the object.
func (p *plan) fateOf(old *object) Instance {
	instance := Instance{Stack: old.stack.Dir, Address: old.address.String()}
	current := p.pairs[old]
	switch {
	case old.stack.twin == nil:
		instance.Fate = Forgotten
		instance.Reason = "its stack is gone"
	case p.doubts[old] != "":
		instance.Fate = Undecided
		instance.Reason = p.doubts[old]
	case current == nil && old.stack.twin.isForgotten(p.arrivals[old]):
		instance.Fate = Forgotten
	case current == nil:
		instance.Fate = Destroyed
	case !p.holdSameInstances(old, current):
		instance.Fate = Undecided
		instance.Reason = cmp.Or(current.doubt, old.doubt) + ", and what decides them has changed"
		if old.kind == closedModule {
			instance.Reason = "what it gets has changed, and " + current.doubt
		}
	case p.whyElsewhere(old, current) != "":
		instance.Fate = Undecided
		instance.Reason = p.whyElsewhere(old, current)
	default:
		instance.Stack = current.stack.Dir
		instance.Arguments = p.likeness.differences(old, current)
		if !slices.Equal(old.address, current.address) {
			instance.Fate = Moved
			instance.From = old.address.String()
			instance.Address = current.address.String()
		} else if len(instance.Arguments) > 0 {
			instance.Fate = Changed
		}
	}
	return instance
}

// holdSameInstances reports whether two paired objects, which may each stand for
// any number of instances, stand for the same ones.
func (p *plan) holdSameInstances(old, current *object) bool {
	if old.doubt == "" && len(current.keys) == 0 {
		return true
	}
	if old.kind == closedModule {
		return p.isStable(old) && p.getsSameInputs(old, current)
	}
	keys := p.likeness.keys(old)
	return keys == p.likeness.keys(current) && !strings.Contains(keys, eval.Nameless) && p.areStable(old, old.keys)
}

// isStable reports whether an old object keeps its values, and so does all that it refers to.
func (p *plan) isStable(old *object) bool {
	stable, known := p.stable[old]
	if !known {
		p.stable[old] = true // a cycle through modules changes nothing by itself
		current := p.pairs[old]
		stable = current != nil && p.likeness.content(old) == p.likeness.content(current) && p.areStable(old, old.unknowns())
		p.stable[old] = stable
	}
	return stable
}

func (p *plan) areStable(holder *object, values []cty.Value) bool {
	for _, value := range values {
		for _, source := range holder.stack.side.referredTo(value) {
			if !p.isStable(source) {
				return false
			}
		}
	}
	return true
}

// doubts returns what keeps the fate of all the stack's instances from being known.
func (s *stack) doubts() []string {
	doubts := slices.Clone(s.Doubts)
	for _, refusal := range s.refusals {
		doubts = append(doubts, "the engines refuse to plan, because "+refusal)
	}
	if s.twin == nil {
		return doubts
	}
	if !s.hasStateOf(s.twin) && len(s.twin.taken) > 0 {
		doubts = append(doubts, "its backend has changed, so it keeps its instances only if init migrates the state")
	}
	for _, names := range slices.Sorted(maps.Keys(s.sources)) {
		if was, ok := s.twin.sources[names]; ok && was != s.sources[names] {
			doubts = append(doubts, fmt.Sprintf("%s asks for another version, and only one is installed", names))
		}
	}
	return doubts
}
