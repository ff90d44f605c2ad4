package get

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/engine"
	"github.com/tfgo-dev/tfgo/internal/engine/download"
	"github.com/tfgo-dev/tfgo/internal/project"
	"github.com/tfgo-dev/tfgo/internal/project/config"
)

// folder returns the folder that a source such as modules/network names, from the
// working directory or else from the output root, or "". A single word is always
// a provider, since folders are often named after those.
func (r *run) folder(source string) string {
	if isLocal(source) || !strings.Contains(filepath.ToSlash(source), "/") {
		return ""
	}
	for _, dir := range []string{"./" + source, filepath.Join(r.project.Root(), source)} {
		if isFolder(dir) {
			return dir
		}
	}
	return ""
}

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

// moduleEntry returns the package and the source, as tfgo.hcl has it, for a
// source on the command line.
func (r *run) moduleEntry(source string) (config.Module, error) {
	name := modulePackage(source)
	if isLocal(source) {
		absolute, err := filepath.Abs(source)
		if err != nil {
			return config.Module{}, err
		}
		name = modulePackage(absolute)
		if source, err = localSource(r.project.Root(), absolute); err != nil {
			return config.Module{}, err
		}
	}
	if i := slices.IndexFunc(r.project.Modules, func(m config.Module) bool { return sameModule(m.Source, source) }); i >= 0 {
		name = r.project.Modules[i].Package
	}
	return config.Module{Package: cmp.Or(r.Package, name), Source: source}, nil
}

// getModule adds or upgrades a module. With no version it takes the newest, and
// keeps to the major version that the project has.
func (r *run) getModule(ctx context.Context, entry config.Module, wanted string) error {
	if r.Resources != nil {
		return fmt.Errorf("%s is a module; --resources applies only to providers", entry.Source)
	}
	if wanted != "" && (isLocal(entry.Source) || isURL(entry.Source)) {
		return fmt.Errorf("%s: only a module in a registry has a version; for git, end the source in ?ref=TAG", entry.Source)
	}
	entry.Version = constraint(wanted)
	switch i := r.moduleNamed(entry.Package); {
	case i < 0:
		r.project.Modules = append(r.project.Modules, entry)
	case !sameModule(r.project.Modules[i].Source, entry.Source):
		return packageTaken(entry.Package, r.project.Modules[i].Source)
	case wanted == "":
		current := r.project.Modules[i].Version
		entry.Version = upgrades(current)
		return explainUpgrade(r.makeModule(ctx, entry), entry.Package, current)
	}
	return r.makeModule(ctx, entry)
}

func (r *run) moduleNamed(packageName string) int {
	return slices.IndexFunc(r.project.Modules, func(m config.Module) bool { return m.Package == packageName })
}

// localSource returns a folder as the source of a module in the output root.
func localSource(root, dir string) (string, error) {
	relative, err := filepath.Rel(root, dir)
	if err != nil {
		return "", err
	}
	if filepath.IsLocal(relative) {
		return "./" + filepath.ToSlash(relative), nil
	}
	return filepath.ToSlash(relative), nil
}

// refreshModule makes the bindings that tfgo.hcl describes, unless the project
// has them. A plain `tfgo get` also reads local modules again.
func (r *run) refreshModule(ctx context.Context, entry config.Module) error {
	switch {
	case r.handled["module "+entry.Package]:
	case !project.HasModule(r.project.Dir, entry) || len(r.Sources) == 0 && isLocal(entry.Source):
		return r.makeModule(ctx, entry)
	default:
		r.kept = append(r.kept, describe(entry.Source, entry.Version))
	}
	return nil
}

func (r *run) makeModule(ctx context.Context, entry config.Module) error {
	r.handled["module "+entry.Package] = true
	dir := filepath.Join(r.project.Root(), filepath.FromSlash(entry.Source))
	if !isLocal(entry.Source) {
		scratch, err := os.MkdirTemp("", "tfgo-module-")
		if err != nil {
			return err
		}
		defer func() { _ = os.RemoveAll(scratch) }()
		if dir, entry.Version, err = r.download(ctx, scratch, entry); err != nil {
			return err
		}
	}
	if !isFolder(dir) {
		return fmt.Errorf("the module %s is not a folder (%s); check the path", entry.Source, dir)
	}
	code, err := r.ModuleBindings(ctx, dir, entry.Package, entry.Source, entry.Version)
	if err != nil {
		return err
	}
	r.modules = slices.DeleteFunc(r.modules, func(other project.Module) bool { return other.Package == entry.Package })
	r.modules = append(r.modules, project.Module{Module: entry, Code: code})
	return nil
}

func (r *run) download(ctx context.Context, scratch string, entry config.Module) (dir, version string, err error) {
	e, err := engine.Find(r.Engine)
	if err != nil {
		return "", "", fmt.Errorf("cannot download the module %s: %w", entry.Source, err)
	}
	_, _ = fmt.Fprintf(r.Progress, "Downloading %s with %s...\n", describe(entry.Source, entry.Version), e.Name)
	return download.Module(ctx, e, scratch, entry.Source, entry.Version)
}
