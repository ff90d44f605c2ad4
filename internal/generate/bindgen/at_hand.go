package bindgen

import "github.com/tfgo-dev/tfgo/internal/language/schema"

// AtHand returns a schema of a provider, of any version, without running the
// engine: from Options.Schemas, the bundled ones or the cache. It returns nil if
// there is none.
func (r *Resolver) AtHand(address schema.Address) (*schema.Provider, error) {
	if r.options.Schemas != "" {
		if s, err := r.fromFiles(address.Short()); s != nil || err != nil {
			return s, err
		}
	}
	if _, ok := schema.BundledVersions[address.Short()]; ok {
		return schema.Bundled(address.Short())
	}
	if f := r.fromCache(address, func(string) bool { return true }); f != nil {
		return f.schema, nil
	}
	return nil, nil
}
