package carry

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tfgo-dev/tfgo/internal/git"
	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
	"github.com/tfgo-dev/tfgo/internal/output/bundle"
	"github.com/tfgo-dev/tfgo/internal/output/outdir"
	"github.com/tfgo-dev/tfgo/internal/project/config"
)

// collectNewFiles takes the files in scope that the Go knows nothing of.
func (c *collector) collectNewFiles() {
	var names []string
	err := fs.WalkDir(os.DirFS(c.root), string(c.scope), func(name string, entry fs.DirEntry, err error) error {
		switch {
		case os.IsNotExist(err):
		case err != nil:
			c.failed(fmt.Errorf("%s: cannot read the directory: %w", c.locate(name), err))
		case entry.IsDir() && name != string(c.scope) && c.staysOutside(name):
			return fs.SkipDir
		case entry.IsDir() || c.isGenerated(name) || !hclfile.IsConfig(entry.Name()) || entry.Name() == bundle.GuardName:
		case !isNative(name):
			c.warn("%s stays as it is: only a first import converts JSON", c.locate(name))
		default:
			names = append(names, name)
		}
		return nil
	})
	c.failed(err)
	ignored := c.ignored(names)
	for _, name := range names {
		if !ignored[name] || name == string(c.scope) {
			c.collectNewFile(name)
		}
	}
}

// isGenerated reports whether the Go synthesizes a file. A stack is skipped only if it has no other configuration.
func (c *collector) isGenerated(name string) bool {
	_, isOurs := c.ours[name]
	return isOurs || c.skipped[path.Dir(name)] && hclfile.IsConfig(path.Base(name))
}

// staysOutside reports whether a directory is imported only if it is named: it is
// hidden, is a project or has one, or is a module that the Go calls through bindings.
func (c *collector) staysOutside(dir string) bool {
	if name := path.Base(dir); strings.HasPrefix(name, ".") || name == "node_modules" || name == "testdata" {
		return true
	}
	for _, project := range []string{dir, path.Join(dir, config.DefaultDir), path.Join(dir, config.ApplicationDir)} {
		if _, err := os.Lstat(filepath.Join(c.onDisk(project), config.FileName)); err == nil && (project == dir || c.onDisk(project) != c.Project.Dir) {
			return true
		}
	}
	return slices.ContainsFunc(c.Project.Modules, func(m config.Module) bool { return localDir(m) == dir })
}

// ignored returns those of some files that git ignores, such as a personal override.tf.
func (c *collector) ignored(names []string) map[string]bool {
	ignored := map[string]bool{}
	if len(names) == 0 {
		return ignored
	}
	listing, err := git.Run(c.ctx, c.root, nil, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--", string(c.scope))
	if errors.Is(err, git.ErrNoRepository) || c.failed(err) {
		return ignored
	}
	for _, name := range git.Records(listing) {
		ignored[name] = true
	}
	// If the output as a whole is kept out of git, that says nothing of one file.
	for name := range ignored {
		if c.isGenerated(name) {
			return nil
		}
	}
	return ignored
}

func (c *collector) collectNewFile(name string) {
	dir := path.Dir(name)
	if strings.Contains(name, `\`) || !utf8.ValidString(name) {
		c.failed(fmt.Errorf("%s: its path has a backslash or is not UTF-8, so it cannot be written on every system; rename it", c.locate(name)))
		return
	}
	content, _ := hclfile.Read(c.onDisk(name)) // take reports an error
	hasHeader := bytes.HasPrefix(content, []byte(bundle.HeaderText))
	isOwnDir := c.listing.Dirs[dir] || c.program.HasStack(dir)
	edit, isEdited := c.edits[name]
	switch link := c.linkOnDisk(name); {
	case c.listing.Others()[dir] && (hasHeader || !isOwnDir):
	case link != "" && c.listing.Links[name]: // the Go has dropped it
	case link == "" && hasHeader && isOwnDir && !isEdited: // the Go has dropped it
	case link == "" && c.isTarget(name): // the Go writes it through a link
	case link == "" && hasHeader && !isOwnDir && dir != string(c.scope) && name != string(c.scope) && !c.mayBeMoved(name):
		c.warn("%s was generated, but not for a stack of this project; name that directory to import it", c.locate(dir))
	case edit.Base != nil && hasHeader && !c.wasMoved(edit):
		c.failed(fmt.Errorf("%s: conflict: the file was changed here, and removed in the Go since the last synth; delete the file, or its first line to import it anew", c.locate(name)))
	default:
		c.take(name)
	}
}

// mayBeMoved reports whether a file's directory has a file with the name of one whose whole directory is gone.
func (c *collector) mayBeMoved(name string) bool {
	for other := range c.ours {
		if _, isWanted := c.wanted[other]; isWanted {
			continue
		}
		rest, _ := fs.Glob(os.DirFS(c.onDisk(path.Dir(other))), "*.tf") // the pattern is valid
		_, err := os.Lstat(c.onDisk(path.Join(path.Dir(name), path.Base(other))))
		if len(rest) == 0 && err == nil {
			return true
		}
	}
	return false
}

func (c *collector) isTarget(holder string) bool {
	for name, ours := range c.ours {
		if ours.link != "" && c.holder(name) == holder {
			return true
		}
	}
	return false
}

// wasMoved reports whether the base of an edit is that of another file, which was deleted.
func (c *collector) wasMoved(edit outdir.Edit) bool {
	for _, other := range c.edits {
		if other.Current == nil && bytes.Equal(other.Base, edit.Base) {
			return true
		}
	}
	return false
}

// readForeign reads the hand-written files that stay beside those of a stack, since the Go may refer to them.
func (r *run) readForeign(dir string) {
	entries, _ := os.ReadDir(r.onDisk(dir)) // a stack may have no directory yet
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		_, isOurs := r.ours[name]
		if _, isWanted := r.wanted[name]; isOurs || isWanted || !isNative(name) || entry.Name() == bundle.GuardName {
			continue
		}
		if content, err := hclfile.Read(r.onDisk(name)); err == nil && !bytes.HasPrefix(content, []byte(bundle.HeaderText)) {
			r.foreign[name] = source{content: content}
		}
	}
}
