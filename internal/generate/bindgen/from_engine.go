package bindgen

import (
	"context"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/engine"
	"github.com/tfgo-dev/tfgo/internal/engine/cache"
	"github.com/tfgo-dev/tfgo/internal/engine/download"
	"github.com/tfgo-dev/tfgo/internal/language/schema"
)

// downloads is the cache's folder for one provider. Its entries are named
// ENGINE_VERSION, since only Terraform reports actions.
func downloads(address schema.Address) string {
	return path.Join(cacheRoot, "downloads", address.Name+"-"+cache.Key(address.Short()))
}

// fromCache returns the newest acceptable schema that the engine has reported
// before, or nil. If no engine is installed, one from either will do.
func (r *Resolver) fromCache(address schema.Address, acceptable func(version string) bool) *found {
	e, _ := engine.Find(r.options.Engine)
	entries := r.cache.List(downloads(address))
	versionOf := func(entry string) string { return entry[strings.Index(entry, "_")+1:] }
	slices.SortStableFunc(entries, func(a, b string) int { return compareVersions(versionOf(b), versionOf(a)) })
	for _, entry := range entries {
		if e != nil && !strings.HasPrefix(entry, e.Name+"_") || !acceptable(versionOf(entry)) {
			continue
		}
		var digest string
		if r.cache.Load(path.Join(downloads(address), entry), &digest) {
			if s := r.loadSchema(digest); s != nil {
				return &found{schema: s, version: versionOf(entry)}
			}
		}
	}
	return nil
}

const scratchPrefix = "tfgo-provider-"

// fromEngine has the engine install the newest allowed version and report its
// schema. The caller discards the result's scratch folder.
func (r *Resolver) fromEngine(ctx context.Context, address schema.Address, allowed versions) (*found, error) {
	e, err := engine.Find(r.options.Engine)
	if err != nil {
		return nil, fmt.Errorf("%w; or give the schema with --schemas", err)
	}
	scratch, err := os.MkdirTemp("", scratchPrefix)
	if err != nil {
		return nil, err
	}
	f, err := r.download(ctx, e, scratch, address, allowed)
	if err != nil {
		_ = os.RemoveAll(scratch)
	}
	return f, err
}

func (r *Resolver) download(ctx context.Context, e *engine.Engine, scratch string, address schema.Address, allowed versions) (*found, error) {
	r.progress("Getting the schema of %s from %s...", strings.TrimSpace(address.String()+" "+allowed.text), e.Name)
	reported, err := download.Provider(ctx, e, scratch, address.String(), allowed.text)
	if err != nil {
		return nil, err
	}
	locked, err := LockedVersions(scratch)
	if err != nil {
		return nil, err
	}
	f := &found{schema: schema.Compact(reported)[address.Short()], version: locked[address.Short().String()], scratch: scratch}
	if f.schema == nil || f.version == "" {
		return nil, fmt.Errorf("%s did not report it; check the source, or give the schema with --schemas", e.Name)
	}
	r.storeSchema(f.schema)
	r.cache.Store(path.Join(downloads(address), e.Name+"_"+f.version), f.schema.Digest)
	return f, nil
}
