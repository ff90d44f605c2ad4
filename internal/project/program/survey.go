package program

import (
	"maps"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/tfgo-dev/tfgo/internal/engine/cache"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
	"github.com/tfgo-dev/tfgo/internal/output/outdir"
	"github.com/tfgo-dev/tfgo/internal/project/config"
	"github.com/tfgo-dev/tfgo/internal/project/outline"
)

// fewGroups is the number of groups below which it is as quick to run them all.
const fewGroups = 20

// A Survey knows which stacks of a large project need not be synthesized again.
//
// What an outline.Group generates follows from its Go and the library alone, unless
// main gives it rules. So the group is up to date if those, and its files on
// disk, have the content that they had after an earlier synth.
type Survey struct {
	settings *config.Config
	code     outline.Project
	split    *outline.Program

	shared   string                    // the digest of what every group depends on; "" if nothing is remembered
	inputs   map[*outline.Group]string // the digest of each group's Go, before the run
	upToDate []*outline.Group
	files    map[string]int    // how many files each stack has on disk
	stamps   map[string]string // by a group's first stack: the digests that mean up to date
}

// NewSurvey compares a project with what it was after its last synth.
func NewSurvey(settings *config.Config) (*Survey, error) {
	code, err := read(settings.Dir)
	if err != nil {
		return nil, err
	}
	s := &Survey{settings: settings, code: code, split: code.Split(settings.Dir), files: map[string]int{}}
	if len(s.split.Groups) < fewGroups || s.split.AddsRules {
		return s, nil
	}
	s.shared = sharedDigest(settings)
	if s.shared == "" {
		return s, nil
	}
	stored := map[string]string{}
	cache.Open().Load(s.entry(), &stored) // with no entry, nothing is up to date
	s.compare(stored)
	return s, nil
}

func (s *Survey) entry() string { return "stamps-1/" + cache.Key(s.settings.Dir) }

// compare finds the groups that match their stored stamps.
func (s *Survey) compare(stored map[string]string) {
	type digests struct {
		inputs, outputs string
		files           []int
	}
	groups := s.split.Groups
	found := make([]digests, len(groups))
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, group := range groups {
		workers.Go(func() error {
			found[i].inputs = s.inputDigest(group)
			if stored[group.Stacks[0]] != "" {
				found[i].outputs, found[i].files = digestOnDisk(s.settings.Root(), group.Stacks)
			}
			return nil
		})
	}
	_ = workers.Wait() // none fails

	listed := outdir.StackDirs(s.settings.Dir, s.settings.Root())
	isUnlisted := func(dir string) bool {
		_, isListed := slices.BinarySearch(listed, dir)
		return !isListed
	}
	s.inputs = map[*outline.Group]string{}
	s.stamps = map[string]string{}
	for i, group := range groups {
		s.inputs[group] = found[i].inputs
		stamp := found[i].inputs + found[i].outputs
		if found[i].outputs == "" || stamp != stored[group.Stacks[0]] || slices.ContainsFunc(group.Stacks, isUnlisted) {
			continue
		}
		s.upToDate = append(s.upToDate, group)
		s.stamps[group.Stacks[0]] = stamp
		for j, dir := range group.Stacks {
			s.files[dir] = found[i].files[j]
		}
	}
}

// FilesIn counts the files of some stacks that are up to date.
func (s *Survey) FilesIn(dirs []string) int {
	count := 0
	for _, dir := range dirs {
		count += s.files[dir]
	}
	return count
}

// Remember notes that the stacks of a bundle have been written.
func (s *Survey) Remember(b *bundle.Bundle) {
	if s.shared == "" || s.shared != sharedDigest(s.settings) {
		return
	}
	written := selfContained(b)
	stamps := maps.Clone(s.stamps)
	for _, group := range s.split.Groups {
		if b.Skips(group.Stacks[0]) {
			continue
		}
		delete(stamps, group.Stacks[0])
		outputs := digestOfBundle(s.settings.Root(), written, group.Stacks)
		// The Go may have been edited while it was built.
		if outputs != "" && !group.HasOtherInputs && s.inputDigest(group) == s.inputs[group] {
			stamps[group.Stacks[0]] = s.inputs[group] + outputs
		}
	}
	if !maps.Equal(stamps, s.stamps) {
		cache.Open().Store(s.entry(), stamps)
	}
}
