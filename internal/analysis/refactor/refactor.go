// Package refactor works out what a change does to the instances in the state,
// and which moved blocks would keep those that it would destroy.
//
// It needs no engine and reads no state: it takes the configuration before the
// change to be what was applied. What it cannot know is undecided, and it pairs
// two instances only where their values and references show them to be one.
package refactor

import (
	"errors"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/analysis/expand"
	"github.com/tfgo-dev/tfgo/internal/analysis/reads"
	"github.com/tfgo-dev/tfgo/internal/model/load"
)

// A Root is a root module on one side of a change.
type Root struct {
	Dir     string // from the output root
	Folder  string // where the engine runs
	Node    *load.Node
	Options expand.Options
	// Changed says that something which the root module reads is not the same on the other side.
	Changed bool
	// ChangedReads are those of its reads whose files are not the same on the other side.
	ChangedReads []reads.Read
	// OthersChanged says that another directory has changed, to which a computed source could lead.
	OthersChanged bool
	// Doubts are reasons, known to the caller, why the fate of its instances cannot be told.
	Doubts []string
}

// A Fate is what happens to an instance.
type Fate string

// The fates, in the order in which they are reported.
const (
	Destroyed Fate = "destroyed"
	Forgotten Fate = "forgotten" // it leaves the state and goes on existing
	Undecided Fate = "undecided" // it may be destroyed
	Moved     Fate = "moved"
	Changed   Fate = "changed"
	Imported  Fate = "imported"
	Created   Fate = "created"
)

// Fates lists every Fate, the gravest first.
func Fates() []Fate {
	return []Fate{Destroyed, Forgotten, Undecided, Moved, Changed, Imported, Created}
}

// An Instance is one to which something happens.
type Instance struct {
	Fate  Fate   `json:"fate"`
	Stack string `json:"stack"`
	// Address has [*] for keys that are not known. It is that of a module if the
	// module is not at hand, and "" for a doubt about the whole stack.
	Address   string   `json:"address,omitempty"`
	From      string   `json:"from,omitempty"`      // the old address, if Moved
	Arguments []string `json:"arguments,omitempty"` // those whose values differ
	Reason    string   `json:"reason,omitempty"`
}

// A Name is the address of an instance or an output in a stack.
type Name struct {
	Stack   string `json:"stack"`
	Address string `json:"address"`
}

func (o *object) name() Name { return Name{o.stack.Dir, o.address.String()} }

// A Result is all that a change does to the state, with advice.
type Result struct {
	Instances []Instance `json:"instances"`
	// Outputs has those of root modules that stay and get another value.
	Outputs []Name `json:"changed_outputs,omitempty"`
	Advice

	// Renames has the blocks whose instances all went to one other block of their directory.
	Renames []Rename `json:"-"`
}

// Count returns how many instances have one of some fates.
func (r *Result) Count(fates ...Fate) int {
	count := 0
	for _, instance := range r.Instances {
		if slices.Contains(fates, instance.Fate) {
			count++
		}
	}
	return count
}

// Doubt adds a reason why the fate of the instances in a directory cannot be told.
func (r *Result) Doubt(dir, reason string) {
	at := r.Count(Destroyed, Forgotten, Undecided)
	r.Instances = slices.Insert(r.Instances, at, Instance{Fate: Undecided, Stack: dir, Reason: reason})
}

// KeepsState reports whether every instance that existed is known to stay in the state.
func (r *Result) KeepsState() bool { return r.Count(Destroyed, Forgotten, Undecided) == 0 }

// Compare returns what the change from some root modules to others does. isStack
// reports whether the program writes a directory, and so can declare moves in it.
func Compare(before, after []Root, isStack func(dir string) bool) (*Result, error) {
	old, current := newSide(before, false), newSide(after, true)
	pairStacks(old, current)
	spreadChanges(old, current)
	if err := errors.Join(old.list(), current.list()); err != nil {
		return nil, err
	}
	p := foresee(old, current)
	result := &Result{}
	result.Instances, result.Outputs = p.report()

	m := newMatcher(p)
	m.run()
	result.Advice = advise(p, m, isStack)
	result.Renames = renames(p, m)
	return result, nil
}
