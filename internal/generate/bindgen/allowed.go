package bindgen

import (
	"context"
	"errors"
	"maps"
	"os"
	"path"
	"path/filepath"
	"time"

	"github.com/tfgo-dev/tfgo/internal/engine"
	"github.com/tfgo-dev/tfgo/internal/engine/cache"
	"github.com/tfgo-dev/tfgo/internal/engine/download"
	"github.com/tfgo-dev/tfgo/internal/engine/plugin"
	"github.com/tfgo-dev/tfgo/internal/generate/probe"
	"github.com/tfgo-dev/tfgo/internal/language/schema"
)

// knowledge is what bindings say beyond their schema. At most one field is set.
type knowledge struct {
	Facts map[plugin.Name]probe.Facts // from the provider
	Kept  notes                       // from the bindings that are being replaced
}

// learn asks the provider what it allows, if it can be had. Otherwise it keeps
// what the project's bindings say.
func (r *Resolver) learn(ctx context.Context, f *found, t target) (knowledge, error) {
	if f.bundled {
		return bundledKnowledge(t.Address)
	}
	if r.options.Schemas == "" {
		facts, err := r.facts(ctx, f, t)
		if err == nil || ctx.Err() != nil {
			return knowledge{Facts: facts}, ctx.Err()
		}
		r.progress("The bindings of %s get no new lists of allowed values: %v", t.Address, err)
	}
	return knowledge{Kept: r.existingNotes(t)}, nil
}

// facts returns the facts of the target's blocks. It asks only about those that
// the cache lacks for this version.
func (r *Resolver) facts(ctx context.Context, f *found, t target) (map[plugin.Name]probe.Facts, error) {
	entry := path.Join(cacheRoot, "facts", t.Address.Name+"-"+cache.Key(t.Address.Short(), t.Version, probe.Revision))
	var known map[plugin.Name]probe.Facts
	if !r.cache.Load(entry, &known) {
		known = nil
	}
	var missing []plugin.Name
	for _, block := range f.schema.Blocks {
		name := plugin.Name{Kind: block.Kind, Type: block.Type}
		if _, isKnown := known[name]; !isKnown && t.includes(block) && block.Kind != schema.Action {
			missing = append(missing, name)
		}
	}
	if len(missing) == 0 {
		return known, nil
	}
	if f.scratch == "" {
		if err := r.install(ctx, f, t); err != nil {
			return nil, err
		}
	}
	program := plugin.Find(filepath.Join(f.scratch, ".terraform"), t.Address, t.Version)
	if program == "" {
		return nil, errors.New("the engine has not installed its program")
	}
	facts, err := probe.Ask(ctx, program, f.scratch, missing, r.askingProgress(t, len(missing)))
	if err != nil {
		return nil, err
	}
	maps.Copy(facts, known)
	r.cache.Store(entry, facts)
	return facts, nil
}

// install has the engine install a provider whose schema came from the cache.
func (r *Resolver) install(ctx context.Context, f *found, t target) error {
	e, err := engine.Find(r.options.Engine)
	if err != nil {
		return err
	}
	if f.scratch, err = os.MkdirTemp("", scratchPrefix); err != nil {
		return err
	}
	r.progress("Getting %s %s from %s...", t.Address, t.Version, e.Name)
	return download.Install(ctx, e, f.scratch, t.Address.String(), t.Version)
}

// askingProgress announces the asking, and returns a function that reports how
// far it is, every few seconds.
func (r *Resolver) askingProgress(t target, total int) func(done int) {
	const interval = 5 * time.Second
	r.progress("Asking %s %s what it allows...", t.Address, t.Version)
	last := time.Now()
	return func(done int) {
		if time.Since(last) >= interval {
			last = time.Now()
			r.progress("  %d of %d types", done, total)
		}
	}
}
