package get

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/generate/bindgen"
	"github.com/tfgo-dev/tfgo/internal/language/naming"
	"github.com/tfgo-dev/tfgo/internal/language/schema"
	"github.com/tfgo-dev/tfgo/internal/project"
	"github.com/tfgo-dev/tfgo/internal/project/config"
)

// allResources is the name in Options.Resources that lifts a limit.
const allResources = "all"

// getProvider adds or upgrades a provider. With no version it takes the locked
// one, or else the newest, and keeps to the major version that the project has.
func (r *run) getProvider(ctx context.Context, source, wanted string) error {
	entry, err := r.providerEntry(source)
	if err != nil {
		return err
	}
	if r.Resources != nil {
		entry.Resources = slices.Compact(slices.Sorted(slices.Values(r.Resources)))
	}
	if slices.Contains(entry.Resources, allResources) {
		entry.Resources = nil
	}
	entry = r.widened(entry)
	requirement := bindgen.Requirement{Source: entry.Source, Constraints: []string{constraint(wanted)}}
	if wanted == "" && r.Schemas != "" {
		requirement.Constraints = []string{entry.Version} // a file has no version to replace it
	} else if wanted == "" {
		if requirement.Locked, err = r.lockedVersion(entry); err != nil {
			return err
		}
		requirement.Constraints = []string{upgrades(entry.Version)}
	}
	if r.providerNamed(entry.Package) < 0 {
		r.project.Providers = append(r.project.Providers, entry)
	}
	err = r.makeProvider(ctx, entry, requirement)
	if err != nil && wanted == "" {
		return explainUpgrade(err, entry.Package, entry.Version)
	}
	return err
}

// providerEntry returns the entry that a source on the command line means: the
// one with that package name or that source, or else a new one.
func (r *run) providerEntry(source string) (config.Provider, error) {
	if i := r.providerNamed(source); i >= 0 {
		if r.Package == "" {
			return r.project.Providers[i], nil
		}
		source = r.project.Providers[i].Source
	}
	address, err := schema.ParseAddress(source)
	if err != nil {
		return config.Provider{}, err
	}
	same := func(p config.Provider) bool {
		short, err := bindgen.ShortSource(p.Source)
		return err == nil && short == address.Short().String()
	}

	name := r.Package
	if name == "" {
		name = naming.Package(address.Name)
		i := r.providerNamed(name)
		if i >= 0 && !same(r.project.Providers[i]) || isOtherThanBundled(address) {
			name = naming.Package(address.Namespace + address.Name)
		}
		if other := slices.IndexFunc(r.project.Providers, same); other >= 0 && r.providerNamed(name) < 0 {
			name = r.project.Providers[other].Package
		}
	}
	if i := r.providerNamed(name); i >= 0 && same(r.project.Providers[i]) {
		return r.project.Providers[i], nil
	} else if i >= 0 {
		return config.Provider{}, packageTaken(name, r.project.Providers[i].Source)
	}
	return config.Provider{Package: name, Source: address.String()}, nil
}

// isOtherThanBundled reports whether a provider only shares a bundled one's name.
func isOtherThanBundled(address schema.Address) bool {
	for bundled := range schema.BundledVersions {
		if bundled.Name == address.Name {
			return bundled != address.Short()
		}
	}
	return false
}

func (r *run) providerNamed(packageName string) int {
	return slices.IndexFunc(r.project.Providers, func(p config.Provider) bool { return p.Package == packageName })
}

// refreshProvider makes the bindings that tfgo.hcl describes, unless the project
// has them. A plain `tfgo get` also follows --schemas, or a newer lock file.
func (r *run) refreshProvider(ctx context.Context, entry config.Provider) error {
	if r.handled["provider "+entry.Package] {
		return nil
	}
	if r.liftsAllLimits() {
		entry.Resources = nil
	}
	entry = r.widened(entry)
	plain := len(r.Sources)+len(r.Libraries) == 0
	requirement := bindgen.Requirement{Source: entry.Source, Constraints: []string{entry.Version}}
	present := project.HasProvider(r.project.Dir, entry)
	if r.Schemas == "" && (entry.Version == "" && !present || entry.Version != "" && plain) {
		locked, err := r.lockedVersion(entry)
		if err != nil {
			return err
		}
		if isNewer(locked, entry.Version) {
			requirement.Locked = locked
			present = false
		}
	}
	lacksTypes := present && len(entry.Resources) > 0 && project.LacksAny(r.project.Dir, entry.Package, r.goNames[entry.Package])
	if !present || lacksTypes || plain && r.Schemas != "" {
		err := r.makeProvider(ctx, entry, requirement)
		if !present || !errors.Is(err, bindgen.ErrNoSchema) {
			return err
		}
		if lacksTypes {
			_, _ = fmt.Fprintf(r.Progress, "Cannot add the types that the program uses to %s: %v\n", entry.Package, err)
		}
	}
	r.kept = append(r.kept, describe(entry.Source, entry.Version))
	return nil
}

func (r *run) makeProvider(ctx context.Context, entry config.Provider, requirement bindgen.Requirement) error {
	r.handled["provider "+entry.Package] = true
	if r.Resources == nil {
		requirement.LimitedAt = entry.Version
	}
	requirement.GoNames = r.goNames[entry.Package]
	b, err := r.resolver.Get(ctx, requirement, entry.Package, entry.Resources)
	if err != nil {
		return err
	}
	r.bindings = slices.DeleteFunc(r.bindings, func(other *bindgen.Bindings) bool { return other.Package == b.Package })
	r.bindings = append(r.bindings, b)
	return nil
}
