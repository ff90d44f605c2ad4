package bindgen

import (
	"context"

	"github.com/tfgo-dev/tfgo/internal/language/schema"
)

// Types is Get for bindings that are only to be read: it does not ask the
// provider what it allows.
func (r *Resolver) Types(ctx context.Context, requirement Requirement, packageName string, resources []string) (*Bindings, error) {
	address, err := schema.ParseAddress(requirement.Source)
	if err != nil {
		return nil, err
	}
	allowed, err := requirement.versions()
	if err != nil {
		return nil, err
	}
	f, err := r.findExact(ctx, address, allowed)
	if err != nil {
		return nil, err
	}
	defer f.discardScratch()
	return r.bindings(f.schema, target{packageName, address, f.version, resources}, knowledge{})
}

// AllowsMajorOf reports whether bindings of a version are close enough to import
// a configuration with. Those of an unknown version, "", are.
func (r Requirement) AllowsMajorOf(version string) bool {
	allowed, err := r.versions()
	return err != nil || version == "" || allowed.allowsMajorOf(version)
}
