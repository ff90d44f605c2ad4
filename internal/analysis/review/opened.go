package review

import (
	"errors"
	"io/fs"
	"path/filepath"

	"github.com/tfgo-dev/tfgo/internal/analysis/expand"
	"github.com/tfgo-dev/tfgo/internal/analysis/reads"
)

// compareOpenedFiles evaluates a root module, and reports the files that differ among
// those that its functions open. A path that is computed may lead where no pattern does.
func (c *Comparison) compareOpenedFiles(root string, found *reads.Files) error {
	node := c.after.loader.Tree(root)
	options, _ := c.inputsOf(c.after, node) // the comparison of the instances reports a wrong value
	opened := map[string]bool{}
	options.Disk.Open = func(dir string) fs.FS { return recorder{c.after.files.Sub(dir), dir, opened} }
	_ = expand.New(node, options).Problems() // to find them, it evaluates everything

	var errs []error
	for _, file := range keysOf(opened) {
		name, err := filepath.Rel(c.after.root, file)
		name = filepath.ToSlash(name)
		if err == nil && !found.Writes(name) {
			errs = append(errs, c.compareReadFile(name, reads.Read{By: "a function in " + stackName(root)}, root))
		}
	}
	return errors.Join(errs...)
}

// A recorder is the files of a directory. It notes the path of each that is read.
type recorder struct {
	fs.FS
	dir    string
	opened map[string]bool
}

func (r recorder) ReadFile(name string) ([]byte, error) {
	r.opened[filepath.Join(r.dir, filepath.FromSlash(name))] = true
	return fs.ReadFile(r.FS, name)
}

func (r recorder) ReadDir(name string) ([]fs.DirEntry, error) { return fs.ReadDir(r.FS, name) }
func (r recorder) Stat(name string) (fs.FileInfo, error)      { return fs.Stat(r.FS, name) }
