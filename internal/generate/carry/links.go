package carry

import (
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/git"
)

// linkOnDisk returns the target of a symbolic link, or "" for anything else.
func (r *run) linkOnDisk(name string) string {
	target, _ := os.Readlink(r.onDisk(name))
	return filepath.ToSlash(target)
}

// holder returns the path of the file that has the content of another, which may be a link.
func (r *run) holder(name string) string {
	const maxLinks = 40
	for i := 0; i < maxLinks && r.linkOnDisk(name) != ""; i++ {
		name = path.Join(path.Dir(name), r.linkOnDisk(name))
	}
	return name
}

// collectLinks finds the generated files that have become links or have ceased to
// be, and the links that were deleted or lead elsewhere now. It returns their paths.
func (c *collector) collectLinks() map[string]bool {
	changed := map[string]bool{}
	for _, name := range slices.Sorted(maps.Keys(c.ours)) {
		ours, link := c.ours[name], c.linkOnDisk(name)
		isNewInGo := ours.link != "" && !c.listing.Links[name] && link == ""
		isDroppedInGo := ours.link == "" && c.listing.Links[name]
		if path.Clean(link) == path.Clean(ours.link) || isNewInGo || isDroppedInGo {
			continue
		}
		changed[name] = true
		if _, err := os.Lstat(c.onDisk(name)); err == nil && c.scope.has(name) {
			c.take(name)
		} else if c.scope.has(name) && !c.isLeftOut(name) {
			delete(c.wanted, name)
			c.adopted[name] = nil
		}
	}
	return changed
}

// isLeftOut reports whether a sparse checkout does not write a file.
func (c *collector) isLeftOut(name string) bool {
	repository, err := git.Open(c.ctx, c.root)
	if err != nil {
		return false
	}
	leftOut, err := repository.LeftOut(c.ctx)
	return c.failed(err) || leftOut[name]
}
