package program

import (
	"context"
	"errors"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/output/bundle"
	"github.com/tfgo-dev/tfgo/internal/output/outdir"
	"github.com/tfgo-dev/tfgo/internal/project/outline"
)

// ErrNeedsAll says that no stack can be left out of some work.
var ErrNeedsAll = errors.New("all the stacks are needed")

// Run is the package's Run, but leaves out the groups that are up to date where it can.
func (s *Survey) Run(ctx context.Context, opts outdir.Options, stderr io.Writer) (*bundle.Bundle, error) {
	var said strings.Builder // the program may run again, and should be heard once
	b, err := s.RunOutdated(ctx, opts, &said)
	if errors.Is(err, ErrNeedsAll) {
		p := &program{dir: s.settings.Dir}
		return p.synthesize(ctx, s.code, stderr)
	}
	_, writeErr := io.WriteString(stderr, said.String())
	return b, errors.Join(err, writeErr)
}

// RunOutdated runs the program without the groups that are up to date, and lists their
// stacks as skipped. It returns ErrNeedsAll if there are none, or if they matter to the rest.
func (s *Survey) RunOutdated(ctx context.Context, opts outdir.Options, stderr io.Writer) (*bundle.Bundle, error) {
	if len(s.upToDate) == 0 {
		return nil, ErrNeedsAll
	}
	p := &program{dir: s.settings.Dir}
	b, err := p.synthesizeWithout(ctx, s.code, s.split, s.upToDate, stderr)
	if err != nil {
		return nil, err
	}
	if s.needsSkipped(b, opts) {
		return nil, ErrNeedsAll
	}
	return b, nil
}

// needsSkipped reports whether a bundle can be judged only together with its skipped stacks.
func (s *Survey) needsSkipped(b *bundle.Bundle, opts outdir.Options) bool {
	// The rules of a stack reach a module that it calls by its path, and a stack
	// that takes a skipped directory is a mistake that only the whole program reports.
	var dirs []string
	for _, stack := range b.Stacks {
		dirs = append(dirs, stack.Dir)
	}
	return slices.ContainsFunc(WithModules(s.settings, b, dirs), b.Skips) || outdir.NeedsAll(b, opts)
}

// Include makes later runs take the stacks in some directories, even if they are up to date.
func (s *Survey) Include(dirs []string) {
	s.upToDate = slices.DeleteFunc(s.upToDate, func(group *outline.Group) bool { return group.HasAny(dirs) })
}

// Complete adds to a bundle the stacks that it skipped in some directories.
func (s *Survey) Complete(ctx context.Context, b *bundle.Bundle, dirs []string) error {
	missing := slices.DeleteFunc(slices.Clone(dirs), func(dir string) bool { return !b.Skips(dir) })
	if len(missing) == 0 {
		return nil
	}
	p := &program{dir: s.settings.Dir}
	more, err := p.synthesizeOnly(ctx, s.code, missing, io.Discard)
	if err != nil {
		return err
	}
	for _, stack := range more.Stacks {
		if i := slices.Index(b.Skipped, stack.Dir); i >= 0 {
			b.Skipped = slices.Delete(b.Skipped, i, i+1)
			b.Stacks = append(b.Stacks, stack)
		}
	}
	return nil
}

// RunChanged is RunOutdated for the program as it would be after some changes, as
// in the package's RunChanged. It returns ErrNeedsAll if they could reach a skipped stack.
func (s *Survey) RunChanged(ctx context.Context, changes Changes, opts outdir.Options) (*bundle.Bundle, error) {
	shared := map[string]bool{".": true} // the packages of main and of the skipped groups
	for _, group := range s.upToDate {
		for _, name := range group.Files {
			shared[path.Dir(name)] = true
		}
	}
	for name := range changes {
		if !isOwnGo(name) || shared[path.Dir(name)] {
			return nil, ErrNeedsAll
		}
	}
	b, err := changes.run(ctx, s.settings.Dir, func(p *program) (*bundle.Bundle, error) {
		return p.synthesizeWithout(ctx, s.code, s.split, s.upToDate, io.Discard)
	})
	if err == nil && s.needsSkipped(b, opts) {
		return nil, ErrNeedsAll
	}
	return b, err
}
