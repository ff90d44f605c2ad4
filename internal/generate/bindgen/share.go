package bindgen

import (
	"context"
	"fmt"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/language/naming"
	"github.com/tfgo-dev/tfgo/internal/language/schema"
)

// A request is a Requirement as a map key.
type request struct {
	address  schema.Address
	versions string
}

// A search is the outcome of a request, kept so that the engine is asked once.
type search struct {
	found *found
	err   error
}

// Resolve returns bindings that are close enough to import a configuration
// with: those of any version with the right major number. Requirements that can
// share bindings get the same ones. The first bindings of a provider are in the
// package with its name (aws), and others add their major version (aws5) or
// their namespace, so the order of calls decides the names.
//
// The error is [ErrNoSchema] if the configuration has to do without bindings.
func (r *Resolver) Resolve(ctx context.Context, requirement Requirement) (*Bindings, error) {
	address, err := schema.ParseAddress(requirement.Source)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNoSchema, err)
	}
	allowed, err := requirement.versions()
	if err != nil || r.options.Schemas != "" {
		allowed = versions{} // a bad constraint is for the engine to report
	}

	r.mutex.Lock()
	defer r.mutex.Unlock()
	short, key := address.Short(), request{address, allowed.text}
	if b := r.shared(short, allowed.allowsMajorOf); b != nil {
		return b, nil
	}
	if _, done := r.searches[key]; !done {
		f, err := r.findClose(ctx, address, allowed)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		r.searches[key] = search{f, err}
	}
	f, err := r.searches[key].found, r.searches[key].err
	if err != nil {
		return nil, err
	}
	if b := r.shared(short, func(version string) bool { return major(version) == major(f.version) }); b != nil {
		return b, nil
	}

	var known knowledge // an import does not wait for a provider's answers
	if f.bundled {
		if known, err = bundledKnowledge(short); err != nil {
			return nil, err
		}
	}
	b, err := r.bindings(f.schema, target{Package: r.freePackage(short, f), Address: short, Version: f.version}, known)
	if err != nil {
		return nil, err
	}
	r.owners[b.Package] = short
	r.resolved[short] = append(r.resolved[short], b)
	slices.SortFunc(r.resolved[short], func(a, b *Bindings) int { return compareVersions(b.Version, a.Version) })
	return b, nil
}

// shared returns the newest acceptable bindings made so far, or nil.
func (r *Resolver) shared(address schema.Address, acceptable func(version string) bool) *Bindings {
	for _, b := range r.resolved[address] {
		if acceptable(b.Version) {
			return b
		}
	}
	return nil
}

// findClose tries the cheapest sources first. If the engine fails, it settles
// for another version, and says so if that has another major number.
func (r *Resolver) findClose(ctx context.Context, address schema.Address, allowed versions) (*found, error) {
	if r.options.Schemas != "" {
		return r.findGiven(address.Short(), allowed)
	}
	version, bundled := schema.BundledVersions[address.Short()]
	if bundled && allowed.allowsMajorOf(version) {
		return findBundled(address.Short())
	}
	if f := r.fromCache(address, allowed.allows); f != nil {
		return f, nil
	}
	f, err := r.fromEngine(ctx, address, allowed)
	if err == nil {
		f.discardScratch()
		return f, nil
	}
	if f := r.fromCache(address, allowed.allowsMajorOf); f != nil {
		return f, nil
	}
	if bundled {
		r.progress("%s %s is not at hand, so its Go has the types of the bundled %s. The reason: %v", address, allowed.text, version, err)
		return findBundled(address.Short())
	}
	return nil, noSchema(address, err)
}

// freePackage names the package of new bindings. The names of the bundled
// packages are kept for those.
func (r *Resolver) freePackage(address schema.Address, f *found) string {
	name := naming.Package(address.Name)
	if _, replaces := schema.BundledVersions[address]; f.bundled || replaces && r.options.Schemas != "" {
		return name
	}
	owner, taken := r.owner(name)
	if taken && owner != address {
		name = naming.Package(address.Namespace + address.Name)
		_, taken = r.owner(name)
	}
	if taken {
		name += major(f.version)
	}
	free := name
	for n := 2; ; n++ {
		if _, taken := r.owner(free); !taken {
			return free
		}
		free = fmt.Sprintf("%sn%d", name, n)
	}
}

func (r *Resolver) owner(packageName string) (schema.Address, bool) {
	for address := range schema.BundledVersions {
		if address.Name == packageName {
			return address, true
		}
	}
	address, taken := r.owners[packageName]
	return address, taken
}
