// Package get decides which bindings `tfgo get` makes, and makes them.
package get

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/tfgo-dev/tfgo/internal/generate/bindgen"
	"github.com/tfgo-dev/tfgo/internal/language/naming"
	"github.com/tfgo-dev/tfgo/internal/project"
	"github.com/tfgo-dev/tfgo/internal/project/config"
)

// Options are the command line of `tfgo get`.
type Options struct {
	bindgen.Options

	Sources []string // SOURCE[@VERSION]; none means all that tfgo.hcl lists
	Package string   // for the one source

	Libraries []string // MODULE[@VERSION] or folder of component libraries to add or upgrade

	// Resources limits the one source to these types, and those in use. Nil keeps its limit, and
	// the name "all" lifts it, or with no source, those of all providers.
	Resources []string

	// ModuleBindings prints the Go package for the Terraform module in dir.
	ModuleBindings func(ctx context.Context, dir, packageName, source, version string) ([]byte, error)
	// ReviewUpgrades, if set, returns what to say about providers that change their version.
	ReviewUpgrades func(ctx context.Context, upgrades []Upgrade) string
}

// A run is one `tfgo get`.
type run struct {
	Options
	project  *config.Config // with the entries that this run has added
	resolver *bindgen.Resolver
	locks    func() ([]map[string]string, error)
	goNames  map[string][]string // what the program takes from each package of provider bindings
	handled  map[string]bool     // "provider" or "module", and a package

	libraries []project.ComponentLibrary  // all whose needs count
	added     []*project.ComponentLibrary // those that the command names

	bindings []*bindgen.Bindings
	modules  []project.Module
	kept     []string // what needed no work
}

// Run brings a project's bindings and library up to date, and says on out what
// it did. If any source fails, it changes nothing.
func Run(ctx context.Context, cfg *config.Config, options Options, out io.Writer) error {
	if err := options.check(); err != nil {
		return err
	}
	options.Existing = project.ProvidersDir(cfg.Dir)
	working := *cfg
	working.Providers = slices.Clone(cfg.Providers)
	working.Modules = slices.Clone(cfg.Modules)
	r := &run{
		Options: options, project: &working, resolver: bindgen.NewResolver(options.Options), handled: map[string]bool{},
		goNames: project.UsedNames(cfg.Dir),
		locks:   sync.OnceValues(func() ([]map[string]string, error) { return readLocks(cfg.Root()) }),
	}

	if err := r.findLibraries(ctx); err != nil {
		return err
	}
	var errs []error
	for _, argument := range options.Sources {
		errs = append(errs, r.get(ctx, argument))
	}
	errs = append(errs, r.supplyLibraries())
	// The library is refreshed in any case, so all bindings have to suit it.
	for _, entry := range working.Providers {
		errs = append(errs, r.refreshProvider(ctx, entry))
	}
	for _, entry := range working.Modules {
		errs = append(errs, r.refreshModule(ctx, entry))
	}
	if err := errors.Join(errs...); err != nil {
		return err
	}

	review := r.reviewUpgrades(ctx, cfg)
	if err := ctx.Err(); err != nil {
		return err
	}
	changes, err := project.Update(cfg, r.bindings, r.modules)
	if err != nil {
		return err
	}
	for _, library := range r.added {
		if err := project.Require(ctx, cfg.Dir, library); err != nil {
			return fmt.Errorf("the project has the bindings for %s, but cannot require it: %w", library.Path, err)
		}
	}
	_, err = io.WriteString(out, r.summary(changes)+review)
	return err
}

// liftsAllLimits reports whether the command is `tfgo get --resources all`.
func (o Options) liftsAllLimits() bool {
	return len(o.Sources) == 0 && slices.Equal(o.Resources, []string{allResources})
}

func (o Options) check() error {
	if (o.Package != "" || o.Resources != nil && !o.liftsAllLimits()) && len(o.Sources) != 1 {
		return errors.New("--package and --resources apply to one source; name exactly one")
	}
	if valid := naming.Package(o.Package); o.Package != "" && valid != o.Package {
		return fmt.Errorf("%q cannot name a Go package; use --package %s", o.Package, valid)
	}
	return nil
}

func (r *run) get(ctx context.Context, argument string) error {
	source, version := splitVersion(argument)
	if isLocal(argument) && isFolder(argument) {
		source = argument // a folder's name may have an @
		version = ""
	}
	if i := r.moduleNamed(source); i >= 0 && r.providerNamed(source) < 0 {
		entry := r.project.Modules[i]
		return r.getModule(ctx, config.Module{Package: cmp.Or(r.Package, entry.Package), Source: entry.Source}, version)
	}
	if version == "" {
		source = cmp.Or(r.folder(source), source)
	}
	if isModule(source) {
		entry, err := r.moduleEntry(source)
		if err != nil {
			return err
		}
		return r.getModule(ctx, entry, version)
	}
	err := r.getProvider(ctx, source, version)
	if errors.Is(err, bindgen.ErrNoSchema) && isFolder(source) {
		return fmt.Errorf("%w; for the module in the folder %s, run `tfgo get ./%[2]s`", err, source)
	}
	return err
}

func (r *run) summary(changes project.Changes) string {
	var text strings.Builder
	line := func(source, version, importPath string) {
		outcome := "unchanged"
		if slices.Contains(changes.Packages, importPath) {
			outcome = fmt.Sprintf("import %q", importPath)
		}
		fmt.Fprintf(&text, "%s: %s\n", describe(source, version), outcome)
	}
	for _, b := range r.bindings {
		line(b.Source, b.Version, b.ImportPath)
	}
	for _, m := range r.modules {
		line(m.Source, m.Version, m.ImportPath())
	}
	for _, library := range r.added {
		fmt.Fprintf(&text, "%s: required in go.mod\n", describe(library.Path, library.Version))
	}
	if len(r.Sources)+len(r.added) == 0 {
		for _, kept := range r.kept {
			line(kept, "", "")
		}
	}
	if changes.Library {
		fmt.Fprintf(&text, "Refreshed the library in %s.\n", project.LibraryDir)
	}
	for _, name := range changes.Others {
		fmt.Fprintf(&text, "Updated %s.\n", name)
	}
	return cmp.Or(text.String(), "Nothing to do.\n")
}

func describe(source, version string) string {
	return strings.TrimSpace(source + " " + version)
}

func packageTaken(name, source string) error {
	return fmt.Errorf("the package %s has the bindings of %s; choose another with --package", name, source)
}
