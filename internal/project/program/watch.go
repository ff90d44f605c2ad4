package program

import (
	"context"
	"io/fs"
	"maps"
	"path/filepath"
	"strings"
	"time"

	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
	"github.com/tfgo-dev/tfgo/internal/output/outdir"
	"github.com/tfgo-dev/tfgo/internal/project/gofiles"
)

// Between two looks at the files, Watch rests restFactor times as long as a look
// takes. So a small project is seen at once, and a large one does not fill a core.
const (
	restFactor   = 10
	shortestRest = 25 * time.Millisecond
	longestRest  = time.Second
)

// Watch calls run at once, and again whenever a file of the project has
// changed, until ctx ends. It polls, which works on every file system and with
// every editor's way of saving.
func Watch(ctx context.Context, projectDir string, run func()) {
	projectDir = gofiles.ModuleRoot(projectDir) // a program may import any package of its module
	seen := snapshot(projectDir)
	run()
	rest := shortestRest
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(rest):
		}
		start := time.Now()
		now := snapshot(projectDir)
		rest = min(max(restFactor*time.Since(start), shortestRest), longestRest)
		if !maps.Equal(now, seen) {
			seen = now
			run()
		}
	}
}

type version struct {
	size     int64
	modified time.Time
}

// snapshot covers all that the program could read or embed, and nothing that synth writes.
func snapshot(projectDir string) map[string]version {
	files := map[string]version{}
	root := projectDir + string(filepath.Separator) // so that a link to the project is followed
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == root {
			return nil
		}
		name := entry.Name()
		hidden := strings.HasPrefix(name, ".") && name != ".tfgo"
		if entry.IsDir() && hidden {
			return fs.SkipDir
		}
		if entry.IsDir() || hidden || hclfile.IsConfig(name) || name == outdir.ManifestName {
			return nil
		}
		if info, err := entry.Info(); err == nil {
			files[path] = version{info.Size(), info.ModTime()}
		}
		return nil
	})
	return files
}
