package bindgen

import (
	"fmt"
	"os"
	"path"
	"sync"

	"github.com/tfgo-dev/tfgo/internal/engine/cache"
	"github.com/tfgo-dev/tfgo/internal/language/schema"
)

// The cache has each schema once, under its digest. Entries for files and for
// downloads point to digests.
const cacheRoot = "providers-" + schema.Revision

func (r *Resolver) storeSchema(s *schema.Provider) {
	r.cache.Store(path.Join(cacheRoot, "schemas", s.Digest), s)
}

// loadSchema returns nil if the cache lacks the schema.
func (r *Resolver) loadSchema(digest string) *schema.Provider {
	s := new(schema.Provider)
	if !r.cache.Load(path.Join(cacheRoot, "schemas", digest), s) {
		return nil
	}
	return s
}

// bindings returns a package whose source is printed only if it is asked for. An
// import reads the types of a whole provider, and keeps the source of a few.
func (r *Resolver) bindings(s *schema.Provider, t target, known knowledge) (*Bindings, error) {
	executable, err := os.Executable()
	if err != nil {
		return nil, err
	}
	build, err := cache.FileKey(executable)
	if err != nil {
		return nil, err
	}

	namesEntry := path.Join(cacheRoot, "names", cache.Key(s.Digest, t.Address))
	chosen := cached(r.cache, namesEntry, build, func() names { return chooseNames(s, t) })
	files := sync.OnceValue(func() map[string][]byte {
		filesEntry := path.Join(cacheRoot, "source", cache.Key(s.Digest, t))
		return cached(r.cache, filesEntry, build+cache.Key(known), func() map[string][]byte {
			if count := t.count(s); count > manyBlocks {
				r.progress("Generating bindings for %d resources and data sources of %s...", count, t.Address)
			}
			return printPackage(&model{schema: s, target: t, names: chosen, known: known})
		})
	})
	return newBindings(&model{schema: s, target: t, names: chosen}, files), nil
}

// cached returns an entry of the cache. If that is missing, or is of another
// edition, it computes the value and stores it.
func cached[T any](c cache.Cache, name, edition string, compute func() T) T {
	var entry struct {
		Edition string
		Value   T
	}
	if !c.Load(name, &entry) || entry.Edition != edition {
		entry.Edition = edition
		entry.Value = compute()
		c.Store(name, entry)
	}
	return entry.Value
}

// Work on more than this is slow enough to announce.
const (
	manyBlocks = 500
	manyBytes  = 1 << 20
)

func (r *Resolver) progress(format string, args ...any) {
	if r.options.Progress != nil {
		_, _ = fmt.Fprintf(r.options.Progress, format+"\n", args...)
	}
}
