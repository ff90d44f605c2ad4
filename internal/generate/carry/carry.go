// Package carry brings a project's Go up to date with its HCL: hand edits of
// generated files, hand-written files and new directories.
//
// It works out the HCL that the Go should synthesize, has package patch edit the
// Go in memory, and builds and runs the result. Only Go that synthesizes that HCL
// is written.
package carry

import (
	"context"
	"fmt"
	"io"
	"maps"
	"path"
	"path/filepath"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/generate/bindgen"
	"github.com/tfgo-dev/tfgo/internal/generate/carry/gosrc"
	"github.com/tfgo-dev/tfgo/internal/generate/carry/patch"
	"github.com/tfgo-dev/tfgo/internal/generate/importer"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
	"github.com/tfgo-dev/tfgo/internal/output/outdir"
	"github.com/tfgo-dev/tfgo/internal/project/config"
	"github.com/tfgo-dev/tfgo/internal/project/program"
)

// Options say which project to change, and where schemas come from.
type Options struct {
	bindgen.Options
	Project *config.Config
	Output  outdir.Options // as for a synth of the project

	// Force takes every difference for a hand edit in a file whose last generated version is not known.
	Force bool
}

// A Result is a proved change of a project's Go.
type Result struct {
	Carried  []string        `json:"carried"`  // the files of HCL, by a path that opens from the working directory
	Changes  []Change        `json:"changes"`  // in order of path
	Notes    []importer.Note `json:"notes"`    // about the blocks that are new or changed
	Warnings []string        `json:"warnings"` // what could not be known, or was left alone

	project *config.Config
	adopted map[string][]byte // the files of HCL as they are on disk; nil for one that is deleted
}

// A run is one import into a project.
type run struct {
	Options
	ctx      context.Context
	root     string
	bundle   *bundle.Bundle
	program  *patch.Program
	bindings *bindings

	survey   *program.Survey // nil unless the bundle skips stacks
	needsAll bool            // the work has turned out to concern a skipped stack

	// By slash-separated path under the root:
	ours    map[string]source // what the Go synthesizes
	wanted  map[string]source // what it is to synthesize
	foreign map[string]source // the hand-written files that stay so
	adopted map[string][]byte

	warnings    []string
	lacksSchema bool // of a provider whose bindings the project has
}

// A source is one file of HCL. If it had tfgo's header, its first line is empty instead.
type source struct {
	content []byte
	link    string // the target, if it is a symbolic link
}

func (s source) equals(other source) bool {
	return s.link == other.link && string(s.content) == string(other.content)
}

// withRun returns the result of some work on a project. In a large one it first leaves
// out the stacks that are up to date, but for those in needed. Work that fails so is
// done again with all the stacks.
func withRun[T any](ctx context.Context, opts Options, needed []string, work func(*run) (*T, error)) (*T, error) {
	if r, err := newPartialRun(ctx, opts, needed); err == nil {
		if result, err := work(r); err == nil && !r.needsAll {
			return result, nil
		}
	}
	b, err := program.RunDraft(ctx, opts.Project.Dir)
	if err != nil {
		return nil, err
	}
	r, err := newRun(ctx, opts, b)
	if err != nil {
		return nil, err
	}
	return work(r)
}

func newPartialRun(ctx context.Context, opts Options, needed []string) (*run, error) {
	survey, err := program.NewSurvey(opts.Project)
	if err != nil {
		return nil, err
	}
	survey.Include(needed)
	b, err := survey.RunOutdated(ctx, opts.Output, io.Discard)
	if err != nil {
		return nil, err
	}
	r, err := newRun(ctx, opts, b)
	if err != nil {
		return nil, err
	}
	r.survey = survey
	return r, nil
}

