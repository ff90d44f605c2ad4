package get

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/hashicorp/go-version"

	"github.com/tfgo-dev/tfgo/internal/generate/bindgen"
	"github.com/tfgo-dev/tfgo/internal/project/config"
)

// lockedVersion returns the newest version in the lock files under the output
// root that has the entry's major number, or "".
func (r *run) lockedVersion(entry config.Provider) (string, error) {
	short, err := bindgen.ShortSource(entry.Source)
	if err != nil {
		return "", err
	}
	locks, err := r.locks()
	newest := ""
	for _, lock := range locks {
		if (entry.Version == "" || sameMajor(lock[short]) == sameMajor(entry.Version)) && isNewer(lock[short], newest) {
			newest = lock[short]
		}
	}
	return newest, err
}

// readLocks reads every lock file under a folder, outside hidden folders.
func readLocks(root string) (locks []map[string]string, err error) {
	err = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return nil // a stack that is missing or unreadable has no say
		case entry.IsDir() && name != "." && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case entry.Name() == bindgen.LockFileName:
			lock, err := bindgen.LockedVersions(filepath.Dir(filepath.Join(root, name)))
			locks = append(locks, lock)
			return err
		}
		return nil
	})
	return locks, err
}

// isNewer reports whether a is a version, and b an older one or "".
func isNewer(a, b string) bool {
	newer, err := version.NewVersion(a)
	older, olderErr := version.NewVersion(b)
	return err == nil && (b == "" || olderErr == nil && newer.GreaterThan(older))
}
