package driver

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/tfgo-dev/tfgo/internal/analysis/snapshot"
	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
	"github.com/tfgo-dev/tfgo/internal/model/state"
	"github.com/tfgo-dev/tfgo/internal/output/applied"
	"github.com/tfgo-dev/tfgo/internal/output/outdir"
	"github.com/tfgo-dev/tfgo/internal/project/gofiles"
)

// A stack's state is as its last apply left it, and its files may have changed
// since. Git and tfgo's own notes tell what else may have been applied.

// maxPastVersions is how many of its latest versions in git count for a stack.
const maxPastVersions = 20

// pasts returns the earlier versions of some stacks. Each stack's are sought once.
func (r *Run) pasts(stacks []string) map[string][]applied.Version {
	byFolder := map[string][]string{} // the stacks whose files come from each folder
	for _, stack := range stacks {
		if _, isKnown := r.knownPasts[stack]; isKnown {
			continue
		}
		r.knownPasts[stack] = outdir.Applied(r.job.Project.Dir).Load(r.job.Project.Root(), stack).Versions
		for _, folder := range r.sourceFolders(stack) {
			byFolder[folder] = append(byFolder[folder], stack)
		}
	}
	if len(byFolder) == 0 {
		return r.knownPasts
	}
	counts := map[string]int{}
	for files, changed := range snapshot.Rewind(context.Background(), r.job.Project.Root()) {
		var touched []string
		for _, name := range changed {
			touched = append(touched, byFolder[filepath.Dir(name)]...)
		}
		touched = slices.DeleteFunc(unique(touched), func(stack string) bool { return counts[stack] == maxPastVersions })
		surveys := r.job.surveyEach(touched, func(s surveyor, stack string) *survey {
			return s.in(files).evaluated(stack, r.understood)
		})
		for stack, then := range surveys {
			counts[stack]++
			version := then.version
			version.State = then.state // with the same variables as now
			r.knownPasts[stack] = append(r.knownPasts[stack], version)
		}
	}
	return r.knownPasts
}

// sourceFolders returns the folders that hold the files of a stack and of its modules, with links resolved.
func (r *Run) sourceFolders(stack string) []string {
	var folders []string
	for _, dir := range append([]string{stack}, r.survey(stack).calls...) {
		folder := r.job.folder(dir)
		folders = append(folders, gofiles.RealPath(folder))
		entries, _ := os.ReadDir(folder) // the engine reports a module that is missing
		for _, entry := range entries {
			if entry.Type()&os.ModeSymlink != 0 && hclfile.IsConfig(entry.Name()) {
				folders = append(folders, filepath.Dir(gofiles.RealPath(filepath.Join(folder, entry.Name()))))
			}
		}
	}
	return unique(folders)
}

// pastReads returns the states that the earlier versions of a stack read.
func (r *Run) pastReads(stack string) []state.Name {
	var names []state.Name
	for _, version := range r.pasts([]string{stack})[stack] {
		for _, read := range version.Reads {
			names = append(names, read.Name())
		}
	}
	return names
}

// noteApplied remembers the stacks in which an apply has just run.
// One that failed may have changed the state too.
func (r *Run) noteApplied(outcomes map[string]outcome) error {
	notes := outdir.Applied(r.job.Project.Dir)
	isPartial := r.understood.isSet("refresh-only") || len(r.understood.only("target", "target-file", "exclude", "exclude-file").options) > 0
	var errs []error
	for _, stack := range r.chosen {
		if outcomes[stack].kind == skipped {
			continue
		}
		if len(r.survey(stack).uninstalled) > 0 {
			delete(r.surveyed, stack) // init has installed its modules
		}
		note := notes.Load(r.job.Project.Root(), stack)
		note.Add(r.survey(stack).version)
		if outcomes[stack].kind == succeeded && !isPartial {
			note.Time = r.whenFilesWereRead(stack)
		}
		errs = append(errs, notes.Save(stack, note))
	}
	return errors.Join(errs...)
}

// whenFilesWereRead is the end of the run, since an apply may write files that it
// reads. A saved plan read them when it was made.
func (r *Run) whenFilesWereRead(stack string) time.Time {
	if plan, err := os.Stat(r.pathIn(stack, r.planFile)); err == nil && r.planFile != "" {
		return plan.ModTime()
	}
	return time.Now()
}
