package driver

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
	"time"
)

// An outcome is how one stack's run ended.
type outcome struct {
	kind   outcomeKind
	status int   // the engine's
	err    error // why the engine could not be run
	took   time.Duration
	cause  string // for a skipped stack: the one that it waited for in vain, if any
}

type outcomeKind int

const (
	succeeded  outcomeKind = iota
	hasChanges             // a plan under -detailed-exitcode
	failed
	skipped
)

// A schedule runs stacks, each once those that it waits for have succeeded.
type schedule struct {
	order
	limit int                        // how many may run at once
	run   func(stack string) outcome // called in a goroutine of its own
	stops func(latest outcome) bool  // whether nothing more may start
}

// execute returns the outcome of every stack.
func (s schedule) execute() map[string]outcome {
	type ending struct {
		stack string
		outcome
	}
	outcomes := map[string]outcome{}
	endings := make(chan ending)
	waiting := slices.Clone(s.stacks)
	running := 0
	stopped := false
	for {
		// A stack comes after all that it waits for, so one pass settles every skip.
		waiting = slices.DeleteFunc(waiting, func(stack string) bool {
			ready, blocker := s.readiness(stack, outcomes)
			switch {
			case blocker != "" || stopped:
				outcomes[stack] = outcome{kind: skipped, cause: blocker}
			case ready && running < s.limit:
				running++
				go func() { endings <- ending{stack, s.run(stack)} }()
			default:
				return false
			}
			return true
		})
		if running == 0 {
			return outcomes
		}
		ended := <-endings
		running--
		outcomes[ended.stack] = ended.outcome
		stopped = stopped || s.stops(ended.outcome)
	}
}

// readiness reports whether all that a stack waits for have succeeded, or names
// one that never will.
func (s schedule) readiness(stack string, outcomes map[string]outcome) (ready bool, blocker string) {
	ready = true
	for _, other := range s.waitsFor[stack] {
		result, ended := outcomes[other]
		if ended && (result.kind == failed || result.kind == skipped) {
			return false, other
		}
		ready = ready && ended
	}
	return ready, ""
}

// summary has a line for each stack.
func summary(stacks []string, outcomes map[string]outcome) string {
	var text strings.Builder
	text.WriteString("Summary:\n")
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, stack := range stacks {
		_, _ = fmt.Fprintf(table, "  %s\t%s\n", stack, outcomes[stack])
	}
	_ = table.Flush() // a strings.Builder does not fail
	return text.String()
}

func (o outcome) String() string {
	took := o.took.Round(100 * time.Millisecond)
	switch o.kind {
	case succeeded:
		return fmt.Sprintf("ok\t%s", took)
	case hasChanges:
		return fmt.Sprintf("changes\t%s", took)
	case failed:
		if o.err != nil {
			return fmt.Sprintf("failed\t%v", o.err)
		}
		return fmt.Sprintf("failed\t%s", took)
	}
	if o.cause != "" {
		return "skipped\tit waits for " + o.cause
	}
	return "skipped\tnot started"
}

// overall returns the exit status of the whole run: that of the first failure,
// or else 2 if a plan has changes.
func overall(stacks []string, outcomes map[string]outcome) (int, error) {
	status := 0
	var err error
	for _, stack := range stacks {
		switch result := outcomes[stack]; result.kind {
		case failed:
			return result.status, result.err
		case skipped:
			err = errInterrupted // unless a failure turns up
		default:
			status = cmp.Or(status, result.status)
		}
	}
	return status, err
}
