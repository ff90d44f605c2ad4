package bindgen

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"sync"

	"github.com/tfgo-dev/tfgo/internal/engine/cache"
	"github.com/tfgo-dev/tfgo/internal/language/schema"
)

// ErrNoSchema means that a provider's schema is not at hand: --schemas lacks it,
// or there is no engine, or the engine could not install the provider.
var ErrNoSchema = errors.New("no schema")

// Options say where a Resolver gets schemas.
type Options struct {
	// Schemas is a `providers schema -json` file or a folder of them. It replaces
	// the engine, and its schemas are taken to be of the versions asked for.
	Schemas string
	// Engine is "tofu", "terraform", a path, or "" for whichever is installed.
	Engine string
	// Existing is the folder of the packages that a project has, or "". What one says
	// its provider allows is kept when the provider cannot be asked again.
	Existing string
	// Progress, if not nil, gets a line before each slow step, and for each compromise.
	Progress io.Writer
}

// A Requirement is what a configuration asks of a provider.
type Requirement struct {
	Source      string   // [[HOST/]NAMESPACE/]NAME
	Constraints []string // all apply
	Locked      string   // the version in the lock file, which replaces Constraints

	// LimitedAt is the version for which a limit on the resources was written, or "".
	// For any other version, Get drops the types that are gone from the limit.
	LimitedAt string
	// GoNames has the names that a program takes from the package. Get adds their types to a limit.
	GoNames []string
}

// A Resolver finds schemas and makes bindings. It is safe for concurrent use.
type Resolver struct {
	options Options
	cache   cache.Cache

	mutex    sync.Mutex
	resolved map[schema.Address][]*Bindings // by short address, newest first
	owners   map[string]schema.Address      // by package
	searches map[request]search
}

// NewResolver returns a Resolver that uses the user's cache.
func NewResolver(options Options) *Resolver {
	return &Resolver{
		options: options, cache: cache.Open(),
		resolved: map[schema.Address][]*Bindings{}, owners: map[string]schema.Address{}, searches: map[request]search{},
	}
}

// found is a schema and what is known of its origin.
type found struct {
	schema  *schema.Provider
	version string
	bundled bool
	scratch string // a temporary folder in which the provider is installed, or ""
}

func (f *found) discardScratch() {
	if f.scratch != "" {
		_ = os.RemoveAll(f.scratch)
		f.scratch = ""
	}
}

// Get returns bindings in the named package for exactly the requirement: the
// bundled ones if their version is allowed, and otherwise those of the newest
// allowed version. If resources is not empty, they have only those types.
// Their comments say what the provider allows.
func (r *Resolver) Get(ctx context.Context, requirement Requirement, packageName string, resources []string) (*Bindings, error) {
	f, t, err := r.findTarget(ctx, requirement, packageName, resources)
	if err != nil {
		return nil, err
	}
	defer f.discardScratch()
	if requirement.LimitedAt != "" && requirement.LimitedAt != f.version {
		t.Resources = slices.DeleteFunc(slices.Clone(resources), func(name string) bool { return !selectsAny(name, f.schema) })
	}
	if err := t.checkLimit(f.schema); err != nil {
		return nil, err
	}
	t.Resources = t.limitWith(f.schema, requirement.GoNames)
	known, err := r.learn(ctx, f, t)
	if err != nil {
		return nil, err
	}
	return r.bindings(f.schema, t, known)
}

// Types is Get for bindings that are only to be read: it does not ask the
// provider what it allows.
func (r *Resolver) Types(ctx context.Context, requirement Requirement, packageName string, resources []string) (*Bindings, error) {
	f, t, err := r.findTarget(ctx, requirement, packageName, resources)
	if err != nil {
		return nil, err
	}
	defer f.discardScratch()
	return r.bindings(f.schema, t, knowledge{})
}

// findTarget finds the schema for exactly the requirement, and says which
// bindings are to be generated from it.
func (r *Resolver) findTarget(ctx context.Context, requirement Requirement, packageName string, resources []string) (*found, target, error) {
	address, err := schema.ParseAddress(requirement.Source)
	if err != nil {
		return nil, target{}, err
	}
	allowed, err := requirement.versions()
	if err != nil {
		return nil, target{}, err
	}
	f, err := r.findExact(ctx, address, allowed)
	if err != nil {
		return nil, target{}, err
	}
	return f, target{packageName, address, f.version, resources}, nil
}

func (r *Resolver) findExact(ctx context.Context, address schema.Address, allowed versions) (*found, error) {
	if r.options.Schemas != "" {
		return r.findGiven(address.Short(), allowed)
	}
	if version, ok := schema.BundledVersions[address.Short()]; ok && allowed.allows(version) {
		return findBundled(address.Short())
	}
	if f := r.fromCache(address, func(version string) bool { return version == allowed.exact && allowed.allows(version) }); f != nil {
		return f, nil
	}
	f, err := r.fromEngine(ctx, address, allowed)
	if err != nil {
		return nil, noSchema(address, err)
	}
	return f, nil
}

// findGiven looks in Options.Schemas. It prefers an allowed bundled schema if
// that is the same, because its version is known. A file does not say its own,
// so there the user's word counts.
func (r *Resolver) findGiven(address schema.Address, allowed versions) (*found, error) {
	given, err := r.fromFiles(address)
	if err != nil {
		return nil, err
	}
	if version, ok := schema.BundledVersions[address]; ok && allowed.allows(version) {
		f, err := findBundled(address)
		if err != nil || given == nil || address == schema.Builtin || given.Digest == f.schema.Digest {
			return f, err
		}
	}
	switch {
	case given == nil:
		return nil, noSchema(address, fmt.Errorf("%s lacks it; add it there, or leave out --schemas", r.options.Schemas))
	case allowed.text != "" && allowed.oldest() == "":
		return nil, fmt.Errorf("%s: a schema file does not say its version, and %q leaves it open; name the version that the file is from", address, allowed.text)
	}
	return &found{schema: given, version: allowed.oldest()}, nil
}

func findBundled(address schema.Address) (*found, error) {
	s, err := schema.Bundled(address)
	return &found{schema: s, version: schema.BundledVersions[address], bundled: true}, err
}

func noSchema(address schema.Address, cause error) error {
	return fmt.Errorf("%w for %s: %w", ErrNoSchema, address, cause)
}
