package driver

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/model/state"
)

// addRecordedReads adds to each chosen stack's survey the states that it has read,
// as its saved plan or its state says. Those were made with variables that
// this run may lack, and perhaps from files that have changed since.
func (r *Run) addRecordedReads(destroys bool) error {
	if destroys && len(r.chosen) > 1 {
		r.pasts(r.withHiddenState(r.chosen)) // in one walk through the history
	}
	for _, stack := range r.chosen {
		s := r.survey(stack)
		recorded := r.localReads(stack, s.state.Workspace)
		if r.planFile != "" {
			contents, _ := state.ParseContents(r.planMember(stack, "tfstate"), s.state.Folder) // then the files have to do
			recorded = contents.Reads
		}
		if len(recorded) == 0 && destroys && r.mayHaveUnwrittenReads(stack) {
			contents, err := r.inspect(stack).contents(s.state.Workspace)
			if err != nil {
				return fmt.Errorf("there is no telling which stacks %s has read, so none was destroyed: %w", stack, err)
			}
			recorded = contents.Reads
		}
		if len(recorded) >= len(s.reads) { // each read is on record, so none is in doubt
			s.reads = slices.DeleteFunc(s.reads, func(each read) bool { return !state.IsKnown(each.name.Key()) })
		}
		s.reads = append(s.reads, readsOf(stack, recorded)...)
	}
	return nil
}

// mayHaveUnwrittenReads reports whether a stack used to read a chosen one that its files no longer name.
func (r *Run) mayHaveUnwrittenReads(stack string) bool {
	if len(r.chosen) < 2 || !r.hasHiddenState(stack) {
		return false
	}
	written := r.dependenciesOf(stack, r.survey(stack)).stacks
	return slices.ContainsFunc(r.chosenOwners(r.pastReads(stack), stack), func(other string) bool { return !slices.Contains(written, other) })
}

// hasHiddenState reports whether only the engine can look into a stack's state, since it is remote or encrypted.
func (r *Run) hasHiddenState(stack string) bool {
	s := r.stateOf(stack)
	return !s.OnDisk() || slices.ContainsFunc(s.Workspaces(), func(workspace string) bool {
		_, err := s.In(workspace).ReadContents()
		return err != nil
	})
}

func (r *Run) withHiddenState(stacks []string) []string {
	return slices.DeleteFunc(slices.Clone(stacks), func(stack string) bool { return !r.hasHiddenState(stack) })
}

// chosenOwners returns the chosen stacks whose states may be among those that a reader has read.
func (r *Run) chosenOwners(names []state.Name, reader string) []string {
	var found []string
	for _, name := range names {
		_, owners := r.bestOwners(name, reader)
		found = append(found, owners...)
	}
	return slices.DeleteFunc(unique(found), func(other string) bool { return !r.isChosen[other] || other == reader })
}

// localReads returns what some workspaces of a stack have read, if that can be seen without the engine.
func (r *Run) localReads(stack string, workspaces ...string) []state.Name {
	var names []state.Name
	if s := r.stateOf(stack); s.OnDisk() {
		for _, workspace := range workspaces {
			contents, _ := s.In(workspace).ReadContents() // it may be encrypted
			names = append(names, contents.Reads...)
		}
	}
	return names
}

func readsOf(stack string, recorded []state.Name) []read {
	var reads []read
	for _, name := range recorded {
		reads = append(reads, read{blockOrigin{address: "the state of " + stack}, name})
	}
	return reads
}

