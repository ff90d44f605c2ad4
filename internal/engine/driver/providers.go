package driver

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/tfgo-dev/tfgo/hclwrite"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
)

const (
	lockFile   = ".terraform.lock.hcl"
	lockHeader = "# This file is maintained automatically by \"%s init\".\n# Manual edits may be lost in future updates.\n"
	cacheEnv   = "TF_PLUGIN_CACHE_DIR"
)

// sharedProviders has each provider downloaded once for all the stacks of a run.
//
// The engines' plugin cache does that only for a stack whose lock file names the
// provider. So a stack with no lock file starts with the entries that the engine
// has just written for a stack with the same constraints.
type sharedProviders struct {
	engine string
	cache  string // the folder to give the engine, or "" if the user has chosen one or there is one stack

	mu     sync.Mutex
	chosen map[string]lock // by the remote modules, which may add constraints of their own
	cached map[string]bool // by the key of an init that has filled the cache
}

// A lock has the entries of a lock file, by provider.
type lock map[string]lockEntry

type lockEntry struct {
	text        string
	constraints []string // of the stack that it was written for
}

func newSharedProviders(engine string) *sharedProviders {
	return &sharedProviders{engine: engine, chosen: map[string]lock{}, cached: map[string]bool{}}
}

// useCache makes a folder the plugin cache, unless the user has one.
func (p *sharedProviders) useCache(folder string) error {
	if userHasCache() {
		return nil
	}
	p.cache = folder
	return os.MkdirAll(folder, 0o777)
}

func userHasCache() bool {
	home, _ := os.UserHomeDir()
	settings := []string{os.Getenv("TF_CLI_CONFIG_FILE"), filepath.Join(home, ".terraformrc"), filepath.Join(home, ".tofurc")}
	return os.Getenv(cacheEnv) != "" || slices.ContainsFunc(settings, func(name string) bool {
		src, _ := os.ReadFile(name) // most do not exist
		return bytes.Contains(src, []byte("plugin_cache_dir"))
	})
}

// suggestVersions gives a stack with no lock file the entries that suit it, and
// reports whether it had none.
func (p *sharedProviders) suggestVersions(needs *initNeeds) (hadNoLock bool, err error) {
	if hasLock(needs) {
		return false, nil
	}
	entries := p.suggestion(needs)
	if len(entries) == 0 {
		return true, nil
	}
	return true, os.WriteFile(filepath.Join(needs.folder, lockFile), []byte(fmt.Sprintf(lockHeader, p.engine)+entries.String()), 0o666)
}

func (p *sharedProviders) suggestion(needs *initNeeds) lock {
	p.mu.Lock()
	defer p.mu.Unlock()
	entries := lock{}
	for source, entry := range p.chosen[needs.remoteKey()] {
		constraints, isNeeded := needs.providers[source]
		if !needs.uncertain && (isNeeded || len(needs.remote) > 0) && slices.Equal(constraints, entry.constraints) {
			entries[source] = entry
		}
	}
	return entries
}

// noteInstalled remembers what an init has done. Only versions that the engine
// was free to choose suit other stacks.
func (p *sharedProviders) noteInstalled(needs *initNeeds, hadNoLock bool) {
	entries := readLock(needs)
	p.mu.Lock()
	defer p.mu.Unlock()
	if needs.uncertain {
		return
	}
	p.cached[needs.key(entries)] = true
	if hadNoLock {
		maps.Copy(entries, p.chosen[needs.remoteKey()])
		p.chosen[needs.remoteKey()] = entries
	}
}

// areCached reports whether a stack's init would download no provider.
func (p *sharedProviders) areCached(needs *initNeeds) bool {
	entries := p.suggestion(needs)
	if hasLock(needs) {
		entries = readLock(needs)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	return !needs.uncertain && p.cached[needs.key(entries)]
}

func (n *initNeeds) remoteKey() string {
	return fmt.Sprintf("%q", slices.Sorted(slices.Values(n.remote)))
}

// key is the same for two inits that install the same providers.
func (n *initNeeds) key(entries lock) string { return fmt.Sprint(n.providers, n.remoteKey(), entries) }

func hasLock(needs *initNeeds) bool {
	_, err := os.Lstat(filepath.Join(needs.folder, lockFile))
	return !errors.Is(err, fs.ErrNotExist)
}

func readLock(needs *initNeeds) lock {
	entries := lock{}
	src, _ := hclfile.Read(filepath.Join(needs.folder, lockFile)) // init reports a file that is wrong
	body, err := hclwrite.Parse(src, lockFile)
	if err != nil {
		return entries
	}
	for i, item := range body.Items {
		if item.Name == "provider" && len(item.Labels) == 1 {
			source := language.ProviderSource(item.Labels[0])
			entries[source] = lockEntry{printed(&body.Items[i]), needs.providers[source]}
		}
	}
	return entries
}

func (l lock) String() string {
	text := ""
	for _, source := range slices.Sorted(maps.Keys(l)) {
		text += "\n" + l[source].text
	}
	return text
}
