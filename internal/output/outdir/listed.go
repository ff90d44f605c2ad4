package outdir

import (
	"path/filepath"
	"sync"

	"github.com/tfgo-dev/tfgo/internal/output/applied"
)

// A Listing is what the projects under an output root say that they generate, by
// slash-separated path under that root.
type Listing struct {
	Dirs, Links map[string]bool        // of this project, as of its last synth
	Others      func() map[string]bool // the directories of other projects, sought on the first call
}

// Listed reads the projects' lists of what they generate.
func Listed(opts Options) (Listing, error) {
	m, err := loadManifest(opts.Project, opts.Root)
	others := sync.OnceValue(func() map[string]bool { return claimedByOthers(opts.Project, opts.Root) })
	return Listing{Dirs: m.dirs, Links: m.links, Others: others}, err
}

// Lock waits until no other tfgo is writing a project's files, and keeps them out.
func Lock(project string) (unlock func(), err error) { return lock(project) }

// LocalDir returns the project's folder of state that git ignores. Lock makes it.
func LocalDir(project string) string { return filepath.Join(project, localDir) }

// Applied returns the notes of what tfgo has applied of a project in this checkout.
func Applied(project string) applied.Notes {
	return applied.Notes(filepath.Join(LocalDir(project), "applied"))
}
