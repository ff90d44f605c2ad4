// Package importer turns Terraform files into a Go project that synthesizes the
// same files again.
//
// This package finds the directories, loads them into the model, gives their blocks
// bindings and runs the checks. Then it writes the project and proves it. The
// stages between are packages of their own:
//
//   - translate writes the Go for one directory, with the help of forms, which
//     knows the structs of arguments, and of structs, which declares object types.
//   - fold moves the Go that directories have in common into functions.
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

	Fold    bool     // directories and files that are alike become functions
	Restyle bool     // the Go has no layout hints, so the HCL is laid out anew
	KeepHCL []string // directories under Dir that stay HCL, with those below them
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
	if opts.KeepHCL, err = pathsUnder(root, opts.KeepHCL); err != nil {
		return nil, err
	}
	opts.Module = cmp.Or(opts.Module, "infra")
	resolver, refused := bindgen.NewResolver(opts.Options), map[string]error{}
	for {
		t := newTree(ctx, resolver, opts)
		report, changed, err := t.importInto(root, out, refused)
		if err != nil || changed == 0 {
			return report, err
		}
	}
}

// pathsUnder returns the slash-separated paths from root of some directories under
// it. Each is given from the working directory, or else from root.
func pathsUnder(root string, dirs []string) ([]string, error) {
	var paths []string
	for _, dir := range dirs {
		absolute, err := filepath.Abs(dir)
		if err != nil {
			return nil, err
		}
		relative, err := filepath.Rel(root, absolute)
		if err != nil || !filepath.IsLocal(relative) {
			relative = filepath.Clean(dir)
		}
		info, err := os.Stat(filepath.Join(root, relative))
		if err != nil || !info.IsDir() || relative == "." || !filepath.IsLocal(relative) {
			return nil, fmt.Errorf("--keep-hcl %s: there is no such directory below the one that is imported; give the folder of a module", dir)
		}
		paths = append(paths, filepath.ToSlash(relative))
	}
	return paths, nil
}

// importInto makes one attempt. If the proof fails for some directories, it adds
// them to refused, removes the project and says how many they are.
func (t *tree) importInto(root, out string, refused map[string]error) (*Report, int, error) {
	opts := t.options
	if err := t.load(refused); err != nil {
		return nil, 0, err
	}
	t.translate()
	spec, err := t.spec()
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
	spec.Output = filepath.ToSlash(spec.Output)
	spec.Engine = opts.Engine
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
		report.Proof, err = t.prove(out, refused)
		if err != nil || len(refused) > before {
			return nil, len(refused) - before, errors.Join(err, os.RemoveAll(out))
		}
	}
	return report, 0, outdir.Adopt(out, root, t.originals())
}
