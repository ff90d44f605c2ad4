package main

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

// A step is work that is not timed.
type step func() error

// steps joins some steps into one, which stops at the first error.
func steps(all ...step) step {
	return func() error {
		for _, s := range all {
			if err := s(); err != nil {
				return err
			}
		}
		return nil
	}
}

// unique returns a word that no cache has seen.
func unique() string { return "u" + strings.ToLower(rand.Text()) }

func write(path, text string) step {
	return func() error {
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		return os.WriteFile(path, []byte(text), 0o666)
	}
}

func remove(path string) step {
	return func() error { return os.RemoveAll(path) }
}

// copyFile writes a file of from to path, with each old text in the pairs
// replaced by its new one.
func copyFile(from fs.FS, name, path string, pairs ...string) step {
	return func() error {
		data, err := fs.ReadFile(from, name)
		if err != nil {
			return err
		}
		return write(path, strings.NewReplacer(pairs...).Replace(string(data)))()
	}
}

// copyMatches copies the files that match a pattern into the folder to.
func copyMatches(from, pattern, to string) step {
	return func() error {
		names, err := fs.Glob(os.DirFS(from), pattern)
		if err != nil || len(names) == 0 {
			return fmt.Errorf("%s has no file %s", from, pattern)
		}
		var copies []step
		for _, name := range names {
			copies = append(copies, copyFile(os.DirFS(from), name, filepath.Join(to, name)))
		}
		return steps(copies...)()
	}
}

// contains fails unless the file holds the text.
func contains(path, text string) step {
	return func() error {
		data, err := os.ReadFile(path)
		if err == nil && !bytes.Contains(data, []byte(text)) {
			return fmt.Errorf("%s lacks %q", path, text)
		}
		return err
	}
}

// folderSize returns the bytes in the files under dir.
func folderSize(dir string) (int64, error) {
	var size int64
	err := filepath.Walk(dir, func(_ string, info fs.FileInfo, err error) error {
		if err == nil && !info.IsDir() {
			size += info.Size()
		}
		return err
	})
	return size, err
}

// once returns a step that does its work only the first time.
func once(s step) step { return sync.OnceValue(s) }
