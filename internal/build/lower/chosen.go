package lower

import (
	"path"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/output/bundle"
)

// synthesizeChosen synthesizes the stacks in Options.Only and their modules, or else all.
func (r *run) synthesizeChosen() *bundle.Bundle {
	done := map[*stack]bundle.Stack{}
	queue := slices.DeleteFunc(slices.Clone(r.order), func(s *stack) bool { return r.Only != nil && !slices.Contains(r.Only, s.Dir) })
	for ; len(queue) > 0; queue = queue[1:] {
		s := queue[0]
		if _, isDone := done[s]; isDone {
			continue
		}
		synthesized := s.synthesize()
		for _, built := range s.BuiltFiles() {
			synthesized.Built = append(synthesized.Built, built.Name)
		}
		done[s] = synthesized
		r.reader.Trim() // the Go of a thousand stacks takes hundreds of megabytes
		for _, dir := range done[s].Calls {
			queue = append(queue, r.byDir[dir])
		}
	}

	result := &bundle.Bundle{}
	for _, s := range r.order {
		if synthesized, isDone := done[s]; isDone {
			result.Stacks = append(result.Stacks, synthesized)
			continue
		}
		s.isSkipped = true
		result.Skipped = append(result.Skipped, s.dirs()...)
		// A stack takes the mistakes made just before one of its blocks, whatever they were about.
		r.reportMistakes(s.Mistakes())
	}
	return result
}

// dirs returns the directories in which the stack has files.
func (s *stack) dirs() []string {
	dirs := []string{s.Dir}
	for _, f := range s.files {
		if f.declared != nil && f.declared.Link() != "" {
			dirs = append(dirs, path.Dir(path.Join(s.Dir, f.declared.Link())))
		}
	}
	return dirs
}
