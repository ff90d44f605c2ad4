package bindgen

import (
	"context"
	"embed"
	"encoding/json"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/engine/plugin"
	"github.com/tfgo-dev/tfgo/internal/generate/probe"
	"github.com/tfgo-dev/tfgo/internal/language/schema"
)

// bundledFacts has what each bundled provider has said, as NAME.json: the
// result of [Resolver.AskBundled].
//
//go:embed facts/*.json
var bundledFacts embed.FS

func bundledKnowledge(address schema.Address) (knowledge, error) {
	if address == schema.Builtin {
		return knowledge{}, nil // it has no program to ask
	}
	src, err := bundledFacts.ReadFile("facts/" + address.Name + ".json")
	if err != nil {
		return knowledge{}, err
	}
	var byAddress map[string]probe.Facts
	if err := json.Unmarshal(src, &byAddress); err != nil {
		return knowledge{}, err
	}
	known := knowledge{Facts: map[plugin.Name]probe.Facts{}}
	for address, facts := range byAddress {
		kind, typ, _ := strings.Cut(address, ".")
		known.Facts[plugin.Name{Kind: kind, Type: typ}] = facts
	}
	return known, nil
}

// AskBundled has the engine install a bundled provider, and returns the content
// of its file in the folder facts.
func (r *Resolver) AskBundled(ctx context.Context, address schema.Address) ([]byte, error) {
	f, err := findBundled(address)
	if err != nil {
		return nil, err
	}
	defer f.discardScratch()
	all, err := r.facts(ctx, f, target{Address: address, Version: f.version})
	if err != nil {
		return nil, err
	}
	byAddress := map[string]probe.Facts{}
	for name, facts := range all {
		byAddress[name.Kind+"."+name.Type] = facts
	}
	src, err := json.MarshalIndent(byAddress, "", "  ")
	return append(src, '\n'), err
}