// checkReaders refuses to destroy a stack that an applied stack still reads.
//
// The files say which stacks could read it, now or in an earlier version, with any
// values and in any workspace. Their states then say whether they do.
func (r *Run) checkReaders() error {
	readers := r.possibleReaders()
	hidden := r.withHiddenState(readers)
	unchosen := slices.DeleteFunc(slices.Clone(hidden), func(stack string) bool { return r.isChosen[stack] })
	unreadable, err := r.installModules(unchosen)
	if err != nil {
		return err
	}
	r.pasts(hidden) // in one walk through the history
	surveys := r.job.surveyEach(readers, func(s surveyor, stack string) *survey {
		evaluated := r.surveyed[stack]
		if evaluated.readers == 0 {
			return evaluated
		}
		anyValues := s.written(stack, state.Unknown)
		anyValues.reads = append(anyValues.reads, evaluated.reads...) // some may be in a module with a computed source
		return anyValues
	})
	var errs []error
	for _, reader := range readers {
		targets := r.mayRead(reader, surveys[reader])
		if slices.Contains(unreadable, reader) {
			targets = r.chosen
		}
		if len(targets) == 0 {
			continue
		}
		refusals, err := r.checkReader(reader, targets)
		errs = append(errs, refusals...)
		if err != nil {
			errs = append(errs, fmt.Errorf("the stack %s may read %s, and there is no telling whether it is applied: %w", reader, list(targets), err))
			break // the others would most likely fail alike
		}
	}
	if len(errs) == 0 {
		return nil
	}
	return fmt.Errorf("%w\nNothing was destroyed. Destroy the readers first, or name them too; to go ahead regardless, run `%s destroy` in the stack's directory",
		errors.Join(errs...), r.job.Engine.Name)
}

// possibleReaders returns the roots, and the stacks that are called as modules and also have a state of their own.
func (r *Run) possibleReaders() []string {
	readers := slices.Clone(r.roots())
	for _, stack := range r.job.Bundle.Stacks {
		if r.keepsState(stack.Dir) && state.IsKnown(r.stateOf(stack.Dir).Name().Key()) && r.isCalled[stack.Dir] {
			readers = append(readers, stack.Dir)
		}
	}
	return readers
}

// mayRead returns the chosen stacks that a reader may need.
func (r *Run) mayRead(reader string, s *survey) []string {
	// A read that is gone from the files holds until the reader is applied again.
	earlier := r.localReads(reader, r.stateOf(reader).Workspaces()...)
	if r.hasHiddenState(reader) {
		earlier = r.pastReads(reader)
	}
	possible := slices.Concat(r.dependenciesOf(reader, s).allPossible(), r.chosenOwners(earlier, reader))
	return slices.DeleteFunc(unique(possible), func(other string) bool { return !r.isChosen[other] || other == reader })
}

// checkReader returns a refusal for each workspace of a reader that needs one of the targets.
func (r *Run) checkReader(reader string, targets []string) (refusals []error, err error) {
	own := r.stateOf(reader)
	if r.isChosen[reader] && !own.HasWorkspaces() {
		return nil, nil
	}
	if err := r.checkFormerStates([]string{reader}); err != nil {
		return nil, err
	}
	workspaces, err := r.inspect(reader).workspaces()
	if err != nil {
		return nil, err
	}
	for _, workspace := range workspaces {
		if r.isChosen[reader] && workspace == own.Workspace {
			continue // it is destroyed first
		}
		contents, err := r.inspect(reader).contents(workspace)
		if err != nil {
			return refusals, err
		}
		if !contents.Anything {
			continue
		}
		where := ""
		if workspace != state.DefaultWorkspace {
			where = " in the workspace " + workspace
		}
		if needed := r.stillNeeded(reader, workspace, contents, targets); len(needed) > 0 {
			refusals = append(refusals, fmt.Errorf("the stack %s is applied%s, and reads %s", reader, where, list(needed)))
		}
	}
	return refusals, nil
}

// stillNeeded returns the targets that one applied workspace of a reader needs:
// by what it read at its last apply, by its files, or as the program declares.
func (r *Run) stillNeeded(reader, workspace string, contents state.Contents, targets []string) []string {
	s := r.job.newSurveyor().written(reader, workspace)
	declared := r.declarations(reader, s)
	wereRead := r.chosenOwners(contents.Reads, reader)
	return slices.DeleteFunc(slices.Clone(targets), func(target string) bool {
		theirs := r.stateOf(target)
		name := theirs.Name()
		sameWorkspace := workspace == theirs.Workspace || !theirs.HasWorkspaces() || !s.state.HasWorkspaces()
		isDeclared := sameWorkspace && slices.Contains(declared.dependsOn, target)
		willRead := slices.ContainsFunc(s.reads, func(each read) bool { return each.name.Match(name) == state.Same })
		return !isDeclared && !slices.Contains(wereRead, target) && !willRead
	})
}
