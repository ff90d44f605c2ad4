package get

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/generate/bindgen"
	"github.com/tfgo-dev/tfgo/internal/language/schema"
	"github.com/tfgo-dev/tfgo/internal/project"
	"github.com/tfgo-dev/tfgo/internal/project/config"
)

// findLibraries notes the component libraries that the command names, and those
// that the project imports.
func (r *run) findLibraries(ctx context.Context) error {
	for _, query := range r.Libraries {
		library, err := findLibrary(ctx, query)
		if err != nil {
			return err
		}
		r.added = append(r.added, library)
		r.libraries = append(r.libraries, *library)
	}
	imported, err := project.ImportedLibraries(ctx, r.project.Dir)
	if err != nil {
		// This run may be what repairs the project. The types that libraries needed before stay listed.
		_, _ = fmt.Fprintf(r.Progress, "Cannot tell which libraries the project imports; run `tfgo get` again afterwards. %v\n", err)
	}
	for _, library := range imported {
		isReplaced := slices.ContainsFunc(r.added, func(added *project.ComponentLibrary) bool { return added.Path == library.Path })
		if !isReplaced {
			r.libraries = append(r.libraries, library)
		}
	}
	return nil
}

// findLibrary returns the library that a folder or a MODULE[@VERSION] names.
func findLibrary(ctx context.Context, query string) (*project.ComponentLibrary, error) {
	if isLocal(query) || filepath.IsAbs(query) {
		return project.LibraryIn(query)
	}
	return project.DownloadLibrary(ctx, query)
}

// supplyLibraries adds the providers and modules that libraries need and the
// project lacks. Those that the project has keep its version.
func (r *run) supplyLibraries() error {
	var errs []error
	for _, library := range r.libraries {
		for _, needed := range library.Needs.Providers {
			errs = append(errs, r.supplyProvider(library.Path, needed))
		}
		for _, needed := range library.Needs.Modules {
			errs = append(errs, r.supplyModule(library.Path, needed))
		}
	}
	return errors.Join(errs...)
}

func (r *run) supplyProvider(library string, needed config.Provider) error {
	if i := r.providerNamed(needed.Package); i >= 0 {
		has, _ := bindgen.ShortSource(r.project.Providers[i].Source) // a bad source is reported when it is used
		needs, _ := bindgen.ShortSource(needed.Source)
		if has != needs {
			return clash(library, needed.Package, needed.Source, r.project.Providers[i].Source)
		}
		return nil
	}
	if address, err := schema.ParseAddress(needed.Source); err == nil && schema.BundledVersions[address.Short()] != "" {
		needed.Resources = nil // the project may be using the bundled package, which has every type
	}
	locked, err := r.lockedVersion(config.Provider{Source: needed.Source})
	if locked != "" {
		needed.Version = locked
	}
	r.project.Providers = append(r.project.Providers, needed)
	return err
}

func (r *run) supplyModule(library string, needed config.Module) error {
	switch i := r.moduleNamed(needed.Package); {
	case isLocal(needed.Source): // a path in the library means nothing to its users, so it serves its tests
	case i < 0:
		r.project.Modules = append(r.project.Modules, needed)
	case !sameModule(r.project.Modules[i].Source, needed.Source):
		return clash(library, needed.Package, needed.Source, r.project.Modules[i].Source)
	}
	return nil
}

func clash(library, packageName, needs, has string) error {
	return fmt.Errorf("the library %s needs %s in the package %s, where the project has %s; give the project's another package in %s", library, needs, packageName, has, config.FileName)
}

// widened returns an entry whose limit lets through the types that libraries need.
func (r *run) widened(entry config.Provider) config.Provider {
	for _, library := range r.libraries {
		for _, needed := range library.Needs.Providers {
			if needed.Package != entry.Package || len(entry.Resources) == 0 {
				continue
			}
			if len(needed.Resources) == 0 {
				_, _ = fmt.Fprintf(r.Progress, "%s gets all its types, since the library %s does not list those that it needs.\n", entry.Package, library.Path)
				entry.Resources = nil
			}
			for _, name := range needed.Resources {
				if !slices.Contains(entry.Resources, name) {
					entry.Resources = slices.Sorted(slices.Values(append(slices.Clone(entry.Resources), name)))
				}
			}
		}
	}
	return entry
}
