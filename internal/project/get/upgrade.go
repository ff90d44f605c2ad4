package get

import (
	"context"

	"github.com/tfgo-dev/tfgo/internal/generate/bindgen"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/schema"
	"github.com/tfgo-dev/tfgo/internal/project/config"
)

// An Upgrade is a package of bindings that changes to another version.
type Upgrade struct {
	From        string // the old version, or "" if its schema came without one
	To          *bindgen.Bindings
	HasSiblings bool // the project has other packages for the same provider
}

// reviewUpgrades returns what Options.ReviewUpgrades says. The project still has
// its old bindings.
func (r *run) reviewUpgrades(ctx context.Context, old *config.Config) string {
	var upgrades []Upgrade
	for _, b := range r.bindings {
		address, _ := schema.ParseAddress(b.Source) // the resolver has parsed it
		u := Upgrade{To: b}
		bundledVersion, isBundled := schema.BundledVersions[address.Short()]
		existed := isBundled && b.Package == address.Name
		if existed {
			u.From = bundledVersion
		}
		for _, entry := range old.Providers {
			if entry.Package == b.Package {
				u.From = entry.Version
				existed = true
			} else if language.ProviderSource(entry.Source) == language.ProviderSource(b.Source) {
				u.HasSiblings = true
			}
		}
		if existed && u.From != b.Version && b.Version != "" {
			upgrades = append(upgrades, u)
		}
	}
	if len(upgrades) == 0 || r.ReviewUpgrades == nil {
		return ""
	}
	return r.ReviewUpgrades(ctx, upgrades)
}
