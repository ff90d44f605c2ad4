// Package outdir writes synthesized files under an output root without losing
// anyone's work.
//
// Writing has three steps. The plan compares the bundle with the disk, the
// protection refuses changes that would lose bytes nobody can get back, and the
// commit carries the changes out so that no engine can load half of them.
// docs/files.md describes the rules for users.
package outdir

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/model/state"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
)

// Options say where and how to write.
type Options struct {
	Project string // the project's directory, which keeps the record
	Root    string // the project's output root
	Out     string // if set, write the tree here and leave Root alone
	Force   bool   // replace hand edits and foreign files

	// Only, if not nil, has the directories to write. The others stay as they are.
	Only []string

	// Respells, if set, reports whether a new version of a file loses nothing of
	// the old but its layout. It lets a checkout with no record recognize an
	// imported original. The tfgo command supplies it, because comparing by
	// meaning is too much to link into every program.
	Respells func(name string, before, after []byte) bool

	// Build builds the files of the stacks in some directories, each at its stack's
	// directory under a folder. It is needed only if a stack has such files.
	Build func(dirs []string, folder string) error

	// Mask, if set, returns a function that gives the diff of a change with its
	// secrets masked. The tfgo command supplies it, because it is too much to link
	// into every program. Without it, a refusal shows no diff.
	Mask func(root string, b *bundle.Bundle, changes []Change) func(Change) string

	// HoldsResources, if set, has the engine look into a state that a destroy has
	// emptied, since someone may have applied the stack again. The tfgo command supplies it.
	HoldsResources func(s state.State, emptied Emptied) (bool, error)

	// Run, if set, runs the copy of the project that an earlier commit has. It
	// takes the place of a plain `go run`.
	Run func(ctx context.Context, project string) (*bundle.Bundle, error)
}

// destination is the directory that receives the tree.
func (o Options) destination() string { return cmp.Or(o.Out, o.Root) }

// A Result tells what was done, or for Check, what would be.
type Result struct {
	Changes   []Change // in order of path
	Unchanged int      // files that were already right
	Kept      []string // imported originals that the program no longer produces, and that were not removed
}

// String lists the changes, one a line, or says that there were none.
func (r Result) String() string {
	var lines []string
	for _, change := range r.Changes {
		lines = append(lines, change.String())
	}
	if len(lines) == 0 {
		lines = append(lines, fmt.Sprintf("up to date (%s)", count(r.Unchanged, "file")))
	}
	for _, name := range r.Kept {
		lines = append(lines, "kept "+name+", which the Go no longer produces and git does not hold; the engine still loads it, so delete it if its blocks are to go")
	}
	return strings.Join(lines, "\n")
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Write makes the output root hold the files of b, and no generated file that b
// lacks. When it refuses, it changes nothing. It waits for any other Write of
// the same project.
func Write(b *bundle.Bundle, opts Options) (Result, error) {
	unlock, err := lock(opts.Project)
	if err != nil {
		return Result{}, err
	}
	defer unlock()

	p, err := newPlan(b, opts)
	if err != nil {
		return Result{}, err
	}
	defer p.close()
	var stateErr error
	if !opts.Force && !p.isPartial { // NeedsAll has found that a partial bundle moves no state
		stateErr = errors.Join(p.checkRenames(), p.checkStates(b))
	}
	p.narrow()
	if !opts.Force {
		if err := errors.Join(p.protect(b), stateErr); err != nil {
			return Result{}, err
		}
	}
	built, err := p.build(b)
	if err != nil {
		return Result{}, err
	}
	if err := p.commit(); err != nil {
		return Result{}, err
	}
	if err := p.writeBuilt(built); err != nil {
		return Result{}, err
	}
	built = slices.DeleteFunc(built, func(c Change) bool { return path.Base(c.Path) == ".gitignore" })
	changes := slices.SortedFunc(slices.Values(slices.Concat(p.changes, built)), byPath)
	return Result{Changes: changes, Unchanged: len(p.want) - p.written(), Kept: slices.Sorted(slices.Values(p.kept))}, nil
}

// Check returns the changes that would bring the output root up to date, and
// writes nothing. Line endings that git converted do not count as a change.
func Check(b *bundle.Bundle, opts Options) (Result, error) {
	p, err := newPlan(b, opts)
	if err != nil {
		return Result{}, err
	}
	defer p.close()
	p.narrow()
	result := Result{Unchanged: len(p.want) - p.written()}
	for _, change := range p.changes {
		if change.onlyLineEndings() {
			result.Unchanged++
		} else {
			result.Changes = append(result.Changes, change)
		}
	}
	return result, nil
}
