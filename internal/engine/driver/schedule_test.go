package driver

import (
	"fmt"
	"runtime"
	"slices"
	"sync"
	"testing"

	"pgregory.net/rapid"
)

// In any graph, with any choice of stacks and any failures, a stack runs exactly
// when all that it needs have succeeded, and never more than the limit run at once.
func TestSchedule(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var all, chosen []string
		needs, fails := map[string][]string{}, map[string]bool{}
		for i := range rapid.IntRange(0, 8).Draw(t, "stacks") {
			stack := fmt.Sprint(i)
			if i > 0 {
				needs[stack] = rapid.SliceOfN(rapid.SampledFrom(all), 0, 2).Draw(t, "needs")
			}
			all = append(all, stack)
			if rapid.IntRange(0, 3).Draw(t, "chosen") > 0 {
				chosen = append(chosen, stack)
				fails[stack] = rapid.IntRange(0, 4).Draw(t, "fails") == 4
			}
		}
		direct := func(stack string) []string { return needs[stack] }
		precedes := func(a, b string) bool { return a != b && slices.Contains(reach([]string{b}, direct), a) }
		o, err := newOrder(rapid.Permutation(chosen).Draw(t, "order"), direct)
		if err != nil {
			t.Fatal(err)
		}
		if rapid.Bool().Draw(t, "destroy") {
			forward := precedes
			precedes = func(a, b string) bool { return forward(b, a) }
			o = o.reversed()
		}

		var mu sync.Mutex
		var faults []string
		done, running := map[string]bool{}, 0
		s := schedule{order: o, limit: rapid.IntRange(1, 4).Draw(t, "limit"), stops: func(outcome) bool { return false }}
		s.run = func(stack string) outcome {
			mu.Lock()
			running++
			if running > s.limit || slices.ContainsFunc(chosen, func(other string) bool { return precedes(other, stack) && !done[other] }) {
				faults = append(faults, stack)
			}
			mu.Unlock()
			runtime.Gosched()
			mu.Lock()
			defer mu.Unlock()
			running--
			done[stack] = true
			if fails[stack] {
				return outcome{kind: failed}
			}
			return outcome{}
		}
		outcomes := s.execute()
		for _, stack := range chosen {
			isBlocked := slices.ContainsFunc(chosen, func(other string) bool { return precedes(other, stack) && fails[other] })
			if done[stack] == isBlocked || (outcomes[stack].kind == skipped) != isBlocked {
				faults = append(faults, stack)
			}
		}
		if len(faults) > 0 {
			t.Fatalf("wrong for %v: %v", faults, outcomes)
		}
	})
}
