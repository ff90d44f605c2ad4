package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/tfgo-dev/tfgo/internal/analysis/expand"
	"github.com/tfgo-dev/tfgo/internal/analysis/vet"
	"github.com/tfgo-dev/tfgo/internal/engine"
	"github.com/tfgo-dev/tfgo/internal/engine/driver"
	"github.com/tfgo-dev/tfgo/internal/model/problem"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
	"github.com/tfgo-dev/tfgo/internal/output/outdir"
	"github.com/tfgo-dev/tfgo/internal/project/config"
)

// A vetter vets stacks, once for `tfgo vet` or after each round of a watch.
type vetter struct {
	c     *cli.Context
	names []string // of stacks; none means those at or below the working directory
	flags []expand.Flag
	// mayInstall, if set, chooses among the stacks that need init. It gets what each lacks.
	mayInstall func(lacking map[string]string) []string

	providers vet.Providers
}

// warm starts the providers of a stack that is likely to be vetted, so that
// they are ready when the program has been built.
func (v *vetter) warm(ctx context.Context, project *config.Config) {
	var folders []string
	for _, name := range v.names {
		folders = append(folders, name, filepath.Join(project.Root(), name))
	}
	if len(v.names) == 0 {
		folders = []string{"."}
		for _, dir := range outdir.StackDirs(project.Dir, project.Root()) {
			folders = append(folders, filepath.Join(project.Root(), dir))
		}
	}
	for _, folder := range folders {
		if absolute, err := filepath.Abs(folder); err == nil && v.providers.Warm(ctx, absolute) {
			return
		}
	}
}

// A vetRound is the vetting of one result of the program.
type vetRound struct {
	*vetter
	project *config.Config
	bundle  *bundle.Bundle // nil for a directory of HCL
	stacks  []string
	loader  stackLoader
	report  vet.Report
}

func (v *vetter) vet(ctx context.Context, project *config.Config, b *bundle.Bundle) (*vet.Report, error) {
	r := &vetRound{vetter: v, project: project, bundle: b, loader: newStackLoader(v.c, project, b)}
	e, noEngine := engine.Find(engine.Choice(v.c.String("engine"), project))
	if noEngine != nil {
		e = &engine.Engine{Name: engine.OpenTofu} // it only reads the files, unless init is needed
	}
	run, err := r.job(e).Prepare()
	if err != nil {
		return nil, err
	}
	r.stacks = run.Chosen()

	lacking := map[string]string{}
	var waiting []string
	for _, stack := range r.stacks {
		if lacking[stack], err = r.vetStack(ctx, stack, false); err != nil {
			return nil, err
		}
		if lacking[stack] == "" {
			delete(lacking, stack)
		} else {
			waiting = append(waiting, stack)
		}
	}
	if len(waiting) == 0 {
		return &r.report, nil
	}
	if noEngine != nil && v.mayInstall == nil {
		return nil, fmt.Errorf("the stack %s needs %s, and %w", waiting[0], lacking[waiting[0]], noEngine)
	}
	toInstall := waiting
	if v.mayInstall != nil {
		toInstall = v.mayInstall(lacking)
	}
	var failed []string
	if noEngine == nil && len(toInstall) > 0 {
		if failed, err = r.install(run, toInstall); err != nil {
			return nil, err
		}
	}
	for _, stack := range waiting {
		if slices.Contains(failed, stack) {
			message := fmt.Sprintf("the stack %s is not vetted, since it lacks %s and init failed; see the engine's message", stack, lacking[stack])
			r.report.Add(stack, vet.Result{Findings: findingsOf(problem.New("", message))}, r.loader.locate)
		} else if _, err := r.vetStack(ctx, stack, true); err != nil {
			return nil, err
		}
	}
	return &r.report, nil
}

// job chooses stacks, and initializes them, as `tfgo validate` would.
func (r *vetRound) job(e *engine.Engine) driver.Job {
	args := append(slices.Clone(r.names), "-input=false")
	for _, flag := range r.flags {
		if flag.File != "" {
			args = append(args, "-var-file="+flag.File)
		} else {
			args = append(args, "-var", flag.Var)
		}
	}
	b := r.bundle
	if b == nil {
		b = &bundle.Bundle{Stacks: []bundle.Stack{{Dir: "."}}}
	}
	return driver.Job{Engine: e, Project: r.project, Bundle: b, Command: "validate", Args: args, All: len(r.names) == 0, NoColor: noColor()}
}

// install writes the files that init reads, and runs it. It returns the stacks in which it failed.
func (r *vetRound) install(run *driver.Run, stacks []string) ([]string, error) {
	if r.bundle != nil {
		result, err := outdir.Write(r.bundle, writeOptions(r.project))
		if err != nil {
			return nil, err
		}
		if len(result.Changes) > 0 {
			fmt.Fprintln(os.Stderr, result)
		}
	}
	failed, err := run.Install(stacks)
	r.loader = newStackLoader(r.c, r.project, r.bundle) // there may be new modules
	return failed, err
}

// vetStack adds a stack to the report. If it lacks something that init would
// install, and there is another chance, it returns that instead.
func (r *vetRound) vetStack(ctx context.Context, stack string, isLastChance bool) (lacks string, err error) {
	folder, err := filepath.Abs(r.loader.DiskPath(stack))
	if err != nil {
		return "", err
	}
	installed, lockErr := vet.ReadInstalled(folder)
	x, problems := expandWith(r.loader, stack, r.flagsFor(stack))
	problems = append(problems, problem.From(errors.Join(lockErr, x.TooLarge()))...)
	var result vet.Result
	if problems.Err() == nil {
		if lacks := installed.Lacks(x); lacks != "" && !isLastChance {
			return lacks, nil
		}
		if result, err = r.providers.Stack(ctx, x, installed); err != nil {
			return "", err
		}
		problems = append(problems, x.Problems()...)
		if r.bundle != nil {
			result.Findings = append(result.Findings, installed.OtherMajors(x, r.project, r.bundle)...)
		}
	}
	result.Findings = append(result.Findings, findingsOf(problems.Sorted()...)...)
	r.report.Add(stack, result, r.loader.locate)
	return "", nil
}

// flagsFor gives each of several stacks only the variables that it declares.
func (r *vetRound) flagsFor(stack string) []expand.Flag {
	root := r.loader.Tree(stack).Module
	return slices.DeleteFunc(slices.Clone(r.flags), func(flag expand.Flag) bool {
		name, _, isAssignment := strings.Cut(flag.Var, "=")
		return isAssignment && len(r.stacks) > 1 && root.Lookup("var."+name) == nil
	})
}

func findingsOf(problems ...problem.Problem) []vet.Finding {
	var findings []vet.Finding
	for _, p := range problems {
		findings = append(findings, vet.Finding{Problem: p})
	}
	return findings
}
