package project

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/project/config"
)

// WriteFiles writes those of the files that differ from what dir has, and
// returns their paths. No path leads out of dir.
func WriteFiles(dir string, files map[string][]byte) (written []string, err error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }()

	// tfgo.hcl comes last, so that it describes nothing that is not there.
	names := slices.Sorted(maps.Keys(files))
	if i := slices.Index(names, config.FileName); i >= 0 {
		names = append(slices.Delete(names, i, i+1), config.FileName)
	}
	for _, name := range names {
		if old, err := root.ReadFile(name); err == nil && bytes.Equal(old, files[name]) {
			continue
		}
		if err := replace(root, name, files[name]); err != nil {
			return written, fmt.Errorf("cannot write %s in %s: %w", name, dir, err)
		}
		written = append(written, name)
	}
	return written, nil
}

// replace writes a file in one step, so that it is never there in part.
func replace(root *os.Root, name string, content []byte) error {
	if err := root.MkdirAll(path.Dir(name), 0o777); err != nil {
		return err
	}
	temporary := path.Join(path.Dir(name), ".tmp-"+rand.Text())
	err := root.WriteFile(temporary, content, 0o666)
	if err == nil {
		err = root.Rename(temporary, name)
	}
	if err != nil {
		return errors.Join(err, root.RemoveAll(temporary))
	}
	return nil
}
