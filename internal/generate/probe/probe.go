// Package probe learns what a provider allows, which its schema does not say.
// It has the provider validate wrong values, and reads the complaints. What it
// cannot read, or cannot confirm with a right value, it leaves out.
package probe

import (
	"context"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tfgo-dev/tfgo/internal/engine/plugin"
)

// Revision changes whenever the same provider would give other Facts, since
// cached ones outlive the tfgo that wrote them.
const Revision = "1"

// Facts are what is known of the arguments of one type of block, by their
// paths: names joined by dots, with no indexes. An argument that was asked about
// has an entry, even if that is empty.
type Facts map[string]Allowed

// Allowed is what a provider allows for one argument or nested block.
type Allowed struct {
	Values  []string `json:",omitzero"` // sorted; numbers are in decimal
	Ranges  []Range  `json:",omitzero"` // alternatives to each other and to Values
	AnyCase bool     `json:",omitzero"` // Values may be in upper or lower case
	Open    bool     `json:",omitzero"` // values other than Values may do too

	// These hold sorted paths. The groups include the argument itself.
	Conflicts  []string `json:",omitzero"`
	Requires   []string `json:",omitzero"`
	ExactlyOne []string `json:",omitzero"`
	AtLeastOne []string `json:",omitzero"`
}

// A Range includes its bounds, which are in decimal. "" is no bound.
type Range struct{ Min, Max string }

// mostWorkers limits the copies of a provider, which may take a gigabyte each.
const mostWorkers = 4

// patience is long, so that a busy machine gets the same facts as an idle one.
const patience = 2 * time.Minute

// Ask probes those blocks of a provider's program that it has among names. It
// calls progress, never concurrently, with the number of names that are done.
func Ask(ctx context.Context, program, dir string, names []plugin.Name, progress func(done int)) (map[plugin.Name]Facts, error) {
	queue := make(chan plugin.Name, len(names))
	for _, name := range names {
		queue <- name
	}
	close(queue)

	all := map[plugin.Name]Facts{}
	var mutex sync.Mutex
	record := func(name plugin.Name, facts Facts) {
		mutex.Lock()
		defer mutex.Unlock()
		all[name] = facts
		progress(len(all))
	}

	// The first copy caches the schema for the others.
	first := &plugin.Provider{Program: program, Dir: dir, Patience: patience}
	defer first.Close()
	schema, err := first.Start(ctx)
	if err != nil {
		return nil, err
	}
	const blocksWorthAWorker = 50
	workers := min(runtime.GOMAXPROCS(0), mostWorkers, 1+len(names)/blocksWorthAWorker)
	group, ctx := errgroup.WithContext(ctx)
	for worker := range workers {
		group.Go(func() error {
			provider := first
			if worker > 0 {
				provider = &plugin.Provider{Program: program, Dir: dir, Patience: patience}
				defer provider.Close()
			}
			for name := range queue {
				facts, err := askAbout(ctx, provider, schema, name)
				if err != nil {
					return err
				}
				record(name, facts)
			}
			return nil
		})
	}
	return all, group.Wait()
}
