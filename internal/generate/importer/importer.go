// Package importer turns Terraform files into a Go project that synthesizes the
// same files again.
//
// Each directory is loaded into document trees, its declarations get Go names
// and types, and each block is translated into the call that declares it.
package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/tfgo-dev/tfgo/internal/generate/bindgen"
	"github.com/tfgo-dev/tfgo/internal/output/outdir"
	"github.com/tfgo-dev/tfgo/internal/project"
	"github.com/tfgo-dev/tfgo/internal/project/config"
)

// Options say what to import and how.
type Options struct {
	bindgen.Options        // where schemas come from, and where progress goes
	Dir             string // every directory of Terraform under it is imported
	Out             string // the new project; "" is Dir/tfgo
	Module          string // the project's module path; "" is "infra"
	NoVerify        bool   // do not build the project and compare its output with the input
}

// Import writes the project, and changes nothing of its input.
//
// With an error, no project is written. A directory that cannot be imported is
// not an error: it is left out, and listed in the report's Failures.
func Import(ctx context.Context, opts Options) (*Report, error) {
	root, err := filepath.Abs(opts.Dir)
	if err != nil {
		return nil, err
	}
	opts.Out = cmp.Or(opts.Out, filepath.Join(opts.Dir, config.DefaultDir))
	out, err := filepath.Abs(opts.Out)
	if err != nil {
		return nil, err
	}
	if opts.Progress == nil {
		opts.Progress = io.Discard
	}
	if _, err := os.ReadDir(opts.Dir); err != nil {
		return nil, fmt.Errorf("%s: cannot read the directory: %w; give one that holds .tf files", opts.Dir, errors.Unwrap(err))
	}
	if err := project.CheckVacant(out); err != nil {
		return nil, err
	}
	resolver, refused := bindgen.NewResolver(opts.Options), map[string]error{}
	for {
		t := newTree(ctx, resolver, opts.Dir, cmp.Or(opts.Module, "infra"))
		report, changed, err := t.importInto(root, out, opts, refused)
		if err != nil || changed == 0 {
			return report, err
		}
	}
}

// importInto makes one attempt. If the proof fails for some directories, it adds
// them to refused, removes the project and says how many they are.
func (t *tree) importInto(root, out string, opts Options, refused map[string]error) (*Report, int, error) {
	if err := t.load(refused); err != nil {
		return nil, 0, err
	}
	spec, err := t.translate()
	if err != nil {
		return nil, 0, err
	}
	report := t.report()
	if report.Directories == 0 {
		return nil, 0, errors.Join(t.failures()...)
	}
	if spec.Output, err = filepath.Rel(out, root); err != nil {
		return nil, 0, fmt.Errorf("the project has to be on the same drive as %s: %w", opts.Dir, err)
	}
	spec.Output, spec.Engine = filepath.ToSlash(spec.Output), opts.Engine
	if err := t.trimBindings(&spec, report, opts.Schemas); err != nil {
		return nil, 0, err
	}
	if err := project.Create(out, spec); err != nil {
		return nil, 0, err
	}
	report.Project = opts.Out
	if !opts.NoVerify {
		_, _ = fmt.Fprintln(opts.Progress, "Building the Go to prove the import...")
		before := len(refused)
		if report.Proof, err = t.prove(out, refused); err != nil || len(refused) > before {
			return nil, len(refused) - before, errors.Join(err, os.RemoveAll(out))
		}
	}
	return report, 0, outdir.Adopt(out, root, t.originals())
}
