// Package lower checks the stacks that a program built and turns them into
// files. One pass over each block joins its meaning (package expr) with its
// layout (package source), reports mistakes, and collects its dependencies.
package lower

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/build/source"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
)

// Options say where the program's surroundings are. Each may be "".
type Options struct {
	Project string // the main module
	Base    string // positions are relative to it
	Root    string // the output root, for hand-written files beside the generated ones
}

// A run is one synthesis.
type run struct {
	Options
	reader   *source.Reader
	stacks   map[*expr.Stack]*stack
	byDir    map[string]*stack
	order    []*stack
	paths    map[string]string
	secrets  expr.Secrets
	problems []problem
}

type problem struct {
	at               bundle.Position
	address, message string
}

// Stacks synthesizes some stacks and the modules that they call. The error
// lists every problem, one a line.
func Stacks(stacks []*expr.Stack, opts Options) (*bundle.Bundle, error) {
	r := &run{
		Options: opts, reader: source.NewReader(opts.Project),
		stacks: map[*expr.Stack]*stack{}, byDir: map[string]*stack{},
		paths: map[string]string{}, secrets: expr.Secrets{},
	}
	for _, s := range stacks {
		r.include(s)
	}
	result := &bundle.Bundle{}
	for _, s := range r.order {
		result.Stacks = append(result.Stacks, s.lower())
	}
	r.checkSharedState()
	for _, p := range expr.TakeHomeless() {
		// A placeholder that reached an argument was reported there, with its address.
		at := r.position(p.Site, 0)
		if !slices.ContainsFunc(r.problems, func(known problem) bool { return known.at == at && strings.HasSuffix(known.message, p.Message) }) {
			r.report(p.Site, 0, "", "%s", p.Message)
		}
	}
	if err := r.err(); err != nil {
		return nil, err
	}
	return result, nil
}

// include adds a stack and its modules to those that are written.
func (r *run) include(model *expr.Stack) {
	s := r.stack(model)
	if s.included {
		return
	}
	s.included = true
	if other := r.byDir[s.Dir]; other != nil {
		r.report(model.Site, 0, "", "the directory %q already has a stack, from %s; use one stack for each directory", s.Dir, r.position(other.Site, 0))
	}
	r.byDir[s.Dir], r.order = s, append(r.order, s)
	for _, b := range s.blocks {
		if b.Calls != nil {
			r.include(b.Calls)
		}
	}
}

// position returns a site's position, or that of another line in its file.
func (r *run) position(site *source.Site, line int) bundle.Position {
	path, ok := r.paths[site.File]
	if !ok {
		path = r.reader.Path(site.File)
		if relative, err := filepath.Rel(r.Base, path); err == nil && filepath.IsLocal(relative) {
			path = relative
		}
		path = filepath.ToSlash(path)
		r.paths[site.File] = path
	}
	return bundle.Position{File: path, Line: cmp.Or(line, site.Line)}
}

func (r *run) report(site *source.Site, line int, address, format string, args ...any) {
	r.problems = append(r.problems, problem{r.position(site, line), address, fmt.Sprintf(format, args...)})
}

// maxProblems keeps a mistake inside a long loop from filling the terminal.
const maxProblems = 200

func (r *run) err() error {
	slices.SortFunc(r.problems, func(a, b problem) int {
		return cmp.Or(strings.Compare(a.at.File, b.at.File), cmp.Compare(a.at.Line, b.at.Line),
			strings.Compare(a.address, b.address), strings.Compare(a.message, b.message))
	})
	problems := slices.Compact(r.problems)
	var errs []error
	for i, p := range problems {
		if i == maxProblems {
			errs = append(errs, fmt.Errorf("and %d more problems", len(problems)-i))
			break
		}
		if p.address != "" {
			p.message = p.address + ": " + p.message
		}
		errs = append(errs, fmt.Errorf("%s: %s", p.at, p.message))
	}
	return errors.Join(errs...)
}