func newRun(ctx context.Context, opts Options, b *bundle.Bundle) (*run, error) {
	if opts.Progress == nil {
		opts.Progress = io.Discard
	}
	r := &run{
		Options: opts, ctx: ctx, root: opts.Project.Root(), bundle: b,
		foreign: map[string]source{}, adopted: map[string][]byte{},
	}
	code, err := gosrc.Open(opts.Project.Dir)
	if err != nil {
		return nil, err
	}
	r.program = patch.NewProgram(code, r.bundle)
	r.ours = sourcesOf(r.bundle)
	r.wanted = maps.Clone(r.ours)
	r.bindings = newBindings(r)
	return r, nil
}

func sourcesOf(b *bundle.Bundle) map[string]source {
	sources := map[string]source{}
	for _, stack := range b.Stacks {
		for _, f := range stack.Files {
			sources[path.Join(stack.Dir, f.Name)] = source{withoutHeader(f.Content), f.Link}
		}
	}
	return sources
}

// Plan returns the change that makes the Go synthesize the HCL at a path, which is
// a file or a directory under the project's output root. It changes no Go, except
// to finish what an import that was killed has left half written.
func Plan(ctx context.Context, opts Options, target string) (*Result, error) {
	if err := finishInterrupted(opts.Project.Dir); err != nil {
		return nil, err
	}
	scope, err := scopeOf(opts.Project, target)
	if err != nil {
		return nil, err
	}
	return withRun(ctx, opts, nil, func(r *run) (*Result, error) { return r.plan(scope) })
}

func (r *run) plan(scope scope) (*Result, error) {
	err := r.collect(scope)
	if err != nil {
		return nil, err
	}
	result := &Result{project: r.Project, adopted: r.adopted, Carried: []string{}, Changes: []Change{}, Notes: []importer.Note{}}
	edited := r.editedFiles()
	for _, name := range edited {
		result.Carried = append(result.Carried, r.locate(name))
	}
	dirs := r.bindings.refreshModules(scope)
	for _, name := range edited {
		dirs = append(dirs, path.Dir(name))
	}
	if len(dirs)+len(r.bindings.modules) > 0 {
		if result.Changes, result.Notes, err = r.carry(dirs); err != nil {
			return nil, err
		}
	}
	result.Warnings = append([]string{}, r.warnings...)
	return result, nil
}

// carry returns the proved changes for the edits of some directories, and the notes on the new Go.
func (r *run) carry(dirs []string) ([]Change, []importer.Note, error) {
	changes, proved, err := r.carryLiterals(dirs)
	if proved || err != nil {
		return changes, []importer.Note{}, err
	}
	sketches, err := r.sketch(dirs)
	if err != nil {
		return nil, nil, err
	}
	changes, err = r.search(sketches)
	if err != nil {
		if changes, proved = r.searchUnfolded(*sketches); !proved {
			return nil, nil, err
		}
	}
	return changes, sketches.newNotes(), nil
}

// editedFiles returns the paths at which the Go is to synthesize something else than now.
func (r *run) editedFiles() []string {
	return slices.DeleteFunc(pathsOf(r.ours, r.wanted), func(name string) bool {
		ours, had := r.ours[name]
		wanted, has := r.wanted[name]
		return had == has && ours.equals(wanted)
	})
}

// pathsOf returns the paths that either of two sets of files has, in order.
func pathsOf(a, b map[string]source) []string {
	both := map[string]source{}
	maps.Copy(both, a)
	maps.Copy(both, b)
	return slices.Sorted(maps.Keys(both))
}

func (r *run) onDisk(name string) string { return filepath.Join(r.root, filepath.FromSlash(name)) }

// locate returns a path under the root as one that opens from the working directory.
func (r *run) locate(name string) string { return program.Locate(r.root, filepath.FromSlash(name)) }

func (r *run) locateGo(at bundle.Position) string {
	at.File = program.Locate(r.Project.Dir, filepath.FromSlash(at.File))
	return at.String()
}

func (r *run) warn(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(r.warnings, text) {
		r.warnings = append(r.warnings, text)
	}
}
