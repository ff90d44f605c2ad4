package driver

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/model/state"
)

// addRecordedReads adds to each chosen stack's survey the states that it has read,
// as its saved plan or its local state says. Those were made with variables that
// this run may lack, and perhaps from files that have changed since.
func (r *Run) addRecordedReads() {
	for _, stack := range r.chosen {
		s := r.survey(stack)
		recorded := r.localReads(stack, s.state.Workspace)
		if r.planFile != "" {
			contents, _ := state.ParseContents(r.planMember(stack, "tfstate"), s.state.Folder) // then the files have to do
			recorded = contents.Reads
		}
		if len(recorded) >= len(s.reads) { // each read is on record, so none is in doubt
			s.reads = slices.DeleteFunc(s.reads, func(each read) bool { return !state.IsKnown(each.name.Key()) })
		}
		s.reads = append(s.reads, readsOf(stack, recorded)...)
	}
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
// The files say which stacks could read it, with any values and in any
// workspace. Their states then say whether they do.
func (r *Run) checkReaders() error {
	surveys := r.job.surveyEach(r.roots(), func(s surveyor, stack string) *survey {
		evaluated := r.surveyed[stack]
		if !evaluated.hasReaders {
			return evaluated
		}
		anyValues := s.written(stack, state.Unknown)
		anyValues.reads = append(anyValues.reads, evaluated.reads...) // some may be in a module with a computed source
		return anyValues
	})
	var errs []error
	for _, reader := range r.roots() {
		targets := r.mayRead(reader, surveys[reader])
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

// mayRead returns the chosen stacks that a reader may need.
func (r *Run) mayRead(reader string, s *survey) []string {
	possible := r.dependenciesOf(reader, s).allPossible()
	// A read that is gone from the files holds until the reader is applied again.
	for _, name := range r.localReads(reader, r.stateOf(reader).Workspaces()...) {
		_, owners := r.bestOwners(name, reader)
		possible = append(possible, owners...)
	}
	return slices.DeleteFunc(unique(possible), func(other string) bool { return !r.isChosen[other] || other == reader })
}

// checkReader returns a refusal for each workspace of a reader that needs one of the targets.
func (r *Run) checkReader(reader string, targets []string) (refusals []error, err error) {
	own := r.stateOf(reader)
	if r.isChosen[reader] && !own.HasWorkspaces() {
		return nil, nil
	}
	workspaces, err := r.workspaces(reader)
	if err != nil {
		return nil, err
	}
	for _, workspace := range workspaces {
		if r.isChosen[reader] && workspace == own.Workspace {
			continue // it is destroyed first
		}
		contents, err := r.contents(reader, workspace)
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
	var wereRead []string
	for _, name := range contents.Reads {
		_, owners := r.bestOwners(name, reader)
		wereRead = append(wereRead, owners...)
	}
	return slices.DeleteFunc(slices.Clone(targets), func(target string) bool {
		theirs := r.stateOf(target)
		name := theirs.Name()
		sameWorkspace := workspace == theirs.Workspace || !theirs.HasWorkspaces() || !s.state.HasWorkspaces()
		isDeclared := sameWorkspace && slices.Contains(declared.dependsOn, target)
		willRead := slices.ContainsFunc(s.reads, func(each read) bool { return each.name.Match(name) == state.Same })
		return !isDeclared && !slices.Contains(wereRead, target) && !willRead
	})
}
