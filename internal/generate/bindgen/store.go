package bindgen

import (
	"fmt"
	"os"
	"path"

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

// bindings generates a package, or takes it from the cache if this very build
// of tfgo has generated it before.
func (r *Resolver) bindings(s *schema.Provider, t target, known knowledge) (*Bindings, error) {
	executable, err := os.Executable()
	if err != nil {
		return nil, err
	}
	build, err := cache.FileKey(executable)
	if err != nil {
		return nil, err
	}

	var entry struct {
		Build     string
		Known     string // a key of the knowledge
		Generated generated
	}
	knownKey := cache.Key(known)
	name := path.Join(cacheRoot, "bindings", cache.Key(s.Digest, t))
	if !r.cache.Load(name, &entry) || entry.Build != build || entry.Known != knownKey {
		if count := t.count(s); count > manyBlocks {
			r.progress("Generating bindings for %d resources and data sources of %s...", count, t.Address)
		}
		entry.Build = build
		entry.Known = knownKey
		entry.Generated = generate(s, t, known)
		r.cache.Store(name, entry)
	}
	return newBindings(s, t, entry.Generated), nil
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
