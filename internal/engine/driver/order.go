package driver

import (
	"fmt"
	"slices"
	"strings"
)

// An order is a list of stacks in which each comes after those that it waits for.
type order struct {
	stacks   []string
	waitsFor map[string][]string // among stacks
}

// newOrder puts each of the chosen stacks after those that it needs, directly
// or through stacks that are not chosen. Otherwise they keep their order.
func newOrder(chosen []string, needs func(stack string) []string) (order, error) {
	isChosen := setOf(chosen)
	o := order{waitsFor: map[string][]string{}}
	for _, stack := range chosen {
		found := reach([]string{stack}, func(other string) []string {
			if other != stack && isChosen[other] {
				return nil
			}
			return needs(other)
		})
		o.waitsFor[stack] = slices.DeleteFunc(found[1:], func(other string) bool { return !isChosen[other] })
	}

	placed := map[string]bool{}
	var place func(trail []string, stack string) error
	place = func(trail []string, stack string) error {
		if placed[stack] {
			return nil
		}
		if start := slices.Index(trail, stack); start >= 0 {
			return fmt.Errorf("the stacks depend on each other in a cycle, %s -> %s, so they have no order; run them one at a time",
				strings.Join(trail[start:], " -> "), stack)
		}
		for _, other := range o.waitsFor[stack] {
			if err := place(append(trail, stack), other); err != nil {
				return err
			}
		}
		placed[stack] = true
		o.stacks = append(o.stacks, stack)
		return nil
	}
	for _, stack := range chosen {
		if err := place(nil, stack); err != nil {
			return order{}, err
		}
	}
	return o, nil
}

// reversed returns the order for a destroy.
func (o order) reversed() order {
	reverse := order{stacks: slices.Clone(o.stacks), waitsFor: map[string][]string{}}
	slices.Reverse(reverse.stacks)
	for _, stack := range reverse.stacks {
		for _, other := range o.waitsFor[stack] {
			reverse.waitsFor[other] = append(reverse.waitsFor[other], stack)
		}
	}
	return reverse
}

// levels groups the stacks so that each waits only for stacks of earlier levels.
func (o order) levels() [][]string {
	levels := [][]string{}
	levelOf := map[string]int{}
	for _, stack := range o.stacks {
		level := 0
		for _, other := range o.waitsFor[stack] {
			level = max(level, levelOf[other]+1)
		}
		if level == len(levels) {
			levels = append(levels, nil)
		}
		levelOf[stack] = level
		levels[level] = append(levels[level], stack)
	}
	return levels
}

// reach returns the stacks in start, followed by all that next leads to from them.
func reach(start []string, next func(stack string) []string) []string {
	found := slices.Clone(start)
	seen := setOf(start)
	for i := 0; i < len(found); i++ {
		for _, other := range next(found[i]) {
			if !seen[other] {
				seen[other] = true
				found = append(found, other)
			}
		}
	}
	return found
}

func setOf(names []string) map[string]bool {
	set := make(map[string]bool, len(names))
	for _, name := range names {
		set[name] = true
	}
	return set
}
